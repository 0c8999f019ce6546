"""`python -m tools.catalogues` brings locales/ up to date with the source, and says what is left to translate."""

import io
import tomllib
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from game.paths import ROOT
from game.site.languages import LOCALES, TRANSLATED, catalogue_path, read_catalogue

_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def notes() -> dict[str, str]:
    return tomllib.loads((LOCALES / "notes.toml").read_text(encoding="utf-8"))


def template() -> Catalog:
    """Each message has the files that use it, and its note if it has one."""
    catalogue, known = Catalog(project="Dodgeball", fuzzy=False), notes()
    for path in sorted((ROOT / "game").rglob("*.py")):
        for _line, message, *_ in extract_from_file("python", path, _KEYWORDS):
            if message:
                note = known.get(_forms(message)[0])
                catalogue.add(
                    message, locations=[(path.relative_to(ROOT).as_posix(), 0)], auto_comments=[note] if note else []
                )
    for each in catalogue:
        each.flags = {"python-brace-format"} if fields_in(_forms(each.id)[0]) else set()
    return catalogue


def fields_in(text: str) -> set[tuple[str, str]]:
    return {(name, spec or "") for _words, name, spec, _conversion in Formatter().parse(text) if name is not None}


def _forms(text: object) -> list[str]:
    return list(map(str, text)) if isinstance(text, list | tuple) else [str(text or "")]


def problems(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    """Each entry that is missing, stale or would break the game."""
    yield from (f"stale: {each.id!r}" for each in catalogue if each.id and each.id not in source)
    for wanted in source:
        if wanted.id and (problem := _problem_with(catalogue.get(wanted.id), wanted, catalogue.num_plurals)):
            yield f"{problem}: {wanted.id!r}"


def _problem_with(entry: Message | None, wanted: Message, plurals: int) -> str:
    forms = _forms(entry.string) if entry and not entry.fuzzy else [""]
    if not all(forms) or len(forms) != (plurals if wanted.pluralizable else 1):
        return "missing"
    try:
        are_alike = all(fields_in(form) == fields_in(_forms(wanted.id)[-1]) for form in forms)
    except ValueError:
        are_alike = False
    return "" if are_alike else "other fields"


def _write(path: Path, catalogue: Catalog) -> None:
    write_po(text := io.BytesIO(), catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(text.getvalue().rstrip() + b"\n")


def _new_catalogue(code: str) -> Catalog:
    header = "# Dodgeball. This catalogue is model-translated. docs/languages.md says how to correct it."
    people = {"last_translator": "model-translated", "language_team": "none", "msgid_bugs_address": "none"}
    return Catalog(
        code.replace("-", "_"), header_comment=header, project="Dodgeball", version="1", fuzzy=False, **people
    )


def main() -> None:
    source = template()
    for code in TRANSLATED:
        catalogue = read_catalogue(code) if catalogue_path(code).exists() else _new_catalogue(code)
        catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
        _write(catalogue_path(code), catalogue)
        left = list(problems(catalogue, source))
        print(f"{code}: {len(left)} to do", *left[:5], sep="\n    ")


if __name__ == "__main__":
    main()
