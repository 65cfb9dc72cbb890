"""The only loop: sense, choose, act, learn."""

from copy import deepcopy

import numpy as np

from .. import checks
from .._jit import compiled
from ..protocols import Agent, Experience, Floats, Ints, Probe, World
from ..randomness import MASK, branch

__all__ = ["Simulation"]


@compiled
class Simulation:
    """A copy of an agent in a copy of a world, one `advance()` at a time.

    It takes the same steps as `run` does with the same seed.
    """

    def __init__(self, world: World, agent: Agent, seed: int = 0) -> None:
        __tracebackhide__ = True
        checks.provides("world", world, "n_states", "n_actions", "reset(seed)", "step(action)")
        checks.provides("agent", agent, "reset(seed)", "choose(state)", "learn(experience)")
        _check_match(world, agent)
        self.world, self.agent = deepcopy(world), deepcopy(agent)
        self.reset(checks.whole("seed", seed, 0, MASK))
        checks.provides("world", self.world, "state")

    def reset(self, seed: int) -> None:
        self.world.reset(branch(seed, 1))
        self.agent.reset(branch(seed, 2))

    def advance(self) -> Experience:
        state = self.world.state
        action = self.agent.choose(state)
        next_state, reward, terminal = self.world.step(action)
        experience = Experience(state, action, reward, next_state, terminal)
        self.agent.learn(experience)
        return experience


@compiled
class Silent:
    """The probe that records nothing."""

    names: tuple[str, ...] = ()

    def __init__(self) -> None:
        self.nothing = np.zeros(0)

    def reset(self, seed: int) -> None:
        pass

    def read(self, world: World, agent: Agent) -> Floats:
        return self.nothing


@compiled
class Recording:
    """Fills rewards[run, step] and, after each `every` steps, traces[run, name, reading]."""

    def __init__(
        self,
        simulation: Simulation,
        probe: Probe,
        every: int,
        seeds: Ints,
        rewards: Floats,
        traces: Floats,
    ) -> None:
        self.simulation, self.probe, self.every = simulation, probe, every
        self.seeds, self.rewards, self.traces = seeds, rewards, traces
        self.run_index = self.time = 0

    def proceed(self, budget: int) -> int:
        """Take at most `budget` more steps, so that Python can look up in between."""
        left, steps = budget, self.rewards.shape[1]
        while left > 0 and self.run_index < len(self.seeds):
            if self.time == 0:
                self.simulation.reset(int(self.seeds[self.run_index]))
                self.probe.reset(branch(int(self.seeds[self.run_index]), 3))
            stop = min(steps, self.time + left)
            self.record(self.run_index, self.time, stop)
            left -= stop - self.time
            self.run_index, self.time = self.run_index + stop // steps, stop % steps
        return budget - left

    def record(self, run: int, start: int, stop: int) -> None:
        reading = start // self.every
        due = (reading + 1) * self.every - 1
        for time in range(start, stop):
            self.rewards[run, time] = self.simulation.advance().reward
            if time == due:
                values = self.probe.read(self.simulation.world, self.simulation.agent)
                for name in range(len(values)):
                    self.traces[run, name, reading] = values[name]
                reading, due = reading + 1, due + self.every


def _check_match(world: World, agent: Agent) -> None:
    __tracebackhide__ = True
    kind = getattr(agent, "built_for", type(world))
    size = (world.n_states, world.n_actions)
    own = (getattr(agent, "n_states", size[0]), getattr(agent, "n_actions", size[1]))
    ours = all(k.__module__.startswith("rltune_lite.") for k in (kind, type(world)))
    if own != size or (ours and kind is not type(world)):
        raise ValueError(
            f"agent was built for another world: a {kind.__name__} of {own[0]:,} states and "
            f"{own[1]} actions, not a {type(world).__name__} of {size[0]:,} and {size[1]}"
        )
