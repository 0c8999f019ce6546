"""Plays the game in Chromium to make the docs' pictures and a link's: `python -m tools.doc_pictures`."""

import io
from base64 import b64decode

from PIL import Image
from playwright.sync_api import Page

from game.paths import ROOT
from game.site.build import build_site
from tools.chromium import chromium, open_game
from tools.page_objects import Builder, Player
from tools.static_host import serving

_FOLDER = ROOT / "docs" / "pictures"
_FROM, _SECONDS, _EVERY = 7.0, 7, 3  # the match's second, the length, and one frame in so many
# Every frame is a sixtieth of a second, however long its capture takes.
_STEADY = """
const request = requestAnimationFrame, frames = new Map();
window.requestAnimationFrame = (callback) =>
  request((now) => callback((frames.get(now) ?? frames.set(now, frames.size).get(now)) * 1000 / 60));
"""
_FILM = """async ([count, every]) => {
  const shots = [];
  for (let frame = 0; frame < count; frame++) {
    await new Promise(requestAnimationFrame);
    if (frame % every === 0) shots.push(document.getElementById("canvas").toDataURL().split(",")[1]);
  }
  return shots;
}"""


def film_a_match(page: Page, address: str) -> None:
    page.add_init_script(_STEADY)
    open_game(page, address, "play=demo&bots=3&arena=court&skill=medium&seed=1&scale=1.5")
    Player(page).wait(f"s.t >= {_FROM}", 120)
    shots = page.evaluate(_FILM, [60 * _SECONDS, _EVERY])
    first, *rest = (Image.open(io.BytesIO(b64decode(shot))).convert("RGB").reduce(2) for shot in shots)
    first.save(_FOLDER / "match.webp", save_all=True, append_images=rest, duration=1000 * _EVERY // 60, quality=60)


def show_a_link(page: Page, address: str) -> None:
    """The picture that an app shows for a shared link."""
    page.set_viewport_size({"width": 1200, "height": 630})
    page.add_init_script(_STEADY)
    open_game(page, address, "play=demo&bots=3&arena=court&skill=medium&seed=1&scale=1")
    Player(page).wait("s.t >= 6", 120)
    (shot,) = page.evaluate(_FILM, [1, 1])
    Image.open(io.BytesIO(b64decode(shot))).convert("RGB").save(ROOT / "web" / "app" / "link.jpg", quality=80)


def show_the_editor(page: Page, address: str) -> None:
    open_game(page, address, "edit=1&scale=1")
    builder = Builder(page)
    builder.wait("s.editor")
    builder.click("New…")
    builder.click("An indoor hall")
    strokes = (
        ("Platform", (290, 205), (670, 250)),
        ("Ramp", (400, 370), (415, 205)),
        ("Stairs", (335, 370), (350, 205)),
        ("Ball", (480, 200), None),
        ("Launch pad", (580, 370), (540, 200)),
    )
    for tool, start, end in strokes:
        builder.click(tool)
        builder.drag(start, end)
    page.evaluate("document.getElementById('notice').hidden = true")
    page.wait_for_timeout(600)
    page.screenshot(path=_FOLDER / "editor.jpg", quality=88)


if __name__ == "__main__":
    with serving(build_site()) as site, chromium() as browser:
        for make in (film_a_match, show_a_link, show_the_editor):
            with browser.new_page(viewport={"width": 960, "height": 540}) as opened:
                make(opened, site)
