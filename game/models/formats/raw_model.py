"""The full-detail triangle soup that each format's reader produces, and the limits on its size."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.models.stored_model import VERTEX, Axis, Bone, Turns, Vertices
from game.translation import N_, _

MAX_TRIANGLES, MAX_PARTS = 500_000, 20_000
Color = tuple[float, float, float]
GREY = (0.8, 0.8, 0.8)  # for what has no colour
ROOT_ONLY = Bone("", None, (0, 0, 0))  # the one bone of a format that has none


class TriangleSoup(NamedTuple):
    vertices: Vertices  # a normal is zero where the file gives none
    triangles: NDArray[np.int32]
    material_ids: NDArray[np.int32]  # one per triangle. No vertex is shared between two materials.


class Image(NamedTuple):
    """A texture image that is read on demand."""

    name: str
    read: Callable[[], bytes | None]


class Emission(NamedTuple):
    """Light that a textured material gives off. It is added to the texture. Its colours are linear."""

    color: Color
    image: Image | None
    base_tint: Color  # multiplies the material's own image first


class RawMaterial(NamedTuple):
    image: Image | None = None
    cutoff: float = 0.0  # the alpha below which the image is cut out
    two_sided: bool = False
    color: Color = (1.0, 1.0, 1.0)  # the fallback for an image that cannot be read
    mirrored: tuple[bool, bool] = (False, False)  # whether every other repeat is a mirror image, along u and along v
    emission: Emission | None = None


class RawModel(NamedTuple):
    soup: TriangleSoup
    materials: Sequence[RawMaterial]
    bones: list[Bone]
    triangles: int  # as the file counts them
    warnings: list[str]
    up: Axis = "+y"  # by the custom of the format, or of the program that wrote the file
    turns: Turns = 0  # likewise


def blank_vertices(count: int) -> Vertices:
    """Return white vertices that are bound to the first bone."""
    vertices = np.zeros(count, VERTEX)
    vertices["color"], vertices["weights"][:, 0] = 1, 1
    return vertices


def concatenate(soups: Sequence[TriangleSoup]) -> TriangleSoup:
    check_not_empty(len(soups))
    if len(soups) == 1:
        return soups[0]
    vertices, triangles, material_ids = zip(*soups, strict=True)
    starts = np.cumsum([0, *map(len, vertices)]).tolist()
    shifted = [indices + start for indices, start in zip(triangles, starts, strict=False)]
    return TriangleSoup(np.concatenate(vertices), np.concatenate(shifted), np.concatenate(material_ids))


_TOO_MANY = {
    "parts": N_("it has over {limit:,} parts: join them, and export it again"),
    "nodes": N_("it has over {limit:,} nodes: join them, and export it again"),
    "materials": N_("it has over {limit:,} materials: join them, and export it again"),
}


def damaged(cause: str) -> UserError:
    return UserError(_("it is cut short or damaged ({cause}): download or export it again").format(cause=cause))


def check_not_empty(count: int) -> None:
    if not count:
        raise UserError(_("it has no triangles to show: export the mesh itself, with its faces"))


def check_triangles(count: int) -> None:
    if count > MAX_TRIANGLES:
        message = _("it has over {limit:,} triangles: decimate it, and export it again")
        raise UserError(message.format(limit=MAX_TRIANGLES))


def check_parts(count: int, kind: str = "parts") -> None:
    if count > MAX_PARTS:
        raise UserError(_(_TOO_MANY[kind]).format(limit=MAX_PARTS))


def to_srgb(linear: NDArray[Any]) -> NDArray[Any]:
    linear = linear.clip(0, 1)
    return np.asarray(np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055))


def to_linear(srgb: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4))
