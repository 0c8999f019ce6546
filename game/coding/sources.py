"""A bot's source: the one to start from, reading one from a file, and the link that carries one."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from importlib.util import decode_source
from pathlib import Path

from game.errors import UserError
from game.store.bots import MAX_BYTES
from game.translation import _

_LINK_FORMAT = "1"
MAX_LINK_LENGTH = 100_000  # characters. A trained bot's link is too long for some chats, but browsers take it.


def starter() -> str:
    return Path(__file__).with_name("starter.py").read_text(encoding="utf-8")


def read_source(data: bytes) -> str:
    """As Python reads a script: with or without a byte order mark, and with any ends of lines."""
    if len(data) > MAX_BYTES:
        raise UserError(_("it is over {size} kB, which is the most that it may be").format(size=MAX_BYTES >> 10))
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeDecodeError, LookupError):
        raise UserError(_("it is not text in UTF-8. Save it again in that encoding")) from None


def to_link(source: str) -> str:
    """What follows the mark in a link."""
    code = f"{_LINK_FORMAT}.{urlsafe_b64encode(zlib.compress(source.encode(), 9)).decode().rstrip('=')}"
    if len(code) > MAX_LINK_LENGTH:
        raise UserError(_("This bot is too large for a link. Save it as a file, and send that."))
    return code


def from_link(code: str) -> str:
    version, _dot, packed = code.partition(".")
    if version.isdecimal() and packed and version != _LINK_FORMAT:
        raise UserError(_("This link is from a newer version of the game. Reload the page to update it."))
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(packed + "=="), MAX_BYTES + 1)
        if len(data) <= MAX_BYTES and not unpacker.eof:
            raise ValueError
    except (ValueError, zlib.error):
        raise UserError(_("The link is damaged or cut short: ask for it again, or for the bot's file")) from None
    try:
        return read_source(data)
    except UserError as error:
        raise UserError(_("The bot in the link: {problem}").format(problem=error)) from None
