"""Plays the playground in Chromium and takes the README's picture: `python -m tools.screenshot`."""

from game.paths import ROOT
from tools.chromium import Player, chromium, open_game, serving
from web.site import build_site

with serving(build_site()) as address, chromium() as browser:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    open_game(page, address)
    player = Player(page)
    player.lock()
    for yaw, charge in ((-4, 0.8), (8, 0.8), (-30, 0.6), (2, 0.6), (2, 0.8)):
        player.face(yaw, 9)
        player.throw(charge)
    player.face(-8, 0)
    player.hold("KeyW", 0.5)
    player.pass_time(0.3)
    player.face(-20.5, 2)
    player.throw(0.8)
    page.keyboard.press("KeyT")  # slow motion, to catch the dummy in the air
    player.face(-2, -3)
    player.wait("!s.dummies[1].standing && s.dummies[1].joints.head[1] < 1.35")
    page.keyboard.press("KeyT")
    page.keyboard.press("Escape")
    page.add_style_tag(content="#menu { display: none }")
    player.pass_frames(2)
    page.screenshot(path=ROOT / "docs" / "pictures" / "playground.jpg", quality=90)
