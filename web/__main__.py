"""`python -m web` builds the site."""

import argparse
import sys

from game.errors import UserError
from web.site import build_site

parser = argparse.ArgumentParser(prog="build.sh build", description="Build the static site.")
parser.add_argument("--server", default="", metavar="URL", help="the address of a `dodgeball serve` to play online at")
try:
    print(f"The site is in {build_site(server=parser.parse_args().server)}")
except UserError as error:
    sys.exit(f"build: {error}")
