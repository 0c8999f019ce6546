"""Plays the playground in Chromium and takes the README's picture: `python -m tools.screenshot`."""

from math import atan2, degrees

from game.paths import ROOT
from tools.chromium import Player, chromium, open_game, serving
from web.site import build_site

with serving(build_site()) as address, chromium() as browser:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    open_game(page, address)
    player = Player(page)
    player.lock()
    for yaw, charge in ((-12, 0.5), (8, 0.55), (-4, 0.45), (-10, 0.6), (0, 0.5)):
        player.face(yaw, 8)
        player.throw(charge)
    player.face(-45, 0)
    player.hold("KeyW", 0.4)
    player.pass_time(0.3)
    x, _, z = player.state()["players"][0]["position"]
    pelvis = player.state()["dummies"][0]["joints"]["pelvis"]
    player.face(degrees(atan2(x - pelvis[0], z - pelvis[2])), 0)
    player.throw(0.8)
    page.keyboard.press("KeyT")  # slow motion, to catch the dummy in the air
    player.face(22, -4)
    player.wait("!s.dummies[0].standing && s.dummies[0].joints.head[1] < 1.4")
    page.keyboard.press("KeyT")
    page.keyboard.press("Escape")
    page.add_style_tag(content="#menu { display: none }")
    player.pass_frames(2)
    page.screenshot(path=ROOT / "docs" / "pictures" / "playground.jpg", quality=90)
