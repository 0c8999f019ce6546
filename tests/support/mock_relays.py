"""Nostr relays on loopback that fail in the ways that public ones do. Every page comes to them from one address."""

import asyncio
import json
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from math import inf

from aiohttp import web

from tools.light_pages import run_election

DOWN, MUTE, BLOCKING, LOSSY = "refuses connections", "never answers", "refuses events", "passes no event on"


@dataclass
class MockRelay:
    url: str
    fault: str = ""
    allowance: float = inf  # events that it will still take. A real one's comes back only over minutes.
    accepted: int = 0
    subscribers: dict = field(default_factory=dict)  # each socket's subscription id and filter

    async def serve(self, request):
        if self.fault == DOWN:
            raise web.HTTPBadGateway
        await (page := web.WebSocketResponse()).prepare(request)
        async for message in page:
            kind, *fields = json.loads(message.data)
            with suppress(ConnectionError):
                if self.fault != MUTE:
                    await (self._subscribe if kind == "REQ" else self._publish)(page, *fields)
        self.subscribers.pop(page, None)
        return page

    async def _subscribe(self, page, name, wanted):
        self.subscribers[page] = name, wanted
        await page.send_json(["EOSE", name])

    async def _publish(self, page, event):
        if self.fault == BLOCKING or self.allowance < 1:
            await page.send_json(["OK", event["id"], False, "blocked: no" if self.fault else "rate-limited: slow down"])
            return
        self.accepted, self.allowance = self.accepted + 1, self.allowance - 1
        await page.send_json(["OK", event["id"], True, ""])
        for subscriber, (name, wanted) in list(self.subscribers.items()):
            is_wanted = event["tags"][0][1] in wanted["#x"] and event["created_at"] >= wanted.get("since", 0)
            if is_wanted and self.fault != LOSSY:
                with suppress(ConnectionError):
                    await subscriber.send_json(["EVENT", name, event])


@contextmanager
def mock_relays(count):
    """Yield the relays, and the URL of the elections for light pages."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        root = f"ws://127.0.0.1:{listener.getsockname()[1]}"
        relays = [MockRelay(f"{root}/{number}") for number in range(count)]
        app = web.Application()
        app.add_routes([web.get(relay.url.removeprefix(root), relay.serve) for relay in relays])
        app.add_routes([web.get("/election", run_election)])
        loop, runner = asyncio.new_event_loop(), web.AppRunner(app, shutdown_timeout=0.1)
        (thread := threading.Thread(target=loop.run_forever)).start()

        def run(coroutine):
            asyncio.run_coroutine_threadsafe(coroutine, loop).result()

        run(runner.setup())
        run(web.SockSite(runner, listener).start())
        try:
            yield relays, f"{root}/election"
        finally:
            run(runner.cleanup())
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()
