"""What a room's members choose: their names and teams, and the set-up and the level of the next match."""

from collections import Counter
from math import ceil
from random import Random

from msgspec.structs import replace

from game.content.arenas import ARENAS
from game.match_setup import Setup
from game.net import messages
from game.net.messages import LobbyRequest, Team
from game.net.room.matches import Matches
from game.net.room.member import Member
from game.net.room.model_upload import StoredUpload
from game.net.room.roster import Roster
from game.net.room.seating import assign_seats, headcount, shuffle_teams
from game.problems import Code, Problem, ProblemError
from game.sim.match.match import MAX_TEAM_SIZE, Phase
from game.sim.modes import MODES


class Lobby:
    def __init__(self, roster: Roster, matches: Matches, public: bool, seed: int) -> None:
        self._roster, self._matches, self._random = roster, matches, Random(seed)
        self.public, self.models_allowed = public, False
        self.setup = Setup(skill="medium" if public else "easy")  # of the next match

    @property
    def seating_setup(self) -> Setup:
        """The set-up that decides the seats: the running match's, or else the next one's."""
        return match.start.setup if (match := self._matches.current) else self.setup

    @property
    def free_seats(self) -> int:
        players = sum(each.plays and not each.timed_out for each in self._roster.members)
        return max(_sides(self.seating_setup) * self.seating_setup.size - players, 0)

    def apply(self, member: Member, message: LobbyRequest) -> None:
        """Raise ProblemError to refuse the request. The caller assigns the seats afterwards."""
        match message:
            case messages.Rename():
                self._roster.rename(member, message.name)
            case messages.Dress():
                member.chosen_look = message.look
            case messages.ChooseTeam():
                self._change_team(member, message.team)
            case messages.Leave():
                self._roster.remove(member, Problem(Code.LEFT))
            case messages.SetReady():
                member.ready = message.ready
            case messages.Vote():
                self._vote(member, message.arena)
            case messages.Shuffle():
                if self._matches.in_play:
                    raise ProblemError(Code.SHUFFLE_IN_PLAY)
                shuffle_teams(self._roster.members, self._random)
            case messages.AllowModels():
                self._allow_models(message.allowed)
            case messages.Configure():
                self._configure(message.setup)
            case messages.UseLevel():
                if self.public:
                    raise ProblemError(Code.PUBLIC_ROOM_LEVEL)
                self._matches.levels.choose(message.packed)
            case messages.Remove():
                if other := self._roster.numbered(message.number):
                    self._roster.ban(other)

    def grow_teams_for(self, member: Member) -> None:
        """Enlarge the teams for a member who would otherwise have to wait. A running match keeps its size."""
        if member.plays and member.team is None:
            needed = ceil(sum(each.plays for each in self._roster.members) / _sides(self.setup))
            self.setup = replace(self.setup, size=max(self.setup.size, min(needed, MAX_TEAM_SIZE)))

    def assign_seats(self) -> None:
        match, members = self._matches.current, self._roster.members
        setup = self.seating_setup
        assign_seats(members, setup.size, match.outs if match else None, MODES[setup.mode].cooperative)
        if match:
            match.note_names(members)

    def _change_team(self, member: Member, team: Team) -> None:
        match, size = self._matches.current, self.seating_setup.size
        if match and match.phase == Phase.PLAY and member.seat is not None and match.outs[member.seat]:
            raise ProblemError(Code.STILL_OUT)
        others = [each for each in self._roster.members if each is not member]
        if team is None or headcount(others, team) < size:
            member.team, member.seat = team, member.seat if team == member.team else None
        elif member.team is not None or (headcount(others, 1 - team) < size and self._has_teams()):
            raise ProblemError(Code.TEAM_FULL)
        member.plays, member.lost_seat = team is not None, False  # One who has no team yet gets the next free seat.
        self.grow_teams_for(member)

    def _has_teams(self) -> bool:
        """Whether someone who asks for a side means that side. The lobby shows the next match's mode."""
        return not (MODES[self.setup.mode].free_for_all or MODES[self.seating_setup.mode].free_for_all)

    def _vote(self, member: Member, arena: str) -> None:
        """A tie goes to the voter who has been in the room longest."""
        if self._matches.is_between_matches and arena in ARENAS:
            member.vote = arena
            [(leader, _)] = Counter(each.vote for each in self._roster.members if each.vote).most_common(1)
            self.setup = replace(self.setup, arena=leader)

    def _configure(self, setup: Setup) -> None:
        if setup.arena != self.setup.arena:  # The host has overruled the vote.
            for voter in self._roster.members:
                voter.vote = ""
        if _sides(setup) != _sides(self.setup):  # Everyone is dealt again, with room for all.
            players = sum(each.plays for each in self._roster.members)
            setup = replace(setup, size=max(setup.size, min(ceil(players / _sides(setup)), MAX_TEAM_SIZE)))
            for member in () if self._matches.current else self._roster.members:
                member.team = None
        self.setup = setup

    def _allow_models(self, allowed: bool) -> None:
        if self.public:
            raise ProblemError(Code.PUBLIC_ROOM_MODELS)
        self.models_allowed = allowed
        if not allowed:
            for member in self._roster.members:
                member.model = StoredUpload()


def _sides(setup: Setup) -> int:
    """How many of the two are for people."""
    return 1 if MODES[setup.mode].cooperative else 2
