"""The recipes of the trails and the knockout effects that content/gear.py lists. A ribbon keeps its team's colour."""

from game.render.effects.bursts import Effect, Emitter

_WHITE, _GOLD, _WATER, _LEAF, _FIRE = (255, 255, 255), (255, 220, 70), (140, 210, 255), (110, 210, 80), (255, 170, 50)
_MINT, _VIOLET, _PINK = (130, 255, 190), (190, 130, 255), (255, 140, 200)
_RAINBOW = _FIRE, _GOLD, _LEAF, _WATER, _VIOLET

# A live ball leaves one emitter's particles at a time, in turn.
TRAILS: dict[str, Effect] = {
    "sparkles": (Emitter("sparkle", _WHITE, (0.24, 0.05), 0.5, 1, 0.7, spin=5),),
    "bubbles": (Emitter("bubble", _WATER, (0.1, 0.2), 0.7, 1, 0.5, 0.6),),
    "smoke": (Emitter("puff", (225, 225, 235), (0.1, 0.26), 0.5, 1, 0.3, 0.3),),
    "leaves": tuple(Emitter("drop", color, (0.18, 0.14), 0.7, 1, 1.0, gravity=2) for color in (_LEAF, _GOLD)),
    "stars": (Emitter("star", _GOLD, (0.18, 0.06), 0.6, 1, 0.7, gravity=2, spin=6),),
    "hoops": (Emitter("ring", _MINT, (0.14, 0.4), 0.4),),
    "rainbow": tuple(Emitter("disc", color, (0.16, 0.05), 0.55) for color in _RAINBOW),
    "comet": (Emitter("puff", _FIRE, (0.26, 0.05), 0.4, 1, 0.4), Emitter("sparkle", _GOLD, (0.26, 0.05), 0.5, 1, 1.5)),
}
KNOCKOUTS: dict[str, Effect] = {
    "confetti": tuple(Emitter("paper", color, (0.11, 0.1), 1.2, 7, 3.2, 3.2, 5, 9) for color in (_PINK, _GOLD, _MINT)),
    "splash": (Emitter("drop", _WATER, (0.26, 0.14), 0.9, 16, 3.4, 3.4, 9), Emitter("ring", _WATER, (0.4, 1.8), 0.5)),
    "bubbles": (Emitter("bubble", _WATER, (0.14, 0.36), 1.3, 14, 2.4, 1.4),),
    "snow": (
        Emitter("sparkle", _WHITE, (0.22, 0.12), 1.3, 14, 2.8, 1.5, 1.5, 3),
        Emitter("puff", (220, 240, 255), (0.2, 0.45), 0.6, 5, 2.2),
    ),
    "gems": tuple(Emitter("diamond", color, (0.14, 0.12), 1.0, 6, 3, 4, 10, 4) for color in (_MINT, _VIOLET, _WATER)),
    "fireworks": tuple(
        Emitter("streak", color, (0.4, 0.12), 0.5, 9, 6, 2.5, 2, delay=0.12 * turn)
        for turn, color in enumerate((_GOLD, _PINK, _WATER))
    ),
    "crowns": (Emitter("crown", _GOLD, (0.2, 0.24), 1.1, 9, 2.8, 3.6, 7), Emitter("ring", _GOLD, (0.4, 1.9), 0.5)),
}
