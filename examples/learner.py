"""Learns Classic on a small grid, and then plays as a bot. Needs PyTorch.

python examples/learner.py
paperfleet arena examples/learner.py:Learner cadet --rules classic --grid 7x7
"""

import torch
from torch import nn

from paperfleet import Bot, Cell, View
from paperfleet.study.environment import observe, vector_env

SIDE, SHIPS, UPDATES = 7, 5, 1000
WEIGHTS = "learner.pt"
# The last planes are the opponent's: the round, the hits, hits by ship, and sinkings by ship.
THEIR_PLANES = 2 + 2 * SHIPS

torch.set_num_threads(1)  # the network is small, and the arena runs a process on each core


class Policy(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(2 + SHIPS, 24, 5, padding=2),
            nn.ReLU(),
            nn.Conv2d(24, 24, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(24, 1, 3, padding=1),
            nn.Flatten(),
        )

    def forward(self, seen: dict) -> torch.distributions.Categorical:
        theirs = torch.tensor(seen["observation"][..., -THEIR_PLANES:] > 0)
        called, _, hits, sunk = theirs.split([1, 1, SHIPS, SHIPS], dim=-1)
        wounds = hits & ~sunk
        inputs = torch.cat([~called, wounds.any(-1, keepdim=True), wounds], dim=-1)
        scores = self.layers(inputs.float().permute(0, 3, 1, 2))
        # The last action fires a short salvo, which Classic never has.
        is_closed = torch.tensor(seen["action_mask"][:, :-1] == 0)
        return torch.distributions.Categorical(logits=scores.masked_fill(is_closed, -1e9))


def train() -> None:
    """Policy gradient on each shot's own reward: the simplest method that learns to aim."""
    torch.manual_seed(1)
    policy = Policy()
    optimiser = torch.optim.Adam(policy.parameters(), lr=0.003)
    rules = {"base": "classic", "grid": SIDE}
    games = vector_env(rules, num_envs=256, copy=False, hit_reward=1)
    seen, _ = games.reset(seed=1)
    recent = []
    for update in range(1, UPDATES + 1):
        is_playing = torch.tensor(seen["action_mask"].any(axis=1))  # the others start anew
        choices = policy(seen)
        actions = choices.sample()
        seen, rewards, _, _, _ = games.step(actions.numpy())
        rewards = torch.tensor(rewards, dtype=torch.float32)[is_playing]
        gain = choices.log_prob(actions)[is_playing] * (rewards - rewards.mean())
        optimiser.zero_grad()
        (-gain - 0.02 * choices.entropy()[is_playing]).mean().backward()
        optimiser.step()
        recent.append(rewards)
        if update % 100 == 0:
            print(f"Update {update} of {UPDATES}: {torch.cat(recent).mean():.3f} a shot")
            recent.clear()
    torch.save(policy.state_dict(), WEIGHTS)


class Learner(Bot):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.policy = Policy()
        self.policy.load_state_dict(torch.load(WEIGHTS))

    @torch.no_grad()
    def fire(self, view: View) -> list[Cell]:
        batch_of_one = {key: array[None] for key, array in observe(view).items()}
        best = int(self.policy(batch_of_one).logits.argmax())
        return [Cell(*divmod(best, view.rules.grid.cols))]


if __name__ == "__main__":
    train()
