"""One look for every figure, and one colour and dash for each agent."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import matplotlib
from cycler import cycler

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
SKY, YELLOW, INK, GREY, PALE = "#56B4E9", "#F0E442", "#222222", "#777777", "#E6E6E6"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK, GREY)
SOLID, DASHED, DOTTED, DASH_DOT = "-", "--", ":", "-."

LOOKS = {
    "θ = 0.1": (INK, DASHED),
    "fixed θ": (GREY, DASHED),
    "θ = 0": (GREY, DOTTED),
    "L_RP": (BLUE, SOLID),
    "L_RεP": (GREEN, SOLID),
    "L_RI": (ORANGE, SOLID),
    "Pursuit": (RED, DOTTED),
    "FA": (RED, SOLID),
    "L": (SKY, DASH_DOT),
    "G": (PURPLE, DASH_DOT),
    "Krinsky": (BLUE, DASHED),
    "Krylov": (ORANGE, DASHED),
    "AutoTheta": (INK, SOLID),
    "Decay": (SKY, DOTTED),
    "VDBE": (PURPLE, DOTTED),
    "UCB": (GREEN, DOTTED),
    "table": (PURPLE, SOLID),
    "clusters": (SKY, SOLID),
    "Q-learning": (BLUE, SOLID),
    "1-NN": (ORANGE, DASHED),
    "K-learning": (GREEN, SOLID),
    "best-so-far Q": (INK, DOTTED),
    "placebo": (RED, DASHED),
    "ceiling": (GREY, DASHED),
    "Dyna-Q": (PURPLE, DASH_DOT),
    "Sweeping": (RED, SOLID),
}

matplotlib.rcParams.update(
    {
        "axes.axisbelow": True,
        "axes.edgecolor": GREY,
        "axes.grid": True,
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 11,
        "figure.titlesize": 11,
        "font.size": 10,
        "grid.color": PALE,
        "legend.fontsize": 9,
        "legend.frameon": False,
        "legend.handlelength": 2.6,
        "legend.title_fontsize": 9,
        "lines.linewidth": 1.8,
    }
)


def looks(labels: Iterable[str]) -> list[dict[str, Any]]:
    """Line styles for one figure. "G, depth 5" looks like "G"; a stranger gets a free look."""
    chosen: list[tuple[str, str] | None] = []
    for label in labels:
        look = _known_look(label)
        chosen.append(None if look in chosen else look)
    taken = {look[0] for look in chosen if look}
    untaken_first = sorted(COLOURS, key=taken.__contains__)
    every = [(c, dash) for dash in (SOLID, DASHED, DASH_DOT, DOTTED) for c in untaken_first]
    spare = cycle([look for look in every if look not in chosen])
    return [dict(zip(("color", "ls"), look or next(spare), strict=True)) for look in chosen]


def colours(labels: list[str]) -> list[str]:
    """For rows that have a label each: there, all of one family can share its colour."""
    pairs = zip(map(_known_look, labels), looks(labels), strict=True)
    return [known[0] if known else look["color"] for known, look in pairs]


def _known_look(label: str) -> tuple[str, str] | None:
    return LOOKS.get(label) or LOOKS.get(label.split(",")[0])


def literal(text: object) -> str:
    """Text that matplotlib will not read as mathematics."""
    return str(text).replace("$", r"\$")
