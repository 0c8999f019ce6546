"""The editor works, and shows no English, in a made-up language."""

import pytest

from game.editor.tools import TOOLS
from game.translation import _
from tests.app.test_language import text_in
from tests.editor.test_editor import EditorDriver
from tests.editor.test_reachability import FLAWED, SOUND, arena, judged
from tests.support.languages import latin_words, made_up_language


def test_every_panel_is_worked_by_its_buttons_ids_and_has_no_english():
    shown = set()

    def press(*ids):
        for each in ids:
            driver.click(each)
            widgets, _handlers = driver.widgets()
            assert len({widget.id for widget in widgets}) == len(widgets)
            shown.add(text_in(widgets))

    with made_up_language():
        driver = EditorDriver()
        press("new", "from.empty", "park")
        for index, tool in enumerate(TOOLS):
            press(f"tool.{tool.id}")
            x, z = index % 8 * 4 - 15, index // 8 * 5 - 10
            driver.drag((x, 0, z), (x + 2.5, 0, z + 2.5))
            shown.add(_(tool.hint))
            press(*{"wall": ["travel.y.more", "period.less"], "ball": ["bomb"]}.get(tool.id, []), "snap", "snap")
        press("tool.select")
        driver.frame("Ctrl+a")
        press("turn")
    assert (driver.level.setting, driver.level.box[0].period, driver.level.ball[0].kind) == ("park", 5.5, "bomb")
    assert latin_words(" ".join(shown)) == {"C", "P", "R", "T"}  # the names of keys


@pytest.mark.parametrize("judge", [*(level for level, _place in FLAWED.values()), SOUND["court"], arena(spawn=[])])
def test_a_verdict_has_no_english(judge):
    with made_up_language():
        assert not latin_words(judged(judge).text)
