"""The environments for training, and the example's export."""

import runpy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from dodgeball.env import parallel_env
from game.coding.spaces import CHOICE_COUNTS, HANDS, LOOKS, MOVES, OBSERVATION_SIZE
from game.content.arenas import shipped
from game.content.level_writer import to_toml
from game.match_setup import Setup
from game.paths import ROOT
from game.replay.replay_file import unpack
from game.sim.modes import MODES
from game.store.bots import MAX_BYTES
from tests.support.bots import played

DUEL = "dodgeball/Duel-v0"
SHORT = {"mode": "brawl", "arena": "cage", "rules": {"time": 20}}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mode", MODES)
def test_pettingzoo_accepts_every_mode(mode):
    parallel_api_test(parallel_env(mode=mode, arena="park", size=2), num_cycles=200)


@pytest.mark.filterwarnings("error")
def test_pettingzoo_accepts_a_whole_episode_and_its_seeding():
    parallel_api_test(parallel_env(**SHORT), num_cycles=2000)
    parallel_seed_test(parallel_env, num_cycles=100)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["vector", "pixels"])
def test_gymnasium_accepts_both_kinds_of_observation(observation):
    check_env(gymnasium.make(DUEL, observation=observation, render_mode="rgb_array").unwrapped)


def episode(env, seed):
    env.action_space.seed(1)
    steps = [env.reset(seed=seed)[0].tobytes()]
    while True:
        observation, reward, is_over, _, info = env.step(env.action_space.sample())
        assert observation in env.observation_space
        steps.append((observation.tobytes(), reward))
        if is_over:
            return steps, info


def test_a_seed_repeats_an_episode_in_any_level_and_its_replay_has_the_same_score(tmp_path):
    (level := tmp_path / "mine.toml").write_text(to_toml(shipped("park")), encoding="utf-8")
    env = gymnasium.make(DUEL, level=level, ticks_per_step=7, **SHORT)
    first, other, again = (episode(env, seed) for seed in (5, 6, 5))
    assert first == again != other
    env.unwrapped.save_replay(tmp_path / "a.replay")
    replay = unpack((tmp_path / "a.replay").read_bytes())
    assert list(replay.score_at(replay.length - 1)) == again[1]["score"]


def test_attacking_is_rewarded_and_pixels_show_the_arena():
    env, total, is_over = gymnasium.make(DUEL, observation="pixels", image_size=(48, 32), **SHORT), 0.0, False
    assert len(np.unique(env.reset(seed=1)[0].reshape(-1, 3), axis=0)) > 50
    env = parallel_env(**SHORT)
    seen = env.reset(seed=1)[0]
    while not is_over:
        is_armed, power = seen["blue_0"][2:4]
        move, hands = "to opponent" if is_armed else "to ball", "throw" if power == 1 else "wind up"
        attack = [MOVES.index(move), LOOKS.index("chest"), HANDS.index(hands), 0]
        seen, rewards, ends, _, infos = env.step({"blue_0": attack, "orange_0": [0, 0, 0, 0]})
        assert rewards["blue_0"] == -rewards["orange_0"]
        total, is_over = total + rewards["blue_0"], ends["blue_0"]
    assert total > 2 and infos["blue_0"]["won"] and not env.agents


@pytest.mark.parametrize("options", [{"mode": "tag"}, {"size": 0}, {"ticks_per_step": 0}, {"rules": {"gravity": 99}}])
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        parallel_env(**options)


def test_the_examples_export_plays_as_its_network_says():
    """This network's last layer always scores the way to a ball highest."""
    bot_source = runpy.run_path(str(ROOT / "examples" / "export_bot.py"))["bot_source"]
    random, scores = np.random.default_rng(0), np.zeros(sum(CHOICE_COUNTS))
    scores[np.cumsum([0, *CHOICE_COUNTS[:-1]]) + (MOVES.index("to ball"), 0, 0, 0)] = 50
    layers = [(random.normal(size=(64, inputs)), np.zeros(64)) for inputs in (OBSERVATION_SIZE, 64)]
    source = bot_source("Fetcher", [*layers, (random.normal(0, 0.01, (len(scores), 64)), scores)], CHOICE_COUNTS)
    [(runner, coded)] = played(source, Setup("brawl", "cage", 1, "easy")).matches
    assert len(source) < MAX_BYTES / 10 and "torch" not in source
    assert runner.world.stats[0].throws == 0 and any(orders[0].walk_to for orders in coded.history if orders)
