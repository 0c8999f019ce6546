"""Tests the C rasteriser against a reference written in numpy, and with invalid vertices."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pyglm.glm import dmat4, dvec3, rotate, translate

from game.render.camera import Camera
from game.render.canvas import _SPARE_ROWS, NEAR, Canvas, Finish
from game.render.effects.shapes import shape
from game.render.geometry.buffers import SkinnedMesh, Submesh, Texture, Tile, Tiles, View, packed
from game.render.geometry.mesh import bound_to, flipped, grid, homogeneous, lathe, repeated
from game.render.geometry.static_geometry import bake_static
from game.render.lighting import DAYLIGHT
from game.render.overlays import blend
from game.vector import ZERO, Vec3

WIDTH, HEIGHT = 131, 77
SCENES = {"small": (300, 6, 0.01, 1), "flat": (20, 70, 0.05, 1), "deep": (20, 70, 0.8, 1), "cut": (20, 200, 2, 0.01)}


def reference_raster(clip, attribs, triangles):
    """Return each pixel's depth and attributes, and a mask of the pixels that are not too near an edge to compare."""
    x, y = np.meshgrid(np.arange(WIDTH) + 0.5, np.arange(HEIGHT) + 0.5)
    rays = np.dstack([x, y, np.ones_like(x)])
    depth, values, reliable = np.zeros(x.shape), np.zeros((*x.shape, 6)), np.ones(x.shape, bool)
    for corners in triangles:
        points = clip[corners].astype(float)
        if np.linalg.det(points) < 0:
            weights = rays @ np.linalg.inv(points)
            nearness = weights.sum(axis=2)
            inside = (weights >= 0).all(axis=2) & (nearness <= 1 / NEAR)
            reliable &= (abs(weights).min(axis=2) > 1e-5 * abs(nearness)) & (abs(nearness - 1 / NEAR) > 1e-3)
            reliable &= ~inside | (abs(nearness - depth) > 1e-3 * depth)
            wins = inside & (nearness > depth)
            depth[wins], values[wins] = nearness[wins], (weights[wins] / nearness[wins, None]) @ attribs[corners]
    return depth, values, reliable


def random_triangles(seed, count, size, spread, nearest):
    """Return random triangles of about `size` pixels, whose corners differ in depth by up to the fraction `spread`."""
    random = np.random.default_rng(seed)
    screen = random.uniform(0, (WIDTH, HEIGHT), (count, 1, 2)) + random.uniform(-size, size, (count, 3, 2))
    w = random.uniform(nearest, 6, (count, 1, 1)) * (1 + random.uniform(-spread, spread, (count, 3, 1)))
    clip = np.dstack([screen * w, w]).reshape(-1, 3).astype(np.float32)
    attribs = np.hstack([random.uniform(0, 255, (3 * count, 4)), random.uniform(0.1, 0.9, (3 * count, 2))])
    return clip, attribs.astype(np.float32), np.arange(3 * count, dtype=np.int32).reshape(-1, 3)


def fill(canvas, clip, attribs, triangles, haze, texture):
    """Draw triangles whose corners are in clip space already."""
    with np.errstate(all="ignore"):
        canvas.draw_tiles(View(dmat4()), Tiles([Tile(homogeneous(clip), attribs, triangles, texture)]), haze)


def drawn(*mesh, haze=0.0, texture=None):
    canvas = Canvas(WIDTH, HEIGHT, (200, 220, 240))
    fill(canvas, *mesh, haze, texture)
    return canvas


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", SCENES.values(), ids=SCENES)
def test_coverage_depth_and_colour_match_a_plain_rasteriser(seed, kind):
    mesh = random_triangles(seed, *kind)
    canvas, (depth, attribs, reliable) = drawn(*mesh), reference_raster(*mesh)
    assert reliable.mean() > 0.98 and (depth > 0).mean() > 0.1
    assert ((canvas.depth > 0) == (depth > 0))[reliable].all()
    assert np.allclose(canvas.depth[reliable], depth[reliable], rtol=2e-3)
    assert np.percentile(abs(canvas.pixels - attribs[..., :4])[reliable & (depth > 0)], 99) < 8


