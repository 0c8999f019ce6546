"""The recipe of each effect. None is red, since nothing may look like blood."""

from game.render.effects.bursts import Effect, Emitter

_WHITE, _DUST, _SMOKE, _GOLD = (255, 255, 255), (244, 238, 224), (120, 122, 140), (255, 220, 70)
_MINT, _WATER, _FIRE, _SOUR = (130, 255, 190), (140, 210, 255), (255, 170, 50), (200, 150, 255)

STEP: Effect = (Emitter("puff", _DUST, (0.08, 0.17), 0.32, 3, 1.5, 0.3, is_flat=True),)
SKID: Effect = (Emitter("puff", _DUST, (0.12, 0.3), 0.42, 6, 2.4, 0.5, is_flat=True),)
BOUNCE: Effect = (
    Emitter("ring", _WHITE, (0.12, 0.55), 0.24, is_flat=True),
    Emitter("puff", _DUST, (0.05, 0.12), 0.26, 3, 1.8, 0.5, is_flat=True),
)
LAUNCH: Effect = (
    Emitter("ring", _MINT, (0.5, 1.5), 0.35, is_flat=True),
    Emitter("puff", _DUST, (0.14, 0.3), 0.4, 6, 2.6, 1.5, is_flat=True),
)
GLINT: Effect = (Emitter("sparkle", _WHITE, (0.2, 0.05), 0.22, spin=4),)
CHARGED: Effect = (Emitter("sparkle", _GOLD, (0.42, 0.1), 0.3, spin=6),)
WHOOSH: Effect = (Emitter("ring", _WHITE, (0.15, 0.5), 0.16),)
SWEAT: Effect = (Emitter("drop", _WATER, (0.1, 0.07), 0.5, 4, 1.5, 1.4, 7),)
BLOCK: Effect = (Emitter("streak", _WHITE, (0.3, 0.12), 0.24, 8, 5),)
RECEIVE: Effect = (Emitter("sparkle", _GOLD, (0.16, 0.04), 0.4, 5, 2.4, spin=5),)
CATCH: Effect = (Emitter("ring", _MINT, (0.25, 1.0), 0.32), Emitter("streak", _WHITE, (0.26, 0.1), 0.24, 8, 4.5))
PERFECT: Effect = (
    Emitter("ring", _GOLD, (0.3, 1.7), 0.45),
    Emitter("ring", _WHITE, (0.2, 1.2), 0.4, delay=0.1),
    Emitter("sparkle", _GOLD, (0.24, 0.06), 0.7, 10, 4.5, spin=5),
)
SUNBURST: Effect = (Emitter("rays", _GOLD, (1.2, 2.6), 0.6, spin=1.2, behind=0.5),)
POW: Effect = (Emitter("pow", _WHITE, (0.6, 1.15), 0.26, spin=0.6, behind=0.55),)
HIT: Effect = (
    Emitter("star", _GOLD, (0.17, 0.11), 0.7, 6, 4.2, 2.0, 7, 7, delay=0.05),
    Emitter("ring", _WHITE, (0.4, 1.5), 0.26, delay=0.05),
)
OUT: Effect = (Emitter("puff", _DUST, (0.16, 0.34), 0.45, 5, 2.2, 0.5, is_flat=True),)
POOF: Effect = (
    Emitter("puff", _WHITE, (0.24, 0.48), 0.45, 6, 1.7, 0.7),
    Emitter("sparkle", _WHITE, (0.16, 0.04), 0.5, 4, 2.6, 1, spin=4),
)
POP: Effect = (Emitter("ring", _WHITE, (0.6, 0.2), 0.3), Emitter("sparkle", _WHITE, (0.14, 0.04), 0.4, 4, 1.8, spin=4))
FIREBALL: Effect = (Emitter("pow", _WHITE, (1.2, 2.6), 0.24, spin=0.5, behind=0.3),)
BLAST: Effect = (
    Emitter("ring", _FIRE, (0.5, 3.0), 0.35, is_flat=True),
    Emitter("puff", _SMOKE, (0.4, 0.85), 0.85, 8, 3.2, 2.6, delay=0.08),
    Emitter("puff", _FIRE, (0.65, 0.3), 0.38, 7, 5.0, 2.5),
    Emitter("streak", _GOLD, (0.45, 0.15), 0.4, 10, 11, 3),
)

# These are shown just before the player's own eyes, and go where the view goes.
SEEING_STARS: Effect = (Emitter("star", _GOLD, (0.1, 0.17), 0.55, 7, 4.0, spin=6, is_flat=True),)
OWN_CATCH: Effect = (
    Emitter("ring", _MINT, (0.4, 1.0), 0.28),
    Emitter("streak", _WHITE, (0.26, 0.1), 0.26, 10, 7, is_flat=True),
)
OWN_PERFECT: Effect = (
    Emitter("ring", _GOLD, (0.4, 1.0), 0.4),
    Emitter("sparkle", _GOLD, (0.2, 0.08), 0.7, 12, 4.6, spin=5, is_flat=True),
    Emitter("star", _WHITE, (0.06, 0.13), 0.7, 6, 3.2, spin=5, is_flat=True, delay=0.08),
)
OWN_SUNBURST: Effect = (Emitter("rays", _GOLD, (1.1, 2.0), 0.6, spin=1.0, is_flat=True),)
WAS_CAUGHT: Effect = (Emitter("ring", _SOUR, (0.8, 0.12), 0.4),)
WAS_COUNTERED: Effect = (Emitter("ring", _FIRE, (0.9, 0.12), 0.4), Emitter("ring", _FIRE, (0.9, 0.12), 0.4, delay=0.15))
