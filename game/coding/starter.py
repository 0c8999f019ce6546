# Starter
from dodgeball import Action, View


def play(view: View) -> Action:
    """The game calls this 15 times a second."""
    ball, opponent = view.incoming_ball(), view.nearest_opponent()
    if view.time_until(ball) < 0.2:
        return Action(look_at=ball, catch=True)
    if not opponent or not opponent.is_visible:
        return Action(walk_to=view.nearest_ball() or opponent, turn=20)
    if not view.me.has_ball:
        return Action(walk_to=view.nearest_ball(), look_at=opponent)
    is_ready = view.me.charge == 1 and not opponent.is_shielded
    return Action(walk_to=opponent, look_at=view.aim_at(opponent), wind_up=True, throw=is_ready)
