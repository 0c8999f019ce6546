"""A level whose halves have as many balls as each other starts every match that way."""

from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from game.editor.mirror import mirrored_half
from game.net.room.level_limits import pack_for_room, unpack_for_room
from game.sim.arena import Arena
from tests.support.matches import court

KINDS = st.sampled_from(["plain", "plain", "bomb", "triple"])


@given(st.lists(KINDS, min_size=1, max_size=6), st.lists(KINDS, max_size=3), st.sampled_from([0, 2]), st.randoms())
@example(["plain"] * 3, [], 0, None)
@example(["plain"] * 5, [], 2, None)
def test_a_mirrored_arena_gives_each_half_the_same_number(in_half, on_line, line, random):
    rows = [(kind, line + 3) for kind in in_half] + [(kind, line) for kind in on_line]
    balls = [{"position": [x - 5, 0.2, z], "kind": kind} for x, (kind, z) in enumerate(rows)]
    level = mirrored_half(court(ball=balls, court={"size": [20, 20], "center": [0, line]}), line, "blue")
    listed = random.sample(level.ball, len(level.ball)) if random else level.ball
    level = replace(level, ball=tuple(listed))
    for played in (level, unpack_for_room(pack_for_room(level))):
        layout = Arena(played).layout
        for size, most in ((1, 3), (3, 5), (6, 7)):
            depths = [each.position.z - line for each in layout.ball_spawns(size)]
            assert sum(z > 0 for z in depths) == sum(z < 0 for z in depths)
            assert min(most - 1, len(listed)) <= len(depths) <= most
