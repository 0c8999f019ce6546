"""Adds a finished match to the player's progress."""

from msgspec.structs import replace

from game.app.match.tally import Tally
from game.app.sessions.session import Session
from game.career.progress import Progress
from game.career.rewards import reward
from game.career.rivals import Rival
from game.ui.activity import AppContext
from game.ui.activity_messages import Results

_MAX_COUNTED = 20


def add_to_career(
    results: Results, session: Session, tally: Tally, rival: Rival | None, context: AppContext
) -> Results:
    """Return the results with the stars and records that the player has won. One who only watched wins none."""
    own = next((player for player in session.table if player.own), None)
    if own is None:
        return results
    won, plays, score = own.team == results.winner, tally.plays_of(own), tuple(session.match.score)
    match_id = session.match_id

    def counted(progress: Progress) -> Progress:
        """A reload or a second tab may show an online match's results again."""
        if match_id in progress.counted:
            return progress
        latest = (*progress.counted, match_id)[-_MAX_COUNTED:] if match_id else progress.counted
        return replace(reward(progress, plays, won, score, rival).progress, counted=latest)

    if match_id in context.progress.counted:
        return results
    rewards = reward(context.progress, plays, won, score, rival)
    context.store.progress.change(counted)
    stars, notes, progress = rewards.stars, rewards.notes, context.progress
    next_rival = progress.next_rival() if session.offline else None
    next_name = next_rival.name if next_rival and next_rival is not rival else ""
    return replace(results, stars=stars, notes=notes, next_rival=next_name)
