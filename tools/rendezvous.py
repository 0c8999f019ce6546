"""Runs a real Nostr relay and coturn on loopback, for the tests and benchmarks of rooms that have no server."""

import json
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from game.site.peer_options import PeerOptions, parse_peer_options

_USER, _PASSWORD = "player", "secret"
_START_TIMEOUT = 60  # seconds
_RELAY = "import sys, uvicorn, nostr_relay.web as w; uvicorn.run(w.create_app('relay.yaml'), port=int(sys.argv[1]))"


class Rendezvous(NamedTuple):
    relay_port: int
    turn_port: int  # coturn answers STUN there too
    turn_pid: int

    def options(self) -> PeerOptions:
        relay, coturn = f"ws://127.0.0.1:{self.relay_port}", f"127.0.0.1:{self.turn_port}"
        return parse_peer_options(relays=relay, stun=f"stun:{coturn}", turn=f"turn:{_USER}:{_PASSWORD}@{coturn}")


def is_available() -> bool:
    return bool(find_spec("nostr_relay") and shutil.which("turnserver"))


def only_through_turn(port: int | None) -> str:
    """A script that leaves a page no direct path, as some routers do. With no port, it has no TURN server either."""
    servers = [{"urls": f"turn:127.0.0.1:{port}", "username": _USER, "credential": _PASSWORD}] if port else []
    return f"""window.RTCPeerConnection = class extends RTCPeerConnection {{
      constructor() {{ super({{ iceTransportPolicy: "relay", iceServers: {json.dumps(servers)} }}); }}
    }};"""


@contextmanager
def rendezvous() -> Iterator[Rendezvous]:
    relay_port, turn_port = _free_port(), _free_port()
    relay_settings = {
        "storage": {
            "sqlalchemy.url": "sqlite+aiosqlite:///relay.sqlite3",
            "validators": [f"nostr_relay.validators.{name}" for name in ("is_not_too_large", "is_signed", "is_recent")],
        },
        "authentication": {"enabled": False},
        "verification": {"nip05_verification": "disabled"},
        "max_event_size": 65536,
    }
    coturn = ["turnserver", "-n", f"--listening-port={turn_port}", "--listening-ip=127.0.0.1"]
    coturn += ["--relay-ip=127.0.0.1", "--allow-loopback-peers", "--no-cli", "--no-tls", "--no-dtls", "--lt-cred-mech"]
    coturn += [f"--user={_USER}:{_PASSWORD}", "--realm=test", "--db=turn.db", "--pidfile=turn.pid", "--log-file=stdout"]
    with TemporaryDirectory() as work, ExitStack() as stack:
        Path(work, "relay.yaml").write_text(json.dumps(relay_settings))
        migrate = [Path(sys.executable).with_name("nostr-relay"), "-c", "relay.yaml", "alembic", "upgrade", "head"]
        subprocess.run(list(map(str, migrate)), cwd=work, check=True, capture_output=True)
        for command in ([sys.executable, "-c", _RELAY, str(relay_port)], coturn):
            process = subprocess.Popen(command, cwd=work, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
        _wait_for(relay_port)
        _wait_for(turn_port)
        yield Rendezvous(relay_port, turn_port, process.pid)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _wait_for(port: int) -> None:
    deadline = time.monotonic() + _START_TIMEOUT
    while time.monotonic() < deadline:
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise TimeoutError(f"nothing listens on port {port}")
