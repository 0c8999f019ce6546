"""Replaces modules that a library imports by itself, and that the game never calls, with a few lines each."""

import re

# numpy imports names from these modules as it starts. The game calls none: they are for files, matrices and statistics.
_UNCALLED_NUMPY = ["linalg/__init__", "matrixlib/__init__", "matrixlib/defmatrix", "lib/format", "lib/npyio"]
_UNCALLED_NUMPY += [f"lib/_{name}_impl" for name in ("histograms", "nanfunctions", "npyio", "polynomial", "utils")]
_UNCALLED = """
__all__ = []
def __getattr__(name):
    if name.startswith("__"): raise AttributeError(name)
    def refuse(*arguments, **options): raise NotImplementedError(f"the site's numpy has no {name}: see stand_ins.py")
    return type(name, (), {"__new__": refuse})  # a class, since `ravel` asks whether an array is a `matrix`
"""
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
# Only the modules that have been replaced import these.
ORPHANS = re.compile(
    r"""(
      numpy\.(linalg\.\w+|ma|lib\.(_datasource|_format_impl|_iotools)) | pygame\._sprite
    | asyncio | concurrent | logging | pprint | selectors | socket | subprocess
    | importlib\.metadata | email | csv | calendar | bz2 | lzma | compression | gzip | tarfile
    | pyodide\.(_nodesock\w+|common|http)
    )(\..*)?""",
    re.VERBOSE,
)
