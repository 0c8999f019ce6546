"""Poses and draws players and dummies, and reuses the poses of idle dummies and distant players."""

from collections.abc import Callable, Mapping
from typing import Final

from game.physics.ragdoll.skeleton import CHEST, HEAD, HEIGHT, LEGS, PELVIS, REST, Joints
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.body_language import BodyLanguage
from game.render.characters.skin import Mood, Skin
from game.render.hit_stop import hold_weight
from game.render.shadows import Caster
from game.render.tick_interpolation import RenderTime
from game.sim.characters.active_ragdoll import Character
from game.sim.characters.player import OUT_VISIBLE_TICKS, Player
from game.sim.characters.poses import lerp_joints
from game.vector import UP, ZERO, Vec3, length

_SHADOW_MARGIN: Final = 0.17  # metres by which a blob shadow extends beyond the body
_FAR: Final = 7.0  # metres beyond which limbs update only on every other tick
_FADE_FROM: Final = 1.6  # This and the next are metres from the eye to a player's spine.
_FADE_TO: Final = 0.55
_FAINTEST: Final = 0.18  # the opacity of someone who touches the viewer. Only a spectator's camera comes nearer.
_FLASH: Final = 0.85
MAX_CLOSE_UPS: Final = 2
_IDLE_RATE: Final = 10  # poses per second for an idle dummy, which moves only a millimetre or two between them


class _Pose:
    def __init__(self, key: object, feet: Vec3, joints: Joints, skin: Skin, gaze: float) -> None:
        self.key, self.feet, self.joints = key, feet, joints
        self.bones, self.casters = skin.rig.bones(joints, gaze), _casters(joints)


class CharacterRenderer:
    def __init__(self, skin_of: Callable[[int, int], Skin], dummy_skin: Callable[[], Skin]) -> None:
        """`skin_of(seat, team)` gives the skin of a player who wears no model."""
        self.skin_of, self._dummy_skin = skin_of, dummy_skin
        self.imported_skin: Skin | None = None  # replaces the default skin of every dummy
        self.seat_skins: Mapping[int, Skin] = {}  # for the players who wear a model
        self.victory_poses: Mapping[int, str] = {}  # by seat
        self.close_ups = MAX_CLOSE_UPS  # how many characters in a frame may be drawn at their finest
        self.joints: dict[int, Joints] = {}  # by character index, for those drawn in the last frame
        self._poses: dict[int, _Pose] = {}
        self._languages: dict[int, BodyLanguage] = {}
        self._holds: dict[int, tuple[float, Joints, bool]] = {}  # a hit's tick, the pose then, and whether it flashes
        self._faded: list[tuple[Skin, Vec3, bytes, Vec3, Mood, float]] = []

    def hold(self, index: int, tick: float, flashes: bool) -> None:
        """Show a character who has just been hit as they last were, for an instant."""
        if index in self.joints:
            self._holds[index] = tick, self.joints[index], flashes

    def forget_motion(self) -> None:
        self._poses, self._languages, self._holds = {}, {}, {}

    def on_catch(self, seat: int, tick: float) -> None:
        self._language_of(seat).caught_at = tick

    def hug_of(self, seat: int) -> float:
        return self._language_of(seat).hug

    def draw(self, canvas: Canvas, camera: Camera, time: RenderTime, viewer: int | None) -> list[Caster]:
        """Draw the characters who are opaque, and return the blob shadow casters of all."""
        casters: list[Caster] = []
        self.joints, self._faded, close_ups = {}, [], self.close_ups
        for index, (old, new) in enumerate(zip(time.before.characters(), time.after.characters())):
            if isinstance(new, Player):
                skin = self.seat_skins.get(index) or self.skin_of(index, new.team)
                if new.out >= OUT_VISIBLE_TICKS:
                    continue
            else:
                skin = self.imported_skin or self._dummy_skin()
            feet = time.feet(old.controller, new.controller)
            opacity = 0.0 if index == viewer else _opacity(new, feet, camera, viewer is not None)
            if not opacity:
                casters.append((feet + UP * 0.3, _SHADOW_MARGIN + skin.girth))
            elif camera.may_see(new.ragdoll.joints[PELVIS] if new.ragdoll else feet + REST[PELVIS], skin.radius):
                pose, flash = self._pose(index, old, new, feet, skin, camera, time)
                shift = feet - pose.feet
                joints = self.joints[index] = [joint + shift for joint in pose.joints] if shift != ZERO else pose.joints
                if opacity < 1:
                    self._faded.append((skin, joints[PELVIS], pose.bones, shift, _mood(new), opacity))
                else:
                    close = close_ups > 0 and skin.wants_close_up(camera, joints[PELVIS])
                    close_ups -= close
                    skin.draw(canvas, camera, joints[PELVIS], pose.bones, shift, _mood(new), close, flash)
                casters += [(point + shift, _SHADOW_MARGIN + skin.girth) for point in pose.casters]
        return casters

    def draw_faded(self, canvas: Canvas, camera: Camera) -> None:
        """Draw those whom `draw` left out for being close to the eye. Call this after all that is opaque."""
        for skin, pelvis, bones, shift, mood, opacity in self._faded:
            skin.draw(canvas, camera, pelvis, bones, shift, mood, opacity=opacity)

    def _pose(
        self, index: int, old: Character, new: Character, feet: Vec3, skin: Skin, camera: Camera, time: RenderTime
    ) -> tuple[_Pose, float]:
        """Also returns how white the character flashes."""
        hold = self._holds.get(index)
        held = hold_weight(time.ticks - hold[0]) if hold else 0.0
        pose, key = self._poses.get(index), None if held else _cache_key(new, skin, camera, time.after.tick + index)
        if pose is not None and key is not None and key == pose.key:
            return pose, 0.0
        if isinstance(new, Player) and not new.ragdoll:
            language = self._language_of(index)
            language.victory_pose = self.victory_poses.get(index, "")
            language.follow(new, time.after, time.ticks)
            joints = time.joints(old, new, language.accent)
            gaze = language.head_turn
        else:
            joints, gaze = time.joints(old, new), 0.0
        if hold and held:
            joints = lerp_joints(joints, hold[1], held)
        pose = self._poses[index] = _Pose(key, feet, joints, skin, gaze)
        return pose, _FLASH * held if hold and hold[2] else 0.0

    def _language_of(self, seat: int) -> BodyLanguage:
        if seat not in self._languages:
            self._languages[seat] = BodyLanguage(seat)
        return self._languages[seat]


def _mood(character: Character) -> Mood:
    motion = character.motion
    if character.ragdoll or motion.flinch:
        return Mood.HURT
    if motion.cheer:
        return Mood.JOYFUL
    return Mood.FIERCE if motion.wind_up > 0.3 or motion.throw else Mood.CALM


def _opacity(character: Character, feet: Vec3, camera: Camera, is_seen_by_player: bool) -> float:
    """A player fades before they fill the view. A spectator's camera has no collider, so they can walk through it."""
    if not isinstance(character, Player) or character.out:
        return 1.0
    offset = camera.eye - feet
    distance = length(offset - UP * min(max(offset.y, 0.0), HEIGHT))
    return min(max((distance - _FADE_TO) / (_FADE_FROM - _FADE_TO), _FAINTEST if is_seen_by_player else 0.0), 1.0)


def _cache_key(character: Character, skin: Skin, camera: Camera, tick: int) -> object:
    """Return a key that stays equal while a cached pose can be reused, or None if it must be recomputed."""
    if character.ragdoll or character.controller.needs_depenetration:
        return None
    if character.motion.is_idle() and not isinstance(character, Player):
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