@pytest.mark.parametrize("thickness", [3, 0.3, 0.01])
def test_a_narrow_triangle_has_only_colours_between_those_of_its_corners(thickness):
    """Each is a diagonal, whose colour changes across its thickness, and which covers a row of pixels' centres."""
    starts = np.mgrid[0 : WIDTH - 9 : 9, 9:HEIGHT:9].reshape(2, -1, 1).transpose(1, 2, 0) + 0.5
    screen = starts + np.array([(-0.3, 0.3), (4.3, -4.3), (2, -2)]) + np.array([[1], [1], [-2]]) * thickness / 9
    clip = np.dstack([screen, np.ones((len(screen), 3))]).reshape(-1, 3).astype(np.float32)
    attribs = np.tile(np.array([[60] * 6, [60] * 6, [180] * 6], np.float32), (len(screen), 1))
    canvas = drawn(clip, attribs, np.arange(len(clip), dtype=np.int32).reshape(-1, 3))
    colors = canvas.pixels[canvas.depth > 0]
    assert len(colors) >= len(screen) and colors.min() >= 59 and colors.max() <= 181


@pytest.mark.parametrize("seed", range(5))
def test_textures_are_in_perspective(seed):
    clip, attribs, triangles = random_triangles(seed, 8, 120, 0.8, 1)
    attribs[:, :4] = 128
    repeats = np.array([0, 0, 0, 0, 300, -300], np.float32) * seed
    canvas = drawn(clip, attribs + repeats, triangles, texture=gradient_texture())
    depth, expected, reliable = reference_raster(clip, attribs, triangles)
    assert np.percentile(abs(canvas.pixels[..., :2] - expected[..., 4:] * 256)[reliable & (depth > 0)], 95) < 4


def random_quads(seed, size, tilt, flaw):
    """Return pairs of triangles in fans. Half make flat convex quads, and the others' last corner has the flaw."""
    random, count = np.random.default_rng(seed), 40
    turned = np.array([0, 1j, 1 + 1j]) * np.exp(1j * random.uniform(0, 2 * np.pi, (count, 1)))
    screen = random.uniform(0, (WIDTH, HEIGHT), (count, 1, 2)) + size * np.dstack([turned.real, turned.imag])
    screen += random.uniform(-size / 4, size / 4, screen.shape)
    w = random.uniform(1, 6, (count, 1, 1)) * (1 + random.uniform(-tilt, tilt, (count, 3, 1)))
    colors, uv = random.uniform(90, 160, (count, 3, 4)), random.uniform(0.35, 0.6, (count, 3, 2))
    corners = np.dstack([screen * w, w, colors, uv])
    weights = np.tile([1.0, -1.0, 1.0], (count, 1, 1))
    if flaw == "concave":
        weights[::4], weights[2::4] = (2, -0.5, -0.5), (-0.5, -0.5, 2)
    last = weights @ corners
    last[::2, :, :3] *= 1.1 if flaw == "bent" else 1
    last[::2, :, 3] += 25 * (flaw == "colour")
    last[::2, :, 7] += 0.1 * (flaw == "uv")
    rows = np.hstack([corners, last]).reshape(-1, 9).astype(np.float32)
    return rows[:, :3].copy(), rows[:, 3:].copy(), repeated(np.array([(0, 1, 2), (0, 2, 3)], np.int32), 4, count)


def gradient_texture():
    u, v = np.meshgrid(*[np.arange(64) * 4 + 2] * 2)
    return Texture(np.dstack([u, v, u, np.full_like(u, 255)]))


