"""Turns a model's materials into square textures that share a budget, with emission and mirroring baked in."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.models.formats.images import EncodedImage, UnreadableImage, identify
from game.models.formats.raw_model import Emission, Image, RawModel, to_linear, to_srgb
from game.models.stored_model import Material, StoredTexture
from game.translation import _

MAX_SIDE = 1024
_MIN_NATURAL_SIDE = 256  # A smaller image is enlarged, so that its pixels stay sharp in the mipmaps.
_MAX_TEXTURES = 64
_MAX_TEXELS = 3 * MAX_SIDE * MAX_SIDE  # for all of a model's textures together
_OVERSAMPLING = 2  # An image is first scaled, quickly, to at most this many times its texture's side.

Decoder = Callable[[EncodedImage], pygame.Surface]


class _Recipe(NamedTuple):
    """What goes into a texture. Materials with equal recipes share one."""

    image: Image | None
    cutoff: float
    mirrored: tuple[bool, bool]
    emission: Emission | None

    def images(self) -> list[Image]:
        return [each for each in (self.image, self.emission and self.emission.image) if each]


class TexturePlan:
    """Reads the images' headers and chooses the textures' sizes. Nothing is decoded until `build`."""

    def __init__(self, scene: RawModel) -> None:
        self._scene, self._recipes = scene, self._plan_recipes(scene)
        counts = np.bincount(scene.soup.material_ids, minlength=len(scene.materials)).tolist()
        triangles: dict[_Recipe, int] = {}
        for recipe, count in zip(self._recipes, counts, strict=True):
            if count and recipe.images():
                triangles[recipe] = triangles.get(recipe, 0) + count
        if len(triangles) > _MAX_TEXTURES:
            message = _("only {used} of its {count} textures are used: bake them into fewer")
            scene.warnings.append(message.format(used=_MAX_TEXTURES, count=len(triangles)))
        wanted = sorted(triangles, key=lambda recipe: -triangles[recipe])[:_MAX_TEXTURES]

        self._encoded: dict[Image, EncodedImage] = {}
        for image in dict.fromkeys(image for recipe in wanted for image in recipe.images()):
            try:
                self._encoded[image] = identify(image)
            except UnreadableImage as cause:
                self._warn(image, cause)
        self._sides = {recipe: side for recipe in wanted if (side := self._natural_side(recipe))}
        while sum(side * side for side in self._sides.values()) > _MAX_TEXELS:
            # Of the largest, halve the one on the fewest triangles. A face is dense, so it keeps its size longest.
            self._sides[max(reversed(self._sides), key=self._sides.__getitem__)] //= 2

    def images(self) -> dict[EncodedImage, tuple[int, int]]:
        """Each image that `build` will decode, with the largest width and height that it needs."""
        by_size = sorted(self._sides.items(), key=lambda pair: pair[1])
        return {
            image: (min(image.width, _OVERSAMPLING * side), min(image.height, _OVERSAMPLING * side))
            for recipe, side in by_size
            for image in map(self._encoded.get, recipe.images())
            if image
        }

    def build(self, decode: Decoder) -> tuple[list[StoredTexture], list[Material]]:
        """Also adjusts the soup's vertices. A material whose image is unreadable gets a plain colour."""
        textures, found = list[StoredTexture](), dict[_Recipe, int]()
        for recipe, side in self._sides.items():
            if texture := self._texture(recipe, side, decode):
                found[recipe] = len(textures)
                textures.append(texture)
        vertices, triangles, material_ids = self._scene.soup
        materials = []
        for index, (raw, recipe) in enumerate(zip(self._scene.materials, self._recipes, strict=True)):
            materials.append(Material(found.get(recipe), raw.two_sided))
            if recipe in found and any(recipe.mirrored):
                vertices["uv"][triangles[material_ids == index]] /= np.add(recipe.mirrored, 1)
            elif recipe.images() and recipe not in found and (raw.emission or raw.color != (1, 1, 1)):
                plain = to_srgb(np.array(raw.emission.base_tint)) if raw.emission else np.clip(raw.color, 0, 1)
                vertices["color"][triangles[material_ids == index]] = plain
        return textures, materials

    @staticmethod
    def _plan_recipes(scene: RawModel) -> list[_Recipe]:
        """Mirroring halves a texture's detail, so it is baked in only along an axis where the texture repeats."""
        vertices, triangles, material_ids = scene.soup
        repeats = np.zeros((len(scene.materials), 2), bool)
        if any(any(raw.mirrored) for raw in scene.materials):
            np.logical_or.at(repeats, material_ids, (abs(vertices["uv"] - 0.5) > 0.501)[triangles].any(axis=1))
        return [
            _Recipe(raw.image, raw.cutoff, (raw.mirrored[0] and along_u, raw.mirrored[1] and along_v), raw.emission)
            for raw, (along_u, along_v) in zip(scene.materials, repeats.tolist(), strict=True)
        ]

    def _natural_side(self, recipe: _Recipe) -> int:
        """The side that loses none of the images' detail, or 0 if none is readable."""
        sizes = [max(each.width, each.height) for each in map(self._encoded.get, recipe.images()) if each]
        if not sizes:
            return 0
        return min(max(2 ** ((max(sizes) - 1).bit_length() + any(recipe.mirrored)), _MIN_NATURAL_SIDE), MAX_SIDE)

    def _texture(self, recipe: _Recipe, side: int, decode: Decoder) -> StoredTexture | None:
        def texels(image: Image | None, cutoff: float) -> NDArray[np.uint8] | None:
            if image not in self._encoded or image is None:
                return None
            try:
                return _resampled(decode(self._encoded[image]), side, cutoff, recipe.mirrored)
            except UnreadableImage as cause:
                self._warn(image, cause)
                del self._encoded[image]
                return None

        base, emission = texels(recipe.image, recipe.cutoff), recipe.emission
        emitted = texels(emission.image, 0) if emission else None
        if base is None:
            if emitted is None:
                return None
            base = np.full((side, side, 4), 255, np.uint8)
        if emission:
            light = _linear(emitted) if emitted is not None else float(not emission.image)
            tint, color = np.array([emission.base_tint, emission.color], np.float32)
            base[..., :3] = np.nan_to_num(255 * to_srgb(_linear(base) * tint + light * color)).round()
        stored_side: Any = side
        return StoredTexture(stored_side, base.tobytes())

    def _warn(self, image: Image, cause: UnreadableImage) -> None:
        self._scene.warnings.append(_(cause.warning).format(name=image.name[:120]))


