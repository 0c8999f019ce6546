"""Closed rooms with random contents, and random input. The soak benchmark and the physics tests share them.

Each function draws all its chance from the given generator. Parts of a level are tables, as in a level file.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from game.physics.trig import facing
from game.sim.command import Command, Style

Table = dict[str, Any]

HALF, HEIGHT = 5, 6  # metres from the middle of a room to its walls, and from its floor to its ceiling


def room(half: float, height: float, thickness: float = 0.01) -> list[Table]:
    """Six boxes that close a space with its floor at height 0."""
    inner, walls = (half, height / 2, half), []
    for axis in range(3):
        for side in (1, -1):
            center, size = [0, height / 2, 0], [2 * (each + thickness) for each in inner]
            center[axis] += side * (inner[axis] + thickness / 2)
            size[axis] = thickness
            walls.append({"center": center, "size": size})
    return walls


WALLS = room(HALF, HEIGHT)


def between(random: Random, low: float, high: float) -> float:
    """Half are round numbers, which make things line up exactly."""
    return random.uniform(low, high) if random.randrange(2) else low + (high - low) * random.randint(0, 20) / 20


def several(random: Random, make: Callable[[Random], Table], least: int, most: int) -> list[Table]:
    return [make(random) for _ in range(random.randint(least, most))]


def place(random: Random, margin: float) -> list[float]:
    """A point at least `margin` from the walls and the floor, with room to stand under the ceiling."""
    x, z = (between(random, margin - HALF, HALF - margin) for _ in range(2))
    return [x, between(random, margin, HEIGHT - 2), z]


def still_box(random: Random) -> Table:
    """Often very thin, and usually leaning."""
    size = [random.choice([0.001, 0.01, 0.4, 1]) if random.randrange(2) else random.uniform(0.001, 4) for _ in range(3)]
    rotation = [random.choice([0, 45, 90]) if random.randrange(2) else random.uniform(-180, 180) for _ in range(3)]
    material = random.choice(["trampoline", "ice", "net"]) if random.random() < 0.15 else "padding"
    return {"center": place(random, 0), "size": size, "rotation": rotation, "material": material}


def moving_box(random: Random) -> Table:
    spins = random.randrange(3) > 0
    spin = [between(random, -400, 400) if spins else 0 for _ in range(3)]
    travel = [between(random, -6, 6) for _ in range(3)]
    return still_box(random) | {"spin": spin, "travel": travel, "period": between(random, 0.5, 6)}


def press(random: Random) -> Table:
    """A level slab that comes down to the floor, and may leave no room beside it."""
    size = [between(random, 2, 2 * HALF + 2), random.choice([0.001, 0.4, 2]), between(random, 2, 2 * HALF + 2)]
    x, _, z = place(random, 3)
    return {"center": [x, 4 + size[1] / 2, z], "size": size, "travel": [0, -4, 0], "period": between(random, 0.5, 12)}


def storey(random: Random) -> dict[str, list[Table]]:
    """A floor from one wall, with a ramp or stairs up to its edge."""
    height, edge, z = between(random, 1, 4), between(random, -1, 3), between(random, -4, 4)
    floor = {"center": [(edge + HALF) / 2, height - 0.1, 0], "size": [HALF - edge, 0.2, 2 * HALF]}
    way_up = {"position": [between(random, -HALF, edge - 1), 0, z], "top": [edge, height, z]}
    return {"box": [floor], random.choice(["ramp", "stairs"]): [way_up]}


def pad(random: Random) -> Table:
    """Usually on the floor. Its target may be far outside the room."""
    x, y, z = place(random, 0)
    target = [part * random.choice([1, 1, 1, 20]) for part in place(random, 0)]
    return {"position": [x, random.choice([0, 0, y]), z], "target": target, "radius": between(random, 0.3, 3)}


def ball(random: Random) -> Table:
    velocity = [between(random, -1, 1) * random.choice([5, 115]) for _ in range(3)]
    return {"position": place(random, 0.5), "velocity": velocity, "radius": between(random, 0.05, 0.45)}


def character(random: Random) -> Table:
    """A player or a dummy."""
    return {"position": place(random, 0.4), "facing": between(random, 0, 360)}


def physics(random: Random) -> Table:
    return {"restitution": between(random, 0, 1), "friction": between(random, 0, 1), "drag": random.choice([0, 0.02])}


def odd_physics(random: Random) -> Table:
    """Settings far from the usual ones. Zeros are common, since they are what a formula may divide by."""
    highest = {"gravity": 100, "restitution": 1, "friction": 10, "drag": 2, "walk_speed": 40, "jump_speed": 40}
    return {
        key: random.choice([0, high, random.uniform(0, high)]) for key, high in highest.items() if random.randrange(2)
    }


def terrain(random: Random) -> Table | None:
    """None, flat, rugged, or with a round hill. It is wider than the room."""
    size = [2 * HALF + 2] * 2
    heights = [[between(random, 0, 2.5) for _ in range(6)] for _ in range(6)]
    hill = {"at": place(random, 0)[::2], "radius": between(random, 2, 6), "height": between(random, 0, 2.5)}
    return random.choice(
        [None, None, {"size": size}, {"size": size, "heights": heights}, {"size": size, "hill": [hill]}]
    )


def commands(random: Random) -> Iterator[Command]:
    """Endless input for a player who walks, jumps, dodges, guards and throws."""
    while True:
        heading = facing(random.uniform(0, 360) if random.randrange(2) else 45 * random.randrange(8))
        move = heading * random.choice([0, 0.3, 1, 1, 1])
        held = Command((move.x, move.z), between(random, -180, 180), between(random, -90, 90), charge=True)
        for _ in range(random.randrange(40)):
            yield held
        yield held._replace(
            jump=random.random() < 0.5,
            dodge=random.random() < 0.2,
            catch=random.random() < 0.1,
            throw=random.random() < 0.08,
            style=random.choice(list(Style)),
        )
