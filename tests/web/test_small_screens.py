"""Every menu on a phone: the size and contrast of its text, and whether its last buttons are in view."""

import msgspec
from msgspec.structs import replace

from game.app.double_press import WINDOW
from tests.support.tour import online_results
from tools.chromium import open_game
from tools.server_fixture import game_server

FAULTS = """() => {
  const faults = [];
  const channels = (color) => [...color.match(/[\\d.]+/g).map(Number), 1].slice(0, 4);
  const over = (under, [r, g, b, alpha]) => [r, g, b].map((top, at) => top * alpha + under[at] * (1 - alpha));
  const luminance = (color) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => sum + weight * ((color[i] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
  for (const node of document.querySelectorAll("body *:not(script, .ball, :disabled)")) {
    const text = [...node.childNodes].filter((each) => each.nodeType === 3).map((each) => each.data).join("").trim();
    if (!text || !node.checkVisibility({ visibilityProperty: true })) continue;
    const style = getComputedStyle(node), layers = [];
    for (let at = node; at !== document.body; at = at.parentElement)
      layers.unshift(getComputedStyle(at).backgroundColor);
    for (const backdrop of [[0, 0, 0], [255, 255, 255]]) {
      const ratio = luminance(channels(style.color)) / luminance(layers.map(channels).reduce(over, backdrop));
      if (Math.max(ratio, 1 / ratio) < 4.5) faults.push(`${text}: contrast ${ratio.toFixed(2)}`);
    }
    if (parseFloat(style.fontSize) < 12) faults.push(`${text}: ${style.fontSize}`);
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const vital = node.matches("#home button, section > :last-child > button, [data-touch]");
    if (left < 0 || right > innerWidth || (vital && (top < 0 || bottom > innerHeight)))
      faults.push(`${text}: outside`);
  }
  return faults;
}"""
IS_TALLY_IN_VIEW = """() => {
  const tally = document.getElementById("tally"), { left, right, bottom } = tally.getBoundingClientRect();
  return document.elementFromPoint((left + right) / 2, bottom - 1) === tally;
}"""
# Has the page take the given screen for each that the game sends from now on.
SHOW = """(screen) => {
  const { parse } = JSON;
  JSON.parse = (text) => parse(text.startsWith('{"mode"') ? screen : text);
}"""


def full_results():
    """The results of a room with twelve players."""
    screen = online_results().screen
    rows = [replace(screen.menu.rows[0], name="Wasabi", own=not seat) for seat in range(12)]
    return msgspec.json.encode(replace(screen, menu=replace(screen.menu, rows=rows, awards=["Safe hands: Wasabi"])))


def test_every_screen_fits_a_phone_either_way_up(browser, site):
    faults = {}

    def check(name):
        for width, height in ((390, 844), (844, 390), (750, 342)):
            page.set_viewport_size({"width": width, "height": height})
            faults[name, width] = page.evaluate(FAULTS)

    with game_server(site) as server, browser.new_page(has_touch=True, is_mobile=True) as page:
        open_game(page, server.address, "scale=0.2")
        check("home")
        steps = "#go-setup", "#back", "#go-settings", "#go-keys", "#back"
        for screen in ("ladder", "replays", "look"):
            steps = f"#go-{screen}", f"#{screen} [data-back]", *steps
        steps = "#go-arenas", "#back", *steps
        for button in (*steps, "#back", "#go-online", "#new-room", "#room-start", "#touch-pause"):
            page.wait_for_timeout(WINDOW)  # A tap at the place of the last one would otherwise end a double tap.
            page.tap(button)
            page.wait_for_selector({"#new-room": "#lobby", "#room-start": "#touch"}.get(button, "#menu"))
            check(button)
        page.evaluate(SHOW, full_results().decode())
        page.click("#go-lobby")
        page.wait_for_selector("#results-leave:enabled")
        check("results")
        assert page.evaluate(IS_TALLY_IN_VIEW)
    assert {key: found for key, found in faults.items() if found} == {}
