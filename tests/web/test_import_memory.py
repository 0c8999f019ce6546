"""A page stays under 700 MB whatever model it is given, in real Chromium."""

import sys
from base64 import b64encode

import pytest

from game.site.bundling import PAGE
from tests.conftest import need
from tests.support import heavy_models
from tests.support.page_memory import peak_megabytes
from tools.chromium import ARGUMENTS, LOAD_MS, find_chromium, open_game

# They need all of the budget, or more: each has 1,500,000 vertices until it is welded.
MAY_BE_REFUSED = {"loose-triangles.stl", "triangles.stl", "triangles.glb", "triangles.obj", "everything.zip"}
USUAL = "png.glb", "everything.zip"  # the largest picture, and the most of everything else
CASES = [pytest.param(name, marks=() if name in USUAL else pytest.mark.slow) for name in heavy_models.HEAVY_MODELS]


@pytest.fixture
def own_browser(browser):
    """A process's peak cannot be reset, so each test has new ones."""
    need(sys.platform == "linux", "needs Linux, to read a process's memory")
    with browser.browser_type.launch(executable_path=find_chromium(), args=ARGUMENTS) as launched:
        yield launched


@pytest.mark.parametrize("name", CASES)
def test_a_model_at_the_limits(own_browser, address, tmp_path, name):
    (path := tmp_path / name).write_bytes(heavy_models.HEAVY_MODELS[name]())
    page = own_browser.new_page()
    open_game(page, address, "play=playground&scale=0.1")
    page.set_input_files("#files", path)
    refusal = page.get_by_text("too little free memory")
    page.locator("#preview:visible").or_(refusal).wait_for(timeout=2 * LOAD_MS)
    assert peak_megabytes(own_browser) < 700
    assert name in MAY_BE_REFUSED or not refusal.count()


@pytest.mark.parametrize(("kind", "alpha"), [("png", 0), ("png", 255), ("webp", 255), ("jpeg", 255)])
def test_the_browser_shrinks_an_image_and_keeps_its_colours(page, address, kind, alpha):
    source = b64encode((PAGE / "models/image-decoder.mjs").read_bytes()).decode()
    data = heavy_models.image(kind, 256, "RGB" if alpha else "RGBA", alpha=alpha)
    decode = """async ([source, bytes, type]) => {
      const { decodeImages } = await import(`data:text/javascript;base64,${source}`);
      const file = new Blob([new Uint8Array(bytes)], { type });
      const orders = [file, file.slice(0, 20, type)].map((file) => ({ file, width: 64, height: 32 }));
      const [pixels, cut] = await decodeImages(orders);
      return [[...pixels.data.slice(4 * (8 * 64 + 48)).slice(0, 4)], cut === undefined];
    }"""
    page.goto(f"{address}NOTICES.txt")
    pixel, is_cut_one_refused = page.evaluate(decode, [source, list(data), f"image/{kind}"])
    assert pixel == pytest.approx([192, 64, 90, alpha], abs=8) and is_cut_one_refused
