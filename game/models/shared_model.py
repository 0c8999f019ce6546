"""The form in which a model travels to the others in a room: with small textures, no name, and compressed."""

import zlib
from math import isqrt

import numpy as np
from msgspec.structs import replace

from game.errors import UserError
from game.models.stored_model import Model, StoredTexture, pack, unpack
from game.translation import _

_MAX_UNPACKED = 2 * 1024 * 1024
_MAX_TRIANGLES, _MAX_SHAPES, _MAX_SURFACES, _MAX_BONES = 5000, 3, 260, 2000
_TEXELS, _MIN_SIDE = 2 * 128 * 128, 32  # for all of its textures together, and the least that each may have


def pack_for_sharing(model: Model, max_bytes: int) -> bytes:
    """If the model is too large, it goes without its finest levels of detail."""
    side = isqrt(_TEXELS // max(len(model.pictures), 1))
    model = replace(model, name="", warnings=[], pictures=[_shrunk(each, side) for each in model.pictures])
    for finest in range(model.has_close_up(), len(model.shapes)):
        candidate = replace(model, shapes=model.shapes[finest:])
        if _is_within_limits(candidate) and len(packed := zlib.compress(pack(candidate), 4)) <= max_bytes:
            return packed
    message = _("Your model is too large to show to the others: a room takes at most {size} kB and {nodes} nodes")
    raise UserError(message.format(size=max_bytes >> 10, nodes=_MAX_BONES))


def unpack_shared(data: bytes) -> Model:
    try:
        model = unpack(zlib.decompressobj().decompress(data, _MAX_UNPACKED))
    except zlib.error:
        raise UserError(_("the model is damaged")) from None
    if not _is_within_limits(model):
        raise UserError(_("the model is beyond a room's limits"))
    return model


def _is_within_limits(model: Model) -> bool:
    ranges = {"place": (-2, 2), "normal": (-2, 2), "color": (0, 2), "uv": (-2000, 2000), "weights": (0, 2)}
    return (
        len(model.shapes) <= _MAX_SHAPES
        and len(model.bones) <= _MAX_BONES
        and all(
            len(each.triangles()) <= _MAX_TRIANGLES and len(each.surfaces) <= _MAX_SURFACES for each in model.shapes
        )
        and all(
            low <= (values := shape.vertices()[field]).min() and values.max() <= high  # NaN fails this too.
            for shape in model.shapes
            for field, (low, high) in ranges.items()
        )
    )


def _shrunk(texture: StoredTexture, max_side: int) -> StoredTexture:
    side: int = texture.side
    while side > max(max_side, _MIN_SIDE):
        side //= 2
    factor = texture.side // side
    texels = np.frombuffer(texture.rgba, np.uint8).reshape(side, factor, side, factor, 4)
    return replace(texture, side=side, rgba=texels.mean(axis=(1, 3)).round().astype(np.uint8).tobytes())
