"""The codes by which rooms are found: making one, and reading one that a person has typed or pasted."""

import re
from secrets import choice
from unicodedata import normalize
from urllib.parse import unquote_plus

from game.errors import UserError
from game.net.messages import NEW, QUICK
from game.translation import _

SERVER_CODE_LENGTH = 5
PEER_CODE_LENGTH = 16  # The code is such a room's only secret, and anyone can watch a relay. This makes 79 bits.
_MAX_LENGTH = 40
_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that look alike
_IN_A_LINK = re.compile(r"[?&]room=([^&#]*)", re.IGNORECASE)


def new_code(length: int) -> str:
    return "".join(choice(_ALPHABET) for _ in range(length))


def read_code(text: str, length: int) -> str:
    """`text` is a code, an invite link, NEW or QUICK.

    Only letters and digits count, and any words after a whole code are left out.
    """
    if link := _IN_A_LINK.search(text):
        text = unquote_plus(link[1])
    code = ""
    for word in re.findall("[A-Z0-9]+", normalize("NFKC", text).upper()):
        if len(code) == length:
            break
        code += word
    if not code:
        raise UserError(
            _("A room's code has {length} letters and digits. Check the code or the link.").format(length=length)
        )
    return code.lower() if code.lower() in (NEW, QUICK) else code[:_MAX_LENGTH]
