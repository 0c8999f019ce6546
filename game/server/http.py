"""Serves the site."""

import os
import socket
from pathlib import Path

from aiohttp import web

from game.errors import UserError

# Browsers insist on these, and Windows's registry may say otherwise.
_TYPES = {".mjs": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}


def application(site: Path) -> web.Application:
    async def page(request: web.Request) -> web.FileResponse:
        return web.FileResponse(site / "index.html")

    async def health(request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def set_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers["Cache-Control"] = "no-cache"  # keep it, but ask before using it
        if response.status == 200 and (kind := _TYPES.get(Path(request.path).suffix)):
            response.headers["Content-Type"] = kind

    app = web.Application()
    app.add_routes([web.get("/", page), web.get("/healthz", health), web.static("/", site)])
    app.on_response_prepare.append(set_headers)
    return app


def serve(site: Path, host: str, port: int) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise UserError(f"cannot listen on {host}, port {port}: {cause}. Try another --port or --host") from None
    name = "localhost" if host in ("127.0.0.1", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    print(f"Play at http://{name}:{listener.getsockname()[1]}/", flush=True)
    web.run_app(application(site), sock=listener, print=None, shutdown_timeout=2)
