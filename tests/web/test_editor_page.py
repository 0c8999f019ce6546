"""The editor in real Chromium, and in the window."""

import json
import subprocess
import sys
from itertools import pairwise

from game.content.arenas import shipped
from game.content.level_reader import load_level, parse_level
from game.content.level_writer import to_link
from game.paths import ROOT
from game.physics.trig import view_angles
from game.sim.characters.player import EYE
from game.sim.level_geometry import terrain_of
from game.vector import Vec3
from tests.platform.test_desktop import WATCHED
from tests.support.matches import court
from tests.support.processes import eventually, find_window, running, xdotool
from tools.chromium import open_game
from tools.page_objects import Builder, press_in_more
from tools.server_fixture import game_server

SIZE = {"width": 960, "height": 540}
# Records the state of every later frame.
RECORD = """() => {
  window.states = [];
  requestAnimationFrame(function record() {
    states.push(dodgeball.state());
    requestAnimationFrame(record);
  });
}"""
ADD_DAMAGED_AUTOSAVE = """new Promise((resolve) => {
  sessionStorage.clear();
  indexedDB.open("dodgeball").onsuccess = ({ target: { result } }) => {
    const bad = { format: 1, key: "bad", name: "Bad", text: "[[bo", time: Date.now() };
    result.transaction("files", "readwrite").objectStore("files").put(bad, "level.bad").onsuccess = () => resolve();
  };
})"""
READ_AUTOSAVES = """new Promise((resolve) => {
  indexedDB.open("dodgeball").onsuccess = ({ target: { result } }) => {
    const request = result.transaction("files").objectStore("files").getAll(IDBKeyRange.bound("level.", "level.~"));
    request.onsuccess = () => resolve(request.result.map(({ text }) => text));
  };
})"""


def wait_for_autosave(builder):
    level = builder.level()
    eventually(lambda: level in (parse_level(text.encode()) for text in builder.page.evaluate(READ_AUTOSAVES)))


def test_build_undo_reload_share_and_play(page, browser, address):
    open_game(page, address, "scale=0.3")
    press_in_more(page, "#go-editor")
    (builder := Builder(page)).wait("s.editor")
    builder.click("Raise")
    while not (table := builder.level().terrain).heights or max(map(max, table.heights)) < 2:
        builder.drag((380, 260), seconds=0.5)
    builder.click("Wall")
    builder.drag((520, 230), (660, 230))
    builder.click("Spin: more")
    built = builder.level()
    assert built.box[0].spin == (0, 15, 0)
    for key in ("Control+z", "Control+z"):
        page.keyboard.press(key)
    assert (builder.level().box, builder.level().terrain) == ((), built.terrain)
    builder.click("Redo", 2)
    assert builder.level() == built

    wait_for_autosave(builder)
    assert "may delete" in page.text_content("#notice")
    page.reload()
    page.wait_for_selector("body[data-state=editing]", state="attached", timeout=120_000)
    assert builder.level() == built
    with page.expect_download() as saving:
        builder.click("Save")
    assert load_level(saving.value.path()) == built
    builder.click("Share")
    link = page.input_value("#level-link")
    page.goto("about:blank")

    with browser.new_page(viewport=SIZE) as fresh:
        open_game(fresh, address, "scale=0.3#" + link.split("#")[1])
        (friend := Builder(fresh)).wait("s.editor")
        assert friend.level() == built
        friend.move_mouse(480, 270)  # A page's first mouse move reports no movement.
        fresh.keyboard.press("KeyP")
        fresh.wait_for_selector("body[data-state=playing]", state="attached")
        friend.pass_time(0.5)
        ground = terrain_of(built.terrain)
        row, column = divmod(int(ground.heights.argmax()), ground.columns + 1)
        flank = Vec3(ground.xs[column], 0.75 * ground.highest, ground.zs[row])
        fresh.evaluate(RECORD)
        for target in (flank, Vec3(*built.box[0].center) + Vec3(0, 0.9, 0)):
            friend.face(*view_angles(target - Vec3(*friend.state()["players"][0]["position"]) - EYE))
            friend.throw(0.8)
            friend.pass_time(1.5)
        trajectory = fresh.evaluate("states.map((s) => s.balls[0]).filter(Boolean)")
        bounce = next(new for old, new in pairwise(trajectory) if new["velocity"][1] > old["velocity"][1] + 1)
        assert ground.height_under(Vec3(*bounce["position"])) > 0.2 and bounce["color"] == "white"
        assert friend.state()["balls"][1]["color"] == "pink"
        fresh.keyboard.press("KeyP")
        fresh.wait_for_selector("body[data-state=editing]", state="attached")


