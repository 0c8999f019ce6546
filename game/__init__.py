"""Dodgeball. Every module here is internal: docs/reference.md lists what programs may rely on."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # pygame's greeting would spoil the JSON that commands print
