"""A world's rules written out in full, for exact answers."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..protocols import Floats, Ints


@dataclass(frozen=True)
class Model:
    """A situation is all that is true of the world; a state is what the agent senses of it."""

    transitions: sparse.csr_array  # [situation * n_actions + action, next situation]
    rewards: Floats  # [situation, action], on average
    starts: Floats  # [situation], the chance of starting there
    states: Ints  # [situation]

    @classmethod
    def of(cls, outcomes: Floats, n_actions: int, starts: Floats, states: Ints) -> "Model":
        """From rows of (situation, action, probability, next situation, reward, terminal)."""
        situation, action, probability, following, reward, terminal = outcomes.T
        n, pair = len(states), (situation * n_actions + action).astype(np.int64)
        goes_on = probability * (1 - terminal)  # nothing follows a terminal step
        shape = (n * n_actions, n)
        transitions = sparse.csr_array((goes_on, (pair, following.astype(np.int64))), shape)
        rewards = np.bincount(pair, probability * reward, shape[0]).astype(float)
        return cls(transitions, rewards.reshape(n, n_actions), starts, states)
