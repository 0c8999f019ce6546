"""What smoke_test.mjs runs in a site's runtime: a few frames of a match with its HUD, some text, and an image."""

from pathlib import Path

import pygame

from game.app.game import Game
from game.compiled_core import BROWSER_FOLDER, library
from game.match_setup import Setup
from game.models.formats import images
from game.models.formats.raw_model import Image
from game.physics.units import TICK
from game.ui.controls import Input
from game.ui.hud.text import draw_label


def _colours(surface: pygame.Surface) -> int:
    return len(set(memoryview(pygame.image.tobytes(surface, "RGBA")).cast("I")))


def main() -> None:
    assert library() or not BROWSER_FOLDER.exists(), "the compiled simulation does not load"
    game = Game(0.5)
    game.play(Setup(size=1), seed=1)
    canvas = [game.frame(Input(960, 540, TICK)) for _ in range(3)][-1]
    assert canvas.triangles and _colours(canvas.surface) > 100, "a match's frame is blank"

    draw_label(label := pygame.Surface((100, 40)), "Dodgeball", 16, topleft=(0, 0))
    assert _colours(label) > 10, "the HUD's text is blank"

    image = images.decode(images.identify(Image("image.png", Path("/image.png").read_bytes)))
    assert _colours(image) > 10, "an image opens blank"


if __name__ == "__main__":
    main()
