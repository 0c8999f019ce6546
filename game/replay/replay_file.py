"""Writes and reads a replay's file and a clip's link. document.py defines what is in them."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path

import msgspec

from game.content import level as level_schema
from game.content.ball_kinds import BALL_KINDS, kind_index, kind_name
from game.content.level import Level
from game.content.level_reader import parse_level
from game.content.level_writer import MAX_LINK_LENGTH, to_toml
from game.errors import UserError, naming_the_file
from game.replay import format_1
from game.replay.document import DAMAGED, MAX_STRIDE, Document, StoredSeat, StoredStint
from game.replay.frames import MODE_PREFIX
from game.replay.recording import Occupant, Recording, Stint
from game.replay.stored_events import load_events, store_events
from game.replay.stored_frames import load_frames, store_frames

MAGIC, FORMAT, SUFFIX, LINK_MARK = b"DODGEBALL REPLAY", 2, ".replay", "#replay="
MAX_BYTES, MAX_UNPACKED = 8 << 20, 48 << 20
_MAX_DETAILS = 8 << 20  # unpacked bytes of all but the level and the frames


class _Bulk(msgspec.Struct):
    """The two large parts of a file of any format, not yet decoded."""

    level: msgspec.Raw
    frames: msgspec.Raw


def pack(recording: Recording, stride: int = 1) -> bytes:
    columns, frames = store_frames(recording, stride)
    seats = [
        StoredSeat(team, [StoredStint(*stint) for stint in stints])
        for team, stints in zip(recording.teams, recording.stints, strict=True)
    ]
    document = Document(
        level=memoryview(to_toml(recording.level).encode()),
        mode=recording.mode,
        seats=seats,
        balls=[(kind_name(kind), radius) for kind, radius in recording.balls],
        seat=recording.seat,
        length=recording.length,
        stride=stride,
        columns=columns,
        frames=memoryview(frames),
        events=store_events(recording),
        rival=recording.rival,
    )
    effort = 9 if recording.length < 1000 else 4  # A clip must fit a link, and a whole match must not hold up a frame.
    return MAGIC + bytes([FORMAT]) + zlib.compress(msgspec.msgpack.encode(document), effort)


def unpack(data: bytes) -> Recording:
    document = _read_document(data)
    if unknown := {name for name, _ in document.balls} - BALL_KINDS.keys():
        raise UserError(f"it has a ball that this game does not know, {min(unknown)!r:.40}: update the game")
    if document.seat >= len(document.seats):
        raise UserError(DAMAGED)
    names = dict.fromkeys(column.name for column in document.columns)
    recording = Recording(
        level=_read_level(document),
        mode=document.mode,
        teams=[seat.team for seat in document.seats],
        stints=[_read_stints(seat) for seat in document.seats],
        balls=[(kind_index(name), radius) for name, radius in document.balls],
        mode_state=[name.removeprefix(MODE_PREFIX) for name in names if name.startswith(MODE_PREFIX)],
        rival=document.rival,
        seat=document.seat,
        file_format=data[len(MAGIC)],
    )
    recording.rows, recording.events = load_frames(document, recording), load_events(document, recording)
    return recording


def is_replay(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX or file.read(len(MAGIC)) == MAGIC
    except OSError:
        return path.suffix.lower() == SUFFIX


def load_replay(path: Path) -> Recording:
    with naming_the_file(path), path.open("rb") as file:
        return unpack(file.read(MAX_BYTES + 1))


def to_link(clip: Recording) -> str:
    """The part of a link that follows LINK_MARK, with as many frames a second as fit."""
    for stride in (2, 3, 4, MAX_STRIDE):
        if len(code := urlsafe_b64encode(pack(clip, stride)[len(MAGIC) :]).decode().rstrip("=")) <= MAX_LINK_LENGTH:
            return code
    raise UserError("This clip and its level are too large for a link. Save the replay as a file instead")


def from_link(code: str) -> Recording:
    try:
        return unpack(MAGIC + urlsafe_b64decode(code[: 2 * MAX_BYTES] + "=="))
    except ValueError:
        raise UserError(f"The replay in the link: {DAMAGED}") from None
    except UserError as error:
        raise UserError(f"The replay in the link: {error}") from None


def _read_document(data: bytes) -> Document:
    if not data.startswith(MAGIC):
        raise UserError("it is not a replay")
    if len(data) > MAX_BYTES:
        raise UserError(f"a replay may be at most {MAX_BYTES >> 20} MB")
    if len(data) == len(MAGIC) or (version := data[len(MAGIC)]) == 0:
        raise UserError(DAMAGED)
    if version > FORMAT:
        raise UserError(f"it is in format {version}, and this game reads up to format {FORMAT}: update the game")
    try:
        body = _inflate(data[len(MAGIC) + 1 :])
        _check_parts(body)
        return format_1.migrate(body) if version == 1 else msgspec.msgpack.decode(body, type=Document)
    except msgspec.ValidationError as error:
        raise UserError(f"it is damaged, or past a limit: {' '.join(str(error).split())[:200]}") from None
    except (zlib.error, ValueError, RecursionError):
        raise UserError(DAMAGED) from None


def _inflate(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    body = inflater.decompress(data, MAX_UNPACKED + 1)
    if len(body) > MAX_UNPACKED:
        raise UserError(f"a replay may unpack to at most {MAX_UNPACKED >> 20} MB")
    if not inflater.eof:
        raise UserError(DAMAGED)
    return body


def _check_parts(body: bytes) -> None:
    """Decoded text and lists take many times the memory of their bytes, so their sizes are checked first."""
    bulk = msgspec.msgpack.decode(body, type=_Bulk)
    if len(bulk.level) > level_schema.MAX_BYTES:
        raise UserError(f"its level may be at most {level_schema.MAX_BYTES >> 20} MB")
    if len(body) - len(bulk.level) - len(bulk.frames) > _MAX_DETAILS:
        raise UserError(f"its events and names may unpack to at most {_MAX_DETAILS >> 20} MB")


def _read_level(document: Document) -> Level:
    try:
        level = parse_level(bytes(document.level))
    except UserError as error:
        raise UserError(f"its level: {error}") from None
    if level.terrain and level.terrain.image is not None:
        raise UserError(DAMAGED)
    return level


def _read_stints(seat: StoredSeat) -> list[Stint]:
    starts = [stint.first_frame for stint in seat.stints]
    if starts[0] != 0 or starts != sorted(starts):
        raise UserError(DAMAGED)
    return [Stint(each.first_frame, Occupant(*each.occupant) if each.occupant else None) for each in seat.stints]
