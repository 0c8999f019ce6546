"""The stored form of an imported model. Its field names are part of the format that docs/models.md describes."""

from contextlib import suppress
from typing import Annotated, Literal, get_args

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.errors import UserError
from game.translation import _

FORMAT = 2  # Format 1 reads as it is: it only lacks the close-up shape, the largest textures and `build`.
LOD_TRIANGLES = (
    15_000,
    2500,
    1200,
    500,
)  # the triangle budget of each level of detail, from the close-up to the furthest
Build = Literal["rigged", "figure", "solid"]
Axis = Literal["+y", "+z", "-z", "+x", "-x", "-y"]
Turns = Literal[0, 1, 2, 3]  # quarter turns about the up axis
UP_AXES: tuple[Axis, ...] = get_args(Axis)

# "place" is the position. The colour is sRGB, from 0 to 1. Weights are in decreasing order and add up to 1.
_GEOMETRY = [("place", "<f4", 3), ("normal", "<f4", 3), ("color", "<f4", 3), ("uv", "<f4", 2)]
VERTEX = np.dtype([*_GEOMETRY, ("weights", "<f4", 4), ("bones", "<u2", 4)])
Vertices = NDArray[np.void]


class Bone(Struct, frozen=True):
    """A node of the model's scene graph. Parents come before their children."""

    name: str
    parent: int | None
    place: tuple[float, float, float]  # its position in model space
    in_skin: bool = False


class StoredTexture(Struct, frozen=True):
    side: Literal[32, 64, 128, 256, 512, 1024]
    rgba: bytes


class Material(Struct, frozen=True):
    picture: int | None = None  # an index into Model.pictures, which holds the textures
    two_sided: bool = False


class Surface(Struct, frozen=True):
    material: Material
    corners: bytes  # three little-endian int32 vertex indices per triangle

    def triangles(self) -> NDArray[np.int32]:
        return np.frombuffer(self.corners, "<i4").reshape(-1, 3)


class Shape(Struct, frozen=True):
    packed: bytes  # an array of VERTEX
    surfaces: Annotated[list[Surface], Meta(min_length=1)]

    def vertices(self) -> Vertices:
        return np.frombuffer(self.packed, VERTEX)

    def triangles(self) -> NDArray[np.int32]:
        return np.concatenate([surface.triangles() for surface in self.surfaces])


class Model(Struct, frozen=True):
    format: int
    name: str
    triangles: int  # the count in the original file's scene
    joints: int  # the count in the original file's skins
    shapes: Annotated[list[Shape], Meta(min_length=1)]  # the levels of detail, finest first
    bones: Annotated[list[Bone], Meta(min_length=1)]
    pictures: list[StoredTexture]
    warnings: list[str]
    up: Axis = "+y"
    turns: Turns = 0
    build: Build | None = None  # the player's choice, in place of the importer's guess

    def has_close_up(self) -> bool:
        """Whether the finest shape is too costly to draw unless it is near."""
        return len(self.shapes) > 1 and len(self.shapes[0].triangles()) > LOD_TRIANGLES[1]


class _Version(Struct):
    format: int


def pack(model: Model) -> bytes:
    return msgspec.msgpack.encode(model)


def unpack(data: bytes) -> Model:
    with suppress(ValueError, RecursionError):
        if (version := msgspec.msgpack.decode(data, type=_Version).format) > FORMAT:
            message = _("the saved model has format {format}, from a newer version of the game")
            raise UserError(message.format(format=version))
        model = msgspec.msgpack.decode(data, type=Model)
        if _is_valid(model):
            return model
    raise UserError(_("the saved model is damaged: import it again"))


def _is_valid(model: Model) -> bool:
    texture_ids = {None, *range(len(model.pictures))}
    return (
        all(len(texture.rgba) == 4 * texture.side**2 for texture in model.pictures)
        and bool(np.isfinite([bone.place for bone in model.bones]).all())
        and all(bone.parent is None or 0 <= bone.parent < index for index, bone in enumerate(model.bones))
        and all(
            np.isfinite(shape.vertices()["place"]).all()
            and shape.vertices()["bones"].max() < len(model.bones)
            and shape.triangles().view(np.uint32).max() < len(shape.vertices())
            and all(each.material.picture in texture_ids for each in shape.surfaces)
            for shape in model.shapes
        )
    )