def _linear(rgba: NDArray[np.uint8]) -> NDArray[Any]:
    return np.asarray(to_linear(np.arange(256, dtype=np.float32) / 255)[rgba[..., :3]])


def _resampled(surface: pygame.Surface, side: int, cutoff: float, mirrored: tuple[bool, bool]) -> NDArray[np.uint8]:
    """Scale to a square. Alpha becomes 0 below `cutoff`, and 255 otherwise."""
    width, height = (side >> is_mirrored for is_mirrored in mirrored)
    limit = max(_OVERSAMPLING * side, MAX_SIDE)
    size = min(max(surface.width, width), limit), min(max(surface.height, height), limit)
    rgba = _pixels(pygame.transform.scale(surface, size))
    opaque = rgba[..., 3] >= 255 * cutoff
    rgba[..., 3] = 255 * opaque
    if opaque.any() and not opaque.all():  # Fill the cut-out texels with the mean colour, or theirs would bleed.
        rgba[~opaque, :3] = rgba[opaque, :3].mean(axis=0)
    rgba = _pixels(pygame.transform.smoothscale(pygame.image.frombuffer(rgba.data, size, "RGBA"), (width, height)))
    return np.pad(rgba, ((0, side - height), (0, side - width), (0, 0)), "symmetric")


def _pixels(surface: pygame.Surface) -> NDArray[np.uint8]:
    return np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8).reshape(surface.height, -1, 4).copy()
