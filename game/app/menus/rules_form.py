"""The part of the set-up form that chooses house rules: a preset, and each rule by itself."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from game.app.widgets import Choice, Option, Slider, Widgets
from game.content.rules import Rules
from game.content.rules_controls import kind_control, number_controls, preset_control
from game.content.things import controls
from game.translation import _


class RulesForm(Struct, frozen=True):
    presets: Choice
    title: str  # of the rest, which only someone who may change the rules is given
    sliders: Sequence[Slider]
    ball_kind: Choice | None


def rules_form(widgets: Widgets, rules: Rules, on_change: Callable[[Rules], object], enabled: bool) -> RulesForm:
    def choice(control: controls.Choice[Rules]) -> Choice:
        options = [Option(value, label) for value, label in control.options.items()]
        shown = Choice(control.id, control.label, options, control.value, enabled)
        return widgets.choice(shown, lambda value: on_change(control.apply(value)))

    def slider(control: controls.Number[Rules]) -> Slider:
        text = f"{control.value:g}" if control.step >= 1 else f"{control.value:.0%}"
        limits = control.low, control.high, control.step
        shown = Slider(control.id, control.label, control.value, *limits, text if control.value else _("Usual"))
        return widgets.slider(shown, lambda value: on_change(control.apply(value)))

    if not enabled:
        return RulesForm(choice(preset_control(rules)), "", [], None)
    sliders = [slider(each) for each in number_controls(rules)]
    return RulesForm(choice(preset_control(rules)), _("Your own rules"), sliders, choice(kind_control(rules)))
