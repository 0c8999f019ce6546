"""Feeds each of the game's parsers damaged input: `python -m tools.fuzz CASES [SEED] [TARGET ...]`.

A case must be read, or refused with a UserError of one line. The process is capped in memory and each case in processor
time, so a runaway fails instead of hanging. Each failure is printed with what repeats it.
"""

import gc
import io
import re
import resource
import signal
import sys
import traceback
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from game.app.game import Game
from game.content.arenas import shipped
from game.content.level_writer import from_link, to_link, to_toml
from game.errors import UserError
from game.match_setup import Setup
from game.models import stored_model
from game.models.importer import import_model
from game.models.rigging.fitting import fit
from game.net import messages
from game.net.room.level_limits import pack_for_room, unpack_for_room
from game.net.room.room import Room
from game.paths import ROOT
from game.render.characters.imported_skin import imported_skin
from game.replay import replay_file
from game.store.documents import parse_document, read_leniently
from game.store.settings import Settings
from game.store.store import PROGRESS, SETTINGS
from game.ui.controls import Input

_MEMORY, _SECONDS = 300 * 1024 * 1024, 5
_SAMPLES, _STORED = ROOT / "tests" / "samples", ROOT / "tests" / "stored"
_NUMBERS = (b"0", b"1", b"-1", b"3", b"5121", b"5126", b"65536", b"2147483647", b"1e38", b"1e308", b"nan", b"9" * 30)
_PIECES = (b"[", b"{", b"\n", b'"', b"a.", b"/", b"\\\n", b"\x91", b"\xff", b"\0", b"\xcb\x7f\xf8" + bytes(6), b" 1")


def damaged(data: bytes, random: Random) -> bytes:
    for _ in range(random.choice((1, 1, 2, 4))):
        start = random.randrange(len(data) + 1)
        end, new = start + random.choice((0, 1, 1, 4)), random.randbytes(random.choice((1, 4)))
        match random.randrange(6):
            case 0 | 1 if numbers := list(re.finditer(rb"-?\d+(\.\d+)?", data)):
                (start, end), new = random.choice(numbers).span(), random.choice(_NUMBERS)
            case 2:
                new = random.choice(_PIECES) * random.choice((1, 3, 5000))
            case 3:
                new = data[start : start + random.randrange(60)] * random.choice((2, 500))
            case 4:  # in place, which keeps the lengths of a binary format true
                end = start + len(new)
        data = data[:start] + new + data[end:]
    return data[: random.randrange(len(data) + 1)] if random.random() < 0.05 else data


@cache
def _sample(name: str) -> bytes:
    return (_SAMPLES / name).read_bytes()


def _wear(model: stored_model.Model) -> None:
    imported_skin(model, fit(model))


def _import(files: dict[str, bytes], random: Random) -> None:
    victim = random.choice([*files, next(iter(files))])
    for name, data in files.items():
        Path(name).write_bytes(damaged(data, random) if name == victim else data)
    _wear(stored_model.unpack(stored_model.pack(import_model(Path(next(iter(files)))))))


def _obj_files() -> dict[str, bytes]:
    return {name: _sample(name) for name in ("figure.obj", "figure.mtl", "skin.png")}


def obj(random: Random) -> None:
    _import(_obj_files(), random)


def gltf(random: Random) -> None:
    _import({name: _sample(name) for name in ("figure.gltf", "figure.bin", "skin.png")}, random)


def glb(random: Random) -> None:
    _import({"figure.glb": _sample("figure.glb")}, random)


def compressed(random: Random) -> None:
    _import({"hero.glb": _sample(random.choice(("hero-draco.glb", "hero-meshopt-webp.glb")))}, random)


def fbx(random: Random) -> None:
    _import({"hero.fbx": _sample("hero.fbx")}, random)


def stl(random: Random) -> None:
    text = b"solid\n" + b"facet\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0.5\nendfacet\n" * 3
    _import({"part.stl": random.choice((text, bytes(80) + b"\3\0\0\0" + random.randbytes(150)))}, random)


