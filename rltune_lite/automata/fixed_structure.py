"""Fixed-structure automata: one class, and a short rule for each kind.

A rule maps (level, depth, good, heads) to (switch to the next action?, new level).
Level 1 is the boundary, `depth` the deepest level, and `heads` a fair coin.
"""

from collections.abc import Callable

import numpy as np

from .. import checks
from .._jit import compiled
from ..protocols import Floats
from ..randomness import Random
from ..settings import Described

__all__ = ["FixedStructure", "krinsky", "krylov", "stationary", "tsetlin", "tsetlin_g"]

Rule = Callable[[int, int, bool, bool], tuple[bool, int]]


def tsetlin(level: int, depth: int, good: bool, heads: bool) -> tuple[bool, int]:
    if good:
        return False, min(level + 1, depth)
    return (False, level - 1) if level > 1 else (True, 1)


def tsetlin_g(level: int, depth: int, good: bool, heads: bool) -> tuple[bool, int]:
    return (True, depth) if level == 1 and not good else tsetlin(level, depth, good, heads)


def krinsky(level: int, depth: int, good: bool, heads: bool) -> tuple[bool, int]:
    return (False, depth) if good else tsetlin(level, depth, good, heads)


def krylov(level: int, depth: int, good: bool, heads: bool) -> tuple[bool, int]:
    return tsetlin(level, depth, good or heads, heads)


NAMES: dict[Rule, str] = {tsetlin: "L", tsetlin_g: "G", krinsky: "Krinsky", krylov: "Krylov"}


@compiled
class FixedStructure(Described):
    """Follows `table[state, good, heads]`, where state = action * depth + level - 1."""

    def __init__(self, n_actions: int, depth: int = 1, rule: Rule = tsetlin) -> None:
        self.n_actions = checks.whole("n_actions", n_actions, 2, 1_000)
        self.depth, self.rule = checks.whole("depth", depth, 1, 1_000), rule
        self.table = np.empty((n_actions * depth, 2, 2), np.int64)
        for state, good, heads in np.ndindex(self.table.shape):
            switch, level = rule(state % depth + 1, depth, bool(good), bool(heads))
            if not 1 <= level <= depth:
                raise ValueError(f"the rule gave level {level}, outside 1..{depth}")
            action = (state // depth + switch) % n_actions
            self.table[state, good, heads] = action * depth + level - 1
        self.rng = Random()
        self.reset(0)

    @property
    def label(self) -> str:
        if self.depth == 1 and self.rule is tsetlin:
            return "FA"
        return f"{NAMES.get(self.rule, self.rule.__name__)}, depth {self.depth}"

    def reset(self, seed: int) -> None:
        self.rng.reset(seed)
        self.action = self.rng.below(self.n_actions)
        self.state = self.action * self.depth

    def reinforce(self, score: float) -> None:
        self.state = self.table[self.state, int(score > 0.5), self.rng.below(2)]
        self.action = self.state // self.depth


def stationary(automaton: FixedStructure, penalties: Floats) -> Floats:
    """The exact long-run share of each action, given each action's penalty probability."""
    n = len(automaton.table)
    chain = np.zeros((n, n))
    for (state, good, _), successor in np.ndenumerate(automaton.table):
        penalty = penalties[state // automaton.depth]
        chain[state, successor] += (1 - penalty if good else penalty) / 2
    shares = np.linalg.solve(chain.T - np.eye(n) + 1, np.ones(n))
    return np.asarray(shares.reshape(automaton.n_actions, -1).sum(axis=1))
