"""The portraits that menus show. Each is drawn once."""

from game.app.platform import Platform
from game.content.cast import Look
from game.render.characters.portrait import portrait

_SIDE = 160  # pixels, which is twice a tile's


class Pictures:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._portraits: dict[tuple[Look, int], str] = {}
        self.thumbnails: dict[tuple[str, int], str] = {}  # The gallery keeps these, by an arena's key and time.

    def portrait(self, look: Look, team: int) -> str:
        """Return its URL."""
        if (look, team) not in self._portraits:
            encoded = self._platform.encode_picture(portrait(look, team, _SIDE))
            self._portraits[look, team] = self._platform.picture_url(encoded)
        return self._portraits[look, team]
