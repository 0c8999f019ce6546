"""Reads a glTF scene's rest pose as a triangle soup. Every node becomes a bone, so props stay attached."""

from functools import cache, partial
from math import cos, sin
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray
from pyglm import glm

from game.array_math import batches
from game.models.formats import gltf_schema as schema
from game.models.formats import raw_model
from game.models.formats.file_bundle import Bundle
from game.models.formats.gltf_file import GltfFile, item
from game.models.formats.raw_model import Emission, Image, RawMaterial, RawModel, TriangleSoup, damaged, to_srgb
from game.models.stored_model import Bone, Vertices
from game.physics.units import Floats
from game.translation import _

_LIST, _STRIP, _FAN = 4, 5, 6
_JOINTS_PER_PART = 10  # This many joints cost as much to read as one part. Many skins may list the same joints.
_CLAMP_TO_EDGE, _MIRRORED_REPEAT = 33071, 33648


def read_gltf(data: bytes, bundle: Bundle) -> RawModel:
    return _Reader(GltfFile(data, bundle)).scene()


class _Reader:
    def __init__(self, file: GltfFile) -> None:
        self._file, self._document = file, file.document
        self._materials = (*self._document.materials, schema.Material())
        self._image, self._skin = cache(self._make_image), cache(self._read_skin)
        self._bone_of: dict[int, int] = {}  # by node
        self._parents: list[int | None] = []
        self._matrices: list[Floats] = []  # world matrices, for row vectors (x, y, z, 1)

    def scene(self) -> RawModel:
        document = self._document
        raw_model.check_parts(len(document.nodes), "nodes")
        raw_model.check_parts(len(document.materials), "materials")
        raw_model.check_parts(sum(len(skin.joints) for skin in document.skins) // _JOINTS_PER_PART)
        children = {child for node in document.nodes for child in node.children}
        roots = [index for index in range(len(document.nodes)) if index not in children]
        self._add_nodes(list(item(document.scenes, document.scene, "scene").nodes) if document.scenes else roots)
        in_scene = [(index, document.nodes[index]) for index in self._bone_of]
        self._add_nodes([root for root in roots if root not in self._bone_of], skip_known=True)
        meshes = [(i, item(document.meshes, node.mesh, "mesh")) for i, node in in_scene if node.mesh is not None]
        raw_model.check_parts(sum(len(mesh.primitives) for _node, mesh in meshes))
        primitives = [(index, each) for index, mesh in meshes for each in mesh.primitives]
        parts = [(index, each, count) for index, each in primitives if (count := self._triangle_count(each))]
        triangles = sum(count for _node, _primitive, count in parts)
        raw_model.check_triangles(triangles)

        soup = raw_model.concatenate([self._soup(*part) for part in parts if self._material(part[1]).is_visible()])
        joints = {joint for skin in document.skins for joint in skin.joints}
        bones = [
            Bone(document.nodes[index].name[:100], parent, tuple(matrix[3, :3].tolist()), index in joints)
            for index, parent, matrix in zip(self._bone_of, self._parents, self._matrices, strict=True)
        ]
        return RawModel(soup, [self._raw_material(material) for material in self._materials], bones, triangles, [])

    def _add_nodes(self, roots: list[int], skip_known: bool = False) -> None:
        """Add node trees as bones. `skip_known` is for nodes outside the scene, which a skin may still use."""
        queue: list[tuple[int, int | None]] = [(root, None) for root in roots]
        for index, parent in queue:
            node = item(self._document.nodes, index, "node")
            if index in self._bone_of:
                if skip_known:
                    continue
                raise damaged(_("node {index} has two parents, or is its own").format(index=index))
            self._bone_of[index] = len(self._parents)
            self._parents.append(parent)
            self._matrices.append(_matrix(node) if parent is None else _matrix(node) @ self._matrices[parent])
            queue += [(child, self._bone_of[index]) for child in node.children]

    def _triangle_count(self, primitive: schema.Primitive) -> int:
        if primitive.mode not in (_LIST, _STRIP, _FAN) or "POSITION" not in primitive.attributes:
            return 0
        accessor = primitive.attributes["POSITION"] if primitive.indices is None else primitive.indices
        count = self._file.accessor(accessor).count
        return count // 3 if primitive.mode == _LIST else max(count - 2, 0)

    def _material(self, primitive: schema.Primitive) -> schema.Material:
        index = primitive.material
        return self._materials[-1] if index is None else item(self._document.materials, index, "material")

    def _soup(self, index: int, primitive: schema.Primitive, count: int) -> TriangleSoup:
        total, indices, read_attribute = self._file.geometry(primitive, count)
        order = np.arange(total) if indices is None else indices
        if order.dtype.kind == "f" or order.min() < 0 or order.max() >= total:
            raise damaged(_("a triangle uses a vertex that is not there"))
        used, corners = (order, order) if indices is None else np.unique(order, return_inverse=True)
        triangles = _triangles(corners.astype(np.int32), primitive.mode)

        def attribute(name: str, *widths: int) -> NDArray[Any] | None:
            if name not in primitive.attributes:
                return None
            if len(values := read_attribute(name, widths)) != total:
                message = _("a mesh has {vertices} vertices and {count} of {attribute}")
                raise damaged(message.format(vertices=total, count=len(values), attribute=name))
            return values if indices is None else np.asarray(values[used])

        vertices = raw_model.blank_vertices(len(used))
        vertices["place"] = attribute("POSITION", 3)
        if (normals := attribute("NORMAL", 3)) is not None:
            vertices["normal"] = normals
        material, colors = self._material(primitive), attribute("COLOR_0", 3, 4)
        factor, emissive, texture = material.base_color()[0], material.emissive_color()[0], material.main_texture()
        if texture and any(emissive):  # The texture will hold both the factor and the emission.
            factor, emissive = schema.WHITE, schema.BLACK
        vertices["color"] = to_srgb(np.multiply(factor[:3], 1 if colors is None else colors[:, :3]) + emissive)
        if texture:
            transform = (texture.extensions and texture.extensions.KHR_texture_transform) or schema.TextureTransform()
            channel = texture.tex_coord if transform.tex_coord is None else transform.tex_coord
            if (uv := attribute(f"TEXCOORD_{channel}", 2)) is not None:
                for batch, values in zip(batches(vertices), batches(uv)):
                    batch["uv"] = self._transform_uv(values, texture, transform)

        skin, joints, weights = self._document.nodes[index].skin, attribute("JOINTS_0", 4), attribute("WEIGHTS_0", 4)
        if skin is None or joints is None or weights is None:
            vertices["bones"] = self._bone_of[index]
            matrices = self._matrices[self._bone_of[index]][None]
        else:
            matrices = self._bind(vertices, skin, joints, weights)
        mirrored = _transform(vertices, matrices, triangles)
        triangles[mirrored] = triangles[mirrored, ::-1]
        material_id = len(self._materials) - 1 if primitive.material is None else primitive.material
        return TriangleSoup(vertices, triangles, np.full(len(triangles), material_id, np.int32))

    def _bind(self, vertices: Vertices, skin: int, joints: NDArray[Any], weights: NDArray[Any]) -> Floats:
        """Set the vertices' bones and weights, and return each vertex's blended skinning matrix."""
        bones, matrices = self._skin(skin)
        order = (-weights.astype(np.float32)).argsort(axis=1, kind="stable")
        weights = np.nan_to_num(np.take_along_axis(weights, order, 1).astype(np.float32)).clip(0, None)
        weights[:, 0] += 1e-9
        joints = np.take_along_axis(joints, order, 1).astype(np.int32) * (weights > 0)
        if joints.min() < 0 or joints.max() >= len(bones):
            raise damaged(_("a vertex uses a joint that skin {index} lacks").format(index=skin))
        vertices["bones"], vertices["weights"] = bones[joints], weights / weights.sum(axis=1, keepdims=True)
        blend = np.zeros((len(vertices), 4, 4), np.float32)
        for slot in range(4):
            blend += matrices[joints[:, slot]] * vertices["weights"][:, slot, None, None]
        return blend  # type: ignore[return-value]

    def _read_skin(self, index: int) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        skin = item(self._document.skins, index, "skin")
        if not skin.joints or not self._bone_of.keys() >= set(skin.joints):
            raise damaged(_("skin {index} lacks a joint").format(index=index))
        bones = [self._bone_of[joint] for joint in skin.joints]
        matrices = np.array([self._matrices[bone] for bone in bones])
        if skin.inverse_bind_matrices is not None:
            if len(inverses := self._file.array(skin.inverse_bind_matrices, 16)) < len(bones):
                raise damaged(_("skin {index} has too few matrices").format(index=index))
            matrices = inverses[: len(bones)].reshape(-1, 4, 4) @ matrices
        return np.array(bones, np.int32), matrices.astype(np.float32)

    def _transform_uv(self, uv: NDArray[Any], info: schema.TextureInfo, transform: schema.TextureTransform) -> Floats:
        c, s = cos(transform.rotation), sin(transform.rotation)
        uv = uv * np.array(transform.scale) @ np.array([(c, -s), (s, c)]) + np.array(transform.offset)
        return np.asarray(np.where(np.equal(self._wrapping(info), _CLAMP_TO_EDGE), uv.clip(0.001, 0.999), uv))

    def _wrapping(self, info: schema.TextureInfo) -> tuple[int, int]:
        index = item(self._document.textures, info.index, "texture").sampler
        sampler = schema.Sampler() if index is None else item(self._document.samplers, index, "sampler")
        return sampler.wrap_s, sampler.wrap_t

    def _raw_material(self, material: schema.Material) -> RawMaterial:
        def image(info: schema.TextureInfo | None) -> Image | None:
            return self._image(item(self._document.textures, info.index, "texture").image_index()) if info else None

        cutoff = {"MASK": material.alpha_cutoff, "BLEND": 0.4}.get(material.alpha_mode, 0.0)
        if not (main := material.main_texture()):
            return RawMaterial(None, cutoff, material.double_sided)
        (factor, base), (emissive, emitted) = material.base_color(), material.emissive_color()
        emission = Emission(emissive, image(emitted), factor[:3]) if any(emissive) else None
        along_u, along_v = (mode == _MIRRORED_REPEAT for mode in self._wrapping(main))
        return RawMaterial(image(base), cutoff, material.double_sided, mirrored=(along_u, along_v), emission=emission)

    def _make_image(self, index: int | None) -> Image:
        if index is None:  # Only an unknown extension supplies the image.
            return Image(_("with no image"), lambda: b"")
        image = item(self._document.images, index, "image")
        named = image.uri and not image.uri.startswith("data:")
        name = unquote(image.uri or "") if named else image.name or _("image {index}").format(index=index)
        return Image(name, partial(self._file.image, image))


def _matrix(node: schema.Node) -> Floats:
    if node.matrix:
        return np.reshape(node.matrix, (4, 4))
    x, y, z, w = node.rotation
    rotation = glm.mat4_cast(glm.normalize(glm.dquat(w, x, y, z)))
    translation, scale = glm.translate(glm.dvec3(*node.translation)), glm.scale(glm.dvec3(*node.scale))
    return np.array((translation * rotation * scale).to_list())


def _triangles(order: NDArray[np.int32], mode: int) -> NDArray[np.int32]:
    if mode == _LIST:
        return order[: len(order) // 3 * 3].reshape(-1, 3)
    triangles = np.stack([order[:-2], order[1:-1], order[2:]], axis=1)
    if mode == _FAN:
        triangles[:, 0] = order[0]
    else:
        triangles[1::2] = triangles[1::2, ::-1]
    return triangles


def _transform(vertices: Vertices, matrices: NDArray[Any], triangles: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Transform vertices in place by one matrix, or by one each. Return a mask of the mirrored triangles."""
    axes = matrices[:, :3, :3]
    cofactors = np.cross(axes[:, [1, 2, 0]], axes[:, [2, 0, 1]])
    signs = np.sign((cofactors[:, 0] * axes[:, 0]).sum(axis=1, keepdims=True))
    for batch in batches(vertices) if len(matrices) == 1 else [vertices]:
        batch["place"] = (batch["place"][:, None] @ axes)[:, 0] + matrices[:, 3, :3]
        batch["normal"] = (batch["normal"][:, None] @ cofactors)[:, 0] * signs
    return np.asarray(signs[:, 0].take(triangles[:, 0], mode="clip") < 0)
