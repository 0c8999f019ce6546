"""Which modules the site ships, and the build's check that the game needs no other."""

import ast
import re

import pytest

from game.errors import UserError
from game.paths import ROOT
from game.site.bytecode import imports
from game.site.patches import applied, trimming


def found_in(source, package="game"):
    return list(imports(ast.parse(source), package))


@pytest.mark.parametrize(
    ("source", "module"),
    [
        ("import sqlite3", "sqlite3"),
        ("def rarely():\n    from xml.etree import ElementTree", "xml.etree"),
        ("from urllib import request", "urllib.request"),
        ("import numpy as np\nnp.random.default_rng()", "numpy.random"),
        ("import numpy as np\nnp.linalg.inv(matrix)", "numpy.linalg"),
    ],
)
def test_the_build_names_a_module_that_the_game_would_lack(source, module):
    with pytest.raises(UserError, match=f"game/new.py imports {module}"):
        trimming.check({"game/new.py": found_in(source)}, {})


def test_a_library_may_name_such_a_module_only_where_it_may_not_import_it():
    trimming.check({}, {"a.py": found_in("try:\n    import ssl\nexcept ImportError:\n    pass")})
    with pytest.raises(UserError, match=r"a\.py imports ssl"):
        trimming.check({}, {"a.py": found_in("import ssl")})


def test_all_that_any_import_statement_leads_to_is_kept():
    sources = {
        "a/__init__.py": "",
        "a/b.py": "def f():\n    from . import c",
        "a/c.py": "import d",
        "d.py": "",
        "e.py": "",
    }
    standard = {file: found_in(source, "a") for file, source in sources.items()}
    assert trimming.reachable(standard, [{"game/new.py": found_in("import a.b")}]) == {"a", "a.b", "a.c", "d"}


def test_the_game_calls_nothing_that_needs_the_parts_of_numpy_that_the_site_leaves_out():
    call = re.compile(
        r"np\.(linalg\.|ma\.|(median|percentile|quantile|load\w*|save\w*|genfromtxt|kron|roots)\(|\w+1d\("
        r"|unique\((?!.*return_)|histogram|poly|\w*matrix|nan(?!_to_num)\w+\()"
    )
    assert [path.name for path in (ROOT / "game").rglob("*.py") if call.search(path.read_text("utf-8"))] == []


def test_a_patch_that_does_not_exist_is_named(monkeypatch):
    monkeypatch.setenv("DODGEBALL_UNPATCHED", "brotli, brolly")
    with pytest.raises(UserError, match="names brolly, but the patches are free-lists"):
        applied()
