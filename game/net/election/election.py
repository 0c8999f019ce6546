"""One page's part in choosing a room's host. The page is the host, or follows one, or looks for one.

When a host goes, its guests take over in a fixed order. A split network can leave a host on each side. When they meet
again, the side with more people keeps its room, and on a tie the host who never left does.
"""

from math import inf

from game.net.election import commands as do
from game.net.election import events as on
from game.net.election.calls import Calls
from game.net.election.commands import Command, Situation
from game.net.election.links import GuestLinks, OwnLink
from game.net.election.messages import Handover, Message, Status
from game.net.election.peers import SILENCE, Peers
from game.net.election.room_copy import RoomCopy

# All times are in seconds.
AWAY_PATIENCE = 120.0  # for which a lobby waits for a host whose page was hidden when it fell silent
_BEAT = 1.0  # between statuses
_STALL = 1.5  # A longer gap between events means that this page was not listening.
_SUSPENSION = 6.0  # After a longer gap, the others may have closed their connections.
_TURN = 2.0  # that each heir has to take over, before the next does
_IN_COMPANY, _ALONE, _REOPEN = 1.5, 3.0, 5.0  # for which a page with a working network looks before it opens a room
_CONNECTING = 5.0  # from an introduction to its connection
_SEARCH = 11.0  # after which the player is told why no room has answered
_NO_PATH_MEMORY = 90.0  # for which an introduction shows that a host is there. Calls are never so far apart.
_FOUNDING, _SETTLING = 3, 10.0  # Whoever comes to a host this long after it took over counts only this much later.


