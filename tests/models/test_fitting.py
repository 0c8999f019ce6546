"""Tests that imported models are rigged, simplified, posed and stored correctly."""

import dataclasses
from itertools import product

import msgspec
import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.app.model_library import ModelLibrary
from game.cli import main
from game.errors import UserError
from game.models.formats.raw_model import TriangleSoup, blank_vertices
from game.models.importer import import_model
from game.models.mesh_cleanup import welded
from game.models.rigging.fitting import fit
from game.models.simplify import simplified
from game.models.stored_model import LOD_TRIANGLES, UP_AXES, pack, unpack
from game.paths import ROOT
from game.physics.ragdoll.skeleton import ARMS, LEGS, REST
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.imported_skin import imported_skin
from game.render.characters.skin import Mood
from game.render.geometry.mesh import Mesh, grid, joined, lathe, sphere, tube
from game.sim.characters.poses import AnimationState, animate
from game.ui.activity import AppContext
from game.ui.controls import Input
from game.vector import ZERO, Vec3
from tests.models.test_reading import saved
from tests.support.heavy_models import sheet
from tests.support.levels import level, norm, player, practising
from tests.support.model_files import NAMINGS, obj, person, rigged
from tests.support.storage import now

FORMAT_1 = ROOT / "tests" / "stored" / "format-1.model"
LIMB_ENDS = [limb.end for limb in (*ARMS, *LEGS)]
ROTATED = [{"rotation": [0.5**0.5, 0, 0, 0.5**0.5]}, {"rotation": [0, 1, 0, 0]}]
BALL = sphere(12, "#ffffff")
BOTTLE = lathe([(0, 0), (0, 1), (3, 1), (3.5, 0.3), (4, 0.5), (4.5, 0)], 12, "#ffffff")


@pytest.fixture
def imported(tmp_path):
    return lambda name, content: import_model(saved({tmp_path / name: content}))


def posed(model, joints):
    """Return the skinned vertex positions of the finest level of detail."""
    skin = imported_skin(model, fit(model))
    vertices, bones = skin.lods[0].vertices, np.frombuffer(skin.rig.bones(joints), np.float32).reshape(-1, 4, 4)
    points = np.column_stack([vertices[:, :3], np.ones(len(vertices))])
    return np.einsum("vi,vk,vkij->vj", points, vertices[:, 12:16], bones[vertices[:, 16:].astype(int)])[:, :3]


def assert_follows_the_skeleton(model, tolerance):
    standing = posed(model, REST)
    assert (standing[:, 1].min(), standing[:, 1].max()) == approx((0, 1.8), abs=0.03)
    assert abs(standing[:, 0]).max() < 0.45, "its arms are still out"
    joints = animate(AnimationState(velocity=Vec3(0, 0, -5), wind_up=1), ZERO, 0)
    moved = posed(model, joints)
    for end in LIMB_ENDS:
        assert norm(moved - joints[end].as_tuple()).min() < tolerance


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("root", [{}, {"scale": [100] * 3, "translation": [5, 9, 0]}, *ROTATED, {"scale": [-1, 1, 1]}])
def test_a_rig_is_mapped_by_names_or_by_shape_however_it_stands(imported, naming, root):
    model = imported("a.glb", rigged(naming, **root).binary())
    fitted = fit(model)
    assert (fitted.build, model.joints) == ("rigged", 17)
    expected = np.array([(-0.2, 1.4), (-0.5, 1.4), (-0.8, 1.4), (0.1, 0.9), (0.1, 0.5), (0.1, 0.06)])
    assert fitted.pivots[[*ARMS[0][:3], *LEGS[1][:3]], :2] == approx(expected, abs=0.02)
    positions = fitted.shapes[0]["place"]
    assert positions[positions[:, 1] < 0.1, 2].min() < -0.15, "its toes point backward"
    assert_follows_the_skeleton(model, 0.12)


@pytest.mark.parametrize("hand", [(0.8, 1.4, 0), (0.6, 1, 0), (0.32, 0.85, 0)], ids=["T", "A", "I"])
@pytest.mark.parametrize("axes", [np.eye(3), [(1, 0, 0), (0, 0, 1), (0, -1, 0)]], ids=["y up", "z up"])
def test_a_figure_with_no_rig_is_bound_to_the_nearest_bones(imported, hand, axes):
    model = imported("a.obj", obj(joined([part for *_, part in person(hand=hand)]).placed(axes=axes)))
    assert fit(model).build == "figure"
    assert_follows_the_skeleton(model, 0.16)


