"""`python -m tools.core.generate_c TARGET FOLDER` translates the simulation to one C file.

It has a process to itself, because mypyc reads the size of a word once, when it is imported.
"""

import sys
import sysconfig
from pathlib import Path

from game.compiled_core import LIBRARY, PACKAGE, compiled_for, sources
from game.site.patches import applied
from game.site.patches.free_lists import deepened
from game.site.pins import PYTHON_VERSION

# The libraries' types change from one release to the next, and each Python gets its own releases. So only an error in
# a compiled module stops the build, and the strict checks of pyproject.toml are left to the tests.
_MYPY_FLAGS = ["--config-file=", "--follow-imports=silent"]


def generate(for_browser: bool, folder: Path) -> None:
    if for_browser:
        sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = 4
    from mypyc.build import mypyc_build
    from mypyc.options import CompilerOptions, TargetPython

    major, minor = map(int, PYTHON_VERSION.split("."))
    options = CompilerOptions(
        target_dir=str(folder),
        group_name=LIBRARY.removesuffix("__mypyc"),
        target_python=TargetPython((major, minor)) if for_browser else None,
        strict_dunder_typing=True,
    )
    files = [path.relative_to(PACKAGE.parent).as_posix() for path in sources(compiled_for(for_browser)).values()]
    _, [([source], _)], _ = mypyc_build([*_MYPY_FLAGS, f"--cache-dir={folder / 'mypy'}", *files], options)
    code = Path(source).read_text(encoding="utf-8")
    (folder / "core.c").write_text(deepened(code) if "free-lists" in applied() else code, encoding="utf-8")


if __name__ == "__main__":
    generate(sys.argv[1] == "browser", Path(sys.argv[2]))