def archive(random: Random) -> None:
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as file:
        for name, data in _obj_files().items():
            file.writestr(f"é/{name}", data[:400])
    _import({"figure.zip": packed.getvalue()}, random)


def saved_model(random: Random) -> None:
    _wear(stored_model.unpack(damaged(_sample("figure.model"), random)))


def link(random: Random) -> None:
    level = shipped(random.choice(("court", "park", "works", "playground")))
    if random.random() < 0.2:
        from_link(damaged(to_link(level).encode(), random).decode("latin-1"))
    else:
        from_link(urlsafe_b64encode(zlib.compress(damaged(to_toml(level).encode(), random))).decode())


def room_level(random: Random) -> None:
    unpack_for_room(zlib.compress(damaged(zlib.decompress(pack_for_room(shipped("works"))), random)))


def settings(random: Random) -> None:
    read_leniently(parse_document(damaged(msgspec.json.encode(Settings()), random), SETTINGS.format), SETTINGS)


def progress(random: Random) -> None:
    document = parse_document(damaged((_STORED / "progress-1.json").read_bytes(), random), PROGRESS.format)
    read_leniently(document, PROGRESS)[0].next_rival()


def replay(random: Random) -> None:
    """Damage what is inside the compression, and watch whatever is accepted."""
    start, data = len(replay_file.MAGIC) + 1, (_STORED / f"format-{random.choice((1, 2))}.replay").read_bytes()
    body = zlib.decompress(data[start:])
    cut = body.index(b"mode")  # The level, which comes first, has a target of its own.
    recording = replay_file.unpack(data[:start] + zlib.compress(body[:cut] + damaged(body[cut:], random)))
    (game := Game(0.1)).watch(recording).seek(random.randrange(recording.length))
    for pressed in ((), ("KeyC",), ("Period",), ("KeyC",), ("Space",)):
        game.frame(Input(320, 180, 0.1, pressed=pressed))


def message(random: Random) -> None:
    room = Room("FUZZY", public=True)
    member = room.join(messages.Hello("Ann"), SimpleNamespace(post=messages.encode))
    sound: list[messages.Request] = [
        messages.Hello("Bo"),
        messages.Commands(1, 0, random.randbytes(28)),
        messages.Ping(1, 2),
        messages.Rename("Cy"),
        messages.ChooseTeam(1),
        messages.Configure(Setup()),
        messages.Remove(1),
        messages.Start(),
    ]
    room.handle_request(
        member, messages.decode(damaged(messages.encode(random.choice(sound)), random), messages.REQUESTS)
    )
    for _ in range(4):
        room.tick()


_MODEL_TARGETS = obj, gltf, glb, compressed, fbx, stl, archive, saved_model
TARGETS: dict[str, Callable[[Random], None]] = {
    each.__name__: each for each in (*_MODEL_TARGETS, link, room_level, settings, progress, replay, message)
}


def _too_long(*_: object) -> None:
    raise RuntimeError(f"it took over {_SECONDS} s")


def fails(target: str, seed: int) -> bool:
    gc.collect()  # An earlier refusal's traceback may hold a codec's memory, which would count against this case's cap.
    signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS)
    try:
        try:
            TARGETS[target](Random(seed))
        except UserError as error:
            if "\n" in str(error) or len(str(error)) > 500:
                raise RuntimeError("the refusal is not one line") from error
    except Exception:
        print(f"python -m tools.fuzz 1 {seed} {target}\n{traceback.format_exc(-3)[-900:]}", flush=True)
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return False


def main(cases: str, first: str = "0", *targets: str) -> int:
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + _MEMORY, in_use + _MEMORY))
    signal.signal(signal.SIGVTALRM, _too_long)
    gc.freeze()  # so that each case's collection is quick
    seeds = range(int(first), int(first) + int(cases))
    with TemporaryDirectory() as folder, chdir(folder):
        failures = sum(fails(target, seed) for target in targets or TARGETS for seed in seeds)
    print(f"{failures} of {len(seeds) * len(targets or TARGETS)} cases failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
