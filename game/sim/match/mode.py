"""The base class of game modes. A mode holds its rules, and the text that the HUD and set-up screen show for it."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from game.physics.collision.scene import Impact
from game.problems import Code, Problem
from game.sim.arena import Arena
from game.sim.catches import LiveBall
from game.sim.characters.player import Bounds, Player
from game.sim.events import Event
from game.sim.match.match import Match, Phase
from game.sim.match.referee import RefereedMatch
from game.sim.zone import Zone
from game.state_schema import State
from game.translation import _
from game.vector import Vec3


@mypyc_attr(allow_interpreted_subclasses=True)
class Mode(State):
    """The `on_` hooks run only in play, and never on a client.

    A mode keeps its own state in the fields of a dataclass between it and this class, as Classic does. The compiler
    would take the constants below for fields if a dataclass set them. House rules can change the goal, the time and the
    hearts, so read those from the match.
    """

    name: ClassVar[str]  # in links, commands and replays
    title: ClassVar[str]  # This and the next two are shown to players, so mark them with `N_`.
    description: ClassVar[str]  # for the set-up screen
    objective: ClassVar[str]  # under the first countdown, with {goal} for the score that wins
    goals: ClassVar[tuple[int, ...]]  # the score that wins at 1 a side, 2 a side and so on. The last goes for any more.
    time_limit: ClassVar[int]  # ticks on a round's clock. `on_tick` must end the round then, or soon after.
    hearts: ClassVar[int] = 1  # hits that put a player out
    time_out: ClassVar[int] = 0  # ticks for which someone who is put out can only watch
    halved: ClassVar[bool] = False  # whether each team keeps to its half
    free_for_all: ClassVar[bool] = False  # whether each player is a team
    cooperative: ClassVar[bool] = False  # whether all the people are on the blue team
    close_quarters: ClassVar[bool] = False  # whether a miss costs so much that a hard bot waits for a sure hit
    max_zones: ClassVar[int] = 0  # the most that `zones` returns. A replay has columns for this many.

    @classmethod
    def goal(cls, size: int) -> int:
        return cls.goals[min(size, len(cls.goals)) - 1]

    @classmethod
    def team_count(cls, size: int) -> int:
        return 2 * size if cls.free_for_all else 2

    @classmethod
    def team_of(cls, seat: int, size: int) -> int:
        return seat if cls.free_for_all else seat // size

    @classmethod
    def why_unplayable(cls, arena: Arena) -> Problem | None:
        causes = arena.layout.problems(cls.halved)
        return Problem.of(Code.MODE_UNPLAYABLE, causes, mode=cls.title) if causes else None

    def begin_round(self, match: Match) -> None:
        pass

    def full_hearts(self, match: Match, seat: int) -> int:
        return match.hearts

    def before_command(self, match: Match, player: Player) -> None:
        """It may change what a player is able to do. Clients predict it, so use synced state."""

    def on_hit(self, match: RefereedMatch, seat: int, ball: LiveBall, impact: Impact) -> None:
        pass

    def on_catch(self, match: RefereedMatch, seat: int, ball: LiveBall) -> None:
        pass

    def on_tick(self, match: RefereedMatch) -> None:
        pass

    def zones(self, match: Match) -> list[Zone]:
        """What the mode owns in the arena, to be drawn, marked and recorded. Clients call it, so use synced state."""
        return []

    @classmethod
    def sample_zones(cls, feet: list[Vec3]) -> list[Zone]:
        """Those to show in the mode's picture, where a few players stand. The teams take turns."""
        return []

    def bot_goal(self, match: Match, seat: int) -> Zone | None:
        """Where a bot should be. It fights from there, and fetches only the balls nearby. With None it roams."""
        return None

    def target_appeal(self, match: Match, seat: int) -> float:
        """How many metres nearer a player seems to a bot that is choosing whom to throw at."""
        return 0.0

    def extra_grade(self, match: Match, seat: int) -> float:
        """How many grades above its own skill a bot plays."""
        return 0.0

    def forgives_fall(self, player: Player) -> bool:
        """Whether to fall off the arena costs this player only a heart."""
        return False

    def player_bounds(self, match: Match, player: Player) -> Bounds | None:
        return None

    def ball_bounds(self, match: Match, ball: Vec3) -> Bounds | None:
        """The bounds of the players who should be able to fetch a ball from this position."""
        return None

    def ticks_to_throw(self, team: int) -> int | None:
        """The ticks left before a team is penalised for not attacking, or None if it is in no danger of that."""
        return None

    def stall_warning(self) -> str:
        """What that team is told, with {seconds} for the time left."""
        return ""

    def headline(self, score: tuple[int, ...]) -> str:
        """For the results, if they are not about who won."""
        return ""

    def ticks_left(self, match: Match) -> int:
        """The ticks that the HUD's clock shows."""
        return match.time_limit - (match.clock if match.phase == Phase.PLAY else 0)

    def announcement(self, event: Event) -> tuple[str, str] | None:
        """A banner's headline and detail, for an event of this mode's own."""
        return None

    def replay_state(self) -> dict[str, int]:
        """The mode's own numbers for a replay to keep on each tick. Each fits 32 bits, and the names never change."""
        return {}

    def advice(self, match: Match, seat: int) -> str:
        """The text shown to a player who is in."""
        return ""

    def respawn_hint(self, player: Player) -> str:
        """The text shown to a player who is out."""
        return _("You are out")