@pytest.mark.parametrize("flaw", ["bent", "concave", "colour", "uv"])
@pytest.mark.parametrize(("size", "tilt"), [(5, 0.01), (25, 0.02), (40, 0.2)])
def test_a_fan_looks_as_its_two_triangles_do_apart(flaw, size, tilt):
    clip, attribs, triangles = random_quads(size, size, tilt, flaw)
    texture = gradient_texture() if flaw == "uv" else None
    fans, apart = (drawn(clip, attribs, order, texture=texture) for order in (triangles, triangles[::-1].copy()))
    assert np.count_nonzero(fans.depth) > 500
    assert fans.depth == pytest.approx(apart.depth, rel=1e-3)
    assert np.percentile(abs(fans.pixels - apart.pixels.astype(int))[fans.depth > 0].max(axis=1), 98) <= 6


def queued_faces(mesh):
    canvas = Canvas(WIDTH, HEIGHT)
    view = Camera(Vec3(0.2, 0.5, 4), 0, 0, WIDTH, HEIGHT).view
    canvas.draw_tiles(view, bake_static([(mesh, None)]))
    calls = b"".join(canvas._calls)
    canvas._library.submit(canvas._address, calls, len(calls))
    return int(canvas._queue[:4].view(np.int32)[0])


def test_each_flat_side_of_a_block_is_one_face_from_outside_and_from_inside():
    tube = lathe([(0, 1), (1, 1)], 4, "#808080")
    assert queued_faces(tube.faceted()) == 1
    assert queued_faces(replace(tube, triangles=flipped(tube.triangles)).faceted()) == 3


def wall(w, color=100):
    clip = np.array([(0, 0, 1), (WIDTH, 0, 1), (0, HEIGHT, 1), (WIDTH, HEIGHT, 1)], np.float32) * w
    return clip, np.array([(color, color, color, 100, u, v) for v in (0, 1) for u in (0, 1)], np.float32), grid(2, 2)


def test_a_cut_out_leaves_neither_colour_nor_depth():
    texels = np.full((8, 8, 4), 128)
    texels[:, :4, 3], texels[:, 4:, 3] = 0, 255
    canvas = drawn(*wall(2), texture=Texture(texels))
    assert not canvas.depth[:, :64].any() and (canvas.pixels[:, :64, :3] == (200, 220, 240)).all()
    assert (canvas.pixels[:, 67:] == 100).all()


@pytest.mark.parametrize("kind", SCENES)
@pytest.mark.parametrize("texel_alpha", [None, 64])
def test_a_blended_face_mixes_by_its_opacity_and_leaves_the_depth(kind, texel_alpha):
    clip, attribs, triangles = random_triangles(3, *SCENES[kind])
    attribs[:, :4] = 200, 40, 100, 128
    depth, _, reliable = reference_raster(clip, attribs, triangles[:8])
    texture = texel_alpha and Texture(np.full((4, 4, 4), (128, 128, 128, texel_alpha)), blends=True)
    canvas, share = Canvas(WIDTH, HEIGHT, (0, 240, 100)), 0.25 if texture else 0.5
    layers = sum(reference_raster(clip, attribs, [each])[0] > 0 for each in triangles[:8])
    canvas.blend_tiles(View(dmat4()), Tiles([Tile(homogeneous(clip), attribs, triangles[:8], texture)]))
    expected = 200 * (1 - (1 - share) ** layers)
    assert depth.any() and abs(canvas.pixels[..., 0] - expected)[reliable].max() < 8 and not canvas.depth.any()


def test_a_squashed_ball_is_flatter_and_wider():
    def size(squash):
        canvas, camera = Canvas(400, 400), Camera(ZERO, 0, 0, 400, 400)
        canvas.draw_spheres(camera.view, [0, 0, -8, 1, *[1.0] * 12, 0, 1, 0, squash])
        return np.array([(canvas.depth > 0).any(axis=axis).sum() for axis in (0, 1)])

    assert size(0.36) / size(0) == pytest.approx((1.25, 0.64), abs=0.04)


def test_haze_grows_with_distance():
    reds = [int(drawn(*wall(w), haze=0.002).pixels[30, 30, 0]) for w in (1, 50, 200, 5000)]
    assert reds[0] == 100 and reds == sorted(set(reds)) and reds[-1] < 200


