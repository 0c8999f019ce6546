"""A room tracks its members and the host's choices, and starts and ends matches. It measures time in ticks."""

from collections.abc import Callable
from hmac import compare_digest
from itertools import count
from math import ceil
from random import Random
from secrets import token_hex

from msgspec.structs import replace

from game.content.arenas import ARENAS
from game.errors import UserError
from game.match_setup import Setup
from game.net import messages
from game.net.messages import (
    MAX_MEMBERS,
    Commands,
    Disconnect,
    Hello,
    HostRequest,
    LobbyRequest,
    MatchResult,
    MatchStart,
    Progress,
    Request,
    RequestRefused,
    Team,
)
from game.net.room.checkpoint import MAX_BANNED, Checkpoint, SavedMatch, SavedMember
from game.net.room.demand import Demand
from game.net.room.levels import Level, Levels
from game.net.room.match_worker import Failed, LocalMatchWorker, OpenMatchWorker, WorkerReply
from game.net.room.member import AWAY_TICKS, RESERVED_TICKS, Connection, Member, digest, sanitize_name
from game.net.room.model_upload import StoredUpload
from game.net.room.running_match import RunningMatch
from game.net.room.seating import assign_seats, headcount, shuffle_teams
from game.net.room.series import Series, leading_arena
from game.net.room.tick_messages import TickResult
from game.physics.units import TICK_RATE
from game.sim.match.match import CELEBRATION, MAX_TEAM_SIZE, Phase
from game.sim.modes import MODES

REMOVED = "The host has removed you from the room"
TOO_BUSY_TO_START = "The server is too busy to start this match. Try again in a minute, or with smaller teams"
TOO_BUSY_TO_JOIN = "Every seat in this room is taken, and the server is too busy for a watcher. Try again in a minute"
_WHEN_FULL = "Try again when someone has left, or make a room of your own"
# These are ticks of silence. A lobby waits longer, because sending an invitation from a phone closes the connection.
_LOBBY_TIMEOUT, _CONNECTED_TIMEOUT = 120 * TICK_RATE, 600 * TICK_RATE
_RESULTS_TIME, _INTERMISSION = 3 * TICK_RATE, 15 * TICK_RATE  # ticks from a match's end to the lobby, or the next match
_BROADCAST_INTERVAL, _CALL_INTERVAL = 2 * TICK_RATE, TICK_RATE


