"""Describes the controls that change house rules, for the set-up form and the editor alike."""

from functools import cache, partial

from msgspec import inspect
from msgspec.structs import replace

from game.content.ball_kinds import BALL_KINDS
from game.content.rules import PRESETS, Rules
from game.content.things.controls import Choice, Number
from game.translation import _


def preset_control(rules: Rules) -> Choice[Rules]:
    chosen = next((name for name, (_title, preset) in PRESETS.items() if preset == rules), None)
    titles = {name: _(title) for name, (title, _preset) in PRESETS.items()}
    return Choice("rules", _("Rules"), titles, chosen, lambda name: PRESETS[name][1])


def kind_control(rules: Rules) -> Choice[Rules]:
    kinds = {"": _("Usual")} | {name: _(name).capitalize() for name in BALL_KINDS}
    return Choice(
        "rule-ball_kind", _("Every ball"), kinds, rules.ball_kind, lambda kind: replace(rules, ball_kind=kind)
    )


def number_controls(rules: Rules) -> list[Number[Rules]]:
    def changed(name: str, value: float) -> Rules:
        return replace(
            rules, **{name: round(value) if isinstance(getattr(rules, name), int) else round(float(value), 2)}
        )

    return [
        Number(f"rule-{name}", _(title), getattr(rules, name), step, low, high, partial(changed, name))
        for name, title, step, low, high in _numbers()
    ]


@cache
def _numbers() -> list[tuple[str, str, float, float, float]]:
    """The name, title, step and limits of each, from the table's annotations."""
    table, found = inspect.type_info(Rules), []
    assert isinstance(table, inspect.StructType)
    for field in table.fields:
        if isinstance(meta := field.type, inspect.Metadata) and isinstance(
            meta.type, inspect.IntType | inspect.FloatType
        ):
            title, step = (meta.extra_json_schema or {})["title"], (meta.extra or {})["step"]
            found.append((field.name, title, step, meta.type.ge or 0, meta.type.le or 0))
    return found
