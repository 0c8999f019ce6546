"""What a room adds to the results: the tally of wins, and the vote on the next arena."""

from collections.abc import Callable
from functools import partial

from game.app.menus.results import RematchVote
from game.app.pictures import Pictures
from game.app.widgets import Button, Widgets
from game.content.arenas import ARENAS
from game.match_setup import title_of
from game.net.messages import Request, RoomState, Vote
from game.translation import _, ngettext


def rematch_vote(
    widgets: Widgets, pictures: Pictures, room: RoomState, send: Callable[[Request], None], enabled: bool
) -> RematchVote:
    def button(arena: str) -> Button:
        votes, title = sum(person.vote == arena for person in room.people), title_of("arena", arena)
        label, on_press = f"{title} ({votes})" if votes else title, partial(send, Vote(arena))
        return widgets.button(
            f"vote-{arena}",
            label,
            on_press,
            pressed=room.own.vote == arena,
            enabled=enabled,
            picture=pictures.arena(arena),
        )

    arenas = list(map(button, ARENAS)) if room.level is None else []
    return RematchVote(tally(room), _("Next arena:"), arenas, f"vote-{room.setup.arena}", _status(room))


def tally(room: RoomState) -> str:
    if not room.matches:
        return ""
    # Each name is isolated, so that one that is written from right to left does not reorder the others.
    winners = ", ".join(f"\u2068{line.name}\u2069 ({line.wins})" for line in room.tally) or _("only bots so far")
    sentence = ngettext("Wins after {count} match: {winners}", "Wins after {count} matches: {winners}", room.matches)
    return sentence.format(count=room.matches, winners=winners)


def _status(room: RoomState) -> str:
    if room.next_match:
        return _("The next match starts in {seconds}.").format(seconds=room.next_match)
    players = [person for person in room.people if person.plays and not person.away]
    ready = sum(person.ready for person in players)
    return _("{ready} of {count} want to play again.").format(ready=ready, count=len(players)) if ready else ""
