"""The one kind of failure that is the user's to mend."""


class UserError(Exception):
    """Shown as its message alone, which names the file or tool, the place and the cause."""
