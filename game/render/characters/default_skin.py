"""Puts together the skin of one of the cast: about 1,000 triangles, in a team's kit."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from game.content.cast import CAST, NAMES, Look
from game.physics.ragdoll.skeleton import HEAD, REST
from game.render.characters.body_meshes import LODS, body
from game.render.characters.hat_meshes import hat
from game.render.characters.head_meshes import expression, feature, head
from game.render.characters.palette import painted, palette
from game.render.characters.retargeting import Rig
from game.render.characters.skin import Mood, Skin
from game.render.geometry.buffers import SkinnedMesh, Submesh
from game.render.geometry.mesh import Mesh, bound_to, joined
from game.sim.characters.player import ORANGE
from game.vector import Vec3

_HEAD_SCALE = 1.17  # A large head is easier to read from across the court.
_HEAD_CENTER = (REST[HEAD] - Vec3(0, 0.01, 0)).as_tuple()
_HEAD_BONE = 1
_NECK = Vec3(0, 1.42, 0)
_TALL_HAIR = ("spikes", "afro", "bun")  # A hat flattens these.


def default_skin(look: Look, team: int) -> Skin:
    return _built_skin(look.character, look.hat, team)


@lru_cache(48)
def _built_skin(name: str, worn_hat: str, team: int) -> Skin:
    character, lods = CAST[name], []
    colors, hair = palette(character, team), "short" if worn_hat and character.hair in _TALL_HAIR else character.hair

    def finished(mesh: Mesh, bones: ArrayLike) -> SkinnedMesh:
        return SkinnedMesh(bound_to(painted(mesh, colors), bones), [Submesh(mesh.triangles)])

    @cache
    def face(mood: Mood) -> SkinnedMesh:
        return finished(_on_neck([expression(mood), *map(feature, character.features)]), _HEAD_BONE)

    for lod in LODS:
        figure, bones = body(character.build, team % 2 == 0, lod)
        top = _on_neck([head(hair, lod), *([hat(worn_hat, lod.trunk)] if worn_hat else [])])
        lods.append(finished(joined([figure, top]), np.append(bones, [_HEAD_BONE] * len(top.points))))
    return Skin(Rig([*REST[:HEAD], _NECK, *REST[HEAD + 1 :]]), lods, face=face)


def skin_by_seat(seat: int, team: int) -> Skin:
    """For a player whom nobody has given a look."""
    return default_skin(Look(NAMES[seat % len(NAMES)]), team)


def dummy_skin() -> Skin:
    return default_skin(Look("Zigzag"), ORANGE)


def _on_neck(parts: list[Mesh]) -> Mesh:
    return joined(parts).placed(_HEAD_CENTER, _HEAD_SCALE)
