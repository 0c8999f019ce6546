"""Builds the rows of the panel at the right, for the brush, the court, the selection or the whole level."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from game.content.level import Terrain
from game.content.materials import material_titles
from game.content.rules import Rules
from game.content.rules_controls import kind_control, number_controls, preset_control
from game.content.things.controls import Choice, Number
from game.content.things.thing import Field, Thing
from game.editor import sculpt
from game.editor.new_levels import DEFAULT_TERRAIN
from game.editor.rows import Button, Row
from game.editor.state import EditorState
from game.render.scenery.surroundings import SETTINGS
from game.translation import _, ngettext

_PAINTS = (
    *("#3fb0a4", "#4a8fd0", "#9a6fe0", "#e05a5a", "#dd8648", "#e8c34a"),
    *("#69b33e", "#2f7f6c", "#a98456", "#e9e2cf", "#8c98a8", "#3c4658"),
)
_GROUND_COLORS = ("#69b33e", "#3f8f4a", "#b5b04a", "#e0c98a", "#b9805a", "#dfe8ee")


def brush_rows(state: EditorState) -> list[Row]:
    return [
        Number("radius", _("Radius"), state.radius, 0.5, 1, 20, partial(setattr, state, "radius")),
        Number("strength", _("Strength"), state.strength, 0.25, 0.25, 4, partial(setattr, state, "strength")),
    ]


def court_rows(state: EditorState) -> list[Row]:
    if not (court := state.level.court):
        return [_("There is no court yet")]

    def edit(**fields: object) -> None:
        state.edit(court=replace(court, **fields))

    width, length = court.size
    return [
        Number("width", _("Width"), width, 1, 2, 200, lambda value: edit(size=(value, length))),
        Number("length", _("Length"), length, 1, 2, 200, lambda value: edit(size=(width, value))),
        Choice(
            "material",
            _("Material"),
            material_titles(for_ground=True),
            court.material,
            lambda name: edit(material=name),
        ),
        [
            Button("lines_only", _("Lines only"), partial(edit, filled=not court.filled), not court.filled),
            Button("remove_court", _("Remove"), partial(state.edit, court=None)),
        ],
    ]


def rule_rows(state: EditorState) -> list[Row]:
    def setting(field: Number[Rules] | Choice[Rules]) -> Row:
        return field._replace(apply=lambda value: state.edit(rules=field.apply(value)))  # type: ignore[arg-type,return-value]

    rules = state.level.rules
    return [setting(preset_control(rules)), *map(setting, number_controls(rules)), setting(kind_control(rules))]


def level_rows(state: EditorState, request_heightmap: Callable[[], None]) -> list[Row]:
    settings: dict[str, str] = {name: _(setting.label) for name, setting in SETTINGS.items()}
    return [
        *_ground_rows(state, request_heightmap),
        Choice("setting", _("Setting"), settings, state.level.setting, lambda name: state.edit(setting=name)),
        [Button("mirror_blue", _("Mirror blue onto orange"), partial(state.mirror, "blue"))],
        [Button("mirror_orange", _("Mirror orange onto blue"), partial(state.mirror, "orange"))],
        [Button("paste", _("Paste"), partial(state.paste, None) if state.clipboard else None)],
    ]


def selection_rows(state: EditorState, turn_key: str) -> list[Row]:
    group = state.all_selected
    rows: list[Row] = []
    if len(group) == 1:
        rows += [_changing(state, field) for field in _fields(state, group[0])]
    else:
        rows.append(ngettext("{count} thing", "{count} things", len(group)).format(count=len(group)))
        rows.append([Button("turn", _("Turn ({key})").format(key=turn_key), state.turn_selection)])
    if colors := {thing.paint for thing in group if thing.can_paint}:
        shared = colors.pop() if len(colors) == 1 else None
        rows.append(_swatches(_PAINTS, shared, state.paint))
    copy, duplicate = Button("copy", _("Copy"), state.copy), Button("duplicate", _("Duplicate"), state.duplicate)
    return [[copy, duplicate, Button("delete", _("Delete"), state.delete)], *rows]


def _fields(state: EditorState, thing: Thing) -> list[Field]:
    def raised(y: float) -> Thing:
        return thing.moved(thing.origin.with_component(1, y))

    fields: list[Field] = [Number("up", _("Up"), thing.origin.y, min(state.snap.grid, 0.25), -1000, 1000, raised)]
    if thing.can_turn:
        fields.append(Number("turn", _("Turn"), thing.yaw, state.snap.turn, -360, 360, thing.turned))
    return [*fields, *thing.fields(state.snap)]


def _changing(state: EditorState, field: Field) -> Row:
    """The field as a row that puts the edited thing into the level."""
    return field._replace(apply=lambda value: state.change(field.apply(value)))  # type: ignore[arg-type,return-value]


def _ground_rows(state: EditorState, request_heightmap: Callable[[], None]) -> list[Row]:
    def apply(terrain: Terrain) -> None:
        state.edit(terrain=terrain)

    if not (terrain := state.level.terrain):
        return [[Button("add_ground", _("Add ground"), partial(apply, DEFAULT_TERRAIN))]]
    (width, depth), set_scale = terrain.size, partial(setattr, state, "heightmap_scale")
    return [
        Number("width", _("Width"), width, 4, 8, 400, lambda value: apply(sculpt.resized(terrain, value, depth))),
        Number("depth", _("Depth"), depth, 4, 8, 400, lambda value: apply(sculpt.resized(terrain, width, value))),
        _swatches(_GROUND_COLORS, terrain.color, lambda color: apply(replace(terrain, color=color))),
        Choice(
            "material",
            _("Material"),
            material_titles(for_ground=True),
            terrain.material,
            lambda name: apply(replace(terrain, material=name)),
        ),
        [Button("heights", _("Heights from a PNG…"), request_heightmap)],
        Number("heightmap_scale", _("PNG's height"), state.heightmap_scale, 0.5, 0.5, 100, set_scale),
    ]


def _swatches(colors: Sequence[str], current: str | None, apply: Callable[[str], None]) -> Row:
    titles = {color: _("Colour {number}").format(number=number) for number, color in enumerate(colors, 1)}
    return Choice("color", _("Colour"), titles, current, apply, is_of_colors=True)
