"""Poses and draws players and dummies, and reuses the poses of idle or distant ones."""

from collections.abc import Callable, Mapping
from typing import Final

from game.physics.ragdoll.skeleton import CHEST, HEAD, LEGS, PELVIS, REST, Joints
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.skin import Mood, Skin
from game.render.shadows import Caster
from game.render.tick_interpolation import RenderTime
from game.sim.characters.active_ragdoll import Character
from game.sim.characters.player import OUT_VISIBLE_TICKS, Player
from game.vector import UP, ZERO, Vec3, length

_SHADOW_MARGIN: Final = 0.17  # metres by which a blob shadow extends beyond the body
_FAR: Final = 7.0  # metres beyond which limbs update only on every other tick
_HIDE_DISTANCE: Final = 1.3  # A player whose head is within this many metres of a spectator camera is hidden.
MAX_CLOSE_UPS: Final = 2
_IDLE_RATE: Final = 10  # poses per second for an idle character, which moves only a millimetre or two between them


class _Pose:
    def __init__(self, key: object, feet: Vec3, joints: Joints, skin: Skin) -> None:
        self.key, self.feet, self.joints = key, feet, joints
        self.bones, self.casters = skin.rig.bones(joints), _casters(joints)


class CharacterRenderer:
    def __init__(self, skin_of: Callable[[int, int], Skin], dummy_skin: Callable[[], Skin]) -> None:
        """`skin_of(seat, team)` gives the skin of a player who wears no model."""
        self.skin_of, self._dummy_skin = skin_of, dummy_skin
        self.imported_skin: Skin | None = None  # replaces the default skin of every dummy
        self.seat_skins: Mapping[int, Skin] = {}  # for the players who wear a model
        self.close_ups = MAX_CLOSE_UPS  # how many characters in a frame may be drawn at their finest
        self.joints: dict[int, Joints] = {}  # by character index, for those drawn in the last frame
        self._poses: dict[int, _Pose] = {}

    def draw(self, canvas: Canvas, camera: Camera, render_time: RenderTime, viewer: int | None) -> list[Caster]:
        """Draw the characters, and return their blob shadow casters."""
        casters: list[Caster] = []
        self.joints, close_ups = {}, self.close_ups
        for index, (old, new) in enumerate(zip(render_time.before.characters(), render_time.after.characters())):
            if isinstance(new, Player):
                skin = self.seat_skins.get(index) or self.skin_of(index, new.team)
                if new.out >= OUT_VISIBLE_TICKS:
                    continue
            else:
                skin = self.imported_skin or self._dummy_skin()
            feet = render_time.feet(old.controller, new.controller)
            if index == viewer or (viewer is None and _blocks_view(new, feet, camera)):
                casters.append((feet + UP * 0.3, _SHADOW_MARGIN + skin.girth))
            elif camera.may_see(new.ragdoll.joints[PELVIS] if new.ragdoll else feet + REST[PELVIS], skin.radius):
                pose, key = self._poses.get(index), _cache_key(new, skin, camera, render_time.after.tick + index)
                if pose is None or key is None or key != pose.key:
                    pose = self._poses[index] = _Pose(key, feet, render_time.joints(old, new), skin)
                shift = feet - pose.feet
                joints = self.joints[index] = [joint + shift for joint in pose.joints] if shift != ZERO else pose.joints
                close = close_ups > 0 and skin.wants_close_up(camera, joints[PELVIS])
                close_ups -= close
                skin.draw(canvas, camera, joints[PELVIS], pose.bones, shift, _mood(new), close)
                casters += [(point + shift, _SHADOW_MARGIN + skin.girth) for point in pose.casters]
        return casters


def _mood(character: Character) -> Mood:
    motion = character.motion
    if character.ragdoll or motion.flinch:
        return Mood.HURT
    if motion.cheer:
        return Mood.JOYFUL
    return Mood.FIERCE if motion.wind_up > 0.3 or motion.throw else Mood.CALM


def _blocks_view(character: Character, feet: Vec3, camera: Camera) -> bool:
    """A spectator camera has no collider, so players can walk through it."""
    in_play = isinstance(character, Player) and not character.out
    return in_play and length(feet + REST[HEAD] - camera.eye) < _HIDE_DISTANCE


def _cache_key(character: Character, skin: Skin, camera: Camera, tick: int) -> object:
    """Return a key that stays equal while a cached pose can be reused, or None if it must be recomputed."""
    if character.ragdoll or character.controller.needs_depenetration:
        return None
    if character.motion.is_idle():
        return skin.rig, character.sink, character.yaw, int(character.motion.clock * _IDLE_RATE)
    return (skin.rig, tick // 2) if length(character.controller.feet - camera.eye) > _FAR else None


def _casters(joints: Joints) -> list[Vec3]:
    """Return the positions of the blob shadows: one for a standing character, and three for one lying down."""
    feet = (joints[LEGS[0].end] + joints[LEGS[1].end]) / 2
    chest = (joints[CHEST] + joints[HEAD]) / 2
    height = feet.y + 0.2
    if length((chest - feet).horizontal()) < 0.5 and chest.y > height:
        return [Vec3(joints[PELVIS].x, height, joints[PELVIS].z)]
    return [(feet * 2 + joints[PELVIS]) / 3, joints[PELVIS], chest]
