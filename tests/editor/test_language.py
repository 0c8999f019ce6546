"""The editor works, and shows no English, in a made-up language."""

import pytest

from game.editor.tools import TOOLS
from game.translation import _
from tests.editor.test_editor import EditorDriver
from tests.editor.test_reachability import FLAWED, SOUND, arena, judged
from tests.support.languages import latin_words, made_up_language


def test_every_panel_is_worked_by_its_buttons_ids_and_has_no_english():
    shown = set()

    def press(*ids):
        for each in ids:
            driver.pointer = tuple(driver.game.state()["editor"]["ids"][each])
            driver.frame("Mouse0")
            buttons = [cell.button for cell in driver.editor._panel.cells]
            assert len({button.id for button in buttons}) == len(buttons)
            shown.update(button.label for button in buttons if not button.color and button.id != "name")

    with made_up_language():
        driver = EditorDriver()
        press("new", "from.empty", "setting.park")
        for index, tool in enumerate(TOOLS):
            press(f"tool.{tool.id}")
            driver.drag((2 * index - 10, 0, 0), (2 * index - 7, 0, 4))
            shown.add(_(tool.hint))
            press(*{"wall": ["travel.y.more", "period.less"], "ball": ["kind.bomb"]}.get(tool.id, []), "snap", "snap")
        press("tool.select")
        driver.frame("Ctrl+a")
        press("turn")
    assert (driver.level.setting, driver.level.box[0].period, driver.level.ball[0].kind) == ("park", 5.5, "bomb")
    assert latin_words(" ".join(shown)) == {"P", "R"}  # the names of keys


@pytest.mark.parametrize("judge", [*(level for level, _place in FLAWED.values()), SOUND["court"], arena(spawn=[])])
def test_a_verdict_has_no_english(judge):
    with made_up_language():
        assert not latin_words(judged(judge).text)
