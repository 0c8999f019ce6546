"""The page's types come from Python's."""

import shutil

import pytest

from game.paths import ROOT
from game.site.node import node, node_modules
from game.site.typescript import declarations


@pytest.mark.parametrize(
    ("old", "new", "user"),
    [("  headline:", "  heading:", "screens/results.mjs"), ('"ChooseKey"', '"Choose"', "input/key-capture.mjs")],
)
def test_a_name_that_python_changes_fails_the_pages_type_check(tmp_path, old, new, user):
    modules = node_modules(with_checkers=True)
    shutil.copytree(ROOT / "web", tmp_path / "web")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(modules, target_is_directory=True)
    (types := tmp_path / "web/page/generated/types.d.ts").parent.mkdir(exist_ok=True)
    types.write_text(declarations().replace(old, new), encoding="utf-8")
    result = node(modules / "typescript/bin/tsc", "--project", "tsconfig.json", cwd=tmp_path, capture_output=True)
    assert {line.partition("(")[0] for line in result.stdout.splitlines() if ": error" in line} == {f"web/page/{user}"}