@pytest.mark.parametrize("seed", range(20))
def test_a_mesh_has_no_cracks_even_through_the_near_plane(seed):
    random = np.random.default_rng(seed)
    x, z = np.meshgrid(np.linspace(-60, 60, 41), np.linspace(30, -1, 41))
    x, z = x + random.uniform(-1, 1, x.shape) * (seed % 2), z + random.uniform(-0.2, 0.2, z.shape) * (seed % 2)
    clip = np.dstack([x * 60 + z * WIDTH / 2, 9 - z * 0.5, z]).reshape(-1, 3).astype(np.float32)  # a floor
    assert (drawn(clip, np.ones((len(clip), 6), np.float32), grid(41, 41)).depth > 0).all()


@pytest.mark.parametrize("sphere", [(0, 0, -5, 1), (3, -1, -4, 0.2), (2, 0, -0.5, 1.8), (0, -11, 0, 10), (0, 0, 3, 1)])
def test_a_sphere_is_where_each_ray_meets_it(sphere):
    canvas, camera, spheres = Canvas(WIDTH, HEIGHT), Camera(ZERO, 0, 0, WIDTH, HEIGHT), np.ones((1, 5, 4), np.float32)
    spheres[0, 0], spheres[0, 4] = sphere, 0
    canvas.draw_spheres(camera.view, spheres.ravel().tolist())
    x, y = np.meshgrid(np.arange(WIDTH) + 0.5 - WIDTH / 2, HEIGHT / 2 - np.arange(HEIGHT) - 0.5)
    rays = np.dstack([x / camera.focal, y / camera.focal, -np.ones_like(x)])
    a, b = (rays * rays).sum(axis=2), rays @ sphere[:3]
    inside = b * b - a * (np.dot(sphere[:3], sphere[:3]) - sphere[3] ** 2)
    depth = np.where((inside > 0) & (b > 0), a / (b - np.sqrt(abs(inside))), 0)
    assert np.allclose(canvas.depth[abs(inside) > 1e-3], depth[abs(inside) > 1e-3], rtol=1e-3)


@pytest.mark.parametrize("size", [(WIDTH, HEIGHT), (8192, 37), (5, 4096)])
def test_a_frame_is_the_same_however_the_queue_is_drawn(size):
    """The mesh overflows the queue, and its last part alone does not."""
    clip, attribs, triangles = random_triangles(1, 30_000, 6, 0.1, 1)
    clip[:, :2] *= np.divide(size, (WIDTH, HEIGHT))
    whole, stepwise = Canvas(*size), Canvas(*size)
    for indices in (triangles, triangles[-500:]):
        fill(whole, clip, attribs, indices, 0, None)
        for part in np.array_split(indices, 10):
            fill(stepwise, clip, attribs, part, 0, None)
            assert stepwise.depth.any()
        whole.finish()
        stepwise.finish()
        assert (whole.pixels == stepwise.pixels).all() and (whole.pixels[..., 3] == 255).all()


def shadowed(canvas):
    """Cast a blob that darkens nothing, but after which the rasteriser knows which parts are hidden."""
    canvas.shade_blobs(Camera(ZERO, 0, 0, WIDTH, HEIGHT).view, [0, 0.02, 0, 0.2, 0])
    return canvas


@pytest.mark.parametrize("seed", range(5))
def test_skipping_hidden_triangles_changes_no_pixel(seed):
    front, back = random_triangles(seed, *SCENES["flat"]), random_triangles(seed + 9, *SCENES["small"])
    plain, skipping = drawn(*front), shadowed(drawn(*front))
    for canvas in (plain, skipping):
        fill(canvas, *back, 0, None)
    assert (plain.pixels == skipping.pixels).all()


