"""Assigns members to teams and seats. Nobody who wants to play waits while a bot has a seat."""

from collections.abc import Sequence
from random import Random

from game.net.messages import Team
from game.net.room.member import Member
from game.sim.characters.player import BLUE, ORANGE

_MAX_DEALS = 20


def assign_seats(members: Sequence[Member], size: int, outs: Sequence[int] | None, is_together: bool = False) -> None:
    """`members` are in join order. During a match, `outs` holds the ticks for which each seat has been out.

    If `is_together`, everyone is on the blue team.
    """
    for member in members:
        if is_together and member.team == ORANGE:
            member.team = member.seat = None
    for member in reversed(members):  # When the teams shrink, the last to join lose their seats.
        if member.team is not None and headcount(members, member.team) > size:
            member.team = member.seat = None
    for member in sorted((each for each in members if each.plays and each.team is None), key=lambda each: each.away):
        member.team = _smaller_team(members, size, is_together)
        if member.team is None and not member.away:
            _replace_absent_member(member, members)
        member.lost_seat &= member.team is None
    for member in members:
        if outs is None:
            member.seat = None
        elif member.team is not None and member.seat is None:
            free = set(range(member.team * size, (member.team + 1) * size)) - {each.seat for each in members}
            member.seat = min(free, key=lambda seat: (outs[seat], seat))


def headcount(members: Sequence[Member], team: int) -> int:
    return sum(each.team == team for each in members)


def _smaller_team(members: Sequence[Member], size: int, is_together: bool) -> Team:
    blue, orange = headcount(members, BLUE), size if is_together else headcount(members, ORANGE)
    return None if min(blue, orange) >= size else 0 if blue <= orange else 1


def _replace_absent_member(member: Member, members: Sequence[Member]) -> None:
    absent = [each for each in members if each.team is not None and each.timed_out]
    if gone := max(absent, key=lambda each: each.silent_ticks, default=None):
        member.team, gone.team, gone.seat, gone.lost_seat = gone.team, None, None, True


def shuffle_teams(members: Sequence[Member], random: Random) -> None:
    """Deal those who have a team into two even ones, and unless they are very few, not the same ones again."""
    players = [each for each in members if each.team is not None]
    old, deal = [each.team for each in players], [index % 2 for index in range(len(players))]
    for _ in range(_MAX_DEALS):
        random.shuffle(deal)
        if deal != old and (len(players) < 3 or [1 - team for team in deal] != old):
            break
    for member, team in zip(players, deal, strict=True):
        member.team, member.seat = 1 if team else 0, None
