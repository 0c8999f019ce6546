"""Builds the public trace: one JSON-ready object for each tick, with a hash of all the world's state."""

from collections.abc import Iterator
from typing import Any, Final

from game.physics.ragdoll.skeleton import NAMES, Joints
from game.physics.units import TICK_RATE
from game.sim.arena import Arena
from game.sim.characters.active_ragdoll import Stance
from game.sim.match_runner import Runner, recorded_seats
from game.sim.world import World

COLORS: Final = ("white", "yellow", "pink", "black")  # by the SurfaceKind that a ball last met


def run(arena: Arena, ticks: int) -> Iterator[World]:
    """Play a level's scripted input, and yield the world at the start and after each tick."""
    runner = Runner(world := World(arena), recorded_seats(world))
    yield world
    for _ in range(ticks):
        runner.step()
        yield world


def describe(world: World) -> dict[str, Any]:
    return {"t": world.tick / TICK_RATE, "hash": world.hash(), **poses(world)}


def _named_joints(joints: Joints) -> dict[str, list[float]]:
    return dict(zip(NAMES, map(list, joints), strict=True))


def poses(world: World) -> dict[str, Any]:
    controllers = [player.controller for player in world.players]
    return {
        "balls": [
            {
                "position": list(ball.position),
                "velocity": list(ball.velocity),
                "color": COLORS[ball.last_surface],
                "asleep": ball.asleep,
            }
            for ball in world.balls
        ],
        "players": [
            {"position": list(each.feet), "velocity": list(each.velocity), "grounded": each.ground_normal is not None}
            for each in controllers
        ],
        "dummies": [
            {"standing": each.stance == Stance.STANDING, "joints": _named_joints(each.joints())}
            for each in world.dummies
        ],
    }
