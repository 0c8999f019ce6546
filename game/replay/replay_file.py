"""Writes and reads a replay's file and a clip's link. document.py defines what is in them."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.content import level as level_schema
from game.content.ball_kinds import BALL_KINDS, kind_index, kind_name
from game.content.level import Level
from game.content.level_reader import parse_level
from game.content.level_writer import MAX_LINK_LENGTH, to_toml
from game.errors import UserError, naming_the_file
from game.replay import format_1
from game.replay.document import MAX_STRIDE, Document, StoredSeat, StoredStint, damaged
from game.replay.frames import MODE_PREFIX
from game.replay.recording import Occupant, Recording, Stint
from game.replay.stored_events import load_events, store_events
from game.replay.stored_frames import load_frames, store_frames
from game.translation import _

MAGIC, FORMAT, SUFFIX, LINK_MARK = b"DODGEBALL REPLAY", 2, ".replay", "#replay="
MAX_BYTES, MAX_UNPACKED = 8 << 20, 48 << 20
_MAX_DETAILS = 8 << 20  # unpacked bytes of all but the level and the frames
MAX_LEVEL_KEYS = 100_000  # Only scripts take a level past this, and parsing them takes much memory.


class _Bulk(msgspec.Struct):
    """The two large parts of a file of any format, not yet decoded."""

    level: msgspec.Raw
    frames: msgspec.Raw


def pack(recording: Recording, stride: int = 1) -> bytes:
    """One that was read from a file is saved as that file, which takes no memory and keeps what this game skipped."""
    if recording.file and stride == 1:
        return recording.file
    players = tuple(replace(player, input=()) for player in recording.level.player)  # A match runs no script.
    columns, frames = store_frames(recording, stride)
    seats = [
        StoredSeat(team, [StoredStint(*stint) for stint in stints])
        for team, stints in zip(recording.teams, recording.stints, strict=True)
    ]
    document = Document(
        level=memoryview(to_toml(replace(recording.level, player=players)).encode()),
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
    if unknown := {name for name, _radius in document.balls} - BALL_KINDS.keys():
        message = _("it has a ball that this game does not know, {kind!r:.40}: update the game")
        raise UserError(message.format(kind=min(unknown)))
    if document.seat >= len(document.seats):
        raise damaged()
    names = dict.fromkeys(column.name for column in document.columns)
    recording = Recording(
        level=_read_level(document),
        mode=document.mode,
        teams=[seat.team for seat in document.seats],
        stints=[_read_stints(seat) for seat in document.seats],
        balls=[(kind_index(name), radius) for name, radius in document.balls],
        mode_state=[name.removeprefix(MODE_PREFIX) for name in names if name.startswith(MODE_PREFIX)],
        zone_count=next((column.count for column in document.columns if column.name == "zone.radius"), 0),
        rival=document.rival,
        seat=document.seat,
        file=data,
    )
    recording.rows, recording.events = load_frames(document, recording), load_events(document, recording)
    return recording


def format_of(data: bytes) -> int:
    """The version of a replay's file, or 0 if it is cut short."""
    return int.from_bytes(data[len(MAGIC) : len(MAGIC) + 1])


def load_replay(path: Path) -> Recording:
    with naming_the_file(path), path.open("rb") as file:
        return unpack(file.read(MAX_BYTES + 1))


def to_link(clip: Recording) -> str:
    """The part of a link that follows LINK_MARK, with as many frames a second as fit."""
    for stride in (2, 3, 4, MAX_STRIDE):
        if len(code := urlsafe_b64encode(pack(clip, stride)[len(MAGIC) :]).decode().rstrip("=")) <= MAX_LINK_LENGTH:
            return code
    raise UserError(_("This clip and its level are too large for a link. Save the replay as a file instead"))


def from_link(code: str) -> Recording:
    try:
        return unpack(MAGIC + urlsafe_b64decode(code[: 2 * MAX_BYTES] + "=="))
    except ValueError:
        problem = damaged()
    except UserError as error:
        problem = error
    raise UserError(_("The replay in the link: {problem}").format(problem=problem))


def _read_document(data: bytes) -> Document:
    if not data.startswith(MAGIC):
        raise UserError(_("it is not a replay"))
    if len(data) > MAX_BYTES:
        raise UserError(_("a replay may be at most {limit} MB").format(limit=MAX_BYTES >> 20))
    if (version := format_of(data)) == 0:
        raise damaged()
    if version > FORMAT:
        message = _("it is in format {found}, and this game reads up to format {newest}: update the game")
        raise UserError(message.format(found=version, newest=FORMAT))
    try:
        body = _inflate(data[len(MAGIC) + 1 :])
        _check_parts(body)
        return format_1.migrate(body) if version == 1 else msgspec.msgpack.decode(body, type=Document)
    except msgspec.ValidationError as error:
        raise UserError(_("it is damaged, or past a limit: {detail!s:.200}").format(detail=error)) from None
    except (zlib.error, ValueError, RecursionError):
        raise damaged() from None


def _inflate(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    body = inflater.decompress(data, MAX_UNPACKED + 1)
    if len(body) > MAX_UNPACKED:
        raise UserError(_("a replay may unpack to at most {limit} MB").format(limit=MAX_UNPACKED >> 20))
    if not inflater.eof:
        raise damaged()
    return body


def _check_parts(body: bytes) -> None:
    """Decoded text and lists take many times the memory of their bytes, so their sizes are checked first."""
    bulk = msgspec.msgpack.decode(body, type=_Bulk)
    if len(bulk.level) > level_schema.MAX_BYTES:
        raise UserError(_("its level may be at most {limit} MB").format(limit=level_schema.MAX_BYTES >> 20))
    if len(body) - len(bulk.level) - len(bulk.frames) > _MAX_DETAILS:
        raise UserError(_("its events and names may unpack to at most {limit} MB").format(limit=_MAX_DETAILS >> 20))


def _read_level(document: Document) -> Level:
    if (text := bytes(document.level)).count(b"=") > MAX_LEVEL_KEYS:
        raise UserError(_("its level may have at most {limit:,} keys").format(limit=MAX_LEVEL_KEYS))
    try:
        level = parse_level(text)
    except UserError as error:
        raise UserError(_("its level: {problem}").format(problem=error)) from None
    if level.terrain and level.terrain.image is not None:
        raise damaged()
    return level


def _read_stints(seat: StoredSeat) -> list[Stint]:
    starts = [stint.first_frame for stint in seat.stints]
    if starts[0] != 0 or starts != sorted(starts):
        raise damaged()
    return [Stint(each.first_frame, Occupant(*each.occupant) if each.occupant else None) for each in seat.stints]
