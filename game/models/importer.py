"""Imports a model file: reads it, shrinks its textures, builds its levels of detail and orients it."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from game.array_math import batches, distinct, row_lengths
from game.errors import UserError
from game.models.codecs.codec import OutOfMemory
from game.models.formats.fbx import read_fbx
from game.models.formats.file_bundle import SUFFIXES, UNSUPPORTED, Bundle, open_bundle
from game.models.formats.gltf import read_gltf
from game.models.formats.images import EncodedImage, decode
from game.models.formats.obj import read_obj
from game.models.formats.raw_model import RawModel, TriangleSoup
from game.models.formats.stl import read_stl
from game.models.mesh_cleanup import creased, enclosed, welded
from game.models.rigging.fitting import best_orientation
from game.models.rigging.isolation import isolated
from game.models.simplify import simplified
from game.models.stored_model import FORMAT, LOD_TRIANGLES, Material, Model, Shape, Surface
from game.models.textures import Decoder, TexturePlan
from game.translation import _

_READERS = {".fbx": read_fbx, ".obj": read_obj, ".stl": read_stl}

OnProgress = Callable[[float, str], object]


def is_model(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (*SUFFIXES, *UNSUPPORTED, ".zip")


def import_model(path: Path, progress: OnProgress = lambda fraction, step: None) -> Model:
    """Import a model file, a zip or a folder. `progress` receives the fraction done and the name of the next step."""
    return ModelImporter(path, progress).finish()


class ModelImporter:
    """An import in two steps. Between them, a platform can decode any of `images()` itself."""

    def __init__(self, path: Path, progress: OnProgress) -> None:
        self._shown, self._progress = path, progress
        progress(0.0, _("Reading the model"))
        with self._naming_the_file():
            bundle = open_bundle(path)
            self._shown, self._name = path / bundle.main if path.is_dir() else path, bundle.main.name
            whole = _normalized(_read(bundle))
            self._joints = sum(bone.in_skin for bone in whole.bones)
            character = isolated(whole)
            self._scene = whole if character is whole else _normalized(character)
            self._textures = TexturePlan(self._scene)

    def images(self) -> dict[EncodedImage, tuple[int, int]]:
        return self._textures.images()

    def finish(self, decode: Decoder = decode) -> Model:
        with self._naming_the_file():
            self._progress(0.3, _("Reading the textures"))
            textures, materials = self._textures.build(decode)
            soup, shapes = self._scene.soup, list[Shape]()
            bones, triangles, warnings = self._scene.bones, self._scene.triangles, self._scene.warnings
            up, turns = self._scene.up, self._scene.turns
            del self._scene, self._textures  # They hold the files, and the codec that read them.
            gc.collect()
            soup = welded(soup)
            for step, budget in enumerate(LOD_TRIANGLES):
                self._progress(0.5 + 0.1 * step, _("Simplifying to {count:,} triangles").format(count=budget))
                if not shapes or len(soup.triangles) > budget:
                    soup = simplified(soup, budget)
                    shapes.append(_shape(creased(soup), materials))
            self._progress(0.95, _("Finding the limbs"))
            model = Model(FORMAT, self._name, triangles, self._joints, shapes, bones, textures, warnings, up, turns)
            return best_orientation(model)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            with np.errstate(all="ignore"):
                try:
                    yield
                except MemoryError:
                    raise OutOfMemory from None
        except OSError as error:
            raise UserError(f"{self._shown}: {error.strerror}") from None
        except UserError as error:
            message = "{file}: {problem}" if self._shown.name else _("These files: {problem}")
            raise UserError(message.format(file=self._shown, problem=error)) from None


def _read(bundle: Bundle) -> RawModel:
    suffix = bundle.main.suffix.lower()
    if suffix in UNSUPPORTED:
        message = _("{kind} files cannot be read: export it as glTF Binary (.glb)")
        raise UserError(message.format(kind=suffix[1:].upper()))
    data = bundle.read(bundle.main.name)
    if not data:
        raise UserError(_("it is empty: download or export it again"))
    if data.startswith(b"version https://git-lfs"):
        raise UserError(_("it is a Git LFS pointer: download the model itself"))
    if data.startswith(b"Kaydara FBX"):  # whatever its name says
        return read_fbx(data, bundle)
    if suffix not in SUFFIXES:
        raise UserError(_("it is not a .glb, .gltf, .fbx, .obj, .stl or .zip: export it as glTF Binary (.glb)"))
    return _READERS.get(suffix, read_gltf)(data, bundle)


def _normalized(scene: RawModel) -> RawModel:
    """Centre and scale the model to lie within 1 of the origin, and make every value finite. It changes in place."""
    vertices, origins = scene.soup.vertices, np.array([bone.place for bone in scene.bones])
    low, high = vertices["place"].min(axis=0).astype(float), vertices["place"].max(axis=0).astype(float)
    size = (high - low).max()
    if not np.isfinite([size, origins.sum()]).all() or not size:
        raise UserError(_("its vertices are all at one point, or are not numbers: export it again"))
    for batch in batches(vertices):
        batch["place"] = (batch["place"] - (low + high) / 2) / size
        normals = batch["normal"].astype(float)
        batch["normal"] = np.nan_to_num(normals / row_lengths(normals)[:, None])
        batch["color"] = np.nan_to_num(batch["color"]).clip(0, 1)
        batch["uv"] = np.nan_to_num(batch["uv"]).clip(-1000, 1000)
        batch["weights"] = np.nan_to_num(batch["weights"]).clip(0, 1)
    origins = ((origins - (low + high) / 2) / size).clip(-1000, 1000)
    bones = [replace(bone, place=tuple(at)) for bone, at in zip(scene.bones, origins.tolist(), strict=True)]
    return scene._replace(bones=bones)


def _shape(soup: TriangleSoup, materials: list[Material]) -> Shape:
    """Group the triangles by material. Those of closed parts become one-sided, as their backs are never seen."""
    one_sided = [replace(material, two_sided=False) for material in materials]
    different = list(dict.fromkeys(one_sided + materials))
    lookup = np.array([different.index(material) for material in materials + one_sided])
    group = lookup[soup.material_ids + len(materials) * enclosed(soup)]
    surfaces = [Surface(different[i], soup.triangles[group == i].astype("<i4").tobytes()) for i in distinct(group)]
    return Shape(soup.vertices.tobytes(), surfaces)
