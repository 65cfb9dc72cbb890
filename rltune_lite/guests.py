"""A reader's own tuner or automaton. The compiled loop steps out to Python to ask it."""

from copy import deepcopy
from typing import Any

from . import checks
from ._jit import can_compile, compiled, in_python
from .protocols import Automaton, Feedback
from .settings import label_of


class Guest:
    """Every run gets a fresh copy of the reader's object, so nothing leaks between seeds."""

    def __init__(self, original: Any) -> None:
        self.original = self.current = deepcopy(original)

    def _renew(self, seed: int) -> None:
        self.current = deepcopy(self.original)
        if hasattr(self.current, "reset"):
            self.current.reset(seed)

    @property
    def label(self) -> str:
        return label_of(self.original)

    def __repr__(self) -> str:
        has_own = self.original.__class__.__repr__ is not object.__repr__
        return repr(self.original) if has_own else f"{type(self.original).__name__}()"


@compiled
class GuestTuner(Guest):
    def __init__(self, original: Any, parameter: str) -> None:
        super().__init__(original)
        self.what = f"{type(original).__name__}.value (the tuner of {parameter})"

    @in_python
    def start(self, seed: int) -> float:
        self._renew(seed)
        return checks.number(self.what, self.current.value)

    @in_python
    def hear(self, feedback: Feedback) -> float:
        self.current.update(feedback)
        value = self.current.value
        return value if type(value) in (float, int) else checks.number(self.what, value)


@compiled
class GuestAutomaton(Guest):
    def __init__(self, original: Automaton) -> None:
        super().__init__(original)
        self.n_actions = checks.whole(f"{self.label}.n_actions", original.n_actions, 1)
        self.reset(0)

    def reset(self, seed: int) -> None:
        self.action = int(self.start(seed))

    def reinforce(self, score: float) -> None:
        self.action = int(self.hear(score))

    @in_python
    def start(self, seed: int) -> int:
        self._renew(seed)
        checks.provides("an automaton", self.current, "action")
        return self._action()

    @in_python
    def hear(self, score: float) -> int:
        self.current.reinforce(score)
        action = self.current.action
        return action if type(action) is int and 0 <= action < self.n_actions else self._action()

    def _action(self) -> int:
        return checks.whole(f"{self.label}.action", self.current.action, 0, self.n_actions - 1)


def as_automaton(given: Any) -> Automaton:
    """A private copy of an automaton, ours or the reader's, that compiled code can call."""
    __tracebackhide__ = True
    checks.provides("an automaton", given, "n_actions", "reset(seed)", "reinforce(score)")
    automaton: Automaton = deepcopy(given) if can_compile(given) else GuestAutomaton(given)
    return automaton
