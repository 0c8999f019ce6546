"""Ambient occlusion where still things meet, worked out once for a level as polygons that darken what they lie on.

Where a box rises from a surface, its cross-section there gets a border that fades outward. Where the ground meets a
wall, the wall gets such a border along its foot. On a surface, a point is (u, v, darkness), so that clipping a polygon
to the surface's edges gives the new corners their darkness too.
"""

from math import atan2, ceil, cos, sin
from typing import Final, final

from game.physics.collision.scene import CollisionScene
from game.physics.shapes.box import Box
from game.physics.shapes.heightfield import Terrain
from game.vector import AXES, UP, Vec3, cross, dot, length, lerp, normalize, splat

Polygon = list[Vec3]
Corner = tuple[Vec3, float]  # a point in the world, and its darkness from 0 to 1

_REACH: Final = 0.75  # metres over which the darkness fades, beside a large box
_SMALLEST: Final = 0.3  # metres. A face that is narrower gets none, and nor does a step that is lower.
_SECTION: Final = 0.08  # metres above a surface at which a box's cross-section is taken
_LIFT: Final = 0.008  # metres between a polygon and a flat surface
_LIFT_ON_HILLS: Final = 0.04
_STEP: Final = 1.0  # metres between samples of hilly ground
_MAX_STEPS: Final = 40  # along one edge
_MAX_POLYGONS: Final = 1500  # The largest boxes get theirs first.
_MAX_NEIGHBOURS: Final = 24  # that darken one box
_SIGNS: Final = [Vec3(x, y, z) for x in [-1.0, 1.0] for y in [-1.0, 1.0] for z in [-1.0, 1.0]]
_EDGES: Final = [(corner, corner | bit) for corner in range(8) for bit in [1, 2, 4] if not corner & bit]


@final
class _Surface:
    """A rectangle, seen from the side that `across` and `up` are anticlockwise from."""

    def __init__(self, center: Vec3, across: Vec3, up: Vec3, half_width: float, half_height: float) -> None:
        self.center, self.across, self.up, self.normal = center, across, up, cross(across, up)
        self.half_width, self.half_height = half_width, half_height

    def to_local(self, point: Vec3) -> Vec3:
        offset = point - self.center
        return Vec3(dot(offset, self.across), dot(offset, self.up), dot(offset, self.normal))

    def to_world(self, point: Vec3) -> Vec3:
        return self.center + self.across * point.x + self.up * point.y + self.normal * _LIFT

    def clipped(self, polygon: Polygon) -> Polygon:
        for axis, limit in [(AXES[0], self.half_width), (UP, self.half_height)]:
            polygon = _kept_within(_kept_within(polygon, axis, limit), -axis, limit)
        return polygon if _area(polygon) > 1e-3 else []


def contact_shadows(scene: CollisionScene, keys: set[int]) -> list[list[Corner]]:
    """`keys` are those of the boxes that take part. Each polygon is convex, and anticlockwise from outside."""
    polygons: list[list[Corner]] = []
    for box in sorted([scene.box(key) for key in sorted(keys)], key=_size, reverse=True):
        if len(polygons) >= _MAX_POLYGONS:
            break
        extent = Vec3(*[dot(abs(box.rotation.to_local(axis)), box.half) for axis in AXES]) + splat(_SECTION)
        near = scene.boxes_between(box.center - extent, box.center + extent)
        neighbours = [other for other in near if other.key in keys and other is not box][:_MAX_NEIGHBOURS]
        if scene.terrain:
            polygons += _on_ground(scene.terrain, box, extent.y - _SECTION)
        for face in _faces(box):
            borders = [polygon for other in neighbours for polygon in _border_round(other, face, 0.0)]
            if scene.terrain and abs(face.normal.y) < 0.5:
                borders += _border_over_ground(scene.terrain, face)
            for polygon in [face.clipped(border) for border in borders]:
                if polygon:
                    polygons.append([(face.to_world(point), point.z) for point in polygon])
    return polygons[:_MAX_POLYGONS]


def _size(box: Box) -> float:
    return length(box.half)


def _faces(box: Box) -> list[_Surface]:
    """On an upright face, `up` is the axis that is nearest to the vertical."""
    axes, faces = [box.rotation.x, box.rotation.y, box.rotation.z], []
    for axis in range(3):
        first, second = (axis + 1) % 3, (axis + 2) % 3
        if abs(axes[first].y) > abs(axes[second].y):
            first, second = second, first
        up = axes[second] if axes[second].y >= 0 else -axes[second]
        for normal in [axes[axis], -axes[axis]]:
            if 2 * min(box.half[first], box.half[second]) >= _SMALLEST:
                center = box.center + normal * box.half[axis]
                faces.append(_Surface(center, cross(up, normal), up, box.half[first], box.half[second]))
    return faces


