"""All the rooms of one process: opening them, ticking them, and closing them."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from secrets import choice, token_urlsafe
from time import monotonic, thread_time

from game.physics.units import TICK
from game.server import metrics
from game.server.directory import Directory, Listing
from game.server.gate import Refused
from game.server.options import Options
from game.server.room import Room

RESTARTING = "The server is restarting. Try again in a moment"
_LETTERS, _CODE = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 5  # none that looks like another
_OWED = 15  # ticks that are made up for. After a longer hold-up, the rooms go on from where they were.
_SHARE, _DEBT = 0.005, 1.0  # seconds of work in a tick that a host's own level may take, and in all beyond that
_log = logging.getLogger(__name__)


class Hall:
    def __init__(self, options: Options, address: str) -> None:
        self._options, self.address, self.key = options, address, token_urlsafe(24)
        self.directory = Directory(options.redis)
        self.rooms: dict[str, Room] = {}
        self.closing = False
        self._founders: dict[str, str] = {}  # addresses, by room
        self._debts: dict[str, float] = {}
        metrics.ROOMS.set_function(lambda: len(self.rooms))
        metrics.PEOPLE.set_function(lambda: sum(len(room.members) for room in self.rooms.values()))

    def own_listings(self) -> list[Listing]:
        return [self._listing(room) for room in self.rooms.values()]

    def open_rooms(self) -> list[Listing]:
        """Those of every process, the fullest first."""
        others = [each for each in self.directory.listings() if each.owner != self.address]
        return sorted((each for each in self.own_listings() + others if each.public), key=lambda each: -each.people)

    async def open(self, public: bool, founder: str) -> Room:
        """Someone must join it before the next tick."""
        while True:
            room = Room("".join(choice(_LETTERS) for _ in range(_CODE)), public)
            self._check_for_space(founder)
            if await self.directory.claim(self._listing(room)) and room.code not in self.rooms:
                break
        self._check_for_space(founder)
        self.rooms[room.code], self._founders[room.code], self._debts[room.code] = room, founder, 0.0
        _log.info("room %s opened (%s) by %s", room.code, "open" if public else "private", founder)
        return room

    @contextmanager
    def guarding(self, room: Room) -> Iterator[None]:
        """An error in a room closes that room alone."""
        try:
            yield
        except Exception:
            _log.exception("room %s failed", room.code)
            metrics.ROOM_ERRORS.inc()
            room.close("The room has stopped with an error")

    async def run(self) -> None:
        due = monotonic()
        while True:
            await asyncio.sleep(due - monotonic())
            start, due = monotonic(), due + TICK
            self.tick()
            end = monotonic()
            skipped = int((end - due) / TICK) if end - due > _OWED * TICK else 0
            if self.rooms:
                metrics.TICK_SECONDS.observe(end - start)
                metrics.TICKS.inc(1 + skipped)
                metrics.LATE_TICKS.inc((end > due) + skipped)
            due += skipped * TICK

    def tick(self) -> None:
        for code, room in list(self.rooms.items()):
            start, room.closing = thread_time(), self.closing
            with self.guarding(room):
                room.tick()
            own = room.contest and room.contest.begin.level
            self._debts[code] = max(self._debts[code] + thread_time() - start - _SHARE, 0) if own else 0
            if self._debts[code] > _DEBT:
                room.close("The room was closed, because its level is too much work for the server")
            if self.closing and not room.contest:
                room.close(RESTARTING)
            if not room.members:
                del self.rooms[code], self._founders[code], self._debts[code]
                _log.info("room %s closed", code)

    def _check_for_space(self, founder: str) -> None:
        if self.closing:
            raise Refused("closing", RESTARTING)
        if len(self.rooms) >= self._options.max_rooms:
            raise Refused("rooms", "The server has no space for another room. Try again later")
        if list(self._founders.values()).count(founder) >= max(self._options.max_per_address // 8, 1):
            raise Refused("rooms", "Too many rooms have been opened from your address")

    def _listing(self, room: Room) -> Listing:
        setup, public, people = room.setup, room.public and not self.closing, len(room.members)
        return Listing(
            room.code, public, setup.mode, setup.arena, setup.size, people, room.free_seats, self.address, self.key
        )
