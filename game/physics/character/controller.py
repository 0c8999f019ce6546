"""The kinematic character controller, which moves a character for one tick in the direction it wishes to go."""

from dataclasses import dataclass
from typing import Final

from game.physics.character.collide_and_slide import (
    STEP_HEIGHT,
    ObstacleQuery,
    along_walls,
    move_vertically,
    walk,
    walk_stairs,
)
from game.physics.collision.box_cast import CENTER_OFFSET, HALF_EXTENTS, Hit, Obstacle
from game.physics.units import MAX_FALL_SPEED, SKIN, TICK, PhysicsSettings
from game.state_schema import BYTE, FLAG, FLOAT, HORIZONTAL, VECTOR, Encoding, State, synced
from game.vector import UP, ZERO, Vec3, dot, length, normalize

# Seconds to reach full speed, or to stop. Shorter is twitchy, and longer feels like ice.
GROUND_RESPONSE: Final = 0.1
AIR_RESPONSE: Final = 0.35
COYOTE_TICKS: Final = 6  # a jump still works this long after leaving a ledge
JUMP_BUFFER_TICKS: Final = 8  # a jump pressed this long before landing is remembered
_FLIGHT_CONTROL: Final = 0.45  # the share of the walking speed at which one who was thrown by a pad can steer
_LAUNCHED: Final = -(2**30)  # in place of the key of its ground, until it lands

_NO_KEY: Final = -(2**31)
_GROUND: Final = Encoding(
    "i", lambda key: (_NO_KEY if key is None else key,), lambda key: None if key == _NO_KEY else key
)
_NORMAL: Final = Encoding("3f", lambda normal: normal or ZERO, lambda x, y, z: Vec3(x, y, z) if y else None)
# Other clients only draw the character. They need to know which lift it rides, and how steep its ground is.
_BOX_KEY: Final = Encoding(
    "h", lambda key: (key if key is not None and 0 <= key < 2**15 else -1,), lambda key: key if key >= 0 else None
)
_SLOPE: Final = Encoding(
    "B", lambda normal: (int(normal.y * 255) if normal else 0,), lambda y: UP * (y / 255) if y else None
)
_HALF_VELOCITY: Final = Encoding("2e", lambda velocity: (velocity.x, velocity.z), lambda x, z: Vec3(x, 0, z))


