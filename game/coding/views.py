"""Puts what a player knows into the JSON from which dodgeball/_view.py makes a View."""

from math import inf
from typing import Any

from game.coding.senses import Seen, Senses, can_take, is_dangerous, seconds_until
from game.coding.spaces import area_of, best_other_score, observation
from game.content.ball_kinds import kind_name
from game.physics.units import TICK
from game.sim.match.match import Match


def describe(match: Match, senses: Senses) -> dict[str, Any]:
    me = match.players[senses.seat]
    area = area_of(match, me)

    def ball(index: int) -> dict[str, Any]:
        state, seconds = match.balls[index], seconds_until(match, me, index)
        return {
            "id": index,
            "position": state.position.as_tuple(),
            "velocity": state.velocity.as_tuple(),
            "kind": kind_name(state.kind),
            "is_dangerous": is_dangerous(match, me, index),
            "can_take": can_take(match, me, index),
            "arrives_in": None if seconds == inf else seconds,
        }

    return {
        "me": _player(Seen(senses.seat, me, me)),
        "pitch": me.pitch,
        "can_catch": not me.guard,
        "can_dodge": not (me.dodge_cooldown or me.fumbling),
        "teammates": list(map(_player, senses.teammates)),
        "opponents": list(map(_player, senses.opponents)),
        "balls": list(map(ball, senses.visible_balls(match))),
        "zones": [
            {
                "position": zone.center.as_tuple(),
                "radius": zone.radius,
                "label": zone.label,
                "is_ours": zone.team == me.team,
            }
            for zone in match.zones()
        ],
        "area": (area.low.as_tuple(), area.high.as_tuple()),
        "mode": match.mode.name,
        "time": match.tick * TICK,
        "time_left": match.mode.ticks_left(match) * TICK,
        "our_score": match.score[me.team],
        "their_score": best_other_score(match, me.team),
        "vector": observation(match, senses),
    }


def _player(seen: Seen) -> dict[str, Any]:
    return {
        "id": seen.seat,
        "position": seen.feet.as_tuple(),
        "velocity": seen.velocity.as_tuple(),
        "yaw": seen.yaw,
        "has_ball": seen.has_ball,
        "charge": seen.charge,
        "hearts": seen.hearts,
        "is_in": seen.is_in,
        "is_shielded": seen.is_shielded,
        "is_visible": seen.is_visible,
        "is_aiming_at_me": seen.is_aiming_at_me,
    }
