"""Waves: the people hold out together against ever harder bots, and choose a boost between one wave and the next."""

from dataclasses import dataclass
from typing import ClassVar, Final

from game.physics.balls.state import NOBODY
from game.physics.collision.scene import Impact
from game.physics.units import TICK_RATE
from game.sim.catches import LiveBall
from game.sim.characters.player import BLUE, DODGE, DODGE_COOLDOWN, FULL_CHARGE, ORANGE, Player
from game.sim.events import Event, EventKind
from game.sim.match.attacks import EXPOSED_AFTER
from game.sim.match.match import Match, Phase
from game.sim.match.mode import Mode
from game.sim.match.referee import RefereedMatch
from game.sim.modes.boosts import BOOSTS, HEALING, HEART, HEAVY, NIMBLE, QUICK_ARM, SHIELD, offer
from game.sim.zone import CROWN_RADIUS, Zone, is_in_zone
from game.state_schema import BYTE, FLAG, INT, Encoding, synced
from game.translation import N_, _, ngettext
from game.vector import ZERO, Vec3

BOSS_EVERY: Final = 5
REST: Final = 15 * TICK_RATE  # for choosing a boost. The first on offer is given if none is chosen.
CHOOSING: Final = TICK_RATE  # for which most of the team must stand in a boost's ring
_ARRIVAL: Final = 150  # ticks from one bot's out until the next takes its seat
_RING_RADIUS: Final = 1.2  # metres
_RING_SPACING: Final = 3.2
_FIRST_GRADE: Final = -1.2  # This and the next three are in grades of skill, from the set-up's.
_GRADE_PER_WAVE: Final = 0.33
_BOSS_GRADE: Final = 0.3
_STALL_GRADE: Final = 0.5  # for each `STALL_STEP` for which the team has stalled in this wave
STALL_STEP: Final = 6 * TICK_RATE
_BOSS_WAVE: Final = 0  # The mode's calls. A boost's is the last of these plus its index.
_CLEARED: Final = 1
_BOOSTED: Final = 2
_COUNTS: Final = Encoding(f"{len(BOOSTS)}B", tuple, lambda *counts: counts)


def _flatten(rings: tuple[Vec3, ...]) -> tuple[float, ...]:
    return tuple([number for ring in rings for number in ring.as_tuple()])


def _unflatten(*numbers: float) -> tuple[Vec3, ...]:
    return tuple([Vec3(numbers[at], numbers[at + 1], numbers[at + 2]) for at in range(0, len(numbers), 3)])


@dataclass(eq=False)
class _WavesState(Mode):
    began_at: int = synced(0, others=INT)  # the match's clock when this wave or this rest began
    is_resting: bool = synced(False, others=FLAG)
    waiting: int = synced(0, others=BYTE)  # bots of this wave that are still to come in
    boosts: tuple[int, ...] = synced((0,) * len(BOOSTS), others=_COUNTS)  # how many of each the team has taken
    rings: tuple[Vec3, ...] = synced((ZERO,) * 3, others=Encoding("9f", _flatten, _unflatten))  # where boosts are
    team_size: int = synced(1, others=BYTE)  # when this wave began
    chosen_for: int = 0  # ticks
    stalled_for: int = 0  # ticks of this wave in which the team had not attacked for a long time


