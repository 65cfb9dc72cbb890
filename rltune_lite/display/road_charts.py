"""Efficiency curves for several sizes of map, side by side."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.ticker import EngFormatter, NullLocator

from ..experiment.results import Runs
from . import style
from .charts import curves
from .pictures import Picture, figure

MAX_COLUMNS = 5


def efficiency_panels(
    results: Mapping[int, Runs[Any]],
    traces: Mapping[str, str],
    *,
    ceilings: Mapping[int, Any] | None = None,
    marks: Mapping[int, int] | None = None,
    xscale: str = "linear",
) -> Picture:
    """A panel for each number of states, from runs whose rows are maps.

    `traces` maps each curve's label to its trace. `ceilings` holds each map's ceiling, and
    `marks` a step that the paper names, both by the number of states.
    """
    sizes = ", ".join(map(str, results))
    alt = f"Efficiency against steps for {', '.join(traces)}, on maps of {sizes} states."
    rows, columns = -(-len(results) // MAX_COLUMNS), min(len(results), MAX_COLUMNS)
    picture, axes = figure(
        alt,
        rows,
        columns,
        size=(9, 2.1 + 1.4 * rows),
        margins=(0.65, 1.05, 0.2, 0.3),
        sharey=True,
        squeeze=False,
        gridspec_kw={"wspace": 0.14, "hspace": 0.4},
    )
    for ax, (states, runs) in zip(axes.flat, results.items(), strict=False):
        lines = {label: runs.curve(trace, 500) for label, trace in traces.items()}
        curves(
            lines, ax=ax, title=f"{states} states", key=False, xscale=xscale, xlabel="", ylabel=""
        )
        if ceilings:
            ax.axhline(np.mean(ceilings[states]), color=style.GREY, ls="--", lw=1, label="ceiling")
        if marks and states in marks:
            ax.axvline(marks[states], color=style.RED, ls=":", lw=1.5, label="the paper's steps")
        ax.set_ylim(0, 103)
        ax.xaxis.set(major_formatter=EngFormatter(sep=""), minor_locator=NullLocator())
    for ax in axes.flat[len(results) :]:
        ax.set_axis_off()
    for ax in axes[-1]:
        ax.set_xlabel("step")
    for ax in axes[:, 0]:
        ax.set_ylabel("efficiency (%)")
    note = f"mean of {len(runs.seeds)} maps, with 95% interval"
    picture.legend(*axes[0, 0].get_legend_handles_labels(), loc="lower center", ncols=6, title=note)
    return picture
