"""Every menu on a phone: the size and contrast of its text, and whether its last buttons are in view."""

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
  const tally = Object.assign(document.getElementById("tally"), { textContent: "Wins after 9 matches: Wasabi (9)" });
  const { left, right, bottom } = tally.getBoundingClientRect();
  return document.elementFromPoint((left + right) / 2, bottom - 1) === tally;
}"""
# Adds a full table of results to the next frame's messages from the game.
SHOW_RESULTS = """() => {
  const columns = ["throws", "hits", "catches", "blocks", "passes", "outs"], stats = columns.map(() => 10);
  const lines = Array.from({ length: 12 }, (_, seat) => ({ name: "Wasabi", color: "#9ccdff", own: !seat, stats }));
  const more = { stars: [], notes: [], awards: ["Safe hands: Wasabi, 10 catches"], next_rival: "" };
  const results = { type: "results", headline: "Orange wins", score: [2, 3], columns, lines, ...more };
  const { parse } = JSON;
  JSON.parse = (text) => {
    if (!text.startsWith("[")) return parse(text);
    JSON.parse = parse;
    const [width, height, messages] = parse(text);
    return [width, height, [...messages, results]];
  };
}"""


def test_every_screen_fits_a_phone_either_way_up(browser, site):
    faults = {}

    def check(name):
        for width, height in ((390, 844), (844, 390), (750, 342)):
            page.set_viewport_size({"width": width, "height": height})
            faults[name, width] = page.evaluate(FAULTS)

    with game_server(site) as server, browser.new_page(has_touch=True, is_mobile=True) as page:
        open_game(page, server.address, "scale=0.2")
        check("home")
        steps = "#go-setup", "#setup [data-back]", "#go-settings", "[data-opens=keys]", "#keys [data-back]"
        for screen in ("ladder", "replays", "look"):
            steps = f"#go-{screen}", f"#{screen} [data-back]", *steps
        steps = "#go-arenas", "#levels [data-back]", *steps
        for button in (*steps, "#settings [data-back]", "#go-online", "#new-room", "#room-start", "#touch-pause"):
            page.tap(button)
            page.wait_for_selector({"#new-room": "#lobby", "#room-start": "#touch"}.get(button, "#menu"))
            check(button)
        page.evaluate(SHOW_RESULTS)
        page.wait_for_selector("#results-leave:enabled")
        check("results")
        assert page.evaluate(IS_TALLY_IN_VIEW)
    assert {key: found for key, found in faults.items() if found} == {}
