"""Tests what the importer guesses: which parts are the character, which way it stands and faces, and its size."""

import msgspec
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

from game.models.importer import import_model
from game.models.rigging.fitting import fit
from game.models.stored_model import UP_AXES
from game.render.geometry.mesh import joined
from tests.models.test_fitting import ROTATED, assert_follows_the_skeleton, block
from tests.models.test_reading import saved, zipped
from tests.support.model_files import NAMINGS, Gltf, obj, person, rigged

FLOOR = (0, -0.01, 0), (6, 0.02, 6)
SCENERY = {
    "floor": FLOOR,
    "landscape": ((0, -1, 0), (400, 2, 400)),
    "pedestal": ((0, -0.1, 0), (0.8, 0.2, 0.8)),
    "backdrop": ((0, 2, -0.2), (5, 4, 0.05)),
    "crate": ((2, 0.3, 0), 0.6),
}
TRUNK = [((0, 1.2, 0), (0.38, 0.58, 0.2)), ((0, 1.52, 0), (0.1, 0.08, 0.1)), ((0, 1.68, 0), (0.22, 0.24, 0.22))]
LIMBS = [((0.5 * x, 1.43, 0), (0.6, 0.1, 0.1)) for x in (-1, 1)]
LIMBS += [((0.11 * x, 0.455, 0), (0.14, 0.91, 0.14)) for x in (-1, 1)]
FEATURES = {  # toward +z
    "toes": [((0.11 * x, 0.04, 0.08), (0.13, 0.08, 0.3)) for x in (-1, 1)],
    "nose": [((0, 1.66, 0.13), (0.04, 0.05, 0.06))],
}
PONYTAIL = (0, 1.65, -0.15), (0.06, 0.25, 0.08)
HALF_TURN = np.diag([-1, 1, -1])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def blocks(parts):
    return joined([block(*part) for part in parts])


def add_mesh(gltf, mesh, **node):
    shape = gltf.mesh(mesh.points[:, :3], indices=gltf.array(mesh.triangles.ravel(), "uint16"))
    return gltf.add("nodes", mesh=shape, **node)


def add_twin(gltf, **root):
    """Add a copy of all the nodes of a `rigged` model, with a skin of its own."""
    nodes, skin = gltf.json["nodes"], gltf.json["skins"][0]
    count, twin = len(nodes), gltf.add("skins", **skin | {"joints": [j + len(nodes) for j in skin["joints"]]})
    for node in nodes[:count]:
        changes = {"skin": twin} if "skin" in node else {"children": [child + count for child in node["children"]]}
        nodes.append(node | changes)
    nodes[-1] |= root


def jointed():
    """A person whose limbs are nodes, with no skin."""
    gltf, bones = Gltf(), person("mixamo")
    for name, parent, place, mesh in bones:
        offset = np.subtract(place, 0 if parent is None else bones[parent][2]).tolist()
        node = add_mesh(gltf, mesh.placed(np.negative(place)), name=name, children=[], translation=offset)
        if parent is not None:
            gltf.json["nodes"][parent]["children"].append(node)
    return gltf


def imported(gltf):
    return import_model(saved({"a.glb": gltf.binary()}))


def assert_is_one_person(model):
    alone = fit(imported(rigged("vrm"))).shapes[0]["place"]
    positions = fit(model).shapes[0]["place"]
    assert fit(model).build == "rigged" and ["left out" in warning for warning in model.warnings] == [True]
    assert [*positions.min(axis=0), *positions.max(axis=0)] == approx(
        [*alone.min(axis=0), *alone.max(axis=0)], abs=0.01
    )
    assert_follows_the_skeleton(model, 0.12)


@pytest.mark.parametrize("scenery", SCENERY)
@pytest.mark.parametrize("make", [lambda: rigged("vrm"), lambda: rigged("none"), jointed], ids=["vrm", "none", "nodes"])
def test_scenery_is_left_out(make, scenery):
    add_mesh(gltf := make(), block(*SCENERY[scenery]))
    assert_is_one_person(imported(gltf))


@pytest.mark.parametrize("root", ROTATED)
def test_a_floor_is_left_out_whichever_way_is_up_and_when_it_is_the_parent(root):
    gltf = rigged("mixamo")
    add_mesh(gltf, block(*FLOOR), children=[len(gltf.json["nodes"]) - 1], **root)
    assert_is_one_person(imported(gltf))


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("offset", [[2, 0, 0], [-0.6, 0, 0], [0, 0, 0.5]])
def test_a_second_person_is_left_out_and_the_counts_stay_the_files(naming, offset):
    add_twin(gltf := rigged(naming), translation=offset)
    model, alone = imported(gltf), imported(rigged(naming))
    assert_is_one_person(model)
    assert (model.triangles, model.joints) == (2 * alone.triangles, 2 * alone.joints)