def test_two_tabs_a_bad_file_and_a_level_in_a_room(browser, site, tmp_path):
    (bad := tmp_path / "bad.toml").write_text("format = 1\n[[box]]\ncentre = [0, 0, 0]")
    with game_server(site) as server, browser.new_context(viewport=SIZE) as context:
        first, second = builders = [Builder(context.new_page()) for _ in range(2)]
        open_game(first.page, server.address, "edit=1&scale=0.25")
        first.page.set_input_files("#files", ROOT / "assets/levels/park.toml")
        first.wait("s.editor?.level.includes('Hilltop')")
        wait_for_autosave(first)
        open_game(second.page, server.address, "edit=1&scale=0.25")
        second.wait("s.editor?.level.includes('Hilltop')")
        for builder, button in zip(builders, ("Width: more", "Depth: more"), strict=True):
            builder.click(button)
        first_level = first.level()
        first.page.set_input_files("#files", bad)
        first.page.wait_for_selector("text=bad.toml: box 1: unknown key `centre`: did you mean `center`?")
        assert first.level() == first_level != second.level()
        for builder in builders:
            wait_for_autosave(builder)
        first.page.goto("about:blank")

        second.click("Open…")
        second.page.wait_for_function("document.querySelectorAll('#drafts > div').length === 2")
        second.page.evaluate(ADD_DAMAGED_AUTOSAVE)
        open_game(second.page, server.address, "edit=1&scale=0.25")
        second.page.wait_for_selector("#notice >> text=The latest autosave is damaged, so this is the one before it")
        assert "Hilltop" in second.level().name
        second.page.close()
        open_game(page := first.page, server.address, "edit=1&scale=0.25")
        first.wait("s.editor")
        assert first.level() == first_level

        first.click("Leave")
        for button in ("#go-online", "#new-room"):
            page.click(button)
        page.select_option("#room-form select", label="Hilltop Park")
        page.wait_for_selector("text=The host's own level: Hilltop Park")
        page.click("#room-start")
        first.wait("s.match?.phase === 'countdown'")


def test_the_gallery(page, address):
    def titles(*expected):
        eventually(lambda: page.locator("#drafts bdi").all_inner_texts() == list(expected))

    def press(title, button):
        page.locator("#drafts > div", has=page.get_by_title(title, exact=True)).get_by_text(button, exact=True).click()

    open_game(page, address, "edit=1&scale=0.25")
    page.set_input_files("#files", ROOT / "assets/levels/cage.toml")
    (builder := Builder(page)).wait("s.editor?.level.includes('Cage')")
    wait_for_autosave(builder)
    page.evaluate(f"location.hash = 'level={to_link(shipped('decks'))}'")
    builder.wait("s.editor?.level.includes('Decks')")
    wait_for_autosave(builder)
    builder.click("Leave")
    press_in_more(page, "#go-editor")
    builder.wait("s.editor?.level.includes('Cage')")
    builder.click("Leave")

    press_in_more(page, "#go-arenas")
    titles("The Decks", "The Cage")
    assert page.locator("#drafts small b").all_inner_texts() == ["From a friend"]
    page.wait_for_function("[...document.querySelectorAll('#drafts img')].every((each) => each.naturalWidth)")
    press("The Cage", "Copy")
    press("The Cage copy", "Rename")
    page.keyboard.type("<b>Pit")
    page.keyboard.press("Enter")
    titles("<b>Pit", "The Decks", "The Cage")
    with page.expect_download() as saving:
        page.click("#save-backup")
    for title, button in (("The Cage", "Delete"), ("The Cage", "Undo"), ("<b>Pit", "Delete"), ("The Decks", "Delete")):
        press(title, button)
    eventually(lambda: len(page.evaluate(READ_AUTOSAVES)) == 1)
    archive = {"name": "all.zip", "mimeType": "application/zip", "buffer": saving.value.path().read_bytes()}
    page.set_input_files("#files", archive)
    page.wait_for_selector("#notice >> text=Added: 2. Already here: 1")

    page.click("#back")
    press_in_more(page, "#go-setup")
    page.select_option("#setup-form select", label="The Decks, from a friend")
    page.click("#setup-start")
    builder.wait("s.match && s.players.some((each) => each.position[1] > 1.9)")