def furniture(back):
    corners = [(x, z) for x in (-0.4, 0.4) for z in (-0.4, 0.4)]
    legs = [tube((x, 0, z), (x, 0.9, z), [(0, 0.04), (1, 0.04)], 4, "#ffffff") for x, z in corners]
    top = [lathe([(0.9, 0), (0.9, 0.6), (1, 0.6), (1, 0)], 4, "#ffffff")]
    return joined(legs + top + [sphere(8, "#ffffff").placed((0, 1.4, -0.4), (0.4, 0.4, 0.05))] * back)


@pytest.mark.parametrize("mesh", [BALL, furniture(0), furniture(1), BOTTLE], ids=["ball", "table", "chair", "bottle"])
def test_anything_else_topples_as_one_piece_and_rests_on_the_ground(imported, mesh):
    model = imported("a.obj", obj(mesh))
    standing, lying = posed(model, REST), posed(model, [Vec3(joint.x, 0.18, joint.y) for joint in REST])
    assert fit(model).build == "solid" and np.ptp(standing[:, 1]) == approx(1.8, abs=0.01)
    assert norm(lying - lying[0]) == approx(norm(standing - standing[0]), abs=1e-4)
    assert np.ptp(lying[:, 2]) == approx(1.8, abs=0.01) and lying[:, 1].min() == approx(0, abs=0.02)


@given(st.integers(0, 10**6), st.integers(1, 12), st.sampled_from(UP_AXES))
def test_any_triangle_soup_can_be_posed(tmp_path_factory, seed, count, up):
    random, path = np.random.default_rng(seed), tmp_path_factory.getbasetemp() / "heap.obj"
    points = random.integers(-3, 4, (3 * count, 3)) * random.choice([0, 0.1, 1, 1, 1], 3)
    points += np.tile(np.eye(3) / 99, (count, 1))
    path.write_text(obj(Mesh.of(points, np.arange(3 * count), "#ffffff")))
    assert np.isfinite(posed(msgspec.structs.replace(import_model(path), up=up), REST)).all()


def test_a_wide_model_is_not_seen_from_inside(imported):
    model = imported("a.obj", obj(lathe([(0, 0), (0, 1.4), (2, 1.4), (2, 0)], 4, "#ffffff")))
    skin, canvas = imported_skin(model, fit(model)), Canvas(99, 99)
    joints = [joint - Vec3(0, 0, 0.61) for joint in REST]
    skin.draw(canvas, Camera(Vec3(0, 1.6, 0), 0, -20, 99, 99), joints[0], skin.rig.bones(joints), ZERO, Mood.CALM)
    assert 0.2 < 1 / canvas.depth[50, 50] < 0.8  # its near side, not its far one


