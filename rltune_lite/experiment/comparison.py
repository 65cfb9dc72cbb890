"""Several agents on the same seeds, side by side."""

from collections.abc import Iterable, Mapping
from typing import Any

from .. import checks
from ..protocols import Agent, World
from ..settings import telling_labels
from .intervals import Estimate, estimate
from .results import Runs
from .runner import run, seed_list

__all__ = ["Comparison", "compare"]


class Comparison(dict[str, Runs[Any]]):
    """Each agent's `Runs`, by its label."""

    def estimates(self, measure: str = "reward") -> dict[str, Estimate]:
        return {label: estimate(runs.scores(measure)) for label, runs in self.items()}

    def difference(self, first: str, second: str, measure: str = "reward") -> Estimate:
        """`first` less `second`, seed by seed."""
        a, b = (self[checks.one_of("a label", label, self)] for label in (first, second))
        return estimate(a.scores(measure) - b.scores(measure))

    def __repr__(self) -> str:
        width = max(map(len, self), default=0)
        return "\n".join(f"{label:{width}}  {runs}" for label, runs in self.items())


def compare(
    world: World,
    agents: Iterable[Agent] | Mapping[str, Agent],
    *,
    steps: int,
    seeds: int | Iterable[int] = 20,
    **options: Any,
) -> Comparison:
    """`run` each agent on the same seeds. A list is labelled by the settings that differ."""
    __tracebackhide__ = True
    if not isinstance(agents, Iterable) or isinstance(agents, str):
        raise TypeError(f"agents must be a list or a dict of agents, not {checks.brief(agents)}")
    if not isinstance(agents, Mapping):
        listed = list(agents)
        labels = telling_labels(listed)
        numbered = [x if labels.count(x) == 1 else f"{x} #{i + 1}" for i, x in enumerate(labels)]
        agents = dict(zip(numbered, listed, strict=True))
    checks.whole("the number of agents", len(agents), 1)
    seeds, steps = seed_list(seeds).tolist(), checks.whole("steps", steps, 1)
    size = f"agents × seeds × steps = {len(agents)} × {len(seeds):,} × {steps:,}"
    checks.fits_in_memory(size, 8 * len(agents) * len(seeds) * steps)
    return Comparison(
        (str(label), run(world, agent, steps=steps, seeds=seeds, **options))
        for label, agent in agents.items()
    )
