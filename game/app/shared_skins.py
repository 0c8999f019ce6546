"""Offers the player's model to a room, and turns the others' into skins. The code for models loads on first use."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.errors import UserError
from game.net.client.model_exchange import ModelExchange, ModelKey
from game.net.messages import MAX_MODEL, RoomState
from game.render.characters.skin import Skin
from game.translation import _
from game.ui.activity import AppContext

if TYPE_CHECKING:
    from game.models.stored_model import Model


class SharedSkins:
    def __init__(self, exchange: ModelExchange, context: AppContext, say: Callable[[str], None]) -> None:
        self._exchange, self._context, self._say = exchange, context, say
        self._offered: Model | None = None
        self._skins: dict[ModelKey, Skin | None] = {}  # None for a model that failed its checks

    def update(self, view: RoomState, may_pause: bool) -> None:
        """Packing or fitting a model takes several frames' time, so it waits until the player `may_pause`."""
        self._exchange.update(view)
        fetched = self._exchange.fetched
        self._skins = {key: skin for key, skin in self._skins.items() if key in fetched}
        worn = self._context.worn("player")
        own = worn.model if worn and view.models_allowed and self._context.settings.wear_online else None
        if may_pause and own is not self._offered:
            self._offer(own)
        elif may_pause and (key := next((key for key in fetched if key not in self._skins), None)):
            name = next(each.name for each in view.people if each.number == key[0])
            self._skins[key] = self._build(fetched[key], name)

    def by_seat(self, view: RoomState) -> dict[int, Skin]:
        skins = {each.seat: self._skins.get((each.number, each.model)) for each in view.people}
        if view.own.model and self._offered:
            skins[view.own.seat] = self._context.skin("player")
        return {seat: skin for seat, skin in skins.items() if seat is not None and skin}

    def _offer(self, model: Model | None) -> None:
        from game.models.shared_model import pack_for_sharing

        self._offered = model
        try:
            self._exchange.wear(pack_for_sharing(model, MAX_MODEL) if model else b"")
        except UserError as error:
            self._exchange.wear(b"")
            self._say(f"{error}.")

    def _build(self, data: bytes, name: str) -> Skin | None:
        from game.models.rigging.fitting import fit
        from game.models.shared_model import unpack_shared
        from game.render.characters.imported_skin import imported_skin

        try:
            model = unpack_shared(data)
            return imported_skin(model, fit(model))
        except UserError:
            self._say(_("{name}'s model cannot be shown: it is damaged, or too large.").format(name=name))
            return None
