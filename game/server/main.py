"""Starts the server, runs it, and shuts it down gracefully on SIGTERM."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
from pathlib import Path
from time import monotonic

import segno
from aiohttp import web

from game.content.arenas import ARENAS
from game.errors import UserError
from game.net.room.match_worker import warm_up
from game.problems import Code, Problem
from game.server.admission import Admission
from game.server.calibration import calibrate
from game.server.load_meter import LoadMeter
from game.server.machine_info import connection_limit, network_address
from game.server.name_filter import is_decent
from game.server.options import Options
from game.server.room_manager import RoomManager
from game.server.routes import application
from game.sim.arena import shipped_arena

if sys.platform == "win32":  # which uvloop does not support
    from asyncio import run as run_event_loop
else:
    from uvloop import run as run_event_loop

_WILDCARD_HOSTS = ("0.0.0.0", "::")
_log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    dual_stack = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=dual_stack)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise UserError(f"cannot listen on {host}, port {port}: {cause}. Try another --port or --host") from None


def serve(site: Path, options: Options) -> None:
    host, listener = options.host, listen(options.host, options.port)
    port = listener.getsockname()[1]
    name = network_address() if host in _WILDCARD_HOSTS else f"[{host}]" if ":" in host else host
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    for arena in ARENAS:  # Load them now, so that loading cannot stall another room's tick.
        warm_up(shipped_arena(arena))
    admission = Admission(options, connection_limit())
    meter = LoadMeter(run_event_loop(calibrate()))
    is_decent("")  # The lists take a while to load, which must not fall in a tick.
    manager = RoomManager(options, (options.advertise or f"http://{name}:{port}").rstrip("/"), meter)
    manager.log_capacity()
    gc.collect()
    gc.freeze()
    lan_url = f"http://{name}:{port}/" if host in _WILDCARD_HOSTS else ""
    if lan_url:
        segno.make_qr(lan_url).terminal(compact=True, border=2)
        print(f"Others on this network can open {lan_url}")
    print(f"Play at http://{'localhost' if host in ('127.0.0.1', *_WILDCARD_HOSTS) else name}:{port}/", flush=True)
    run_event_loop(_run(application(site, manager, admission, lan_url), listener, manager, options.drain))


async def _run(app: web.Application, listener: socket.socket, manager: RoomManager, drain: float) -> None:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stop.set))
    try:
        async with asyncio.TaskGroup() as group:
            heartbeat = manager.directory.keep_alive(manager.own_listings, manager.vacancy)
            tasks = group.create_task(manager.run()), group.create_task(heartbeat)
            await stop.wait()
            _log.info("stopping: %d rooms have up to %g s to end their matches", len(manager.rooms), drain)
            manager.closing, deadline = True, monotonic() + drain
            while manager.rooms and monotonic() < deadline:
                await asyncio.sleep(0.1)
            for task in tasks:
                task.cancel()
    finally:
        for room in manager.rooms.values():
            room.close(Problem(Code.RESTARTING))
        await runner.cleanup()
