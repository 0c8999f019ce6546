"""How each pair of gloves looks. content/gear.py lists them."""

from typing import NamedTuple

from game.render.characters.palette import JERSEY, SKIN


class Gloves(NamedTuple):
    back: str = SKIN
    fingers: tuple[str, ...] = (SKIN,)  # The colours repeat from finger to finger.
    tips: str = ""  # if they differ from the fingers
    cuff: str = JERSEY
    girth: float = 1.0
    has_claws: bool = False


GLOVES = {
    "": Gloves(),
    "white": Gloves("#fbfaf5", ("#fbfaf5",), girth=1.35),
    "mint": Gloves("#4fe0b0", ("#4fe0b0",), "#ffffff", girth=1.15),
    "bee": Gloves("#ffd21f", ("#2b2630", "#ffd21f"), cuff="#2b2630", girth=1.2),
    "leather": Gloves("#6b4226", ("#6b4226",), SKIN, "#3d2616", 1.1),
    "candy": Gloves("#ff8fc8", ("#ffffff", "#ff8fc8"), cuff="#ffffff", girth=1.25),
    "robot": Gloves("#9aa6b8", ("#4a5468",), "#58f0ff", "#4a5468", 1.2),
    "monster": Gloves("#63c23c", ("#63c23c",), cuff="#7a3fc0", girth=1.45, has_claws=True),
    "rainbow": Gloves("#ffffff", ("#ff9d1f", "#ffe13c", "#5ad65a", "#3cb4ff", "#b070ff"), cuff="#b070ff", girth=1.2),
    "gold": Gloves("#ffc81f", ("#ffc81f",), "#fff4b8", "#ffffff", 1.2),
}
