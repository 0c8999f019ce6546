"""Materials, contact shadows, roofs and props."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.level import Prop
from game.content.level_reader import parse_level
from game.content.level_writer import to_toml
from game.content.materials import MATERIALS
from game.content.prop_kinds import PROP_KINDS
from game.errors import UserError
from game.physics.collision.scene import CollisionScene
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.level.contact_shadows import contact_shadows
from game.render.level.level_meshes import level_meshes
from game.render.renderer import Renderer
from game.render.tick_interpolation import RenderTime
from game.replay.playback import PuppetWorld
from game.sim.arena import Arena
from game.vector import Vec3
from tests.support.levels import GROUND, ball, box, level

WALLS = [box((x, 3, z), (20 if z else 0.4, 6, 20 if x else 0.4)) for x, z in ((10, 0), (-10, 0), (0, 10), (0, -10))]
TILED_ROOF = [box((x, 6.1, z), (4, 0.2, 4)) for x in range(-8, 9, 4) for z in range(-8, 9, 4)]


def picture(pitch=0, has_all_effects=True, **tables):
    world = PuppetWorld(Arena(level(terrain=GROUND, **tables)))
    canvas, renderer = Canvas(240, 135), Renderer(level_meshes(world.arena))
    renderer.has_all_effects = has_all_effects
    renderer.draw(canvas, Camera(Vec3(0, 1.5, 4), 0, pitch, 240, 135), RenderTime(world, world, 1.0))
    return canvas.pixels[..., :3].astype(int)


def wall(material, **keys):
    return box((0, 2, 0), (8, 4, 0.2), material=material, color="#8090a0", **keys)


def test_each_material_looks_different():
    assert len({picture(box=[wall(name)]).tobytes() for name in MATERIALS}) == len(MATERIALS)


@pytest.mark.parametrize("spin", [0, 1])
@pytest.mark.parametrize("material", MATERIALS)
def test_only_glass_chain_link_and_net_are_seen_through(material, spin):
    front = wall(material, spin=[0, spin, 0])
    red, green = (picture(box=[front, box((0, 1.5, -1), (2, 1, 0.2), color=color)]) for color in ("#ff0000", "#00ff00"))
    assert (abs(red - green).max() > 60) == (material in ("glass", "chain-link", "net"))


@pytest.mark.parametrize("spin", [0, 1])
def test_a_box_that_glows_has_its_own_colour_in_any_light(spin):
    for setting in ("lake", "alley"):
        assert abs(picture(box=[wall("glow", spin=[0, spin, 0])], setting=setting)[60, 120] - (122, 137, 152)).max() < 8


def test_the_new_keys_are_written_and_read_and_a_wrong_one_is_named():
    dressed = level(box=[wall("brick", solid=False)], prop=[{"kind": "tree", "position": [1, 0, 2], "scale": 2}])
    assert parse_level(to_toml(dressed).encode()) == dressed and len(dressed.solids()) == 2
    with pytest.raises(UserError, match="`material` is 'jelly', and must be one of padding, paint, wood"):
        parse_level(b'format = 1\n[[box]]\ncenter = [0, 0, 0]\nsize = [1, 1, 1]\nmaterial = "Jelly"')


@pytest.mark.parametrize("kind", PROP_KINDS)
def test_a_prop_is_seen_and_is_solid_within_its_outline(kind):
    assert abs(picture(prop=[{"kind": kind, "position": [0, 0, -1]}]) - picture()).max() > 40
    prop = Prop(kind, (3, 0, 1), 90, 2)
    center, half, rotation = prop.outline()
    offsets = [abs(rotation.to_local(each.origin - center)) for each in prop.boxes()]
    assert offsets and all((half - offset).min_component() > 0 for offset in offsets)


def test_it_is_darker_where_a_wall_meets_the_floor_and_nowhere_else():
    darkening = (picture(-10, False, box=[wall("paint")]) - picture(-10, box=[wall("paint")]))[:, 120].sum(axis=1)
    foot = darkening.argmax()
    assert (
        darkening[foot] > 80
        and abs(foot - 88) < 4
        and not darkening[: foot - 25].any()
        and not darkening[foot + 15 :].any()
    )


def triples(low, high):
    return st.tuples(*[st.floats(low, high)] * 3)


@given(
    st.lists(st.builds(box, triples(-2, 2), triples(0.1, 5), rotation=triples(-90, 90)), max_size=4), st.floats(0, 2)
)
def test_a_contact_shadow_lies_on_a_surface_and_close_to_another(boxes, hill):
    arena = Arena(level(terrain={"size": [8, 8], "hill": [{"at": [1, 0], "radius": 4, "height": hill}]}, box=boxes))
    scene = CollisionScene(arena.colliders, 0)
    for polygon in contact_shadows(scene, set(range(len(boxes)))):
        for point, darkness in polygon:
            gaps = [abs(scene.box(key).nearest(point, 0.0)[0]) for key in range(len(boxes))]
            nearest, second = sorted([*gaps, abs(point.y - scene.terrain.height_under(point))])[:2]
            assert -1e-6 < darkness < 1 + 1e-6 and nearest < 0.05 and second < 2


@pytest.mark.parametrize("roof", [[box((0, 6.1, 0), (21, 0.2, 21))], TILED_ROOF], ids=["whole", "tiled"])
@pytest.mark.parametrize("pitch", [-40, 0, 60])
def test_a_room_with_a_roof_is_as_bright_as_a_yard(roof, pitch):
    room = picture(pitch, box=WALLS + roof, ball=[ball((0, 0.2, 0))], setting="works")
    yard = picture(min(pitch, -20), box=WALLS, setting="works")
    assert np.median(room.sum(axis=2)) > 0.9 * np.median(yard.sum(axis=2))