@pytest.mark.parametrize("seed", range(10))
def test_a_box_shades_the_points_from_which_it_hides_the_sun(seed):
    random = np.random.default_rng(seed)
    center, half = random.uniform((-2, 1.3, -2), (0, 2, 0)), random.uniform(0.7, 1.2, 3)
    canvas, camera = Canvas(WIDTH, HEIGHT), Camera(ZERO, 0, 0, WIDTH, HEIGHT)
    clip, attribs, triangles = random_triangles(seed, 80, 50, 0.5, 1)
    attribs[:, :4] = 200
    fill(canvas, clip, attribs, triangles, 0, None)
    canvas.shade_boxes(camera.view, packed([translate(dvec3(*center))]), np.array([(*half, 50)], np.float32))
    x, y = np.meshgrid(np.arange(WIDTH) + 0.5 - WIDTH / 2, HEIGHT / 2 - np.arange(HEIGHT) - 0.5)
    covered = canvas.depth > 0
    points = np.dstack([x / camera.focal, y / camera.focal, -np.ones_like(x)])[covered] / canvas.depth[covered, None]

    def hits_box(direction, extent):
        ends = np.sort([(center + side * extent - points) / direction for side in (-1, 1)], axis=0)
        return np.maximum(ends[0].max(axis=1), 0) < ends[1].min(axis=1)

    in_sight = ~hits_box(-points + 1e-9, half + 0.01)  # In a game, the box itself would cover the others.
    reds = canvas.pixels[covered, 0]
    inside, outside = in_sight & hits_box(DAYLIGHT.sun, half - 0.1), ~hits_box(DAYLIGHT.sun, half + 0.1)
    assert inside.any() and outside.any()
    assert (reds[inside] < 60).all() and (reds[outside] == 200).all()


@pytest.mark.parametrize("corner", [(3, 2), (-5, -4), (WIDTH - 6, HEIGHT - 3), (-40, 0), (0, HEIGHT)])
def test_an_image_blends_as_in_pygame(corner):
    canvas = drawn(*random_triangles(0, *SCENES["flat"]))
    canvas.finish()
    image = pygame.image.frombuffer(np.random.default_rng(0).bytes(23 * 9 * 4), (23, 9), "RGBA")
    expected = canvas.surface.copy()
    expected.blit(image, corner)
    blend(canvas.surface, image, image.get_rect(topleft=corner))
    assert abs(canvas.pixels[..., :3] - pygame.surfarray.array3d(expected).swapaxes(0, 1).astype(int)).max() <= 2
    assert (canvas.pixels[..., 3] == 255).all()


HOSTILE = st.one_of(st.floats(width=32), st.floats(-200, 200, width=32), st.floats(0, 2, width=32))


@given(
    arrays(np.float32, (8, 3), elements=HOSTILE, fill=st.nothing()),
    arrays(np.float32, (8, 6), elements=HOSTILE),
    arrays(np.int32, (30, 3), elements=st.integers(0, 7)),
    arrays(np.float32, (4, 20), elements=HOSTILE),
    HOSTILE,
)
def test_nothing_is_written_outside_the_buffers(clip, attribs, triangles, numbers, haze):
    canvas, margin = Canvas(WIDTH, HEIGHT), 20 * WIDTH
    guarded = np.full((2, WIDTH * HEIGHT + 2 * margin), 0.001, np.float32)
    canvas._buffers.color, canvas._buffers.depth = (row[margin:].ctypes.data for row in guarded)
    every = np.array(np.meshgrid(*[range(8)] * 3), np.int32).reshape(3, -1).T.copy()
    for texture in (None, Texture(np.full((4, 4, 4), 255))):
        fill(canvas, clip, attribs, np.vstack([triangles, every]), haze, texture)
    view, matrices = Camera(Vec3(0, 0, 9), 0, 0, WIDTH, HEIGHT).view, numbers[:, :16].copy()
    for data in (view.packed, matrices.tobytes()):
        view.packed = data
        with np.errstate(all="ignore"):
            canvas.draw_tiles(view, Tiles([Tile(numbers[:, :8].reshape(8, 4), attribs, triangles, None)]))
        mesh = SkinnedMesh(numbers, [Submesh(triangles % 4, two_sided=True)])
        canvas.draw_skinned(view, mesh, matrices.tobytes())
        canvas.draw_skinned(view, mesh, matrices.tobytes(), finish=Finish(*numbers[0, :5].tolist()))
        canvas.draw_skinned(view, mesh, matrices.tobytes(), finish=Finish(outline=1e9))
        canvas.draw_spheres(view, numbers.ravel().tolist())
        canvas.blend_shapes(view, shape("pow"), matrices.ravel().tolist())
        canvas.blend_ribbon(view, matrices.ravel().tolist())
        canvas.shade_boxes(view, matrices.tobytes(), numbers[:, 16:].copy())
        canvas.shade_blobs(view, numbers.ravel().tolist())
    canvas.finish()
    before, after = guarded[:, :margin], guarded[:, _SPARE_ROWS * WIDTH - margin :]
    assert (before == np.float32(0.001)).all() and (after == np.float32(0.001)).all()


