"""Compiles the pixel loops, the simulation and the codecs as the package is built, for here and for the browser."""

import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What an installed copy needs from the top of a checkout, to play and to build its site. game/paths.py finds them.
_SHIPPED = ["assets", "locales", "web", "main.py", "default.tmpl", "favicon.png", "pygbag.ini", "LICENSE"]
_SHIPPED += ["package.json", "package-lock.json"]


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)  # The rest of the project cannot be imported before this.
        from game.compiled_core import library_path
        from tools.prepare import compile_steps, side_by_side

        side_by_side(compile_steps(with_simulation=version != "editable"))
        if version != "editable":
            for library in filter(Path.exists, (library_path(for_browser=False), library_path(for_browser=True))):
                build_data["force_include"][str(library)] = library.relative_to(Path(self.root).resolve()).as_posix()
            build_data["force_include"] |= {name: f"game/shipped/{name}" for name in _SHIPPED}
        # Under another version of Python the simulation runs interpreted, so the tag names none.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
