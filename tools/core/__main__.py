"""`python -m tools.core` brings the compiled libraries up to date."""

import argparse
import sys
from functools import partial

from game.errors import UserError
from tools.core.build import TARGETS, build_library
from tools.prepare import side_by_side

parser = argparse.ArgumentParser(prog="python -m tools.core", description=__doc__)
parser.add_argument("--only", choices=TARGETS, help="build one library, and not both")
only = parser.parse_args().only
try:
    side_by_side({target: partial(build_library, target) for target in TARGETS if only in (None, target)})
except UserError as error:
    sys.exit(f"build: {error}")
