"""Draws a match's score, remaining players, clock, kill feed and announcement banners."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

import pygame

from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.sim.characters.player import BLUE, ORANGE, team_title
from game.sim.events import Event, EventKind, TieBreak
from game.sim.match.match import COUNTDOWN, Match, Phase
from game.sim.match.mode import STALL_WARNING
from game.translation import N_, _
from game.ui.feedback.out_explanation import describe_throw, is_plain
from game.ui.hud import text
from game.ui.hud.layout import Layout
from game.ui.hud.text import BACKGROUND, DANGER, GOLD, NAVY, SMALL, TEAM_COLORS, WHITE, Color, Spans

_FEED_LINES, _FEED_TICKS, _BANNER_TICKS = 3, 5 * TICK_RATE, 2 * TICK_RATE
_TIE_BREAKS = {
    TieBreak.LEAD: N_("Time is up. {score}"),
    TieBreak.HITS: N_("A tie, decided by hits. {score}"),
    TieBreak.CATCHES: N_("A tie, decided by catches. {score}"),
    TieBreak.COIN: N_("A tie, decided by a coin. {score}"),
}


class Scoreboard:
    def __init__(self) -> None:
        self._feed: deque[tuple[int, Spans]] = deque(maxlen=_FEED_LINES)
        self._announcement, self._announced_at = ("", ""), 0
        self._tie_break: TieBreak | None = None  # the last round's
        self.briefing = ""  # replaces the mode's objective under the countdown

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
        if match.mode.free_for_all:
            board = layout.label_image(_leaderboard(match, seat, names), 14)
        else:
            board = _score_bar(match.score, standing, match.size, _clock(match), unit)
        layout.add_top(board)
        if warning := stall_warning(match, seat):
            layout.add_top(layout.label_image(warning, 14, GOLD))
        recent = [layout.label_image(spans, SMALL) for tick, spans in self._feed if match.tick < tick + _FEED_TICKS]
        beside = all(line.width + 12 * unit < (surface.width - board.width) / 2 for line in recent)
        top = 8 * unit if beside else layout.top
        for line in recent:
            top = text.blit_image(surface, line, topright=(surface.width - 6 * unit, top)).bottom + 2 * unit
        headline, detail, color = self.banner(match, seat, names)
        if headline:
            image = layout.label_image(headline, 34, color, surface.width)
            layout.top = max(surface.height * 0.3 - image.height, layout.top, top if layout.narrow else 0)
            layout.add_top(image)
        if detail:
            layout.add_top(layout.label_image(detail, 15, max_width=surface.width - 8 * unit))
        if seat is not None and match.mode.hearts > 1 and not match.players[seat].out:
            layout.add_bottom(_hearts(match.players[seat].hearts, match.mode.hearts, unit))

    def banner(self, match: Match, seat: int | None, names: Sequence[str]) -> tuple[str, str, Color]:
        if match.phase == Phase.COUNTDOWN:
            count = max(ceil((COUNTDOWN - match.clock) / TICK_RATE), 1)
            return str(count), self.briefing or _round_text(match), WHITE
        if match.phase != Phase.PLAY:
            if match.winner == NOBODY:
                return _("A draw"), _("The round is played again"), WHITE
            if match.phase == Phase.OVER:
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


def stall_warning(match: Match, seat: int | None) -> str:
    for team in range(2) if match.phase == Phase.PLAY else ():
        if (ticks := match.mode.ticks_to_throw(team)) is not None and ticks <= STALL_WARNING:
            own = seat is not None and match.players[seat].team == team
            sentence = _("Throw, or they get the balls: {seconds}") if own else _("{team} must throw: {seconds}")
            return sentence.format(team=team_title(team), seconds=ceil(ticks / TICK_RATE))
    return ""


def _leaderboard(match: Match, seat: int | None, names: Sequence[str]) -> Spans:
    """The clock, the two leaders, and the player or else the third."""
    ranking = sorted((each for each in range(len(names)) if each != match.vacant), key=lambda each: -match.score[each])
    shown = ranking[:3] if seat is None or seat in ranking[:3] else [*ranking[:2], seat]
    return (_clock(match), WHITE), *((f"   {names[each]} {match.score[each]}", TEAM_COLORS[each]) for each in shown)


def _clock(match: Match) -> str:
    seconds = max(ceil(match.mode.ticks_left(match) / TICK_RATE), 0)
    return f"{seconds // 60}:{seconds % 60:02}" if match.phase in (Phase.COUNTDOWN, Phase.PLAY) else "-"


@lru_cache(4)
def _score_bar(score: tuple[int, ...], standing: tuple[int, int], size: int, clock: str, unit: float) -> pygame.Surface:
    """Render the score bar. Blue's players are discs and orange's are diamonds, coloured while they are in."""
    board = text.transparent_surface((146 + 28 * size) * unit, 34 * unit)
    pygame.draw.rect(board, BACKGROUND, board.get_rect(), border_radius=round(11 * unit))
    center_x, y = board.width / 2, board.height / 2
    text.draw_text(board, clock, 17 * unit, center=(center_x, y))
    for team, side in enumerate((-1, 1)):
        tile = pygame.Rect(0, 0, 34 * unit, 26 * unit).move_to(center=(center_x + side * 46 * unit, y))
        pygame.draw.rect(board, TEAM_COLORS[team], tile, border_radius=round(7 * unit))
        points = str(score[team])
        text.draw_text(board, points, min(20, 48 / len(points)) * unit, NAVY, center=tile.center)
        for index in range(size):
            x, radius = center_x + side * (74 + 14 * index) * unit, 5 * unit
            color = TEAM_COLORS[team] if index < standing[team] else (70, 84, 108)
            if team:
                corners = ((-1, 0), (0, -1), (1, 0), (0, 1))
                pygame.draw.polygon(board, color, [(x + a * radius * 1.2, y + b * radius * 1.2) for a, b in corners])
            else:
                pygame.draw.aacircle(board, color, (x, y), radius)
    return board


@lru_cache(4)
def _hearts(left: int, total: int, unit: float) -> pygame.Surface:
    row = text.transparent_surface(120 * total, 112)
    for index in range(total):
        for color, border in ((NAVY, 8), (DANGER if index < left else (90, 100, 120), 0)):
            x = 60 + 120 * index
            for side in (-1, 1):
                pygame.draw.circle(row, color, (x + 22 * side, 38), 26 + border)
            half, top = 42 + border, 55 + border / 3
            pygame.draw.polygon(row, color, [(x - half, top), (x, 30), (x + half, top), (x, 98 + 1.4 * border)])
    return pygame.transform.smoothscale_by(row, unit / 4)
