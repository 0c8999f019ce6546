"""What a rival says during a match, beside their face."""

from collections.abc import Sequence

import pygame

from game.career.rival import Rival
from game.physics.units import TICK_RATE
from game.render.characters.portrait import portrait
from game.render.characters.skin import Mood
from game.sim.events import Event, EventKind
from game.sim.match.match import Match
from game.translation import _
from game.ui.hud.layout import DOWN, Layout
from game.ui.hud.text import SMALL, transparent_surface

_SHOWN, _QUIET = 3 * TICK_RATE, 25 * TICK_RATE  # ticks for which a line is shown, and before it is said again
_FACE_PIXELS, _FACE_UNITS = 128, 40


class Banter:
    def __init__(self, rival: Rival, match: Match) -> None:
        self._seat, team = match.size, match.team_of(match.size)
        self._lines = {Mood.JOYFUL: rival.lines.gloat, Mood.HURT: rival.lines.ouch}
        self._faces = {mood: portrait(rival.look, team, _FACE_PIXELS, mood).tobytes() for mood in self._lines}
        self._said_at = dict.fromkeys(self._lines, -_QUIET)
        self._image: tuple[object, pygame.Surface] | None = None  # with what it was made for

    def on_events(self, events: Sequence[Event], tick: int) -> None:
        for event in events:
            if event.kind in (EventKind.HIT, EventKind.CAUGHT_OUT) and {event.who, event.other} == {0, self._seat}:
                mood = Mood.HURT if event.who == self._seat else Mood.JOYFUL
                if tick >= self._said_at[mood] + _QUIET:
                    self._said_at[mood] = tick

    def draw(self, layout: Layout, tick: int) -> None:
        mood = max(self._said_at, key=self._said_at.__getitem__)
        if tick >= self._said_at[mood] + _SHOWN:
            return
        if not self._image or self._image[0] != (mood, layout.unit):
            self._image = (mood, layout.unit), self._bubble(layout, mood)
        layout.place(self._image[1], DOWN, topleft=(6 * layout.unit, 58 * layout.unit))

    def _bubble(self, layout: Layout, mood: Mood) -> pygame.Surface:
        side, words = (
            round(_FACE_UNITS * layout.unit),
            layout.label_image(_(self._lines[mood]), SMALL, max_width=170 * layout.unit),
        )
        face = pygame.image.frombuffer(self._faces[mood], (_FACE_PIXELS, _FACE_PIXELS), "RGBX")
        bubble = transparent_surface(side + 3 * layout.unit + words.width, max(side, words.height))
        bubble.blit(pygame.transform.smoothscale(face, (side, side)))
        bubble.blit(words, words.get_rect(midright=(bubble.width, bubble.height / 2)))
        return bubble
