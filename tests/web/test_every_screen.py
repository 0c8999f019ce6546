"""The page's markup for every screen: that it adds no English, and that it fits a phone and can be read there."""

from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from game.site.node import node_modules
from tests.app.test_language import english_in
from tests.support.languages import made_up_language, real_language
from tests.support.tour import STOPS
from tools.chromium import LOAD_MS, open_game

ARROWS_ARE_THE_GAMES = ("editor", "lab", "invited", "playing", "viewer", "clip")
FAULTS = """() => {
  const faults = [];
  const channels = (color) => [...color.match(/[\\d.]+/g).map(Number), 1].slice(0, 4);
  const over = (under, [r, g, b, alpha]) => [r, g, b].map((top, at) => top * alpha + under[at] * (1 - alpha));
  const luminance = (color) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => sum + weight * ((color[i] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
  for (const node of document.querySelectorAll("body *:not(script, .ball, #announcement, :disabled)")) {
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
    const vital = node.matches("#home button, .last > button, [data-touch]");
    if (left < 0 || right > innerWidth || (vital && (top < 0 || bottom > innerHeight)))
      faults.push(`${text}: outside`);
    const isTooWide = style.display !== "inline" && node.scrollWidth > node.clientWidth + 1;
    if (isTooWide && style.textOverflow !== "ellipsis" && !node.closest(".cm-editor")) faults.push(`${text}: cut off`);
    const frame = node.closest("button")?.getBoundingClientRect();
    if (frame && (left < frame.left - 1 || right > frame.right + 1)) faults.push(`${text}: wider than its button`);
  }
  const menu = document.getElementById("menu");
  if (menu && menu.scrollWidth > menu.clientWidth + 1) faults.push("the menu scrolls sideways");
  const message = document.querySelector("#messages aside")?.getBoundingClientRect();
  if (message?.bottom > menu?.getBoundingClientRect().top) faults.push("the menu is covered");
  const fields = "input:not([type=checkbox], [type=radio], [type=file])";
  for (const node of document.querySelectorAll(`button, select, summary, a, [data-touch], ${fields}`)) {
    const { width, height } = node.getBoundingClientRect();
    if (node.checkVisibility({ visibilityProperty: true }) && Math.min(width, height) < 43.9)
      faults.push(`${node.id || node.textContent}: ${width.toFixed()} x ${height.toFixed()}`);
  }
  return faults;
}"""
# FAULTS checks the contrast, which axe cannot work out over a canvas.
SERIOUS = """async () => {
  const rules = { "color-contrast": { enabled: false } };
  const { violations } = await axe.run({ resultTypes: ["violations"], iframes: false, rules });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
UNREACHED = """() => {
  const buttons = [...document.querySelectorAll("#screen button:enabled")];
  const left = new Set(buttons.filter((each) => each.checkVisibility()));
  for (let presses = 0; presses < 150 && left.size; presses++) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowDown", bubbles: true }));
    left.delete(document.activeElement);
  }
  return [...left].map((each) => each.id);
}"""
IS_TALLY_IN_VIEW = """() => {
  const tally = document.getElementById("tally"), { left, right, bottom } = tally.getBoundingClientRect();
  return document.elementFromPoint((left + right) / 2, bottom - 1) === tally;
}"""
# Dates are the browser's, and the title is the game's name.
ALL_TEXT = """() => {
  const copy = document.getElementById("screen").cloneNode(true);
  copy.querySelectorAll("time, h1, #muted, [translate=no]").forEach((each) => each.remove());
  const hints = (each) => ["title", "aria-label", "alt", "placeholder"].map((name) => each.getAttribute(name));
  const words = (each) => [...each.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data);
  return [...copy.querySelectorAll("*")].flatMap((each) => [...hints(each), ...words(each)]).join(" ");
}"""
# From now on the page takes `window.wanted` for each screen that the game sends.
SUBSTITUTE = """() => {
  const { parse } = JSON;
  JSON.parse = (text) => parse(text.startsWith('{"mode"') && window.wanted ? ((window.shown = wanted), wanted) : text);
}"""


@pytest.fixture(scope="module")
def show(browser, address):
    with browser.new_page(has_touch=True, is_mobile=True) as page:
        open_game(page, address, "scale=0.1")
        page.click("#go-more")
        page.click("#go-code")  # Its markup is fetched only now.
        page.tap("#leave", timeout=LOAD_MS)
        page.evaluate(SUBSTITUTE)
        page.add_script_tag(path=node_modules() / "axe-core" / "axe.min.js")
        numbers = count()

        def show_screen(screen):
            """A file of no known kind has the game send a new screen."""
            as_json = msgspec.json.encode(replace(screen, depth=0, confirms_closing=False)).decode()
            page.evaluate("(json) => (window.wanted = json)", as_json)
            page.set_input_files("#files", {"name": f"{next(numbers)}.pdf", "mimeType": "", "buffer": b"?"})
            page.wait_for_function("window.shown === wanted")
            return page

        yield show_screen


@pytest.mark.parametrize("stop", STOPS)
def test_the_markup_adds_no_english(show, stop):
    with made_up_language():
        screen = STOPS[stop]().screen
    text = show(screen).evaluate(ALL_TEXT)
    assert text.strip() and english_in(text) == set()


def on_a_phone(stop):
    tab = STOPS[stop]()
    tab.device = "touch"
    tab.frame()
    return tab.screen


def faults_on_phones(page):
    page.evaluate("document.body.dataset.device = 'touch'")  # Another test may have pressed a key.
    faults = {}
    for width, height in ((390, 844), (844, 390), (750, 342)):
        page.set_viewport_size({"width": width, "height": height})
        if found := page.evaluate(FAULTS):
            faults[width] = found
    return faults


@pytest.mark.parametrize("stop", [stop for stop in STOPS if stop != "editor"])
def test_it_fits_a_phone_either_way_up_and_axe_finds_nothing_serious(show, stop):
    page = show(on_a_phone(stop))
    assert faults_on_phones(page) == {} and page.evaluate(SERIOUS) == []


@pytest.mark.parametrize("stop", [stop for stop in STOPS if stop not in ARROWS_ARE_THE_GAMES])
def test_the_arrow_keys_reach_every_button(show, stop):
    """A pad moves the focus by the same function."""
    assert show(STOPS[stop]().screen).evaluate(UNREACHED) == []


@pytest.mark.parametrize("language", ["de", "ja"])
def test_every_screen_fits_a_phone_in_a_wide_language(show, language):
    faults = {}
    for stop in [stop for stop in STOPS if stop != "editor"]:
        with real_language(language):
            screen = on_a_phone(stop)
        faults |= {stop: found} if (found := faults_on_phones(show(screen))) else {}
    assert faults == {}


def test_a_word_of_one_letter_is_not_taken_for_a_sign(show):
    with real_language("ja"):
        screen = on_a_phone("editor")
    assert show(screen).text_content('[id="editor-tool.ramp"]').strip() == "坂"


def test_axe_finds_nothing_serious_in_the_editor(show):
    assert show(STOPS["editor"]().screen).evaluate(SERIOUS) == []


def test_so_do_the_results_of_twelve_players(show):
    screen = on_a_phone("online results")
    rows = [replace(screen.menu.rows[0], name="Wasabi", own=not seat) for seat in range(12)]
    page = show(replace(screen, menu=replace(screen.menu, rows=rows, awards=["Safe hands: Wasabi, 10 catches"])))
    assert faults_on_phones(page) == {} and page.evaluate(IS_TALLY_IN_VIEW)
