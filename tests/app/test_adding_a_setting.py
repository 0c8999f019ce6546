"""A new setting is one field of Settings. Everything else follows from that."""

from typing import Annotated

from msgspec import Meta

from game.store import store
from game.store.settings import Settings, slider
from game.translation import N_
from tests.support.app import Tab


class WithMore(Settings, frozen=True):
    ball_size: Annotated[float, slider(N_("Ball size"), 0.5, 2, 0.25, "{:.0%}")] = 1.0
    whistles: Annotated[bool, Meta(title=N_("Whistles"))] = True


def test_it_is_shown_stored_backed_up_and_reset_and_a_release_without_it_keeps_it(monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(store, "SETTINGS", store.SETTINGS._replace(struct=WithMore))
        (tab := Tab()).press("go-settings")
        tab.change("ball_size", 9)
        tab.change("whistles", False)
        assert (tab.widgets["ball_size"].shown, tab.widgets["whistles"].label) == ("200%", "Whistles")
        tab.press("save-backup")
        (restored := Tab()).drop(a_zip=tab.platform.saved[0][1])
        restored.press("go-settings")
        assert restored.game.context.settings.ball_size == 2
        restored.press("settings-reset")
        assert restored.game.context.settings.ball_size == 1
    (earlier := Tab(disk=tab.disk)).press("go-settings")
    earlier.change("volume", 0.1)
    monkeypatch.setattr(store, "SETTINGS", store.SETTINGS._replace(struct=WithMore))
    settings = tab.reloaded().game.context.settings
    assert (settings.ball_size, settings.whistles, settings.volume) == (2, False, 0.1)