def test_a_link_on_a_touch_screen_starts_a_match(browser, address):
    with browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as page:
        open_game(page, address, f"scale=0.25#level={to_link(court())}")
        Builder(page).wait("s.match?.mode === 'classic' && s.balls[0].position[0] === 8")
        page.wait_for_selector("[data-touch=throw]")


def test_a_balcony_is_built_by_touch(browser, address):
    with browser.new_page(viewport={"width": 1024, "height": 700}, has_touch=True, is_mobile=True) as page:
        open_game(page, address, "edit=1&scale=0.25")
        (builder := Builder(page)).wait("s.editor")
        session = page.context.new_cdp_session(page)

        def touch(*steps):
            """Each step is the places of the fingers."""
            for kind, places in zip(("touchStart", "touchMove", "touchEnd"), (steps[0], steps[-1], ()), strict=True):
                points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(places)]
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
                page.wait_for_timeout(150)  # for which one finger waits for a second
                builder.pass_frames(2)

        for button in ("new", "from.hall"):
            page.tap(f"[id='editor-{button}']")
        hall = builder.level()
        for tool, start, end in (
            ("platform", (370, 280), (615, 330)),
            ("ramp", (460, 460), (480, 280)),
            ("pad", (595, 460), (565, 275)),
            ("ball", (430, 275), (430, 275)),
        ):
            page.tap(f"[id='editor-tool.{tool}']")
            touch([start], [end])
        built = builder.level()
        assert (len(built.box) - len(hall.box), len(built.ramp), len(built.pad)) == (1, 1, 1)
        assert built.ball[-1].position[1] > 3 and built.pad[0].target[1] == 3
        page.wait_for_selector("#verdict.ready")
        touch([(400, 400), (500, 400)], [(350, 420), (560, 420)])
        assert builder.level() == built, "two fingers move only the view"


def test_the_window_edits(display, tmp_path):
    report, path = tmp_path / "state", tmp_path / "yard.toml"
    path.write_text("format = 1\n[terrain]\nsize = [36, 44]\n")

    def state(condition=lambda _: True):
        return eventually(lambda: condition(seen := json.loads(report.read_text())) and seen)

    def do(*arguments):
        xdotool(display, *arguments)
        count = state()["frame"]["count"]
        state(lambda s: s["frame"]["count"] > count + 3)

    with running([sys.executable, "-c", WATCHED, report, "edit", path], env=display, cwd=ROOT):
        state()
        window, _ = find_window(display)
        do("windowfocus", "--sync", window, "key", "2")
        do("mousemove", "--window", window, 400, 250, "mousedown", 1)
        do("mousemove", "--window", window, 560, 250)
        do("mouseup", 1)
        do("key", "ctrl+s")
        assert len(eventually(lambda: load_level(path).box)) == 1
        do("key", "p")
        assert state(lambda s: s["editor"]["trying"])["players"]
        do("key", "p")
        state(lambda s: not s["editor"]["trying"])


def test_the_window_reloads_a_level_and_keeps_it_if_the_file_is_wrong(display, tmp_path):
    report, path = tmp_path / "state", tmp_path / "yard.toml"
    path.write_text(text := "format = 1\n[terrain]\nsize = [36, 44]\n[[ball]]\nposition = [0, 1, 0]\n")

    def balls():
        return len(json.loads(report.read_text())["balls"])

    command = [sys.executable, "-c", WATCHED, report, path]
    with running(command, env=display, cwd=ROOT, stderr=subprocess.PIPE) as game:
        assert eventually(balls) == 1
        path.write_text(text + "[[ball]]\nposition = [1, 1]\n")
        assert "yard.toml: ball 2, position" in next(line for line in game.stderr if line.startswith("dodgeball:"))
        assert balls() == 1
        path.write_text(text + "[[ball]]\nposition = [1, 1, 1]\n")
        eventually(lambda: balls() == 2)
