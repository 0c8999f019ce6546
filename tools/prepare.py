"""`python -m tools.prepare` compiles and fetches all that a checkout needs, side by side. What is current is kept."""

import argparse
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from time import monotonic

from game.errors import UserError
from game.site.runtime_bundles import prepare_libraries, uses_brotli
from tools.brotli_decoder import build_decoder
from tools.codecs.build import build_fbx_reader, copy_npm_codecs
from tools.core.build import build_library
from tools.pixel_loops import build_pixel_loops

_REPORT_INTERVAL = 20  # seconds

Steps = dict[str, Callable[[], object]]  # by what each makes


def compile_steps(with_simulation: bool = True, with_fbx: bool = True, with_brotli: bool = True) -> Steps:
    steps: Steps = {}
    if with_simulation:
        steps["the simulation for the browser"] = partial(build_library, "browser")
        steps["the simulation for this machine"] = partial(build_library, "native")
    steps |= {"the C loops": build_pixel_loops, "the codecs": copy_npm_codecs}
    if with_brotli:
        steps["the Brotli decoder"] = build_decoder
    if with_fbx:
        steps["the FBX reader"] = build_fbx_reader
    return steps


def side_by_side(steps: Steps) -> None:
    """Run the steps, and say now and then which are left. Raise the error of the first that failed."""
    with ThreadPoolExecutor(len(steps)) as pool:
        start, running = monotonic(), {name: pool.submit(step) for name, step in steps.items()}
        while wait(running.values(), _REPORT_INTERVAL).not_done:
            left = ", ".join(name for name, step in running.items() if not step.done())
            print(f"    {monotonic() - start:.0f} s, and still working on {left}", flush=True)
    for step in running.values():
        step.result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.prepare", description=__doc__)
    parser.add_argument("--draft", action="store_true", help="compress the browser's libraries lightly")
    parser.add_argument("--no-fbx", action="store_true", help="leave the FBX reader for later")
    options = parser.parse_args()
    libraries = {"the browser's libraries": partial(prepare_libraries, options.draft)}
    try:
        side_by_side(compile_steps(with_fbx=not options.no_fbx, with_brotli=uses_brotli(options.draft)) | libraries)
    except UserError as error:
        sys.exit(f"build: {error}")
