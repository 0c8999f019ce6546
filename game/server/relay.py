"""Carries a player's connection to the process that has their room."""

import asyncio
import logging
from contextlib import suppress

from aiohttp import ClientError, ClientSession, ClientTimeout, ClientWebSocketResponse, WSMsgType, web

from game.server.directory import Listing

KEY, ADDRESS = "X-Dodgeball-Key", "X-Dodgeball-For"
HEARTBEAT = 10.0  # seconds
_log = logging.getLogger(__name__)
Socket = web.WebSocketResponse | ClientWebSocketResponse


async def relay(player: web.WebSocketResponse, hello: bytes, address: str, listing: Listing) -> None:
    """If the owner is gone, the connection just ends. The player tries again, and is told once the listing expires."""
    try:
        async with (
            ClientSession(timeout=ClientTimeout(connect=2)) as session,
            session.ws_connect(
                f"{listing.owner}/ws",
                params={"room": listing.code},
                headers={KEY: listing.key, ADDRESS: address},
                heartbeat=HEARTBEAT,
            ) as owner,
        ):
            await owner.send_bytes(hello)
            ways = [asyncio.create_task(_pump(*ends)) for ends in ((player, owner), (owner, player))]
            try:
                await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for way in ways:
                    way.cancel()
    except (ClientError, OSError) as error:
        _log.warning("room %s cannot be reached at %s: %s", listing.code, listing.owner, error)


async def _pump(source: Socket, sink: Socket) -> None:
    with suppress(ConnectionError):
        while (message := await source.receive()).type == WSMsgType.BINARY:
            await sink.send_bytes(message.data)
