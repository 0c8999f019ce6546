"""What earlier releases stored differently, and how it is read today. Nothing else in the game knows of these.

Models and replays carry their own version, and their readers open each one.
"""

from game.career.experience import FOR_PLAYING, FOR_WINNING
from game.store.documents import Json
from game.store.settings import KEYS, ROLES

# When only one model could be kept, it had this key, and everyone wore it. Settings from then name no models.
FIRST_MODEL = "dummy.model"


def upgrade_progress(document: Json) -> Json:
    """Matches that were played before there was experience earn it all the same."""
    records = document.get("records", {})
    earned = FOR_PLAYING * records.get("matches", 0) + FOR_WINNING * records.get("wins", 0)
    return {"experience": min(earned, 10**9)} | document


def upgrade_settings(document: Json) -> Json:
    models = dict.fromkeys(ROLES, FIRST_MODEL) | document.get("models", {})
    return document | {"models": models, "keys": _with_every_action(document.get("keys", {}))}


def _with_every_action(stored: dict[str, list[str]]) -> dict[str, list[str]]:
    """An action that came later, as `call` did, gets those of its default keys that the player has not used.

    Throw could once be left with no key. It then takes its default back.
    """
    if not stored.get("throw", True):
        stored = {action: [key for key in keys if key not in KEYS["throw"]] for action, keys in stored.items()}
        del stored["throw"]
    taken = {key for keys in stored.values() for key in keys}
    defaults = {str(action): [key for key in keys if key not in taken] for action, keys in KEYS.items()}
    return {**defaults, "throw": list(KEYS["throw"]), **stored}
