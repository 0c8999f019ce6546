"""The limit on a player's name. The settings share it with the messages, which offline play does not import."""

MAX_NAME = 20


def default_name(number: int) -> str:
    """Each player's game shows it in their own language."""
    return f"Player {number}"
