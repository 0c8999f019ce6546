"""Relays a player's connection to the process that owns their room."""

import logging
from contextlib import suppress
from typing import NamedTuple

from aiohttp import ClientError, ClientSession, ClientTimeout, ClientWebSocketResponse, WSMsgType

from game.server.client_socket import HEARTBEAT, ClientSocket
from game.server.send_queue import SendQueue

KEY_HEADER, ADDRESS_HEADER = "X-Dodgeball-Key", "X-Dodgeball-For"
_log = logging.getLogger(__name__)


class RemoteRoom(NamedTuple):
    owner: str  # the address of another process
    key: str  # the secret that proves to the owner that the connection is relayed
    room: str  # a room code, QUICK or NEW


async def relay(player: ClientSocket, hello: bytes, address: str, remote: RemoteRoom) -> None:
    """If the owner is gone, the connection just ends. The player tries again, and is told once the listing expires."""
    headers = {KEY_HEADER: remote.key, ADDRESS_HEADER: address}
    try:
        async with (
            ClientSession(timeout=ClientTimeout(connect=2), headers=headers) as session,
            session.ws_connect(f"{remote.owner}/ws", params={"room": remote.room}, heartbeat=HEARTBEAT) as owner,
        ):
            await owner.send_bytes(hello)
            send_queue = SendQueue(player)
            await send_queue.deliver(_upstream(player, owner, send_queue), _downstream(owner, send_queue))
    except (ClientError, OSError) as error:
        _log.warning("room %s cannot be reached at %s: %s", remote.room, remote.owner, error)


async def _upstream(player: ClientSocket, owner: ClientWebSocketResponse, send_queue: SendQueue) -> None:
    with suppress(ConnectionError):
        while (message := await player.receive()).type == WSMsgType.BINARY:
            await owner.send_bytes(message.data)
    send_queue.end()


async def _downstream(owner: ClientWebSocketResponse, send_queue: SendQueue) -> None:
    while (message := await owner.receive()).type == WSMsgType.BINARY:
        send_queue.forward(message.data)
    send_queue.end()
