"""The player's imported models: who wears which, and the one that the preview shows and adjusts.

Most players have none, so the code for a model is imported when it is first used.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from game.errors import UserError
from game.store.settings import ROLES, Role, Settings
from game.translation import N_, _
from game.ui.activity import AppContext, LoadedModel

if TYPE_CHECKING:
    from game.app.activities.model_preview import ModelPreview
    from game.models.stored_model import Build, Model

_BUILD_DESCRIPTIONS = {
    "rigged": N_("It moves on its own skeleton."),
    "figure": N_("Its limbs were found from its shape."),
    "solid": N_("It topples in one piece. If it has limbs, turn it until it faces you, or change its build."),
}


class ModelLibrary:
    def __init__(self, context: AppContext) -> None:
        self._context, self._stored, self._settings = context, context.store.models, context.store.settings
        self.preview: ModelPreview | None = None  # None unless the preview is open
        self.shown = ""  # the key of the model in the preview

    @property
    def shown_model(self) -> Model:
        return self._context.models[self.shown].model

    def title(self, key: str) -> str:
        """A platform may not know a model's name until it is loaded."""
        listed = list(reversed(self._stored.newest_first()))
        number, item = next((number, item) for number, item in enumerate(listed, 1) if item.key == key)
        return item.name or _("Model {number}").format(number=number)

    async def load_worn(self) -> list[str]:
        """Return a sentence for each that cannot be loaded."""
        await self._stored.refresh()
        problems = []
        for key in filter(self._stored.__contains__, self._worn_keys()):
            title = self.title(key)
            try:
                loaded = await self.read(key)
                self._context.models[key] = loaded
            except UserError as error:
                problems.append(_("{name} is not worn: {cause}").format(name=title, cause=error))
        return problems

    def add(self, packed: bytes) -> str:
        """Store a new model, and return its key. It becomes the dummy, and takes each role that is vacant.

        A role that the player has cleared stays cleared.
        """
        from game.models.stored_model import unpack

        loaded = _loaded(unpack(packed))
        key, self._context.model_override = self._stored.keep(loaded.model.name, packed), None
        self._context.models[key] = loaded

        def dress(settings: Settings) -> Settings:
            worn = {role: getattr(settings.models, role) for role in ROLES}
            roles = [role for role, old in worn.items() if old and (role == "dummy" or old not in self._stored)]
            return replace(settings, models=replace(settings.models, **dict.fromkeys(roles, key)))

        self._settings.change(dress)
        return key

    def override(self, model: Model | None) -> None:
        self._context.model_override = _loaded(model) if model else None

    async def read(self, key: str) -> LoadedModel:
        from game.models.stored_model import unpack

        return self._context.models.get(key) or _loaded(unpack((await self._stored.read(key)).data))

    def show(self, key: str, loaded: LoadedModel) -> None:
        from game.app.activities.model_preview import ModelPreview

        self._context.models[key] = loaded
        self.preview, self.shown = self.preview or ModelPreview(), key
        self.preview.show(loaded.skin)
        self._unload_unused()

    def close_preview(self) -> None:
        self.preview, self.shown = None, ""
        self._unload_unused()

    def roles(self) -> list[Role]:
        """Those that wear the shown model."""
        settings = self._settings.value
        chosen = [role for role in ROLES if getattr(settings.models, role) == self.shown]
        return [role for role in chosen if role != "bots" or settings.match.wear]

    def set_role(self, role: Role, wears: bool, key: str = "") -> None:
        """`key` is that of the model, by default the one that is shown."""
        key = (key or self.shown) if wears else ""

        def dress(settings: Settings) -> Settings:
            match = replace(settings.match, wear=wears) if role == "bots" else settings.match
            return replace(settings, models=replace(settings.models, **{role: key}), match=match)

        self._settings.change(dress)

    async def turn(self) -> None:
        await self._adjust(turns=(self.shown_model.turns + 1) % 4)

    async def tip(self) -> None:
        """Cycle to the next up axis."""
        from game.models.stored_model import UP_AXES

        await self._adjust(up=UP_AXES[(UP_AXES.index(self.shown_model.up) + 1) % len(UP_AXES)])

    async def next_build(self) -> None:
        """Cycle through the builds. A model with no skeleton that fits gets only the other two."""
        from game.models.rigging.fitting import fit

        following: dict[Build, Build] = {"rigged": "figure", "figure": "solid", "solid": "rigged"}
        build = following[self._context.models[self.shown].build]
        if build == "rigged" and fit(replace(self.shown_model, build=build)).build != build:
            build = "figure"
        await self._adjust(build=build)

    def about(self) -> list[str]:
        """Return lines that describe the shown model to the player, starting with its name."""
        model, _skin, build = self._context.models[self.shown]
        warnings = [f"{warning[0].upper()}{warning[1:].removesuffix('.')}." for warning in model.warnings[:3]]
        return [
            model.name,
            " ".join([_("Up is {axis}.").format(axis=model.up.upper()), _(_BUILD_DESCRIPTIONS[build])]),
            *warnings,
        ]

    def state(self) -> dict[str, Any] | None:
        """Describes the dummy's model."""
        if not (worn := self._context.worn("dummy")):
            return None
        return {"name": worn.model.name, "build": worn.build, "up": worn.model.up, "turns": worn.model.turns}

    def _worn_keys(self) -> list[str]:
        return list(dict.fromkeys(getattr(self._settings.value.models, role) for role in ROLES))

    def _unload_unused(self) -> None:
        wanted = {self.shown, *filter(self._stored.__contains__, self._worn_keys())}
        self._context.models = {key: loaded for key, loaded in self._context.models.items() if key in wanted}

    async def _adjust(self, **fields: object) -> None:
        from game.models.stored_model import FORMAT, pack, unpack

        key, fields = self.shown, fields | {"format": FORMAT}
        self.show(key, _loaded(replace(self.shown_model, **fields)))
        await self._stored.update(key, lambda item: replace(item, data=pack(replace(unpack(item.data), **fields))))


def _loaded(model: Model) -> LoadedModel:
    from game.models.rigging.fitting import fit
    from game.render.characters.imported_skin import imported_skin

    fitted = fit(model)
    return LoadedModel(model, imported_skin(model, fitted), fitted.build)
