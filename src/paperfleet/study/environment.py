"""The environments for learning agents, under their documented path. Importing registers them."""

try:
    import gymnasium
    import pettingzoo
except ImportError as error:
    raise ImportError('Install PettingZoo first: pip install "paperfleet[pettingzoo]"') from error

from paperfleet.arena.batch.single import gym_env
from paperfleet.arena.batch.vector import vector_env
from paperfleet.arena.environment import env
from paperfleet.arena.planes import observe

__all__ = ["env", "gym_env", "observe", "vector_env"]

_ID = "paperfleet/Battleship-v0"

gymnasium.register(_ID, f"{__name__}:gym_env", vector_entry_point=f"{__name__}:vector_env")
if hasattr(pettingzoo, "register"):  # from 1.27
    pettingzoo.register("aec", _ID, f"{__name__}:env")
