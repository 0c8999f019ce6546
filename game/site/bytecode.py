"""`python bytecode.py library|game FOLDER PREFIX` compiles a folder's modules, and prints what each imports as JSON.

The browser's version of Python runs this, so it uses the standard library alone. Tracebacks name files as PREFIX/….
"""

import ast
import json
import py_compile
import sys
from collections.abc import Iterator
from importlib.util import cache_from_source, resolve_name
from pathlib import Path


def compile_module(path: Path, shown: str, is_library: bool) -> None:
    """A library's bytecode replaces its source. The game's lies beside its source, and is ignored if they differ."""
    optimize = 0 if "_pyodide" in path.parts else 2  # 2 drops docstrings, and Pyodide's core reads its own
    modes = py_compile.PycInvalidationMode
    target, mode = (f"{path}c", modes.UNCHECKED_HASH) if is_library else (cache_from_source(path), modes.CHECKED_HASH)
    py_compile.compile(str(path), target, shown, doraise=True, optimize=optimize, invalidation_mode=mode)


def imports(node: ast.AST, package: str, certain: bool = True) -> Iterator[tuple[str, bool]]:
    """Each name that may be a module which the code imports, and whether importing the code is certain to do so."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, certain) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = resolve_name("." * node.level + (node.module or ""), package)
        yield base, certain
        yield from ((f"{base}.{alias.name}", certain) for alias in node.names)
    elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "np":
        yield f"numpy.{node.attr}", False  # numpy imports its subpackages when they are first named
    for child in ast.iter_child_nodes(node):
        yield from imports(child, package, certain and isinstance(node, ast.Module))


def main(kind: str, folder: Path, prefix: str) -> None:
    found = {}
    for path in sorted(folder.rglob("*.py")):
        relative = path.relative_to(folder)
        compile_module(path, f"{prefix}/{relative.as_posix()}", kind == "library")
        names = sorted(set(imports(ast.parse(path.read_bytes()), ".".join(relative.parent.parts))))
        found[relative.as_posix()] = names
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3])
