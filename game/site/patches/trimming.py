"""Decides which of the runtime's modules the site ships, and checks that nothing imports one of the others.

The standard library is cut to what can be reached by any import statement, even one in a function that is never called.
So a rare path can lack only a module that is named here.
"""

import re
from collections.abc import Iterable, Mapping

from game.errors import UserError
from game.site.patches import applied
from game.site.patches.stand_ins import ORPHANS, STAND_INS

# By a module's file: each name that it may import, and whether it is certain to. game/site/bytecode.py finds them.
Imports = Mapping[str, list[tuple[str, bool]]]

_UNUSED = re.compile(
    r"""(
      numpy\.(_pyinstaller|_configtool|char|conftest|core|ctypeslib|doc|f2py|fft|matlib|polynomial|random|testing)
    | numpy\.(_core\.(\w+_tests|cversions|defchararray|_simd)|lib\.(\w*user_array\w*|recfunctions))
    | pygame\.(_camera_opencv|camera|docs|examples|freesansbold|ftfont|macosx|midi) | .*\.(tests|testutils)
    | _pydatetime | _pyio | _pyrepl | _ssl | _strptime | argparse | bdb | code | compileall | configparser | doctest
    | encodings\.(?!aliases|ascii|cp437|cp1252|latin_1|utf_|\w*unicode)\w+ | ftplib | getopt | getpass | http
    | mailbox | mimetypes | multiprocessing | optparse | pdb | plistlib | py_compile | pydoc | rlcompleter | smtplib
    | sqlite3 | ssl | tracemalloc | unittest | urllib\.(error|request) | webbrowser | xml | zoneinfo
    | ctypes\.(_aix|macholib|util|wintypes) | pyodide\.console | asyncio\.__main__ | concurrent\.futures\.process
    )(\..*)?""",
    re.VERBOSE,
)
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


def stand_ins() -> Mapping[str, str]:
    """The source that replaces each file, by the file's name."""
    return STAND_INS if "stand-ins" in applied() else {}


def is_left_out(file: str) -> bool:
    module = module_of(file)
    is_replaced = any(f"{module}.".startswith(f"{module_of(name)}.") for name in stand_ins())
    return is_replaced or _is_absent(module) or ("trimming" in applied() and bool(_UNUSED_FILE.fullmatch(file)))


def _is_absent(module: str) -> bool:
    if "trimming" not in applied():
        return False
    return bool(_UNUSED.fullmatch(module) or (stand_ins() and ORPHANS.fullmatch(module)))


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
        if _is_absent(name) or (file in game and name.startswith("numpy.linalg")):
            problems.append(f"{file} imports {name}")
    if problems:
        raise UserError(f"{', '.join(problems)}. The site leaves that out: game/site/patches has the lists")
