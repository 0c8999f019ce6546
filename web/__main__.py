"""`python -m web` builds the site."""

import sys

from game.errors import UserError
from web.site import build_site

try:
    print(f"The site is in {build_site()}")
except UserError as error:
    sys.exit(f"build: {error}")
