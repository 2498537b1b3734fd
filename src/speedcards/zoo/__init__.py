"""Speed as a PettingZoo environment, for reinforcement learning."""

from importlib.util import find_spec

if not find_spec("pettingzoo"):
    raise ModuleNotFoundError(
        "speedcards.zoo needs PettingZoo: install the extra speedcards[pettingzoo]",
        name="pettingzoo",
    )

from speedcards.zoo.encoding import PASS, observe, play_for
from speedcards.zoo.environment import SpeedEnv

# The name by which every PettingZoo environment is made.
parallel_env = SpeedEnv

__all__ = ["PASS", "SpeedEnv", "observe", "parallel_env", "play_for"]