class Waves(_WavesState):
    """Blue's score is the number of waves that it has cleared. The boss has the first orange seat."""

    name: ClassVar[str] = "waves"
    title: ClassVar[str] = N_("Waves")
    goals: ClassVar[tuple[int, ...]] = (25,)
    time_limit: ClassVar[int] = 120 * TICK_RATE  # for each wave
    time_out: ClassVar[int] = 3 * TICK_RATE
    hearts: ClassVar[int] = 4
    cooperative: ClassVar[bool] = True
    max_zones: ClassVar[int] = 3
    description: ClassVar[str] = N_(
        "Alone or together, against ever harder bots. Choose a boost after each wave. Every fifth has a boss."
    )
    objective: ClassVar[str] = N_("Clear as many waves as you can")

    def begin_round(self, match: Match) -> None:
        layout = match.layout
        row = [layout.center + Vec3(_RING_SPACING * side, 0, 0) for side in [-1, 0, 1]]
        self.rings = tuple([layout.floor_near(point, layout.halves[BLUE]) for point in row])

    def full_hearts(self, match: Match, seat: int) -> int:
        if match.team_of(seat) == BLUE:
            return match.hearts + self.boosts[HEART]
        return 2 + _wave(match) // BOSS_EVERY * 2 + self.team_size if self._is_boss(match, seat) else 1

    def extra_grade(self, match: Match, seat: int) -> float:
        if match.team_of(seat) == BLUE:
            return 0.0
        grade = _FIRST_GRADE + _GRADE_PER_WAVE * match.score[BLUE] + _STALL_GRADE * (self.stalled_for // STALL_STEP)
        return grade + (_BOSS_GRADE if self._is_boss(match, seat) else 0.0)

    def forgives_fall(self, player: Player) -> bool:
        return player.team == BLUE

    def before_command(self, match: Match, player: Player) -> None:
        if player.team != BLUE:
            return
        if 0 < player.charge < FULL_CHARGE - 1 and player.charge % 3 == 0:
            player.charge = min(player.charge + self.boosts[QUICK_ARM], FULL_CHARGE - 1)
        if player.dodge_cooldown <= DODGE_COOLDOWN - DODGE:
            player.dodge_cooldown = max(player.dodge_cooldown - self.boosts[NIMBLE], 0)

    def on_hit(self, match: RefereedMatch, seat: int, ball: LiveBall, impact: Impact) -> None:
        player = match.players[seat]
        if player.team == ORANGE:
            player.hearts = max(player.hearts - self.boosts[HEAVY], 1)
        match.take_hearts(seat, ball, impact)
        if player.team == BLUE and player.is_in:
            player.shield = min(player.shield + 90 * self.boosts[SHIELD], 255)

    def on_catch(self, match: RefereedMatch, seat: int, ball: LiveBall) -> None:
        player = match.players[seat]
        if player.team == BLUE:
            player.hearts = min(player.hearts + self.boosts[HEALING], self.full_hearts(match, seat))

    def on_tick(self, match: RefereedMatch) -> None:
        if match.clock == 0:
            self._begin_wave(match)
        elif self.is_resting:
            self._rest(match)
        elif not (self.waiting or match.standing(ORANGE)):
            self._clear_wave(match)
        elif not match.standing(BLUE) or self.ticks_left(match) <= 0:
            match.end(ORANGE)
        else:
            self._send_in_bots(match, _ARRIVAL)
            if min(match.ticks_since_attack(BLUE), match.clock - self.began_at) > EXPOSED_AFTER:
                self.stalled_for += 1

    def zones(self, match: Match) -> list[Zone]:
        if self.is_resting and match.phase == Phase.PLAY:
            offered = zip(self.rings, offer(match.score[BLUE], self.boosts))
            return [Zone(ring, _RING_RADIUS, BLUE, BOOSTS[boost].title) for ring, boost in offered]
        boss = match.players[match.size]
        is_shown = self._is_boss(match, match.size) and boss.is_in
        return [Zone(boss.controller.feet, CROWN_RADIUS, ORANGE, N_("Boss"))] if is_shown else []

    @classmethod
    def sample_zones(cls, feet: list[Vec3]) -> list[Zone]:
        return [Zone(feet[1], CROWN_RADIUS, ORANGE), Zone(feet[0], _RING_RADIUS, BLUE)]

    def bot_goal(self, match: Match, seat: int) -> Zone | None:
        return self.zones(match)[0] if self.is_resting and match.phase == Phase.PLAY else None

    def ticks_left(self, match: Match) -> int:
        passed = match.clock - self.began_at if match.phase == Phase.PLAY else 0
        return (REST if self.is_resting else match.time_limit) - passed

    def announcement(self, event: Event) -> tuple[str, str] | None:
        if event.kind != EventKind.MODE_CALL:
            return None
        if event.other >= _BOOSTED:
            boost = BOOSTS[(event.other - _BOOSTED) % len(BOOSTS)]
            return _(boost.title), _(boost.about)
        if event.other == _CLEARED:
            return _("Wave cleared!"), _("Stand in a ring to take its boost")
        return _("Here comes a boss!"), ""

    def advice(self, match: Match, seat: int) -> str:
        if not self.is_resting:
            left = self.waiting + match.standing(ORANGE)
            sentence = ngettext("Wave {wave}: {count} bot left", "Wave {wave}: {count} bots left", left)
            return sentence.format(wave=_wave(match), count=left)
        feet, offered = match.players[seat].controller.feet, offer(match.score[BLUE], self.boosts)
        about = [_(BOOSTS[boost].about) for boost, zone in zip(offered, self.zones(match)) if is_in_zone(zone, feet)]
        return about[0] if about else _("Stand in a ring to take its boost")

    def respawn_hint(self, player: Player) -> str:
        return _("You are back in when this wave is cleared")

    def headline(self, score: tuple[int, ...]) -> str:
        cleared = score[BLUE]
        return ngettext("You cleared {count} wave", "You cleared {count} waves", cleared).format(count=cleared)

    def _is_boss(self, match: Match, seat: int) -> bool:
        return seat == match.size and _wave(match) % BOSS_EVERY == 0 and not self.is_resting

    def _begin_wave(self, match: RefereedMatch) -> None:
        team, wave = _team(match), _wave(match)
        self.began_at, self.is_resting, self.team_size, self.stalled_for = match.clock, False, len(team), 0
        for seat, player in enumerate(match.players):
            if seat not in team:
                match.bench(seat)
            elif player.out:
                match.respawn_player(seat)
            else:
                player.hearts = self.full_hearts(match, seat)
        has_boss = wave % BOSS_EVERY == 0
        self.waiting = min(self._most_at_once(match) if has_boss else (wave // 2 + 2) * (len(team) + 1) // 2, 255)
        self._send_in_bots(match, 0)
        if has_boss:
            match.events.append(Event(EventKind.MODE_CALL, NOBODY, _BOSS_WAVE))

    def _most_at_once(self, match: Match) -> int:
        return min(self.team_size + (_wave(match) - 1) // BOSS_EVERY, match.size)

    def _send_in_bots(self, match: RefereedMatch, ticks_out: int) -> None:
        for seat in range(match.size, match.size + self._most_at_once(match)):
            if self.waiting and match.players[seat].out > ticks_out:
                self.waiting -= 1
                match.respawn_player(seat)

    def _clear_wave(self, match: RefereedMatch) -> None:
        self.began_at, self.is_resting, self.chosen_for = match.clock, True, 0
        match.award(BLUE)
        if match.phase == Phase.PLAY:
            match.events.append(Event(EventKind.MODE_CALL, BLUE, _CLEARED))

    def _rest(self, match: RefereedMatch) -> None:
        team = _team(match)
        for seat in team:
            if match.players[seat].out >= _ARRIVAL:
                match.respawn_player(seat)
        feet = [match.players[seat].controller.feet for seat in team if match.players[seat].is_in]
        votes = [sum([is_in_zone(zone, each) for each in feet]) for zone in self.zones(match)]
        self.chosen_for = self.chosen_for + 1 if 2 * max(votes) > len(team) else 0
        if self.chosen_for >= CHOOSING or self.ticks_left(match) <= 0:
            chosen = offer(match.score[BLUE], self.boosts)[votes.index(max(votes))]
            self.boosts = tuple([count + (boost == chosen) for boost, count in enumerate(self.boosts)])
            match.events.append(Event(EventKind.MODE_CALL, BLUE, _BOOSTED + chosen))
            self._begin_wave(match)


def _wave(match: Match) -> int:
    return match.score[BLUE] + 1


def _team(match: Match) -> list[int]:
    """The blue seats that play. Bots fill them only where there are no people."""
    return [seat for seat in match.people if seat < match.size] or list(range(match.size))
