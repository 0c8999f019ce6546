"""Models at the importer's limits, each of which strains its memory in another way."""

import io
import zipfile

import numpy as np
from PIL import Image

from game.models.formats.file_bundle import MAX_BYTES
from game.models.formats.images import MAX_SIDE
from game.models.formats.raw_model import MAX_TRIANGLES
from tests.support.model_files import Gltf

_CELLS = int((MAX_TRIANGLES / 2) ** 0.5)


def image(kind, side=MAX_SIDE, mode="RGBA", alpha=255, **options):
    """Red grows to the right, and green downward."""
    ramp = Image.linear_gradient("L")
    small = Image.merge("RGB", [ramp.transpose(Image.Transpose.ROTATE_90), ramp, Image.new("L", ramp.size, 90)])
    small.putalpha(alpha)
    small.convert(mode).resize((side, side), Image.Resampling.NEAREST).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def sheet(cells):
    """The points, texture coordinates and triangles of a rippled square."""
    uv = np.stack(np.meshgrid(*[np.linspace(0, 1, cells + 1)] * 2), axis=-1).reshape(-1, 2)
    points = np.column_stack([uv, 0.05 * np.sin(40 * uv).prod(axis=1)])
    corners = (np.arange(cells)[:, None] * (cells + 1) + np.arange(cells)).reshape(-1, 1)
    return points, uv, (corners + (0, 1, cells + 2, 0, cells + 2, cells + 1)).reshape(-1, 3)


def glb(images, cells=1, shares_vertices=True):
    gltf, (points, uv, triangles) = Gltf(), sheet(cells)
    for part, data in zip(np.array_split(triangles, len(images)), images):
        texture = gltf.add("textures", source=gltf.add("images", bufferView=gltf.view(data)))
        material = gltf.add("materials", pbrMetallicRoughness={"baseColorTexture": {"index": texture}})
        used = slice(None) if shares_vertices else part.ravel()
        indices = {"indices": gltf.array(part.ravel(), "uint32")} if shares_vertices else {}
        mesh = gltf.mesh(points[used], {"TEXCOORD_0": gltf.array(uv[used])}, material=material, **indices)
        gltf.add("nodes", mesh=mesh)
    return gltf.binary()


def obj_at_the_limit():
    points, _, triangles = sheet(_CELLS)
    lines = [f"v {x:.6f} {y:.6f} {z:.6f}\nvt {x:.6f} {y:.6f}\nvn 0 {z:.6f} 1" for x, y, z in points.tolist()]
    lines += [f"f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}" for a, b, c in (triangles + 1).tolist()]
    return "\n".join(lines).encode()


def stl(corners):
    faces = np.zeros(len(corners), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    faces["corners"] = corners
    return bytes(80) + len(faces).to_bytes(4, "little") + faces.tobytes()


def stl_of_loose_triangles():
    random = np.random.default_rng(1)
    return stl(random.random((MAX_TRIANGLES, 1, 3)) + 0.01 * random.random((MAX_TRIANGLES, 3, 3)))


def zip_of_everything():
    """The most triangles and the largest texture, padded to the most bytes."""
    model = glb([image("PNG") + bytes(MAX_BYTES - 35_000_000)], _CELLS, shares_vertices=False)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("model.glb", model)
    return file.getvalue()


HEAVY_MODELS = {
    "png.glb": lambda: glb([image("PNG")]),
    "medium-png.glb": lambda: glb([image("PNG", MAX_SIDE // 2)], _CELLS),
    "jpeg.glb": lambda: glb([image("JPEG", mode="RGB")]),
    "progressive-jpeg.glb": lambda: glb([image("JPEG", MAX_SIDE // 2, "RGB", progressive=True, subsampling=0)]),
    "webp.glb": lambda: glb([image("WEBP", mode="RGB", method=0)]),
    "four-textures.glb": lambda: glb([image("PNG", MAX_SIDE - index) for index in range(4)], 2),
    "triangles.glb": lambda: glb([image("PNG", 64)], _CELLS, shares_vertices=False),
    "triangles.obj": obj_at_the_limit,
    "triangles.stl": lambda: stl(sheet(_CELLS)[0][sheet(_CELLS)[2]]),
    "loose-triangles.stl": stl_of_loose_triangles,
    "everything.zip": zip_of_everything,
}