@dataclass(eq=False)
class CharacterController(State):
    """An upright box that walks: a player, or a dummy on its feet."""

    key: int
    feet: Vec3 = synced(ZERO, others=VECTOR)
    walk_velocity: Vec3 = synced(ZERO, others=_HALF_VELOCITY, owner=HORIZONTAL)
    ground_velocity: Vec3 = synced(ZERO, owner=HORIZONTAL)  # horizontal velocity of its current or last ground
    vertical_speed: float = synced(0.0, owner=FLOAT)
    ground: int | None = synced(None, others=_BOX_KEY, owner=_GROUND)  # the key of what it stands on
    ground_normal: Vec3 | None = synced(None, others=_SLOPE, owner=_NORMAL)
    coyote_ticks: int = synced(0, owner=BYTE)
    jump_buffer: int = synced(0, owner=BYTE)
    needs_depenetration: bool = synced(True, owner=FLAG)  # it was teleported, so may overlap something

    @property
    def velocity(self) -> Vec3:
        return self.walk_velocity + self.ground_velocity + UP * self.vertical_speed

    @property
    def is_launched(self) -> bool:
        """Whether it is flying from a pad."""
        return self.ground == _LAUNCHED

    def launch(self, velocity: Vec3) -> None:
        """Its speed across counts as its ground's, which it loses at once when it lands."""
        self.bounce(velocity.y)
        self.ground, self.walk_velocity, self.ground_velocity = _LAUNCHED, ZERO, velocity.horizontal()

    def bounce(self, speed: float) -> None:
        self.ground = self.ground_normal = None
        self.vertical_speed, self.coyote_ticks, self.jump_buffer = speed, 0, 0

    def swept_bounds(self, physics: PhysicsSettings) -> tuple[Vec3, Vec3]:
        """The corners of an axis-aligned box that the character cannot leave by itself in one tick."""
        speed = length(self.walk_velocity)  # a dodge or a knock-back can exceed the walking speed
        horizontal = (max(physics.walk_speed, speed) + length(self.ground_velocity)) * TICK
        jump_speed = physics.jump_speed if self.jump_buffer else 0.0
        fall = (abs(self.vertical_speed) + jump_speed + physics.gravity * TICK) * TICK
        radius = horizontal + fall + 25 * SKIN  # glancing off a slope adds at most the fall
        extent = HALF_EXTENTS + Vec3(radius, 4 * horizontal + 2 * fall + STEP_HEIGHT + 0.05, radius)
        center = self.feet + CENTER_OFFSET
        return center - extent, center + extent

    def move(
        self, obstacles: list[Obstacle], wish: Vec3, physics: PhysicsSettings, survey: ObstacleQuery, grip: float = 1.0
    ) -> list[Vec3]:
        """Move among obstacles at their end-of-tick positions. Returns the normals of the walls that were hit."""
        floor = self.ground_normal
        if self.is_launched:  # To keep running on, as one did onto the pad, is not to steer.
            onward = normalize(self.ground_velocity)
            wish = (wish - onward * max(dot(wish, onward), 0.0)) * _FLIGHT_CONTROL
        response = GROUND_RESPONSE / grip if floor else AIR_RESPONSE
        self._accelerate(wish * physics.walk_speed, physics.walk_speed / response)
        jumps = self.jump_buffer > 0 and (floor is not None or self.coyote_ticks > 0)
        self.jump_buffer, self.coyote_ticks = max(self.jump_buffer - 1, 0), max(self.coyote_ticks - 1, 0)
        if jumps:
            self.jump_buffer = self.coyote_ticks = 0
            self.ground = self.ground_normal = None
        if floor and not jumps:
            return self._walk(obstacles, floor, physics, survey)
        if not floor:
            if jumps:
                self.vertical_speed = max(self.vertical_speed, 0.0) + physics.jump_speed
            return self._fly(obstacles, self.walk_velocity + self.ground_velocity, self.vertical_speed, physics)
        # The ground has already carried the character through this tick, so its velocity counts from the next.
        self.vertical_speed += physics.jump_speed
        return self._fly(obstacles, self.walk_velocity, physics.jump_speed, physics)

    def stand_on(self, hit: Hit) -> None:
        self.ground, self.ground_normal = hit.solid.key, hit.normal
        self.coyote_ticks = COYOTE_TICKS + 1
        carried = hit.solid.velocity_at(self.feet, TICK)
        self.ground_velocity, self.vertical_speed = carried.horizontal(), carried.y

    def _accelerate(self, target: Vec3, acceleration: float) -> None:
        change = target - self.walk_velocity
        size, limit = length(change), acceleration * TICK
        self.walk_velocity = target if size <= limit else self.walk_velocity + change * (limit / size)

    def _walk(
        self, obstacles: list[Obstacle], floor: Vec3, physics: PhysicsSettings, survey: ObstacleQuery
    ) -> list[Vec3]:
        walls: list[Vec3] = []
        if self.walk_velocity != ZERO:
            walked = walk_stairs(obstacles, self.feet, self.walk_velocity * TICK, floor, survey)
            self.feet, walls = walked.feet, walked.walls
            if walls:
                self.walk_velocity = walked.step / TICK
            if stair := walked.step_top:  # a step's face supports the character while it climbs
                self.stand_on(Hit(stair.fraction, UP, stair.solid))
                return walls
        if not self._stick_to_floor(obstacles, max(STEP_HEIGHT + 2 * SKIN, 2.5 * physics.walk_speed * TICK)):
            self.ground = self.ground_normal = None
        return walls

    def _stick_to_floor(self, obstacles: list[Obstacle], depth: float) -> bool:
        feet, hit = move_vertically(obstacles, self.feet, -depth)
        shift = (feet - self.feet).horizontal()
        if hit is None or dot(shift, shift) > (20 * SKIN) * (20 * SKIN):  # sliding down a steep slope is a fall
            return False
        self.feet = feet
        self.stand_on(hit)
        return True

    def _fly(self, obstacles: list[Obstacle], run: Vec3, rise: float, physics: PhysicsSettings) -> list[Vec3]:
        gravity_step = physics.gravity * TICK
        climb = (rise - gravity_step / 2) * TICK  # exactly on the parabola
        self.vertical_speed = max(self.vertical_speed - gravity_step, -MAX_FALL_SPEED)
        # Going up first and down last clears a ledge whenever the true arc would.
        if climb > 0:
            self.feet, ceiling = move_vertically(obstacles, self.feet, climb)
            if ceiling:
                self.vertical_speed = min(self.vertical_speed, 0.0, ceiling.solid.velocity_at(self.feet, TICK).y)
        walls: list[Vec3] = []
        if run != ZERO:
            walked = walk(obstacles, self.feet, run * TICK, UP)
            self.feet, walls = walked.feet, walked.walls
            if walls:
                self.walk_velocity = along_walls(self.walk_velocity, walls)
                self.ground_velocity = along_walls(self.ground_velocity, walls)
        if climb <= 0:
            self.feet, floor = move_vertically(obstacles, self.feet, climb)
            if floor:
                self.stand_on(floor)
        return walls