class Room:
    def __init__(
        self,
        code: str,
        public: bool,
        seed: int = 0,
        open_worker: OpenMatchWorker = LocalMatchWorker,
        can_carry: Callable[["Room", Demand], bool] = lambda room, demand: True,
        first_serial: int = 1,
    ) -> None:
        """`open_worker` creates the match worker for a custom level.

        The room asks `can_carry` before its demand grows, except for a public room's first match, which whoever
        opens the room has agreed to.
        """
        self.code, self.public, self.setup = code, public, Setup(skill="medium" if public else "easy")
        self.members: list[Member] = []  # in join order
        self.match: RunningMatch | None = None
        self.closing = False  # While this is set, no new match starts.
        self._can_carry, self._seed = can_carry, seed
        self._levels = Levels(open_worker, self._on_worker_reply)
        self._start_pending = False  # Start as soon as the level has loaded.
        self._result: MatchResult | None = None  # the last match's result, until the next begins
        self._banned: set[bytes] = set()  # the digests of the tokens and devices of those whom a host has removed
        self._series, self._models_allowed, self._random = Series(), False, Random(seed)
        self._calls: list[tuple[int, int]] = []  # since the last tick, each with its member id
        self._ticks, self._member_ids, self._serials = 0, count(1), count(first_serial)
        self._changed = False

    @property
    def host(self) -> Member:
        return next((each for each in self.members if not each.timed_out), self.members[0])

    @property
    def free_seats(self) -> int:
        return max(2 * self._size - sum(each.plays and not each.timed_out for each in self.members), 0)

    @property
    def abandoned(self) -> bool:
        return bool(self.members) and not any(each.connection for each in self.members)

    @property
    def demand(self) -> Demand | None:
        """The running match's demand, or None in the lobby."""
        return self._demand_of(self._size, self.match.level) if self.match else None

    @property
    def level(self) -> bytes:
        """The packed custom level that goes with a checkpoint."""
        return (self.match.level if self.match else self._levels.chosen).packed

    @property
    def _in_play(self) -> bool:
        return self.match is not None and self._result is None

    @property
    def _size(self) -> int:
        return (self.match.start.setup if self.match else self.setup).size

    def join(self, hello: Hello, connection: Connection, site: str = "") -> Member:
        if member := self._find_returning(hello):
            member.post(Disconnect("You have joined this room from somewhere else"))
        elif self._banned & {digest(hello.token), digest(hello.device)}:
            raise UserError(REMOVED)
        elif len(self.members) >= MAX_MEMBERS:
            raise UserError(f"The room is full: it holds {MAX_MEMBERS} people, watchers included. {_WHEN_FULL}")
        elif not self._can_add_member():
            raise UserError(TOO_BUSY_TO_JOIN)
        else:
            number = next(self._member_ids)
            name = sanitize_name(hello.name, number, (each.name for each in self.members))
            self.members.append(member := Member(number, name, digest(hello.device), plays=not hello.watch))
            self._grow_teams_for(member)
            self._series.on_join(member)
        if not member.token:
            member.issue_token(hello.token if digest(hello.token) == member.token_digest else "")
        member.connection, member.idle, member.site = connection, hello.idle, site
        member.chosen_look = hello.look
        if self.public and not self.match and not self.closing:
            self._start(self.setup)
        self._send_full_state(member)
        return member

    def drop(self, member: Member, connection: Connection) -> None:
        if member.connection is connection:
            member.connection, self._changed = None, True

    def handle_request(self, member: Member, message: Request) -> None:
        if member.away:
            self._send_full_state(member)
        member.silent_ticks = 0
        match message:
            case Commands():
                if self.match and member.seat is not None:
                    self.match.commands.append((member.seat, message))
            case messages.Ping():
                member.ping, member.idle = message.last, message.idle
                member.post(messages.Pong(message.stamp))
            case messages.Call():
                if self._ticks >= member.called_at + _CALL_INTERVAL:
                    member.called_at = self._ticks
                    self._calls.append((member.number, message.call))
            case messages.UploadModel():
                self._changed |= self._models_allowed and member.model.receive(message)
            case messages.FetchModel():
                for wearer in (each for each in self.members if each.number == message.number and each.model.digest):
                    member.post(wearer.model.part(wearer.number, message.offset, self._in_play))
            case Hello():
                pass
            case _:
                self._try_request(member, message)

    def tick(self) -> None:
        self._ticks += 1
        self._update_timeouts()
        seconds = self._series.seconds_to_rematch
        if self._series.tick() and self.members:
            self._try_request(self.host, messages.Start())
        self._changed |= seconds != self._series.seconds_to_rematch
        calls, self._calls = self._calls, []
        for member in (each for each in self.members if calls and not each.away):
            member.post(messages.CallsMade(calls))
        if self.match and self.members:
            self.match.tick(self.members)
        if self.members and (self._changed or self._ticks % _BROADCAST_INTERVAL == 0):
            self._changed = False
            self._send_room_state([each for each in self.members if not each.away])

    def checkpoint(self) -> Checkpoint:
        match, members = self.match if self._in_play else None, list(map(SavedMember.of, self.members))
        saved = SavedMatch(match.start.match_id, match.start.setup, match.start.seed, match.progress) if match else None
        banned = sorted(self._banned)[:MAX_BANNED]
        return Checkpoint(self.setup, members, banned, self._series.matches, self._models_allowed, saved)

    def restore(self, checkpoint: Checkpoint, level: bytes) -> None:
        """Fill an empty room whose levels load at once. Bots stand in until its members return.

        A match goes on with a new round, since nobody has the positions of the last host's final moment.
        """
        self.members = [each.restored() for each in checkpoint.members]
        self._member_ids = count(max((each.number for each in self.members), default=0) + 1)
        self.setup, self._banned = checkpoint.setup, set(checkpoint.banned)
        self._series.matches, self._models_allowed = checkpoint.matches, checkpoint.models_allowed
        self._use_level(level)
        if match := checkpoint.match:
            self._start(match.setup, match)
        self._assign_seats()

    def close(self, reason: str) -> None:
        for member in self.members.copy():
            self._remove(member, reason)
        self._levels.close()

    def _find_returning(self, hello: Hello) -> Member | None:
        """Find a member by token, or by device if they are disconnected. Two open tabs are two members."""
        token, device = digest(hello.token), digest(hello.device)
        by_token = (each for each in self.members if token and compare_digest(each.token_digest, token))
        offline = (each for each in self.members if not each.connection)
        by_device = (each for each in offline if compare_digest(each.device_digest, device))
        return next(by_token, None) or (next(by_device, None) if device else None)

    def _try_request(self, member: Member, message: LobbyRequest) -> None:
        try:
            self._apply_request(member, message)
        except UserError as error:
            member.post(RequestRefused(str(error)))
        self._assign_seats()

    def _apply_request(self, member: Member, message: LobbyRequest) -> None:
        if isinstance(message, HostRequest) and member is not self.host:
            raise UserError("Only the host can do that")
        match message:
            case messages.Rename():
                others = (each.name for each in self.members if each is not member)
                member.name = sanitize_name(message.name, member.number, others)
            case messages.Dress():
                member.chosen_look = message.look
            case messages.ChooseTeam():
                self._change_team(member, message.team)
            case messages.Leave():
                self._remove(member, "You have left the room")
            case messages.SetReady():
                member.ready = message.ready
            case messages.PlayAgain() if self._series.matches and not self._in_play:
                self._series.ask_for_rematch(member, self.members, None if self.public else self.host)
            case messages.Vote() if self._series.matches and not self._in_play and message.arena in ARENAS:
                member.vote = message.arena
                self.setup = replace(self.setup, arena=leading_arena(self.members))
            case messages.Shuffle():
                if self._in_play:
                    raise UserError("The teams can be shuffled between matches")
                shuffle_teams(self.members, self._random)
            case messages.AllowModels():
                self._allow_models(message.allowed)
            case messages.Configure():
                for voter in self.members if message.setup.arena != self.setup.arena else ():
                    voter.vote = ""  # The host has overruled the vote.
                self.setup = message.setup
            case messages.UseLevel():
                self._use_level(message.packed)
            case messages.Start() if self._levels.loading:
                self._start_pending = True
            case messages.Start() if not self._can_start():
                raise UserError(TOO_BUSY_TO_START)
            case messages.Start():
                self._start(self.setup)
            case messages.Remove():
                for other in [each for each in self.members if each.number == message.number]:
                    self._banned |= {other.token_digest, other.device_digest} - {b""}
                    self._remove(other, REMOVED)

    def _allow_models(self, allowed: bool) -> None:
        if self.public:
            raise UserError("Only a private room can show people's own models")
        self._models_allowed = allowed
        for member in () if allowed else self.members:
            member.model = StoredUpload()

    def _change_team(self, member: Member, team: Team) -> None:
        match, others = self.match, [each for each in self.members if each is not member]
        if match and match.phase == Phase.PLAY and member.seat is not None and match.outs[member.seat]:
            raise UserError("You can change sides once you are back in")
        if team is None or headcount(others, team) < self._size:
            member.team, member.seat = team, member.seat if team == member.team else None
        elif member.team is not None or headcount(others, 1 - team) < self._size:
            raise UserError("That team is full")
        member.plays, member.lost_seat = team is not None, False
        self._grow_teams_for(member)

    def _grow_teams_for(self, member: Member) -> None:
        """Enlarge the teams for a member who would otherwise have to wait. A running match keeps its size."""
        if member.plays and member.team is None:
            needed = ceil(sum(each.plays for each in self.members) / 2)
            self.setup = replace(self.setup, size=max(self.setup.size, min(needed, MAX_TEAM_SIZE)))

    def _assign_seats(self) -> None:
        assign_seats(self.members, self._size, self.match.outs if self.match else None)
        if self.match:
            self.match.names |= {each.number: each.name for each in self.members}
        self._changed = True

    def _use_level(self, packed: bytes) -> None:
        if self.public:
            raise UserError("Only a private room can have a level of its own")
        if not packed:
            self._start_pending = False
        self._levels.choose(packed)
        self._close_unused_levels()

    def _close_unused_levels(self) -> None:
        self._levels.close_unused(self.match.level if self.match else None)

    def _demand_of(self, size: int, level: Level) -> Demand:
        return Demand(2 * size, max(2 * size, len(self.members)), bool(level.packed))

    def _can_add_member(self) -> bool:
        """A running match has been granted a person for each seat, so only further people are more work."""
        if not (demand := self.demand) or sum(not each.timed_out for each in self.members) < demand.seats:
            return True
        return self._can_carry(self, demand._replace(people=len(self.members) + 1))

    def _can_start(self) -> bool:
        """A match may always replace a running one that is as large and on the same level."""
        if self.match and self.match.level is self._levels.chosen and self.setup.size <= self._size:
            return True
        return self._can_carry(self, self._demand_of(self.setup.size, self._levels.chosen))

    def _start(self, setup: Setup, saved: SavedMatch | None = None) -> None:
        if self.closing:
            raise UserError("The server is about to restart, so no new match can begin")
        level = self._levels.chosen
        if level.ready and setup.mode in level.ready.refusals:
            raise UserError(level.ready.refusals[setup.mode])
        serial = next(self._serials)
        seed, progress = (saved.seed, saved.progress) if saved else (self._seed + serial, None)
        match_id = saved.match_id if saved else token_hex(8)
        level.worker.send(start := MatchStart(serial, match_id, setup, level.packed, seed, progress))
        progress = progress or Progress((0,) * MODES[setup.mode].team_count(setup.size), [])
        self.match, self._result = RunningMatch(start, level, [0] * 2 * setup.size, progress), None
        self._series.on_start(self.members)
        for member in self.members:
            member.seat = None
            member.post(start)
        self._assign_seats()
        self._close_unused_levels()

    def _on_worker_reply(self, level: Level, reply: WorkerReply) -> None:
        if not self.members:
            return
        if isinstance(reply, TickResult):
            if self.match and reply.serial == self.match.start.serial:
                self._on_tick_result(self.match, reply)
        elif level is self._levels.loading:
            start, self._start_pending, self._changed = self._start_pending, False, True
            self._levels.finish_loading(reply)
            if isinstance(reply, Failed):
                self.host.post(RequestRefused(reply.reason))
            elif start:
                self._try_request(self.host, messages.Start())
            self._close_unused_levels()
        elif isinstance(reply, Failed):
            self.close(reply.reason)

    def _on_tick_result(self, match: RunningMatch, result: TickResult) -> None:
        match.on_tick_result(result, self.members)
        if result.phase != Phase.OVER or result.clock < CELEBRATION:
            return
        if not self._result:
            self._broadcast_result(match, result)
        if self.public and not self.closing:
            self._changed |= result.clock % TICK_RATE == 0  # for the countdown
            if result.clock >= _INTERMISSION:  # The teams grow only if there is capacity for that.
                self._start(self.setup if self._can_start() else replace(self.setup, size=self._size))
        elif result.clock >= _RESULTS_TIME:
            self.match = None
            self._assign_seats()
            self._close_unused_levels()

    def _broadcast_result(self, match: RunningMatch, result: TickResult) -> None:
        self._result = match.final_result(result)
        self._series.on_result(self.members, [seat for seat, team in enumerate(match.teams) if team == result.winner])
        self._changed = True
        for member in self.members:
            member.post(self._result)

    def _update_timeouts(self) -> None:
        for member in self.members.copy():
            member.silent_ticks += 1
            if member.silent_ticks <= AWAY_TICKS:  # This is the shortest of the timeouts.
                continue
            offline_timeout = RESERVED_TICKS if self.match else _LOBBY_TIMEOUT
            if member.silent_ticks > (_CONNECTED_TIMEOUT if member.connection else offline_timeout):
                self._remove(member, "You were away for too long")
                self._assign_seats()
            elif member.silent_ticks in (AWAY_TICKS + 1, RESERVED_TICKS + 1):
                self._assign_seats()

    def _remove(self, member: Member, reason: str) -> None:
        member.post(Disconnect(reason))
        member.connection = None
        self.members.remove(member)
        self._series.on_leave(member)

    def _send_full_state(self, member: Member) -> None:
        """Send the room's and the match's state to a member who has joined or returned."""
        member.silent_ticks = 0
        self._assign_seats()
        self._send_room_state([member])
        if self.match:
            member.post(self.match.start)
        if self._result:
            member.post(self._result)

    def _send_room_state(self, members: list[Member]) -> None:
        people = tuple(each.describe() for each in self.members)
        match, next_match = self.match, self._series.seconds_to_rematch
        names, looks = (match.names_by_seat(self.members), match.looks_by_seat(self.members)) if match else ((), ())
        if match and self.public and match.phase == Phase.OVER and not self.closing:
            next_match = ceil((_INTERMISSION - match.clock) / TICK_RATE)
        level = ready.name if (ready := self._levels.chosen.ready) else None
        shared = self.code, self.public, self.setup, level, match is not None, people, self.host.number
        evening = self._series.matches, self._models_allowed, looks
        for each in members:
            each.post(messages.RoomState(*shared, each.number, each.token, names, next_match, each.site, *evening))