def _border_round(box: Box, surface: _Surface, step: float) -> list[Polygon]:
    """The border of a box's cross-section just above a surface. With a `step`, no piece is longer than that."""
    corners = [surface.to_local(box.center + box.rotation * box.half.scaled(signs)) for signs in _SIGNS]
    height = max([corner.z for corner in corners])
    section = _section(corners) if height >= _SMALLEST else []
    if len(section) < 3:
        return []
    width = max([length(a - b) for a in section for b in section])
    reach, polygons = min(_REACH, 0.6 * height, 0.8 * width), list[Polygon]()
    outward = [_outward(section[index - 1], point) for index, point in enumerate(section)]
    for index, end in enumerate(section):
        start, out, next_out = section[index - 1], outward[index], outward[(index + 1) % len(section)]
        fade, pieces = out * reach - AXES[2], min(ceil(length(end - start) / step), _MAX_STEPS) if step else 1
        for piece in range(pieces):
            a, b = lerp(start, end, piece / pieces), lerp(start, end, (piece + 1) / pieces)
            polygons.append([a, a + fade, b + fade, b])
        middle = normalize(out + next_out)
        polygons.append([end, end + fade, end + middle * reach - AXES[2], end + next_out * reach - AXES[2]])
    return polygons


def _section(corners: list[Vec3]) -> Polygon:
    """Anticlockwise, and with full darkness."""
    points: Polygon = []
    for first, second in _EDGES:
        a, b = corners[first], corners[second]
        if (a.z < _SECTION) != (b.z < _SECTION):
            point = lerp(a, b, (_SECTION - a.z) / (b.z - a.z)).with_component(2, 1.0)
            if all(length(point - other) > 1e-3 for other in points):
                points.append(point)
    if not points:
        return points
    middle = sum(points[1:], points[0]) / len(points)
    return sorted(points, key=lambda point: atan2(point.y - middle.y, point.x - middle.x))


def _outward(start: Vec3, end: Vec3) -> Vec3:
    angle = atan2(end.y - start.y, end.x - start.x)
    return Vec3(sin(angle), -cos(angle), 0)


def _on_ground(terrain: Terrain, box: Box, half_height: float) -> list[list[Corner]]:
    is_flat = terrain.lowest == terrain.highest
    level = terrain.height_under(box.center)
    if not is_flat:
        level = max(level, box.center.y - half_height)  # One end of it may still reach a slope.
    ground, polygons = _Surface(UP * level, AXES[2], AXES[0], terrain.half_z, terrain.half_x), []
    for border in _border_round(box, ground, 0.0 if is_flat else _STEP):
        foot = ground.to_world(lerp(border[0], border[-1], 0.5))
        is_touching = box.nearest(foot.with_component(1, terrain.height_under(foot)), 0.0)[0] < _SMALLEST
        if is_touching and (polygon := ground.clipped(border)):
            points, lift = [ground.to_world(point) for point in polygon], _LIFT if is_flat else _LIFT_ON_HILLS
            points = [point.with_component(1, terrain.height_under(point) + lift) for point in points]
            polygons.append([(point, local.z) for point, local in zip(points, polygon)])
    return polygons


def _border_over_ground(terrain: Terrain, face: _Surface) -> list[Polygon]:
    pieces = 1 if terrain.lowest == terrain.highest else min(ceil(2 * face.half_width / _STEP), _MAX_STEPS)
    if abs(face.center.x) > terrain.half_x or abs(face.center.z) > terrain.half_z:
        return []
    feet = []
    for piece in range(pieces + 1):
        across = face.half_width * (2 * piece / pieces - 1)
        middle = face.center + face.across * across
        feet.append(Vec3(across, (terrain.height_under(middle) - middle.y) / face.up.y, 1.0))
    fade = Vec3(0, min(_REACH, face.half_height), -1)
    return [[a, b, b + fade, a + fade] for a, b in zip(feet, feet[1:])]  # noqa: RUF007


def _kept_within(polygon: Polygon, axis: Vec3, limit: float) -> Polygon:
    """Sutherland and Hodgman's clipping, against one edge."""
    kept = []
    for index, end in enumerate(polygon):
        start = polygon[index - 1]
        start_out, end_out = dot(start, axis) - limit, dot(end, axis) - limit
        if (start_out > 0) != (end_out > 0):
            kept.append(lerp(start, end, start_out / (start_out - end_out)))
        if end_out <= 0:
            kept.append(end)
    return kept


def _area(polygon: Polygon) -> float:
    return sum([cross(polygon[index - 1], point).z for index, point in enumerate(polygon)]) / 2
