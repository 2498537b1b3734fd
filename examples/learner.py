"""Train a policy with `python learner.py`, then seat it with `speed arena learner:Learner level5`.

The policy is linear, and learns by REINFORCE: it makes the actions of won rounds more likely.
"""

import random
import sys
from pathlib import Path

import numpy as np

from speedcards import SpeedView
from speedcards.zoo import PASS, observe, parallel_env, play_for

WEIGHTS = Path("learner.npy")
LEARNING_RATE = 0.005


def features(observation: dict[str, np.ndarray]) -> np.ndarray:
    return np.minimum(observation["observation"], 1)


def chances(weights: np.ndarray, observation: dict[str, np.ndarray]) -> np.ndarray:
    odds = np.exp(weights @ features(observation)) * observation["action_mask"]
    return odds / odds.sum()


def train(rounds: int) -> np.ndarray:
    env, rng = parallel_env(opponent="level3"), np.random.default_rng(1)
    weights = np.zeros((PASS + 1, *env.observation_space("player_0")["observation"].shape))
    for number in range(rounds):
        observations, _ = env.reset(seed=number)
        gradient = np.zeros_like(weights)
        while env.agents:
            seen = observations["player_0"]
            policy = chances(weights, seen)
            action = rng.choice(PASS + 1, p=policy)
            gradient += np.outer(np.eye(PASS + 1)[action] - policy, features(seen))
            observations, rewards, *_ = env.step({"player_0": action})
        weights += LEARNING_RATE * rewards["player_0"] * gradient
    return weights


class Learner:
    def __init__(self) -> None:
        self.weights = np.load(WEIGHTS)

    def choose(self, view: SpeedView) -> tuple[str, int] | None:
        (action,) = random.choices(range(PASS + 1), chances(self.weights, observe(view)))
        return play_for(view, action)


if __name__ == "__main__":
    np.save(WEIGHTS, train(int(sys.argv[1]) if sys.argv[1:] else 2000))