@pytest.mark.parametrize("sides", [100, 300])
def test_a_dense_mesh_keeps_its_shape_and_its_texture_seam(sides):
    u, v = np.meshgrid(np.linspace(0, 1, sides + 1), np.linspace(0.02, 0.98, sides // 2))
    vertices = blank_vertices(u.size)
    ring, angle = np.sin(np.pi * v), 2 * np.pi * u
    vertices["place"] = np.dstack([ring * np.sin(angle), np.cos(np.pi * v), ring * np.cos(angle)]).reshape(-1, 3)
    vertices["uv"], triangles = np.dstack([u, v]).reshape(-1, 2), grid(*u.shape)
    soup = simplified(welded(TriangleSoup(vertices, triangles, np.zeros(len(triangles), np.int32))), 1000)
    corners = soup.vertices[soup.triangles]
    assert 900 < len(soup.triangles) <= 1000 and norm(corners["place"].mean(axis=1)).min() > 0.96
    assert np.linalg.det(corners["place"]).sum() / 6 == approx(4 / 3 * np.pi, rel=0.03)
    assert np.ptp(corners["uv"][abs(corners["place"][..., 1]).max(axis=1) < 0.9][..., 0], axis=1).max() < 0.2


def test_distant_figures_use_fewer_triangles(imported):
    model, counts = imported("a.obj", obj(sphere(140, "#ffffff"))), []
    for distance in (2, 6, 16, 45):
        game = practising(level(player=[player((0, 0, 0))], dummy=[{"position": [0, 0, -distance]}]), 1.0)
        game.model_library.override(model)
        with_it = game.frame(Input(960, 540, paused=True)).triangles
        worn = game.context.model_override
        game.context.model_override = worn._replace(skin=dataclasses.replace(worn.skin, radius=-1e9))  # This culls it.
        counts.append(with_it - game.frame(Input(960, 540, paused=True)).triangles)
    assert counts == approx(LOD_TRIANGLES, rel=0.03)


def test_a_screenshot_shows_the_imported_model(tmp_path):
    (tmp_path / "a.obj").write_text("mtllib a.mtl\nusemtl m\n" + obj(sphere(8, "#ffffff")))
    (tmp_path / "a.mtl").write_text("newmtl m\nKd 1 0 1")
    assert main(["shot", "--model", str(tmp_path / "a.obj"), "--out", str(tmp_path / "a.png")]) == 0
    red, green, blue = pygame.surfarray.array3d(pygame.image.load(tmp_path / "a.png")).T
    assert ((red > 120) & (green < 20) & (blue > 120)).sum() > 5000


def test_a_model_stored_in_format_1_still_opens():
    model = unpack(FORMAT_1.read_bytes())
    assert (model.format, model.name, model.up) == (1, "person.glb", "+z")
    assert (len(model.pictures), fit(model).build) == (1, "rigged")
    assert_follows_the_skeleton(model, 0.12)


def test_a_damaged_or_newer_store_is_explained():
    data = FORMAT_1.read_bytes()
    for bad in (data[:-9], b"", pack(msgspec.structs.replace(unpack(data), pictures=[]))):
        with pytest.raises(UserError, match="damaged"):
            unpack(bad)
    with pytest.raises(UserError, match="newer version"):
        unpack(msgspec.msgpack.encode({"format": 3}))


def test_a_model_stored_in_format_2_still_opens():
    model = unpack(FORMAT_1.with_stem("format-2").read_bytes())
    assert (model.format, model.build, fit(model).build) == (2, "figure", "figure")


def test_only_two_close_ups_are_drawn_and_none_when_frames_are_slow(imported):
    dummies = [{"position": [x, 0, -2.5]} for x in (-1, 0, 1)]
    game = practising(level(player=[player((0, 0, 0))], dummy=dummies), 1.0)
    game.model_library.override(imported("a.obj", obj(sphere(140, "#ffffff"))))
    with_time = game.frame(Input(960, 540)).triangles
    game.resolution.is_short_of_time = True
    assert with_time - game.frame(Input(960, 540)).triangles == approx(2 * (15_000 - 2500), rel=0.03)


def block(center, size):
    quads = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
    corners = list(product((-0.5, 0.5), repeat=3))
    return Mesh.of(corners, quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3), "#ffffff").placed(center, size)


@pytest.mark.parametrize("turns", range(4))
def test_a_blocky_figure_with_its_arms_forward_is_a_figure_that_faces_forward(imported, turns):
    parts = [block((0, 1.8, 0), 0.45), block((0, 1.2, 0), (0.5, 0.75, 0.3))]
    parts += [block((x * 0.13, 0.41, 0), (0.24, 0.82, 0.3)) for x in (-1, 1)]
    parts += [block((x * 0.36, 1.45, 0.3), (0.22, 0.22, 0.8)) for x in (-1, 1)]
    mesh = joined(parts).placed(axes=np.linalg.matrix_power([(0, 0, 1), (0, 1, 0), (-1, 0, 0)], turns))
    fitted = fit(model := imported("a.obj", obj(mesh)))
    assert fitted.build == "figure" and all(fitted.pivots[arm.end, 2] < -0.4 for arm in ARMS)
    assert posed(model, REST)[:, 2].min() > -0.4, "its arms do not come down"


def test_the_player_can_choose_the_build(imported):
    library = ModelLibrary(AppContext())
    rigged_key, solid_key = (
        library.add(pack(imported(*file))) for file in (("a.glb", rigged("vrm").binary()), ("b.obj", obj(BOTTLE)))
    )
    for key, expected in ((solid_key, ["figure", "solid", "figure"]), (rigged_key, ["figure", "solid", "rigged"])):
        library.show(key, now(library.read(key)))
        builds = [now(library.next_build()) or fit(unpack(pack(library.shown_model))).build for _ in expected]
        assert builds == expected and np.isfinite(posed(library.shown_model, REST)).all()


def test_a_mesh_that_is_thinned_in_slices_has_no_cracks(monkeypatch):
    monkeypatch.setattr("game.models.simplify._PIECE", 1000)
    points, _, triangles = sheet(80)
    vertices = blank_vertices(len(points))
    vertices["place"] = points
    soup = simplified(welded(TriangleSoup(vertices, triangles, np.zeros(len(triangles), np.int32))), 1500)
    a, b, c = (soup.vertices["place"][corner] for corner in soup.triangles.T)
    assert 750 <= len(a) <= 1500 and np.cross(b - a, c - a)[:, 2].sum() / 2 == approx(1, abs=0.005)
