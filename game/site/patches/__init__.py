"""Every change that the build makes to another project's internals. The page's halves are in web/page/boot/patches.

A patch stays only while it saves 0.3 s of a start, a tenth of a tick, or 1 MB. The game works with any of them off:
`DODGEBALL_UNPATCHED=NAME,NAME` builds without those, and `./build.sh bench patches` measures each in that way.
"""

import os

from game.errors import UserError

PATCHES = (
    "free-lists",  # free_lists.py saves 0.10 of a tick.
    "indirect-calls",  # interpreter_code.py saves 0.6 s of a first visit.
    "exports",  # interpreter_code.py saves 0.4 s of a first visit.
    "trimming",  # trimming.py saves 4.1 MB.
    "stand-ins",  # stand_ins.py saves 0.8 s of a first visit, and 0.7 MB.
    "brotli",  # The page's brotli.mjs saves 2.5 MB.
    "snapshots",  # The page's snapshots.mjs saves 0.8 s of a repeat visit.
    "ios-guard",  # wasm_gc_guard.py is not for speed. Without it, Safari on iOS 18 crashes.
)
SWITCH = "DODGEBALL_UNPATCHED"


def applied() -> list[str]:
    """The names of the patches that this build makes."""
    unwanted = {name.strip() for name in os.environ.get(SWITCH, "").split(",")} - {""}
    if unknown := unwanted - set(PATCHES):
        raise UserError(f"{SWITCH} names {', '.join(sorted(unknown))}, but the patches are {', '.join(PATCHES)}")
    return [name for name in PATCHES if name not in unwanted]
