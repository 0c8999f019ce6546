"""Makes the files that the page fetches for a language: its catalogue, its facts, and a font if it needs one."""

import hashlib
import io
import re
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

import msgspec
from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol
from font_fredoka_one import font_files

from game.app.page_text import failure_text, page_text
from game.atomic_write import write_atomically
from game.content.languages import LANGUAGES
from game.paths import TOP
from game.site.download_cache import cache_folder, mark_as_used, sha256
from game.site.first_screens import first_screens
from game.site.node import node_modules
from game.translation import Language, use_catalogue
from game.ui.hud.text import LETTERS

LOCALES = TOP / "locales"
TRANSLATED = [code for code in LANGUAGES if code != "en"]
# Round and heavy, like the game's own font, for the languages that it lacks letters for. Each is in an npm package.
_NUNITO = "@expo-google-fonts/nunito/800ExtraBold/Nunito_800ExtraBold.ttf"
FONTS = {
    "ja": "@expo-google-fonts/mochiy-pop-one/400Regular/MochiyPopOne_400Regular.ttf",
    "ru": _NUNITO,
    "tr": _NUNITO,
    "zh-CN": "@expo-google-fonts/zcool-kuaile/400Regular/ZCOOLKuaiLe_400Regular.ttf",
}
_DATE_FIELDS = {"y": "{year}", "yy": "{year}", "M": "{month}", "MM": "{month:02}", "d": "{day}", "dd": "{day:02}"}


def catalogue_path(code: str) -> Path:
    return LOCALES / f"{code.replace('-', '_')}.po"


def read_catalogue(code: str) -> Catalog:
    with catalogue_path(code).open("rb") as file:
        return read_po(file, abort_invalid=True)


def letters_in(catalogue: Catalog) -> set[str]:
    text = "".join("".join(map(str, message.string or "")) for message in catalogue if message.id)
    return set(filter(str.isprintable, text))


def language_of(code: str) -> Language:
    """Its ways with numbers and dates, from Unicode's locale data."""
    locale = Locale.parse(code, sep="-")
    date = re.sub("[yMd]+", lambda field: _DATE_FIELDS[field[0]], locale.date_formats["short"].pattern)
    percent = format_percent(0.07, locale=locale).replace("7", "{}")
    forms = get_decimal_symbol(locale), get_group_symbol(locale), percent, date
    return Language(code, *(form.replace("\u202f", "\xa0") for form in forms))  # No font here has the narrow space.


def compiled(code: str) -> tuple[bytes, bytes, str]:
    """The catalogue as gettext reads it, the font, and the font's letters. They take a while, so they are cached."""
    source = node_modules() / FONTS[code] if code in FONTS else None
    recipe = [sha256(path) for path in (Path(__file__), catalogue_path(code), *([source] if source else []))]
    cached = cache_folder() / f"language-{hashlib.sha256(''.join(recipe).encode()).hexdigest()[:16]}.msgpack"
    if not cached.exists():
        write_mo(binary := io.BytesIO(), catalogue := read_catalogue(code))
        font, letters = _subset(source, letters_in(catalogue) | LETTERS) if source else (b"", "")
        write_atomically(cached, msgspec.msgpack.encode((binary.getvalue(), font, letters)))
    mark_as_used(cached)
    return msgspec.msgpack.decode(cached.read_bytes(), type=tuple[bytes, bytes, str])


def page_font() -> bytes:
    """The game's own font as WOFF2, which is less than half as large."""
    source = Path(font_files["FredokaOne"])
    if not (cached := cache_folder() / f"font-{sha256(source)[:16]}.woff2").exists():
        from fontTools import ttLib  # It is slow to import, and seldom needed.

        font = ttLib.TTFont(source, recalcTimestamp=False)
        font.flavor = "woff2"
        font.save(packed := io.BytesIO())
        write_atomically(cached, packed.getvalue())
    mark_as_used(cached)
    return cached.read_bytes()


def _subset(source: Path, wanted: set[str]) -> tuple[bytes, str]:
    from fontTools import subset, ttLib  # They are slow to import, and seldom needed.

    font, subsetter = ttLib.TTFont(source, recalcTimestamp=False), subset.Subsetter(subset.Options(hinting=False))
    subsetter.populate(text="".join(wanted) + "\xa0")
    subsetter.subset(font)
    font.save(file := io.BytesIO())
    return file.getvalue(), "".join(map(chr, sorted(font.getBestCmap())))


def write_languages(site: Path, allows_peers: bool) -> list[Path]:
    """Return the folders of the fonts' packages, whose licences the site must carry."""
    (folder := site / "languages").mkdir()
    failures = {}
    for code in TRANSLATED:
        catalogue, font, letters = compiled(code)
        use_catalogue(GNUTranslations(io.BytesIO(catalogue)), language := language_of(code))
        try:
            failures[code.partition("-")[0]] = failure_text()
            page = {
                "text": {key: str(text) for key, text in page_text().items()},
                "screens": first_screens(allows_peers),
            }
        finally:
            use_catalogue(NullTranslations())
        (folder / f"{code}.mo").write_bytes(catalogue)
        (folder / f"{code}.json").write_bytes(msgspec.json.encode({"language": language, "letters": letters, **page}))
        if font:
            (folder / f"{code}.ttf").write_bytes(font)
    _embed(site / "index.html", failures)
    return sorted({(node_modules() / path).parents[1] for path in FONTS.values()})


def _embed(page: Path, translations: dict[str, dict[str, str]]) -> None:
    """These few are in the page itself, because they are for when nothing else can be fetched or run."""
    tag, as_json = b'<script id="translations" type="application/json">', msgspec.json.encode(translations)
    page.write_bytes(page.read_bytes().replace(tag + b"{}", tag + as_json.replace(b"<", b"\\u003c")))
