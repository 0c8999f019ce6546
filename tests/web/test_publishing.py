"""The site as it is published: its size, playing offline, a new release, a frame on another site, and Firefox."""

import json
import re
import shutil
from functools import partial
from urllib.parse import urlsplit
from zipfile import ZipFile

import brotli
import pytest
from selenium.webdriver import ActionChains

from game.site.build import build_site, zip_for_itch
from game.site.cache_busting import stamp
from tests.support.firefox import open_firefox, wait_in_firefox
from tools.chromium import open_game
from tools.page_objects import Player, press_in_more
from tools.server_fixture import game_server
from tools.static_host import serving

COUNT_SOUNDS = """
window.sounds = 0;
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () { sounds++; start.call(this); };
"""


def cached_release(page):
    page.wait_for_selector("body[data-kept]", state="attached")
    return page.get_attribute("body", "data-kept")


def test_a_first_visit_downloads_at_most_7_mb(page, site):
    sent = []
    with serving(site, sent) as address:
        open_game(page, address, "play=match&scale=0.2")
        cached_release(page)
    names = {urlsplit(path).path.lstrip("/") or "index.html" for path in sent}
    assert 5_000_000 < sum((site / name).stat().st_size for name in names) <= 7_000_000
    wheel = brotli.decompress(next(site.glob("runtime/numpy*")).read_bytes())
    assert b"numpy/_core/tests/" not in wheel


def test_the_same_game_is_the_same_release(site, tmp_path):
    assert (build_site(tmp_path) / "release.json").read_text() == (site / "release.json").read_text()


def test_every_script_style_and_font_is_named_with_the_release(site):
    release = json.loads((site / "release.json").read_text())["release"]
    text = "".join(path.read_text("utf-8") for path in site.iterdir() if path.suffix in (".html", ".mjs", ".css"))
    for name in (
        "main.mjs",
        "style.css",
        "fredoka.woff2",
        "peers.mjs",
        *(path.name for path in site.glob("*worker.mjs")),
    ):
        assert set(re.findall(rf"""["(](?:\./)?{name}([^")]*)""", text)) == {f"?v={release}"}


def test_one_visit_is_enough_and_a_new_release_replaces_the_old_whole(page, site, tmp_path):
    shutil.copytree(site, host := tmp_path / "game")
    sent = []
    with serving(tmp_path, sent) as root:
        open_game(page, address := f"{root}game/", "scale=0.2")
        old = cached_release(page)

        for path in (*host.rglob("*.mjs"), *host.rglob("*.css"), host / "index.html"):
            path.write_bytes(path.read_bytes().replace(f"?v={old}".encode(), b""))
        (host / "release.json").unlink()
        (menu := host / "main.mjs").write_bytes(menu.read_bytes() + b"\nwindow.newer = true;")
        stamp(host)
        sent.clear()
        open_game(page, address, "scale=0.2")
        assert page.evaluate("window.newer") and cached_release(page) != old
        assert not [path for path in sent if old in path or path.endswith(".pack")]

        sent.clear()
        page.goto(f"{address}?scale=0.2")
        page.wait_for_function("document.getElementById('progress').value >= 0.7")
        assert sent == []

    open_game(page, address, "play=demo&scale=0.2")
    assert page.evaluate("window.newer")
    Player(page).wait("s.match.phase === 'play'")


@pytest.mark.slow
def test_a_whole_match_and_links_from_the_zip_on_a_host_like_itch(page, site, tmp_path):
    page.add_init_script(COUNT_SOUNDS)
    with (
        serving(tmp_path / "files", like_itch=True) as files,
        serving(tmp_path) as store_page,
        game_server(site, "--origin", files := files.replace("127.0.0.1", "localhost")) as server,
    ):
        with ZipFile(zip_for_itch(build_site(tmp_path / "site", server.address))) as archive:
            archive.extractall(tmp_path / "files" / "html" / "1234")
        source = f"{files}html/1234/index.html?v=17&scale=0.3"
        (tmp_path / "index.html").write_text(
            f'<iframe src="{source}" width="900" height="500" allow="autoplay"></iframe>'
        )
        page.goto(store_page)
        (frame := page.frames[1]).wait_for_function("window.dodgeball", timeout=120_000)
        press_in_more(frame, "#go-setup")
        for name, value in (("size", 1), ("skill", "hard")):
            frame.check(f"#setup-form [name={name}][value='{value}']")
        frame.click("#own-rules summary")
        frame.locator("#own-rules [name=rule-score]").fill("2")
        frame.click("#setup-start")
        (player := Player(frame)).wait("s.match?.phase === 'play'")
        page.keyboard.down("KeyW")
        player.wait("s.match.players[0].armed || s.players[0].position[2] < 0.5")
        page.keyboard.up("KeyW")
        player.wait("s.match.phase === 'over'", 240)
        while not frame.is_visible("#results"):
            page.keyboard.press("Space")
            player.pass_frames(2)
        frame.wait_for_selector("#rematch:enabled")
        page.keyboard.press("Space")
        player.pass_frames(3)
        score = player.state()["match"]["score"]
        assert max(score) == 2 and frame.locator("#final-score span").all_inner_texts() == list(map(str, score))
        assert frame.locator("#statistics tr").count() == 3 and frame.evaluate("sounds") > 8
        page.keyboard.press("Enter")
        player.wait("s.match.phase === 'countdown' && s.match.score.every((points) => !points)")
        frame.wait_for_selector("body[data-state=playing]")  # Esc pauses only once the pointer is locked.

        page.keyboard.press("Escape")
        for button in ("#leave", "#back", "#back", "#go-online", "#new-room"):
            frame.click(button)
        player.wait("s.room")
        assert frame.input_value("#invite") == f"{server.address}?room={player.state()['room']['code']}"
        frame.click("#room-leave")
        frame.click("#back")
        press_in_more(frame, "#go-editor")
        player.wait("s.editor")
        frame.click("#editor-share")
        frame.wait_for_selector("#sharing")
        assert frame.input_value("#level-link").startswith(f"{server.address}#level=")


def test_no_file_of_the_site_looks_like_gzip(site):
    assert not [path for path in site.rglob("*") if path.is_file() and path.read_bytes().startswith(b"\x1f\x8b")]


@pytest.mark.slow
def test_a_match_in_firefox(address, display):
    with open_firefox(display) as firefox:
        wait = partial(wait_in_firefox, firefox)
        firefox.get(f"{address}?scale=0.25")
        wait("true", 120)
        assert firefox.execute_script("return performance.getEntriesByName('simulation is compiled').length") == 1
        for button in ("go-more", "go-setup", "setup-start"):
            firefox.find_element("id", button).click()
        wait("dataset.state === 'playing' && s.match")
        start_z = firefox.execute_script("return dodgeball.state().players[0].position[2]")
        ActionChains(firefox).key_down("w").perform()
        # A hit also moves the player, so only movement while still in counts. The key stays down for later rounds.
        wait(f"!s.match.players[0].out && s.players[0].position[2] < {start_z - 1}", 90)
        wait("s.match.players.some((each) => each.throws)")
        wait("dataset.kept && dataset.state === 'playing'")
        firefox.get(f"{address}?scale=0.25&play=demo")
        wait("s.match.phase === 'play' && performance.getEntriesByName('snapshot restored').length", 120)
