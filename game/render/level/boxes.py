"""Draws a level's boxes in their materials, and casts their shadows."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from game.content.level import Box
from game.content.materials import MATERIALS, PADDING, Material
from game.physics.shapes.box import BoxMotion
from game.render.camera import Camera
from game.render.canvas import Canvas, Finish
from game.render.geometry.buffers import SkinnedMesh, Submesh, Texture, lit
from game.render.geometry.mesh import Mesh, bound_to, homogeneous, repeated
from game.render.geometry.static_geometry import bake_static, bake_unlit
from game.render.geometry.textures import texture_of
from game.render.geometry.transforms import pack_poses, vector_rows
from game.render.lighting import DAYLIGHT, Lighting, rgb
from game.render.shadows import Floor, draw_box_shadows, shadow_lengths
from game.sim.level_geometry import box_motion_of

_MOVING_PADDING = "#9a6fe0"
_ALMOST_OPAQUE = 0.98  # A box that is seen through has its texture's opacity, times this.
_THINNEST_CASTER = 0.25  # metres across. The soft edge of a shadow is nearly as wide.

# The u axis, v axis and normal of each of the six faces.
_FRAMES = np.array([np.roll(np.eye(3), -axis, axis=0) * [[side], [1], [side]] for axis in range(3) for side in (1, -1)])
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_CORNERS = (np.insert(2 * _SQUARE - 1, 2, 1, axis=1) @ _FRAMES).reshape(24, 3)
_NORMALS = _FRAMES[:, 2].repeat(4, axis=0)
_TRIANGLES = repeated(np.array([(0, 1, 2), (0, 2, 3)], np.int32), 4, 6)


def color_of(box: Box) -> str:
    return box.color or (_MOVING_PADDING if box.moves and box.material == PADDING else MATERIALS[box.material].color)


class Boxes:
    def __init__(
        self, boxes: Sequence[Box], floor: Floor, lighting: Lighting = DAYLIGHT, roofs: Collection[Box] = ()
    ) -> None:
        """`roofs` are those of the boxes that let the light through."""
        motions, groups = {box: box_motion_of(box) for box in boxes}, dict[tuple[str, bool], list[Box]]()
        for box in boxes:
            groups.setdefault((box.material, box.moves), []).append(box)
        opaque, glowing, see_through = (list[tuple[Mesh, Texture | None]]() for _ in range(3))
        self._movers: list[_Movers] = []
        for (name, moves), group in groups.items():
            material, own = MATERIALS[name], [motions[box] for box in group]
            mesh, texture = _mesh_of(group, material), texture_of(material.pattern, material.is_see_through)
            if moves:
                boned = bound_to(mesh, np.arange(len(mesh.points)) // 24)
                self._movers.append(_Movers(own, material, SkinnedMesh(boned, [Submesh(mesh.triangles, texture)])))
            elif material.is_see_through:
                mesh = _posed(mesh, own)
                see_through.append((replace(mesh, attribs=lit(mesh.attribs, mesh.normals, lighting)), texture))
            else:
                (glowing if material.glows else opaque).append((_posed(mesh, own), texture))
        self._opaque, self._glowing = bake_static(opaque, lighting), bake_unlit(glowing)
        self._see_through = bake_unlit(see_through, 255 * _ALMOST_OPAQUE)
        casters = [motion for box, motion in motions.items() if _casts_shadow(box) and box not in roofs]
        self._shadows = [
            _Shadows([each for each in casters if each.moves == moves], floor, lighting) for moves in (False, True)
        ]

    def draw(self, canvas: Canvas, camera: Camera, seconds: float) -> None:
        for movers in self._movers:
            if not movers.is_see_through:
                movers.draw(canvas, camera, seconds)
        canvas.draw_tiles(camera.view, self._glowing)
        canvas.draw_tiles(camera.view, self._opaque)

    def draw_shadows(self, canvas: Canvas, camera: Camera, seconds: float) -> None:
        """Call this after drawing everything that receives them."""
        for shadows in self._shadows:
            shadows.draw(canvas, camera, seconds)

    def draw_see_through(self, canvas: Canvas, camera: Camera, seconds: float) -> None:
        """Call this after drawing everything that is opaque."""
        canvas.blend_tiles(camera.view, self._see_through)
        for movers in self._movers:
            if movers.is_see_through:
                movers.draw(canvas, camera, seconds)


class _Movers:
    """The moving boxes of one material, as a mesh with a bone for each."""

    def __init__(self, motions: list[BoxMotion], material: Material, mesh: SkinnedMesh) -> None:
        self._motions, self._mesh, self.is_see_through = motions, mesh, material.is_see_through
        self._finish = Finish(glow=float(material.glows), opacity=_ALMOST_OPAQUE if material.is_see_through else 1.0)

    def draw(self, canvas: Canvas, camera: Camera, seconds: float) -> None:
        canvas.draw_skinned(camera.view, self._mesh, pack_poses(self._motions, seconds), finish=self._finish)


class _Shadows:
    """Those of some boxes that all move, or that all stand still."""

    def __init__(self, motions: list[BoxMotion], floor: Floor, lighting: Lighting) -> None:
        travel = vector_rows([motion.travel for motion in motions]) / 2  # A shadow must suit the box's whole path.
        centers = vector_rows([motion.center for motion in motions]) + travel
        extents = vector_rows([motion.extent() for motion in motions]) + abs(travel)
        lengths = shadow_lengths(centers, extents, floor, lighting.sun)
        self._sizes = np.column_stack([vector_rows([motion.half for motion in motions]), lengths]).astype(np.float32)
        self._motions, self._still_poses = motions, b"" if motions and motions[0].moves else pack_poses(motions, 0.0)

    def draw(self, canvas: Canvas, camera: Camera, seconds: float) -> None:
        if self._motions:
            draw_box_shadows(canvas, camera, self._still_poses or pack_poses(self._motions, seconds), self._sizes)


def _casts_shadow(box: Box) -> bool:
    material, (_least, middle, _most) = MATERIALS[box.material], sorted(box.size)
    return box.solid and middle >= _THINNEST_CASTER and not (material.is_see_through or material.glows)


def _mesh_of(boxes: Sequence[Box], material: Material) -> Mesh:
    """Each box about its own centre."""
    sizes, count = np.array([box.size for box in boxes]), len(boxes)
    repeats = np.einsum("fak,bk->bfa", abs(_FRAMES[:, :2]), sizes) / material.repeat
    if material.is_fitted:
        repeats = np.maximum(np.round(repeats), 1)
    uv = repeats[:, :, None] * _SQUARE
    uv[:, 2:4] = uv[:, 2:4, :, ::-1].copy()  # so that v goes up on all four sides
    attribs = np.full((count, 24, 6), 255, np.float32)
    attribs[..., :3] = np.reshape([rgb(color_of(box)) for box in boxes], (-1, 1, 3)) * (0.95 + 0.05 * _CORNERS[:, 1:2])
    attribs[..., 4:] = uv.reshape(-1, 24, 2)
    corners, normals = homogeneous(_CORNERS * sizes[:, None] / 2), np.tile(_NORMALS, (count, 1)).astype(np.float32)
    return Mesh(corners.reshape(-1, 4), normals, attribs.reshape(-1, 6), repeated(_TRIANGLES, 24, count))


def _posed(mesh: Mesh, motions: list[BoxMotion]) -> Mesh:
    matrices = np.frombuffer(pack_poses(motions, 0.0), np.float32).reshape(-1, 4, 4)
    points, normals = mesh.points.reshape(-1, 24, 4) @ matrices, mesh.normals.reshape(-1, 24, 3) @ matrices[:, :3, :3]
    return replace(mesh, points=points.reshape(-1, 4), normals=normals.reshape(-1, 3))
