"""Python's C headers as Pyodide was built with them, for compiling an extension module for the browser."""

import re
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from game.site import conda_packages, pins, pyodide_runtime
from game.site.download_cache import cache_folder, work_folder


def browser_headers() -> Path:
    """Only pyconfig.h differs between platforms. The rest come from a native build of the same Python."""
    folder = cache_folder() / f"headers-{pins.PYODIDE_VERSION}"
    if not folder.exists():
        with work_folder() as work:
            headers = Path(work, "include")
            shutil.copytree(next(conda_packages.python_prefix().glob("include/**/Python.h")).parent, headers)
            _configure(headers / "pyconfig.h")
            headers.replace(folder)
    return folder


def _configure(header: Path) -> None:
    """Rewrite pyconfig.h with the values that Pyodide's standard library records."""
    recorded: dict[str, Any] = {}
    with ZipFile(pyodide_runtime.pyodide()[-1]) as library:
        exec(library.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), recorded)
    values = [(name, value) for name, value in recorded["build_time_vars"].items() if isinstance(value, int)]
    wanted = re.compile(r"(HAVE|SIZEOF|ALIGNOF|WITH|DOUBLE|ENABLE|PY|Py)_\w+|STDC_HEADERS")
    lines = [
        f"#define {name} {value}"
        for name, value in values
        if wanted.fullmatch(name) and isinstance(value, int) and value
    ]
    header.write_text("\n".join(["#pragma once", "#define _GNU_SOURCE 1", *lines, ""]))
