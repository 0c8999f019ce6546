"""Hides the part of a level that is above a height, so that a room can be worked in."""

from msgspec.structs import replace

from game.content.level import Box, Level
from game.content.values import point
from game.physics.shapes.heightfield import Terrain
from game.render.level.roofs import Roofs
from game.render.shadows import Floor
from game.vector import UP

USUAL_HEIGHT = 4.5  # metres, which shows a balcony and whoever is on it


def cut_away(boxes: list[Box], height: float | None) -> list[Box]:
    """An upright box is cut short. One that leans stays whole, unless all of it is above."""
    if height is None:
        return boxes
    kept = []
    for box in boxes:
        center, half, axes = box.outline()
        reach = abs(axes.x.y) * half.x + abs(axes.y.y) * half.y + abs(axes.z.y) * half.z
        excess = round(center.y + reach - height, 3)
        if excess <= 0 or (excess < 2 * reach and axes.y.y < 0.999):
            kept.append(box)
        elif excess < 2 * reach - 0.01:
            size = box.size[0], box.size[1] - excess, box.size[2]
            kept.append(replace(box, center=point(center - UP * excess / 2), size=size))
    return kept


def height_under_roof(level: Level, ground: Terrain | None) -> float | None:
    """The cutaway that a level opens with. It is None unless the level is indoors."""
    roofs = Roofs(level.solids(), Floor(ground, 0.0))
    if not roofs.cover(starts := level.starts() or [(0.0, 0.0, 0.0)]):
        return None
    underside = max(box.center[1] - box.size[1] / 2 for box in roofs.boxes)
    return min(underside - 0.25, min(start[1] for start in starts) + USUAL_HEIGHT)
