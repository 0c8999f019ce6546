"""`python -m game.site` builds the site."""

import argparse
import sys

from game.errors import UserError
from game.site.build import build_site, zip_for_itch
from game.site.peer_options import parse_peer_options

parser = argparse.ArgumentParser(prog="build.sh build", description="Build the static site.")
parser.add_argument("--server", default="", metavar="URL", help="the address of a `dodgeball serve` to play online at")
parser.add_argument(
    "--site", default="", metavar="URL", help="a copy of the game for invite and level links to lead to"
)
parser.add_argument("--draft", action="store_true", help="only bring a local server's site up to date, in seconds")
peers = parser.add_argument_group("rooms with no server", "A list is separated by commas.")
peers.add_argument("--peers", default="", metavar="on|off", help="whether a page may host a room (default: on)")
peers.add_argument("--relays", default="", metavar="URLS", help="Nostr relays, in place of the public ones")
peers.add_argument("--stun", default="", metavar="URLS", help="STUN servers, in place of the public ones, or none")
peers.add_argument("--turn", default="", metavar="URLS", help="TURN servers, each as turn:USER:PASSWORD@HOST:PORT")
options = parser.parse_args()
try:
    peer_options = parse_peer_options(options.peers, options.relays, options.stun, options.turn)
    site = build_site(None, options.server, options.site, peer_options, options.draft, is_checked=not options.draft)
    if not options.draft:
        print(f"The site is in {site}, and {zip_for_itch(site)} is the same for itch.io")
except UserError as error:
    sys.exit(f"build: {error}")
