"""Draws a match's score, remaining players, clock, kill feed and announcement banners."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from pygame import Surface, draw

from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.sim.characters.player import BLUE, ORANGE, team_title
from game.sim.events import Event, EventKind, TieBreak
from game.sim.match.attacks import STALL_WARNING
from game.sim.match.match import Match, Phase
from game.translation import N_, _
from game.ui.feedback.out_explanation import describe_throw, is_plain
from game.ui.hud import text
from game.ui.hud.layout import DOWN, Layout
from game.ui.hud.meters import goal_image, hearts_image, score_bar
from game.ui.hud.text import BACKGROUND, GOLD, SMALL, TEAM_COLORS, WHITE, Color, Spans

_FEED_LINES, _FEED_TICKS, _BANNER_TICKS = 3, 5 * TICK_RATE, 2 * TICK_RATE
_TIE_BREAKS = {
    TieBreak.LEAD: N_("Time is up. {score}"),
    TieBreak.ATTACKS: N_("A tie, decided by who attacked more. {score}"),
    TieBreak.HITS: N_("A tie, decided by hits. {score}"),
    TieBreak.CATCHES: N_("A tie, decided by catches. {score}"),
    TieBreak.COIN: N_("A tie, decided by a coin. {score}"),
}

# The headline if the player has won, and if the rival has.
_AGAINST_A_RIVAL = {
    Phase.BREAK: (N_("Your round!"), N_("Round to {name}")),
    Phase.OVER: (N_("You beat {name}!"), N_("{name} beats you")),
}


class Scoreboard:
    def __init__(self) -> None:
        self._feed: deque[tuple[int, Spans]] = deque(maxlen=_FEED_LINES)
        self._announcement, self._announced_at = ("", ""), 0
        self._tie_break: TieBreak | None = None  # the last round's
        self.briefing = ""  # replaces the mode's objective under the first countdown
        self.rival = ""  # If there is one, the banners name them and the player, and not the teams.

    def on_event(self, event: Event, match: Match, names: Sequence[str]) -> None:
        if event.kind in (EventKind.OUT, EventKind.CAUGHT_OUT):
            self._feed.append((match.tick, _feed_line(event, match, names)))
        elif event.kind == EventKind.COUNT:
            self._feed.clear()
            self._tie_break = None
        elif event.kind == EventKind.TIE_BREAK:
            self._tie_break = TieBreak(event.other)
        elif announcement := match.mode.announcement(event):
            self._announcement, self._announced_at = announcement, match.tick

    def on_call(self, name: str, team: int | None, call: str, tick: int) -> None:
        caller = name, WHITE if team is None else TEAM_COLORS[team]
        self._feed.append((tick, text.spans_of(_("{name}: {call}"), GOLD, name=caller, call=(call, GOLD))))

    def draw(self, layout: Layout, match: Match, seat: int | None, names: Sequence[str]) -> None:
        surface, unit, standing = layout.surface, layout.unit, (match.standing(0), match.standing(1))
        if match.mode.cooperative:
            layout.add_top(_with_goal(layout.label_image(_clock(match), 17), match.score[BLUE], unit))
        elif match.mode.free_for_all:
            layout.add_top(_with_goal(layout.label_image(_leaderboard(match, seat, names), 14), match.goal, unit))
        else:
            layout.add_top(score_bar(match.score, match.goal, standing, match.size, _clock(match), unit))
        if warning := stall_warning(match, seat, names):
            layout.add_top(layout.label_image(warning, 14, GOLD))
        headline, detail, color = self.banner(match, seat, names)
        if headline:
            image = layout.label_image(headline, 30, color, surface.width)
            layout.top = max(surface.height * 0.22 - image.height, layout.top)
            layout.add_top(image)
        if detail:
            layout.add_top(layout.label_image(detail, 15, max_width=surface.width - 8 * unit))
        is_first_countdown = match.phase == Phase.COUNTDOWN and not any(match.score)
        if is_first_countdown and not self.briefing and (rules := match.arena.rules.summary()):
            layout.add_top(layout.label_image(rules, 15, GOLD))
        if seat is not None and (hearts := match.mode.full_hearts(match, seat)) > 1 and not match.players[seat].out:
            layout.add_bottom(hearts_image(match.players[seat].hearts, hearts, unit))
        for tick, spans in self._feed:
            if match.tick < tick + _FEED_TICKS:
                corner = surface.width - 6 * unit, 8 * unit
                layout.place(layout.label_image(spans, SMALL), DOWN, surface.height / 3, topright=corner)

    def banner(self, match: Match, seat: int | None, names: Sequence[str]) -> tuple[str, str, Color]:
        if match.phase == Phase.COUNTDOWN:
            count = max(ceil((match.countdown - match.clock) / TICK_RATE), 1)
            return str(count), (not any(match.score) and self.briefing) or _round_text(match), WHITE
        if match.phase != Phase.PLAY:
            if match.winner == NOBODY:
                return _("A draw"), _("The round is played again"), WHITE
            if match.phase == Phase.OVER and (headline := match.mode.headline(match.score)):
                return headline, "", GOLD
            if self.rival and not match.mode.free_for_all:
                headline = _(_AGAINST_A_RIVAL[match.phase][match.winner]).format(name=self.rival)
                score = _("You {own}, {name} {theirs}").format(
                    own=match.score[0], name=self.rival, theirs=match.score[1]
                )
            elif match.phase == Phase.OVER:
                best, second = sorted(match.score, reverse=True)[:2]
                headline, score = (
                    _victory_text(match, seat, names),
                    _("{best} to {second}").format(best=best, second=second),
                )
            else:
                headline = _("Round to {team}").format(team=team_title(match.winner))
                score = _("Blue {blue}, Orange {orange}").format(blue=match.score[BLUE], orange=match.score[ORANGE])
            detail = score if self._tie_break is None else _(_TIE_BREAKS[self._tie_break]).format(score=score)
            return headline, detail, TEAM_COLORS[match.winner]
        if match.clock < TICK_RATE * 0.7:
            return _("Go!"), "", GOLD
        return (*self._announcement, GOLD) if match.tick < self._announced_at + _BANNER_TICKS else ("", "", WHITE)


def _feed_line(out: Event, match: Match, names: Sequence[str]) -> Spans:
    who, other = ((names[seat], TEAM_COLORS[match.players[seat].team]) for seat in (out.who, out.other))
    if out.other == NOBODY:
        sentence = _("{name} fell off")
    elif out.kind == EventKind.OUT:
        sentence = _("{other} hit {name}") if is_plain(out.cause) else _("{other} hit {name} ({throw})")
    else:
        sentence = _("{other} caught out {name}") if is_plain(out.cause) else _("{other} caught out {name} ({throw})")
    return text.spans_of(sentence, WHITE, name=who, other=other, throw=(describe_throw(out.cause), WHITE))


def _round_text(match: Match) -> str:
    if not any(match.score):
        return _(match.mode.objective).format(goal=match.goal)
    sentence = _("Round {number}: match point") if max(match.score) == match.goal - 1 else _("Round {number}")
    return sentence.format(number=sum(match.score) + 1)


def _victory_text(match: Match, seat: int | None, names: Sequence[str]) -> str:
    if not match.mode.free_for_all:
        return _("{name} wins").format(name=team_title(match.winner))
    return _("You win!") if seat == match.winner else _("{name} wins").format(name=names[match.winner])


def stall_warning(match: Match, seat: int | None, names: Sequence[str] = ()) -> str:
    for team in range(match.team_count) if match.phase == Phase.PLAY else ():
        if (ticks := match.mode.ticks_to_throw(team)) is not None and ticks <= STALL_WARNING:
            own = seat is not None and match.players[seat].team == team
            sentence = match.mode.stall_warning() if own else _("{team} must throw: {seconds}")
            name = names[team] if match.mode.free_for_all else team_title(team)
            return sentence.format(team=name, seconds=ceil(ticks / TICK_RATE))
    return ""


def _leaderboard(match: Match, seat: int | None, names: Sequence[str]) -> Spans:
    """The clock, the two leaders, and the player or else the third."""
    ranking = sorted((each for each in range(len(names)) if each != match.vacant), key=lambda each: -match.score[each])
    shown = ranking[:3] if seat is None or seat in ranking[:3] else [*ranking[:2], seat]
    return (_clock(match), WHITE), *((f"   {names[each]} {match.score[each]}", TEAM_COLORS[each]) for each in shown)


@lru_cache(2)
def _with_goal(leaders: Surface, goal: int, unit: float) -> Surface:
    cup = goal_image(goal, 13 * unit)
    board = text.transparent_surface(leaders.width + cup.width + 14 * unit, leaders.height)
    tile = board.get_rect(width=cup.width + 12 * unit, right=board.width)
    draw.rect(board, BACKGROUND, tile, border_radius=round(7 * unit))
    board.blits([(leaders, (0, 0)), (cup, cup.get_rect(center=tile.center))])
    return board


def _clock(match: Match) -> str:
    seconds = max(ceil(match.mode.ticks_left(match) / TICK_RATE), 0)
    return f"{seconds // 60}:{seconds % 60:02}" if match.phase in (Phase.COUNTDOWN, Phase.PLAY) else "-"
