"""Tells what a player's file is. Browsers and chat programs rename files, so its first bytes count as well."""

import re
from pathlib import PurePath
from typing import Literal

from game.models.formats.file_bundle import SUFFIXES, UNSUPPORTED
from game.translation import _

FileKind = Literal["level", "bot", "replay", "zip", "settings", "progress", "stored model", "model", "image", "unknown"]

HEAD_BYTES = 64 * 1024  # how much of a file `kind_of` needs
_SIGNATURES: dict[bytes, FileKind] = {
    b"DODGEBALL REPLAY": "replay",
    b"glTF": "model",
    b"Kaydara FBX": "model",
    b"\x89PNG": "image",
    b"\xff\xd8\xff": "image",
}
_SUFFIXES: dict[FileKind, str] = {
    "level": ".toml",
    "bot": ".py",
    "replay": ".replay",
    "zip": ".zip",
    "stored model": ".model",
    "image": ".png .jpg .jpeg .gif .tif .tiff .webp .bmp .heic",
    "model": " ".join((*SUFFIXES, *UNSUPPORTED)),
}
_STORED_MODEL = re.compile(rb"[\x80-\x8f]\xa6format.\xa4name", re.DOTALL)
_LEVEL = re.compile(rb"^(\xef\xbb\xbf)?[ \t]*(format[ \t]*=|\[\[?(terrain|physics|court|box|ball)\]\]?)", re.MULTILINE)
_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*\{.*"format"', re.DOTALL)
_PROGRESS_KEY = re.compile(rb'"(taught|stars|records|streak|hat)"\s*:')
_SETTINGS_KEY = re.compile(rb'"(sensitivity|invert|field_of_view|volume|keys|match|models|character|toggle)"\s*:')


def kind_of(name: str, head: bytes) -> FileKind:
    if signed := next((kind for signature, kind in _SIGNATURES.items() if head.startswith(signature)), None):
        return signed
    if _STORED_MODEL.match(head):
        return "stored model"
    suffix = PurePath(name).suffix.lower()
    if named := next((kind for kind, suffixes in _SUFFIXES.items() if suffix in suffixes.split()), None):
        return named
    if head.startswith(b"PK\x03\x04"):
        return "zip"
    if _JSON.match(head) and _PROGRESS_KEY.search(head):
        return "progress"
    if _JSON.match(head) and _SETTINGS_KEY.search(head):
        return "settings"
    return "level" if _LEVEL.search(head) else "unknown"


def describe_unknown() -> str:
    return _(
        "it is not a file that the game opens. Those are arenas (.toml), bots (.py), replays, backups (.zip), "
        "saved progress or settings (.json), and models (.glb, .gltf, .fbx, .obj or .stl)"
    )