class Election:
    def __init__(self, own_id: str, version: str, now: float, is_new: bool, last_generation: int | None) -> None:
        """`is_new` opens a room at once. A page that has hosted this room before has a `last_generation`."""
        self.host: str | None = None
        self._id, self._version, self._is_new, self._last_generation = own_id, version, is_new, last_generation
        self._peers, self._calls, self._link, self._guests = Peers(), Calls(), OwnLink(own_id), GuestLinks()
        self._copy: RoomCopy | None = None
        self._lost_peers: set[str] = set()  # those whose connections have failed
        self._page = on.Tick()
        self._room_is_loading = self._room_is_open = self._host_left = self._host_is_away = False
        self._now = self._lost_host_at = self._counts_from = now
        self._relay_since = self._company_since = inf
        self._introduced_at = self._beat_at = self._held_back_at = self._connecting_until = -inf
        self._doubt_until = -inf  # After a suspension, a connection may only seem to be open.
        self._reign_seconds = 0.0
        self._status = Status(version)
        self._standing_orders: dict[type, Command] = {}
        self._commands: list[Command] = []

    @property
    def peers(self) -> tuple[str, ...]:
        return self._peers.connected

    def handle(self, event: on.Event, now: float) -> list[Command]:
        self._pass_time(now)
        self._note(event)
        if self.host == self._id:
            self._act_as_host()
        elif self.host:
            self._act_as_guest(self.host)
        if not self.host:
            self._look_for_host()
        self._publish()
        commands, self._commands = self._commands, []
        return commands

    # What has happened

    def _pass_time(self, now: float) -> None:
        gap, self._now = now - self._now, now
        if gap > _SUSPENSION:
            self._calls.start_again()
            self._relay_since = self._company_since = inf
            self._doubt_until = now + 2 * SILENCE
        listened = min(gap, _STALL)
        self._reign_seconds += listened
        for peer in self._peers.pass_time(listened):
            if now < self._doubt_until:
                self._commands.append(do.HangUp(peer))
                self._part_from(peer)

    def _note(self, event: on.Event) -> None:
        match event:
            case on.Received() if event.peer in self._peers:
                self._receive(event.peer, event.message)
            case on.Tick():
                self._page = event
                if event.heard_link and self.host:
                    self._peers.hear(self.host)
            case on.Joined():
                self._meet(event.peer)
            case on.Parted():
                self._part_from(event.peer)
            case on.Introduced() if not self.host:
                self._introduced_at, self._connecting_until = self._now, self._now + _CONNECTING
            case on.Unreachable() if event.peer in self._lost_peers:
                self._calls.start_again()
            case on.LinkOpened():
                self._link.on_opened()
            case on.LinkClosed():
                self._link.on_closed()
            case on.RoomOpened():
                self._room_is_open = self.host == self._id
            case on.RoomChanged() if self._copy and self.host == self._id:
                self._copy.take(event.handover, self._id)
                self._send(self._guests.guests, event.handover)
        self._relay_since = min(self._relay_since, self._now) if self._page.has_relay else inf
        self._company_since = min(self._company_since, self._now) if self._peers.heard else inf

    def _meet(self, peer: str) -> None:
        self._part_from(peer)
        if self._peers.is_full:
            self._commands.append(do.HangUp(peer))
            return
        self._peers.add(peer)
        self._lost_peers.discard(peer)
        self._introduced_at = -inf
        self._send((peer,), self._status)

    def _part_from(self, peer: str) -> None:
        if peer not in self._peers:
            return
        left_on_purpose = self._peers.remove(peer) and self._now >= self._doubt_until
        self._commands += self._guests.dismiss(peer)
        if not left_on_purpose:
            self._lost_peers.add(peer)
            self._calls.start_again()
        if peer == self.host:
            self._lose_host(left_on_purpose)

    def _receive(self, peer: str, message: Message | None) -> None:
        if isinstance(message, Status) and message.version == self._version:
            self._peers.hear(peer, message)
            if message.host != self._id:
                self._commands += self._guests.dismiss(peer)
        elif not isinstance(message, Handover):
            self._peers.mark_other_version(peer)
        elif peer == self.host and (status := self._peers.heard.get(peer)):
            self._copy = self._copy or RoomCopy(status.generation)
            self._copy.generation, self._copy.history = status.generation, status.history
            self._copy.take(message, self._id)

    # The three roles

    def _act_as_host(self) -> None:
        assert self._copy
        strongest = min([self._id, *self._peers.hosts()], key=self._rank)
        if strongest != self._id:
            self._commands.append(do.CloseRoom())
            self._room_is_loading = self._room_is_open = False
            self._guests = GuestLinks()
            self._follow(strongest)
            return
        self._copy.extend_reign(int(self._reign_seconds))
        if self._room_is_open:
            self._commands += self._link.keep_open(self._id, self._now)
            self._commands += self._guests.admit(self._peers.followers(self._id), self._copy.handover, self._now)

    def _act_as_guest(self, host: str) -> None:
        status = self._peers.heard.get(host)
        if not status or status.host != host or not status.history:
            self._lose_host(left_on_purpose=False)
            return
        self._host_is_away = status.away
        if status.is_open:
            self._commands += self._link.keep_open(host, self._now)
        if (copy := self._copy) and (copy.host, copy.term) == (host, status.term):
            copy.history = status.history
            if copy.handover.heirs[:1] == (self._id,) and not self._room_is_loading:
                self._room_is_loading = True
                self._commands.append(do.PrepareRoom())

    def _look_for_host(self) -> None:
        if hosts := [peer for peer in self._peers.hosts() if self._is_as_old_as_the_copy(self._peers.heard[peer])]:
            self._follow(min(hosts, key=self._rank))
        elif self._copy:
            if self._guide() or self._is_waiting_for_host():
                self._held_back_at = self._now
            elif self._now >= self._takeover_time(self._copy):
                self._open_room(self._copy)
        elif self._is_new:
            if self._page.has_relay:
                self._open_room(RoomCopy(generation=0))
        elif self._last_generation is not None and self._is_abandoned():
            self._open_room(RoomCopy(self._last_generation + 1))

    # The rules

    def _rank(self, host: str) -> tuple[int, int, int, str]:
        """The strongest host sorts first. Only followers who say so themselves count, so a mere claim wins nothing."""
        people = 1 + sum(status.counts for status in self._peers.followers(host).values())
        status = self._peers.heard.get(host) or self._status
        return -people, status.generation, status.term, host

    def _is_as_old_as_the_copy(self, status: Status) -> bool:
        """A room that has been opened again is empty, so a page with a copy of the earlier one goes on with that."""
        return not self._copy or status.generation <= self._copy.generation

    def _guide(self) -> str | None:
        """A peer that has a host, which this page has yet to reach."""
        heard = self._peers.heard.items()
        return next((peer for peer, status in heard if status.host and self._is_as_old_as_the_copy(status)), None)

    def _takeover_time(self, copy: RoomCopy) -> float:
        """A page that reaches no peer and no relay is itself the one that is cut off, so its time never comes."""
        ready_at = max(self._lost_host_at, self._held_back_at)
        if not self._host_left:
            online_at = min(self._company_since + _IN_COMPANY, self._relay_since + _ALONE)
            ready_at = max(ready_at, online_at, self._introduced_at + _CONNECTING)
        own_turn = copy.generation, -copy.term, copy.place, self._id
        earlier = sum(
            status.place is not None and (status.generation, -status.term, status.place, peer) < own_turn
            for peer, status in self._peers.heard.items()
        )
        return ready_at + _TURN * earlier

    def _is_waiting_for_host(self) -> bool:
        """A host that is heard of now is the old one after a reload, and there is then nobody to wait for."""
        return self._host_is_away and self._now < self._lost_host_at + AWAY_PATIENCE and not self._peers.hosts()

    def _is_abandoned(self) -> bool:
        others_hold_it = any(status.host or status.place is not None for status in self._peers.heard.values())
        has_looked = self._now >= max(self._relay_since + _REOPEN, self._introduced_at + _CONNECTING)
        return has_looked and not others_hold_it and not self._peers.has_other_version

    # Changes of role

    def _follow(self, host: str) -> None:
        status = self._peers.heard[host]
        has_lost = self.host == self._id or bool(self._copy and not self._copy.leads_to(status.history))
        if has_lost:
            self._commands.append(do.ReportLoss())
        # Who finds whom first after a split is chance, and must not decide which side is the larger.
        if has_lost or (self._copy and self._copy.host != host and status.history[-1].seconds > _FOUNDING):
            self._counts_from = self._now + _SETTLING
        self._set_host(host)

    def _lose_host(self, left_on_purpose: bool) -> None:
        self._host_left, self._lost_host_at = left_on_purpose, self._now
        self._host_is_away = self._host_is_away and not left_on_purpose
        self._set_host(None)

    def _open_room(self, copy: RoomCopy) -> None:
        copy.begin_reign(self._id)
        self._copy, self._reign_seconds, self._room_is_loading = copy, 0.0, True
        self._last_generation = copy.generation
        self._commands.append(do.OpenRoom(copy.handover))
        self._set_host(self._id)

    def _set_host(self, host: str | None) -> None:
        self.host, self._is_new, self._introduced_at = host, False, -inf
        self._link.reset()
        self._calls.start_again()
        self._commands.append(do.CloseLink())

    # What the others and the player are told

    def _publish(self) -> None:
        status = self._current_status()
        if status != self._status or self._now >= self._beat_at + _BEAT:
            self._status, self._beat_at = status, self._now
            self._send(self._peers.connected, status)
        is_hosting = self.host == self._id
        self._order(do.UseRelays(listening=is_hosting or not self.host, hosting=is_hosting))
        if self.host or self._now >= self._connecting_until:  # A page that may be about to connect has no news.
            self._order(do.Show(self._situation()))
        if self._copy and self._last_generation is not None:
            self._order(do.Remember(self._copy.generation))
        self._commands += self._calls.due(self._routes_to_call(), self._now)

    def _current_status(self) -> Status:
        if not (copy := self._copy):
            return Status(self._version, self.host, counts=True, stream=self._link.stream)
        if self.host != self._id:
            counts = self._now >= self._counts_from
            return Status(self._version, self.host, copy.generation, copy.term, copy.place, counts, self._link.stream)
        return Status(
            self._version,
            self._id,
            copy.generation,
            copy.term,
            history=copy.history,
            is_open=self._room_is_open,
            away=self._page.hidden and not self._page.playing,
        )

    def _routes_to_call(self) -> list[str | None]:
        """Guests meet through their host, and two hosts meet each other's guests, all without a relay."""
        relays: list[str | None] = [None] if self._page.has_relay else []
        if self.host == self._id:
            return [*relays, *self._peers.hosts()]
        if not self.host:
            guide = self._guide()
            return [guide] if guide else relays
        heirs = self._copy.handover.heirs if self._copy else ()
        return [self.host] if any(heir != self._id and heir not in self._peers for heir in heirs) else []

    def _situation(self) -> Situation:
        if self.host:
            return Situation.IN_ROOM
        if self._is_waiting_for_host():
            return Situation.HOST_AWAY
        if self._peers.has_other_version:
            return Situation.OTHER_VERSION
        if self._now < self._lost_host_at + _SEARCH:
            return Situation.SEARCHING
        if self._guide() or self._now < self._introduced_at + _NO_PATH_MEMORY:
            return Situation.NO_PATH
        return Situation.NO_HOST if self._page.has_relay else Situation.NO_RELAY

    def _send(self, peers: tuple[str, ...], message: Message) -> None:
        if peers:
            self._commands.append(do.Send(peers, message))

    def _order(self, command: Command) -> None:
        """Give a command that holds until the next of its kind."""
        if self._standing_orders.get(type(command)) != command:
            self._standing_orders[type(command)] = command
            self._commands.append(command)
