"""Trains a bot with Stable-Baselines3's PPO against the easy bot, and writes it as a file that plays in the page.

pip install ".[train]" stable-baselines3
python examples/train_bot.py --minutes 3 --out trained.py
"""

import argparse
from pathlib import Path
from time import monotonic

import gymnasium
import torch
from export_bot import bot_source
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import dodgeball.env  # noqa: F401  (It registers the environment.)

ENVIRONMENT = "dodgeball/Duel-v0"
ENVIRONMENTS, STEPS_PER_REPORT = 16, 65_536
FIRST_FRESH_SEED = 1_000_000


def wins(model: PPO, matches: int) -> int:
    """On seeds that training never has. The matches are played side by side, so the network is asked less often."""
    environments = [gymnasium.make(ENVIRONMENT) for _ in range(matches)]
    playing = {each: each.reset(seed=FIRST_FRESH_SEED + number)[0] for number, each in enumerate(environments)}
    won = 0
    while playing:
        actions, _ = model.predict(list(playing.values()))
        for environment, action in zip(list(playing), actions, strict=True):
            playing[environment], _, is_over, _, info = environment.step(action)
            if is_over:
                won += info["won"]
                del playing[environment]
    return won


def export(model: PPO) -> str:
    policy = model.policy
    linear = [
        layer for layer in [*policy.mlp_extractor.policy_net, policy.action_net] if isinstance(layer, torch.nn.Linear)
    ]
    layers = [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in linear]
    return bot_source("Trained", layers, model.action_space.nvec)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a bot, and write it as a file.")
    parser.add_argument("--minutes", type=float, default=3.0, help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=Path("trained.py"), help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)  # The network is too small to share out.
    environments = make_vec_env(ENVIRONMENT, ENVIRONMENTS, options.seed, env_kwargs={"render_mode": None})
    model = PPO(
        "MlpPolicy",
        environments,
        1e-3,
        n_steps=256,
        batch_size=512,
        n_epochs=4,
        gamma=0.97,
        gae_lambda=0.9,
        seed=options.seed,
        device="cpu",
    )
    began = monotonic()
    print("seconds, steps, wins in 20")
    while monotonic() - began < 60 * options.minutes:
        model.learn(STEPS_PER_REPORT, reset_num_timesteps=False)
        print(f"{monotonic() - began:.0f}, {model.num_timesteps}, {wins(model, 20)}", flush=True)
    options.out.write_text(export(model), encoding="utf-8")
    print(f"It beat the easy bot in {wins(model, 100)} of 100 matches, and is in {options.out}")


if __name__ == "__main__":
    main()
