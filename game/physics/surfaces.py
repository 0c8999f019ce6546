"""What a material does to the players and the balls that touch it."""

from typing import Final, final


@final
class Surface:
    def __init__(
        self, grip: float = 1.0, bounce_height: float = 0.0, restitution: float = 0.0, stops_balls: bool = False
    ) -> None:
        self.grip: Final = grip  # the share of the usual acceleration that a player has on it
        self.bounce_height: Final = bounce_height  # metres to which it throws a player who lands on it
        self.restitution: Final = restitution  # of a ball on it, if that is more than the level's
        self.stops_balls: Final = stops_balls


PLAIN: Final = Surface()
