"""Opens, ticks and closes the rooms of one process."""

import asyncio
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from secrets import randbelow, token_urlsafe
from time import perf_counter, thread_time

from msgspec.structs import replace

from game.net.messages import Request
from game.net.room.demand import Demand
from game.net.room.member import Member
from game.net.room.room import Room
from game.net.room_code import SERVER_CODE_LENGTH, new_code
from game.physics.units import TICK
from game.problems import Code, Problem
from game.server import metrics
from game.server.admission import Refused
from game.server.capacity import FULL_MATCH, RELAY_CONNECTIONS, WORKER_CONNECTIONS, Capacity
from game.server.load_meter import LoadMeter, TickSample
from game.server.match_process import ProcessMatchWorker
from game.server.name_filter import is_decent
from game.server.options import Options
from game.server.redis_directory import Directory, Listing, Vacancy
from game.sim.match.match import Phase

_MAX_CATCH_UP = 15  # the most ticks to catch up on. After a longer stall, the missed ticks are skipped.
# Windows wakes a sleeper only 64 times a second. A tick that waits for that is not a sign of too much work.
_TIMER_RESOLUTION = 1 / 64 if sys.platform == "win32" else 0.0  # seconds
_log = logging.getLogger(__name__)


class RoomManager:
    def __init__(
        self,
        options: Options,
        address: str,
        meter: LoadMeter,
        clock: Callable[[], float] = perf_counter,
        cpu_clock: Callable[[], float] = thread_time,
        timer_resolution: float = _TIMER_RESOLUTION,
    ) -> None:
        self._meter, self._capacity = meter, Capacity(meter, options.max_load)
        self._clock, self._cpu_clock, self._cpu_after_tick = clock, cpu_clock, cpu_clock()
        self._timer_resolution = timer_resolution
        self._options, self.address, self.key = options, address, token_urlsafe(24)
        self.directory = Directory(options.redis)
        self.rooms: dict[str, Room] = {}
        self.closing = False
        self._creators: dict[str, str] = {}  # the address that created each room, by room code
        metrics.ROOMS.set_function(lambda: len(self.rooms))
        metrics.PEOPLE.set_function(lambda: sum(len(room.members) for room in self.rooms.values()))
        metrics.LOAD.set_function(lambda: meter.load)
        metrics.PROMISED_LOAD.set_function(lambda: self._capacity.load(self._promised()))
        metrics.ROOM_COST.set_function(lambda: self._capacity.cost(FULL_MATCH))
        metrics.SPARE_ROOMS.set_function(lambda: self.vacancy().rooms)

    def log_capacity(self) -> None:
        cost = self._capacity.cost(FULL_MATCH)
        if cost > 1:
            _log.warning("a full match needs about %.0f%% of this core, so it may run late even alone", 100 * cost)
        else:
            _log.info("a full match needs about %.0f%% of this core", 100 * cost)
        if self._options.max_load is not None:
            _log.info("rooms that fit: %d", self.vacancy().rooms)

    def own_listings(self) -> list[Listing]:
        return [self._listing(room) for room in self.rooms.values()]

    def vacancy(self) -> Vacancy:
        rooms = 0 if self.closing else self._capacity.spare_rooms(self._promised())
        if self._options.max_rooms is not None:
            rooms = min(rooms, self._options.max_rooms - len(self.rooms))
        return Vacancy(self.address, self.key, rooms)

    def take_peer_vacancy(self) -> Vacancy | None:
        """Return the peer with the most capacity if this process cannot open a room, and otherwise None.

        The room is counted against that peer until it next reports, so that a burst is spread over the peers.
        """
        vacancies = self.directory.vacancies
        peers = [each for each in vacancies if each.rooms > 0 and each.owner != self.address]
        if self.vacancy().rooms or not peers:
            return None
        peer = max(peers, key=lambda each: each.rooms)
        vacancies[vacancies.index(peer)] = replace(peer, rooms=peer.rooms - 1)
        return peer

    @contextmanager
    def relaying(self, returning: bool) -> Iterator[None]:
        """Count a relayed player towards the load. One who is returning to their room is never refused."""
        if not returning and not self._capacity.can_relay(self._running()):
            raise Refused("load", Code.SERVER_BUSY)
        self._capacity.relays += 1
        try:
            yield
        finally:
            self._capacity.relays -= 1

    def public_listings(self) -> list[Listing]:
        """Return the public rooms of every process, the fullest first."""
        others = [each for each in self.directory.listings() if each.owner != self.address]
        return sorted((each for each in self.own_listings() + others if each.public), key=lambda each: -each.people)

    async def open(self, public: bool, creator: str) -> Room:
        """Open a room. It closes on the next tick unless someone has joined it."""
        seed = randbelow(10**6) if self._options.seed is None else self._options.seed
        open_worker = partial(ProcessMatchWorker, record=self._meter.record_worker_tick)
        while True:
            code = new_code(SERVER_CODE_LENGTH)
            name_filter = is_decent if public and self._options.name_filter else None
            room = Room(code, public, seed, open_worker, self._can_carry, is_decent=name_filter)
            self._ensure_capacity(creator)
            if await self.directory.claim(self._listing(room)) and room.code not in self.rooms:
                break
        self._ensure_capacity(creator)
        self.rooms[room.code], self._creators[room.code] = room, creator
        _log.info("room %s opened (%s) by %s", room.code, "open" if public else "private", creator)
        return room

    def handle_request(self, room: Room, member: Member, message: Request) -> None:
        try:
            room.handle_request(member, message)
        except Exception:
            _stop_with_error(room)

    async def run(self) -> None:
        due = self._clock()
        while True:
            await asyncio.sleep(due - self._clock())
            due = self.tick(due)

    def tick(self, due: float) -> float:
        """Run and measure the tick that was due at the given time. Return when the next one is due."""
        start, cpu_start, due = self._clock(), self._cpu_clock(), due + TICK
        wall_in_play, seats, worker_seats, connections = 0.0, 0, 0, RELAY_CONNECTIONS * self._capacity.relays
        for room in list(self.rooms.values()):
            began = self._clock()
            self._tick_room(room)
            if match := room.match:
                connections += sum(not each.away for each in room.members)
                if match.start.level:
                    worker_seats, connections = worker_seats + len(match.outs), connections + WORKER_CONNECTIONS
                elif match.phase == Phase.PLAY:
                    seats, wall_in_play = seats + len(match.outs), wall_in_play + self._clock() - began
        end, cpu_end = self._clock(), self._cpu_clock()
        late = end > due + self._timer_resolution
        times = end - start, cpu_end - cpu_start, cpu_start - self._cpu_after_tick, wall_in_play
        self._meter.record(TickSample(*times, seats, worker_seats, connections, late))
        self._cpu_after_tick = cpu_end
        skipped = int((end - due) / TICK) if end - due > _MAX_CATCH_UP * TICK else 0
        if self.rooms:
            metrics.TICK_SECONDS.observe(end - start)
            metrics.TICKS.inc(1 + skipped)
            metrics.LATE_TICKS.inc(late + skipped)
        return due + skipped * TICK

    def _tick_room(self, room: Room) -> None:
        room.schedule.closing = self.closing
        try:
            room.tick()
        except Exception:
            _stop_with_error(room)
        if not room.members or (self.closing and not room.match):
            self._close(room, Code.RESTARTING)

    def _running(self, without: Room | None = None) -> list[Demand]:
        return [demand for room in self.rooms.values() if room is not without and (demand := room.demand)]

    def _promised(self) -> list[Demand]:
        """A lobby's host may start a match of any size, so a lobby is promised a full one."""
        return [room.demand or FULL_MATCH for room in self.rooms.values()]

    def _can_carry(self, room: Room, demand: Demand) -> bool:
        """Only running matches count here. If costs have risen since the lobbies opened, the first to start wins."""
        fits = self._capacity.can_carry(demand, self._running(without=room))
        if not fits:
            metrics.REFUSED.labels("load").inc()
            _log.warning("room %s: no capacity for %d seats and %d people", room.code, demand.seats, demand.people)
        return fits

    def _close(self, room: Room, reason: Code) -> None:
        room.close(Problem(reason))
        del self.rooms[room.code], self._creators[room.code]
        _log.info("room %s closed", room.code)

    def _ensure_capacity(self, creator: str) -> None:
        """Raise Refused if no room can be opened. An abandoned room of the same creator is closed to make space."""
        if self.closing:
            raise Refused("closing", Code.RESTARTING)
        own = [room for code, room in self.rooms.items() if self._creators[code] == creator]
        too_many = len(own) >= max(self._options.max_per_address // 8, 1)
        if (too_many or not self.vacancy().rooms) and (spare := next(filter(_is_abandoned, own), None)):
            self._close(spare, Code.ROOM_CLOSED)
            too_many = False
        if not self.vacancy().rooms:
            raise Refused("rooms" if len(self.rooms) == self._options.max_rooms else "load", Code.NO_SPACE)
        if too_many:
            raise Refused("rooms", Code.TOO_MANY_ROOMS)

    def _listing(self, room: Room) -> Listing:
        return Listing(
            code=room.code,
            public=room.public and not self.closing,
            mode=room.setup.mode,
            arena=room.setup.arena,
            size=room.setup.size,
            people=len(room.members),
            free=room.free_seats,
            owner=self.address,
            key=self.key,
        )


def _is_abandoned(room: Room) -> bool:
    return bool(room.members) and not any(each.connection for each in room.members)


def _stop_with_error(room: Room) -> None:
    """Log the exception that is being handled, and close only the room that raised it."""
    _log.exception("room %s failed", room.code)
    metrics.ROOM_ERRORS.inc()
    room.close(Problem(Code.ROOM_FAILED))
