"""Linear variable-structure automata: L_RI (beta = 0), L_RP (beta = alpha), L_RεP (small beta)."""

import numpy as np

from .. import checks
from .._jit import compiled
from ..parameters import Tunable
from ..protocols import Feedback, Tunes
from ..randomness import Random, branch
from ..settings import Described, setting_label

__all__ = ["Linear"]

NEGLIGIBLE = 1e-200  # rounded to zero, because arithmetic on subnormal numbers is slow
PAPERS_SCHEMES = {(0.1, 0.0): "L_RI", (0.1, 0.1): "L_RP", (0.1, 0.01): "L_RεP"}


@compiled
class Linear(Described):
    """Keeps a probability `p` for each action. A tuner of `alpha` or `beta` hears the scores."""

    alpha, beta = Tunable(0, 1), Tunable(0, 1)

    def __init__(
        self, n_actions: int, alpha: float | Tunes = 0.1, beta: float | Tunes = 0.1
    ) -> None:
        __tracebackhide__ = True
        self.n_actions = checks.whole("n_actions", n_actions, 2, 100_000)
        self.alpha, self.beta = alpha, beta
        self.p = np.empty(self.n_actions)
        self.rng = Random()
        self.reset(0)

    @property
    def label(self) -> str:
        rates = f"L({setting_label('alpha', self.alpha)}, {setting_label('beta', self.beta)})"
        tuned = self.alpha.tuned or self.beta.tuned
        return rates if tuned else PAPERS_SCHEMES.get((self.alpha.value, self.beta.value), rates)

    def reset(self, seed: int) -> None:
        self.rng.reset(seed)
        self.alpha.reset(branch(seed, 1))
        self.beta.reset(branch(seed, 2))
        self.p.fill(1 / self.n_actions)
        self.action = self.draw()

    def draw(self) -> int:
        left, action = self.rng.uniform(), 0
        while action < self.n_actions - 1 and left >= self.p[action]:
            left -= self.p[action]
            action += 1
        return action

    def reinforce(self, score: float) -> None:
        if not 0 <= score <= 1:
            raise ValueError("score must be a number from 0 to 1")
        praise, blame = score * self.alpha.value, (1 - score) * self.beta.value
        share = blame / (self.n_actions - 1)
        for action in range(self.n_actions):
            p = (1 - praise - blame) * self.p[action] + (praise if action == self.action else share)
            self.p[action] = p if p > NEGLIGIBLE else 0.0
        self.alpha.update(Feedback(score, 0.0, 0, 0, 0))
        self.beta.update(Feedback(score, 0.0, 0, 0, 0))
        self.action = self.draw()
