"""A new setting is one field of Settings. Everything else follows from that."""

from typing import Annotated

from msgspec import Meta

from game.store import store
from game.store.settings import Settings, slider
from game.translation import N_
from tests.support.app import Tab


class WithMore(Settings, frozen=True):
    hud_size: Annotated[float, slider(N_("HUD size"), 0.5, 2, 0.25, "{:.0%}")] = 1.0
    vibration: Annotated[bool, Meta(title=N_("Vibration"))] = True


def test_it_is_shown_stored_backed_up_and_reset_and_a_release_without_it_keeps_it(monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(store, "SETTINGS", store.SETTINGS._replace(struct=WithMore))
        (tab := Tab()).press("go-settings")
        tab.change("hud_size", 9)
        tab.change("vibration", False)
        assert (tab.widgets["hud_size"].shown, tab.widgets["vibration"].label) == ("200%", "Vibration")
        tab.press("save-backup")
        (restored := Tab()).drop(a_zip=tab.platform.saved[0][1])
        restored.press("go-settings")
        assert restored.game.context.settings.hud_size == 2
        restored.press("settings-reset")
        assert restored.game.context.settings.hud_size == 1
    (earlier := Tab(disk=tab.disk)).press("go-settings")
    earlier.change("volume", 0.1)
    monkeypatch.setattr(store, "SETTINGS", store.SETTINGS._replace(struct=WithMore))
    settings = tab.reloaded().game.context.settings
    assert (settings.hud_size, settings.vibration, settings.volume) == (2, False, 0.1)
