"""Shows the imported model close up, cycling through its animations, so that the player can orient it."""

from game.content import level as schema
from game.physics.trig import facing
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.skin import Skin
from game.render.level.level_meshes import level_meshes
from game.render.renderer import Renderer
from game.render.tick_interpolation import RenderTime
from game.sim.arena import Arena
from game.sim.characters.poses import AnimationState, smoothstep
from game.sim.world import World
from game.translation import N_, _
from game.ui.controls import Input
from game.ui.hud.text import draw_label
from game.vector import UP, Vec3

_FACING = 165.0
_CLIP_SECONDS = 1.6
_CLIPS = (
    N_("Idle"),
    N_("Idle"),
    N_("Running"),
    N_("Running"),
    N_("Jump"),
    N_("Wind-up"),
    N_("Throw"),
    N_("Catch"),
    N_("Flinch"),
)
_DUMMY = schema.Dummy((0, 0, 2), _FACING)
_LEVEL = schema.Level(schema.FORMAT, terrain=schema.Terrain((40, 40)), court=schema.Court((5, 9)), dummy=(_DUMMY,))


class ModelPreview:
    def __init__(self) -> None:
        arena = Arena(_LEVEL)
        self._world, self._renderer = World(arena), Renderer(level_meshes(arena))
        self._girth = self._seconds = 0.0

    def show(self, skin: Skin) -> None:
        self._renderer.characters.imported_skin, self._girth, self._seconds = skin, skin.girth, 0.0

    def frame(self, inputs: Input, canvas: Canvas) -> None:
        self._seconds += min(inputs.seconds, 0.1)
        index, seconds = divmod(self._seconds, _CLIP_SECONDS)
        name = _CLIPS[int(index) % len(_CLIPS)]
        self._world.dummies[0].motion = _animation_state(name, seconds / _CLIP_SECONDS, self._seconds)
        distance = 3.0 + 1.3 * self._girth
        camera = Camera(Vec3(0, 0, 2) + UP * 0.35 - facing(0, -10) * distance, 0, -10, canvas.width, canvas.height)
        self._renderer.draw(canvas, camera, RenderTime(self._world, self._world, 1.0))
        draw_label(canvas.hud, _(name), canvas.hud.height / 20, midtop=(canvas.hud.width / 2, canvas.hud.height / 30))


def _animation_state(name: str, progress: float, clock: float) -> AnimationState:
    weight, fade = smoothstep(5 * progress) * smoothstep(4 - 4 * progress), max(1 - 2 * progress, 0.0)
    return {
        "Running": AnimationState(clock, 600 * clock, facing(_FACING) * 5),
        "Jump": AnimationState(clock, air=weight),
        "Wind-up": AnimationState(clock, wind_up=smoothstep(3 * progress)),
        "Throw": AnimationState(clock, wind_up=1 - smoothstep(10 * progress), throw=fade),
        "Catch": AnimationState(clock, catch=1 - progress),
        "Flinch": AnimationState(clock, flinch=fade),
    }.get(name, AnimationState(clock))
