"""Adds a finished match to the player's progress."""

from msgspec.structs import replace

from game.app.match.tally import Tally
from game.app.sessions.session import Session
from game.career.rewards import reward
from game.career.rivals import Rival
from game.ui.activity import AppContext
from game.ui.host_messages import Results


def add_to_career(
    results: Results, session: Session, tally: Tally, rival: Rival | None, context: AppContext
) -> Results:
    """Return the results with the stars and records that the player has won. One who only watched wins none."""
    own = next((player for player in session.table if player.own), None)
    if own is None:
        return results
    won = own.team == results.winner
    progress, stars, notes = reward(context.progress, tally.plays_of(own), won, session.match.score, rival)
    context.save_progress(progress)
    next_rival = progress.next_rival() if session.offline else None
    next_name = next_rival.name if next_rival and next_rival is not rival else ""
    return replace(results, stars=stars, notes=notes, next_rival=next_name)