def test_shifting_a_skinned_mesh_is_like_moving_its_bones():
    top, view = lathe([(-1, 0), (0, 1), (1, 0)], 9, "#ff8040"), Camera(Vec3(0, 0, 9), 10, -5, WIDTH, HEIGHT).view
    mesh, shift = SkinnedMesh(bound_to(top, 0), [Submesh(top.triangles)]), Vec3(2, -1, 4)
    shifted, moved = Canvas(WIDTH, HEIGHT), Canvas(WIDTH, HEIGHT)
    shifted.draw_skinned(view, mesh, packed([translate(dvec3(0))]), shift=shift)
    moved.draw_skinned(view, mesh, packed([translate(dvec3(*shift.as_tuple()))]))
    assert np.count_nonzero(moved.depth) > 300
    assert shifted.depth == pytest.approx(moved.depth, abs=1e-5)


@pytest.mark.parametrize("index", [-1, 4, 2**31 - 1])
def test_a_triangle_with_a_missing_corner_never_reaches_the_loop(index):
    (clip, attribs, _), triangles = wall(1), np.array([(0, 1, index)], np.int32)
    with pytest.raises(ValueError, match="not one of the 4 vertices"):
        drawn(clip, attribs, triangles)
    with pytest.raises(ValueError, match="not one of the 4 vertices"):
        SkinnedMesh(np.zeros((4, 20), np.float32), [Submesh(triangles)])


def test_a_vertex_that_two_like_bones_share_is_posed_and_lit_as_by_one():
    top, view = lathe([(-1, 0), (0, 1), (1, 0)], 9, "#ff8040"), Camera(Vec3(0, 0, 4), 10, -5, WIDTH, HEIGHT).view
    rigid, shared = bound_to(top, 1), bound_to(top, 1)
    shared[::2, 12:14] = 0.75, 0.25
    canvases = Canvas(WIDTH, HEIGHT), Canvas(WIDTH, HEIGHT)
    for canvas, vertices in zip(canvases, (rigid, shared), strict=True):
        canvas.draw_skinned(view, SkinnedMesh(vertices, [Submesh(top.triangles)]), packed([rotate(1, dvec3(1))] * 2))
    assert np.count_nonzero(canvases[0].depth) > 300
    assert abs(canvases[0].pixels - canvases[1].pixels.astype(int)).max() <= 1


@given(st.floats(-180, 180), st.floats(-80, 80), st.tuples(*[st.floats(-6, 6)] * 3), st.floats(0.3, 2))
def test_a_sphere_that_the_camera_rules_out_covers_no_pixel(yaw, pitch, center, radius):
    canvas, camera = Canvas(WIDTH, HEIGHT), Camera(ZERO, yaw, pitch, WIDTH, HEIGHT)
    canvas.draw_spheres(camera.view, [*center, radius, *[1.0] * 12, *[0.0] * 4])
    assert camera.may_see(Vec3(*center), radius) or not canvas.depth.any()


def test_arrays_of_the_wrong_shape_never_reach_the_loop():
    clip, attribs, triangles = wall(1)
    too_short, wrong_type = (clip, attribs[:2], triangles), (clip, attribs.astype(float), triangles)
    for mesh in (too_short, wrong_type, (clip, attribs, triangles[:, ::-1])):
        with pytest.raises(ValueError, match="contiguous"):
            drawn(*mesh)
