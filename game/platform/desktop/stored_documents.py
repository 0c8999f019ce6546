"""The `dodgeball settings` and `dodgeball progress` commands, on the window's store."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game import tasks
from game.errors import UserError, naming_the_file
from game.platform.desktop.storage import FolderStorage
from game.store import backup, documents
from game.store.settings import KEYS, Settings
from game.store.store import Store


def change_settings(changes: Sequence[str]) -> str:
    """Apply changes of the form NAME=VALUE or ACTION=KEY,KEY, all or none. Return the settings as JSON."""
    store = _opened_store()
    if changes:
        _changed(store.settings.value, changes)
        store.settings.change(lambda settings: _changed(settings, changes))
    return _after_saving(store, store.settings.value)


def change_progress(file: Path | None, hat: str | None) -> str:
    """Add a saved file, and then put on a hat. Return the progress as JSON."""
    store = _opened_store()
    if file:
        with naming_the_file(file), file.open("rb") as opened:
            loaded = documents.parse_document(opened.read(documents.MAX_BYTES + 1), store.progress.schema.format)
        backup.add_progress(store, loaded)
    if hat:
        worn = store.progress.value.wearing("" if hat == "none" else hat).hat
        store.progress.change(lambda progress: replace(progress, hat=worn))
    return _after_saving(store, store.progress.value)


def _opened_store() -> Store:
    store = Store(FolderStorage())
    for problem in tasks.run(store.open()):
        print(f"dodgeball: {problem}", file=sys.stderr)
    return store


def _after_saving(store: Store, value: msgspec.Struct) -> str:
    if problem := store.unsaved():
        raise UserError(problem)
    return json.dumps(msgspec.to_builtins(value), indent=1)


def _changed(settings: Settings, changes: Sequence[str]) -> Settings:
    values = msgspec.to_builtins(settings)
    for change in changes:
        name, _, text = change.partition("=")
        if name in KEYS:
            keys = text.split(",") if text else []
            values["keys"] = {action: [key for key in own if key not in keys] for action, own in values["keys"].items()}
            values["keys"][name] = keys
        elif name in values and name not in ("format", "keys", "match", "models"):
            try:
                values[name] = msgspec.convert(text, type(values[name]), strict=False)
            except msgspec.ValidationError:
                raise UserError(f"{change}: expected a value like {json.dumps(values[name])}") from None
        else:
            raise UserError(f"{change}: there is no setting or action called {name}. `dodgeball settings` lists them")
    if not values["keys"]["throw"]:
        raise UserError("throw cannot be left with no key: give it another first")
    try:
        return msgspec.convert(values, Settings)
    except msgspec.ValidationError as error:
        raise UserError(str(error)) from None