def test_clothes_on_a_copy_of_the_skeleton_a_loose_hat_and_a_long_prop_on_a_bone_are_kept():
    add_twin(gltf := rigged("mixamo"))
    add_mesh(gltf, block((0, 1.85, 0), (0.4, 0.1, 0.4)))
    hand = next(node for node in gltf.json["nodes"] if node["name"].endswith("RightHand"))
    hand["children"].append(add_mesh(gltf, block((0, 0, 1), (0.04, 0.04, 3))))
    model = imported(gltf)
    assert (model.warnings, len(model.shapes[0].triangles())) == ([], model.triangles)


@pytest.mark.parametrize("feature", FEATURES)
@pytest.mark.parametrize("turns", range(4))
def test_a_figure_faces_the_way_that_its_toes_or_its_nose_point(feature, turns):
    axes = np.linalg.matrix_power([(0, 0, 1), (0, 1, 0), (-1, 0, 0)], turns)
    fitted = fit(import_model(saved({"a.obj": obj(blocks(TRUNK + LIMBS + FEATURES[feature]).placed(axes=axes))})))
    depths = fitted.shapes[0]["place"][:, 2]
    assert fitted.build == "figure" and -depths.min() > depths.max() + 0.03


@pytest.mark.parametrize(("material", "axes"), [("cloth", np.eye(3)), ("Player1Mtl", HALF_TURN)])
def test_a_figure_with_neither_faces_as_its_program_has_it(material, axes):
    text = f"usemtl {material}\n" + obj(blocks([*TRUNK, *LIMBS, PONYTAIL]).placed(axes=axes))
    depths = fit(import_model(saved({"a.obj": text}))).shapes[0]["place"][:, 2]
    assert depths.max() > -depths.min() + 0.03, "its ponytail is in front"


@pytest.mark.parametrize("first_line", ["# Object Export From Tinkercad Server 2015", "\ufeff# made in TINKERCAD\r"])
def test_a_tinkercad_export_stands_on_z(first_line):
    tower = blocks([((0, 0, 20), (20, 20, 40)), ((0, 0, 45), (18, 18, 10))])
    fitted = fit(import_model(saved({"a.obj": f"{first_line}\n{obj(tower)}"})))
    assert np.ptp(fitted.shapes[0]["place"], axis=0) == approx([0.72, 1.8, 0.72], abs=0.01)


@pytest.mark.parametrize("pack", [saved, zipped])
def test_an_obj_that_names_no_library_takes_the_one_of_its_own_name_or_warns(pack):
    files = {"Hero.obj": "usemtl red\n" + obj(block((0, 0, 0), 1))}
    assert "Hero.mtl is missing" in import_model(pack(files)).warnings[0]
    model = import_model(pack(files | {"hero.mtl": "newmtl red\nKd 1 0 0"}))
    assert (model.shapes[0].vertices()["color"][0].tolist(), model.warnings) == ([1, 0, 0], [])
    assert import_model(pack({"plain.obj": "usemtl None\n" + obj(block((0, 0, 0), 1))})).warnings == []


SIZES = st.tuples(*[st.sampled_from([0.02, 0.3, 0.5, 1, 1.5, 2, 3, 5, 12, 100])] * 3)


@given(SIZES)
@example((5, 1, 1))
def test_a_plain_box_of_any_shape_is_solid_and_stands_as_it_was_made(size):
    fitted = fit(import_model(saved({"a.obj": obj(block((0, 0, 0), size))})))
    scale = min(1.8 / size[1], 5.4 / max(size))
    assert fitted.build == "solid" and np.ptp(fitted.shapes[0]["place"], axis=0) == approx(np.multiply(size, scale))


@given(
    st.lists(st.tuples(st.tuples(*[st.integers(-3, 3)] * 3), SIZES), min_size=1, max_size=4),
    st.sampled_from(UP_AXES),
    st.sampled_from([None, "figure"]),
)
@example([((0, 0, 0), (5, 1, 1))], "+y", "figure")
def test_any_build_of_any_heap_of_boxes_has_a_sane_size(parts, up, build):
    model = import_model(saved({"a.obj": obj(blocks(parts))}))
    for each in (model, msgspec.structs.replace(model, up=up, build=build)):
        assert 1.79 < np.ptp(fit(each).shapes[0]["place"], axis=0).max() < 5.41
