"""Decides which of the runtime's modules the site ships, and checks that nothing imports one of the others.

The standard library is cut to what can be reached by any import statement, even one in a function that is never called.
So a rare path can lack only a module that is named here.
"""

import re
from collections.abc import Iterable, Mapping

from game.errors import UserError

# By a module's file: each name that it may import, and whether it is certain to. game/site/bytecode.py finds them.
Imports = Mapping[str, list[tuple[str, bool]]]

_LEFT_OUT = re.compile(
    r"""(
      numpy\.(_pyinstaller|_configtool|char|conftest|core|ctypeslib|doc|f2py|fft|ma|matlib|polynomial|random|testing)
    | numpy\.(linalg\.\w+|_core\.(\w+_tests|cversions|defchararray|_simd)|lib\.(\w*user_array\w*|recfunctions))
    | numpy\.lib\.(_datasource|_format_impl|_iotools)
    | pygame\.(_camera_opencv|camera|docs|examples|freesansbold|ftfont|macosx|midi|_sprite) | .*\.tests
    | _pydatetime | _pyio | _pyrepl | _ssl | _strptime | argparse | asyncio | bdb | bz2
    | calendar | code | compileall | compression | concurrent
    | configparser | csv | doctest | email | encodings\.(?!aliases|ascii|cp437|cp1252|latin_1|utf_|\w*unicode)\w+
    | ftplib | getopt | getpass | gzip | http | importlib\.metadata | lzma | mailbox | mimetypes
    | multiprocessing | optparse | pdb | plistlib | py_compile | pydoc | rlcompleter | smtplib
    | sqlite3 | ssl | tarfile | tracemalloc | unittest | urllib\.(error|request) | webbrowser | xml | zoneinfo
    | ctypes\.(_aix|macholib|util|wintypes) | logging | pprint | selectors | socket | subprocess
    | pyodide\.(_nodesock\w+|common|console|http)
    )(\..*)?""",
    re.VERBOSE,
)
# numpy imports names from these modules as it starts. The game calls none: they are for files, matrices and statistics.
_UNCALLED_NUMPY = ["linalg/__init__", "matrixlib/__init__", "matrixlib/defmatrix", "lib/format", "lib/npyio"]
_UNCALLED_NUMPY += [f"lib/_{name}_impl" for name in ("histograms", "nanfunctions", "npyio", "polynomial", "utils")]
_UNCALLED = """
__all__ = []
def __getattr__(name):
    if name.startswith("__"): raise AttributeError(name)
    def left_out(*arguments, **options): raise NotImplementedError(f"the site's numpy has no {name}: see trimming.py")
    return left_out
"""
# A library imports these by itself, so a few lines stand in for each.
STAND_INS = {
    **{f"numpy/{name}.py": _UNCALLED for name in _UNCALLED_NUMPY},
    "asyncio.py": "",  # The page drives the game's one coroutine itself.
    # Pyodide refuses to take a snapshot unless these two import what the real ones do from pyodide_js.
    "pyodide/webloop.py": "from pyodide_js._api import scheduleCallback\ndef _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": (
        "import pathlib, site\nfrom pyodide_js import loadedPackages\ndef init_loaded_packages(): pass\n"
        "SITE_PACKAGES, DSO_DIR = map(pathlib.Path, (site.getsitepackages()[0], '/usr/lib'))"
    ),
    "numpy/_core/_add_newdocs.py": "",  # this and the next only add docstrings
    "numpy/_core/_add_newdocs_scalars.py": "",
    "pygame/pkgdata.py": "",  # finds the default font and icon
    "pygame/sprite.py": "",
    "pyglm/glm_typing.py": "",  # aliases for type checkers
    "numpy/ma.py": "def is_masked(array): return False\nisMaskedArray = is_masked",  # `unique` and `median` ask
}
_REPLACED = {file.removesuffix(".py").replace("/", ".") for file in STAND_INS}
# What the interpreter, Pyodide and compiled modules import from C, where no import statement shows it.
_IMPORTED_FROM_C = re.compile(
    r"(_?pyodide|asyncio|ctypes|encodings)(\..*)?|_sysconfigdata.*|_pylong|_py_warnings|annotationlib|copyreg|datetime|decimal"
    r"|linecache|pickle|site|traceback|uuid|warnings"
)
_UNUSED_FILE = re.compile(
    r".*\.(pyi|pxd|h|a|ico|icns|build)|.*\.dist-info/.*|numpy/_core/(include|lib)/.*|.*icon_mac.*"
    r"|importlib/_bootstrap\w*\.py"  # The interpreter has these two built in.
)


def module_of(file: str) -> str:
    """The module that a file is, or for a data file the name that it would have."""
    folder, _, name = file.rpartition("/")
    return f"{folder}/{name.partition('.')[0]}".strip("/").replace("/", ".").removesuffix(".__init__")


def is_left_out(file: str) -> bool:
    return bool(_UNUSED_FILE.fullmatch(file) or _LEFT_OUT.fullmatch(module_of(file)) or module_of(file) in _REPLACED)


def reachable(standard: Imports, users: Iterable[Imports]) -> set[str]:
    """The modules of the standard library that can be imported by `users`, or by those modules in turn."""
    modules = {module_of(file): names for file, names in standard.items()}
    queue = [module for module in modules if _IMPORTED_FROM_C.fullmatch(module)]
    queue += [name for user in users for names in user.values() for name, _ in names]
    found = set()
    for name in queue:  # the queue grows
        if name in modules and name not in found:
            found.add(name)
            queue += [name.rpartition(".")[0], *(imported for imported, _ in modules[name])]
    return found


def check(game: Imports, libraries: Imports) -> None:
    """The game may not name a module that is left out. A library may, where it is not certain to import it."""
    wanted = [(file, name) for file, names in game.items() for name, _ in names]
    wanted += [(file, name) for file, names in libraries.items() for name, certain in names if certain]
    problems = []
    for file, name in wanted:
        if _LEFT_OUT.fullmatch(name) or (file in game and name.startswith("numpy.linalg")):
            problems.append(f"{file} imports {name}")
    if problems:
        raise UserError(f"{', '.join(problems)}. The site leaves that out: game/site/trimming.py has the list")
