"""Learners inside learners, as boxes and arrows."""

from collections.abc import Sequence
from typing import Any

from matplotlib.patches import FancyBboxPatch

from . import style
from .pictures import Picture, figure

FILLS = (style.PALE, style.SKY, "#F6D896", "#F6D896")  # the world, the agent, then tuners


def levels(names: Sequence[str], sent: Sequence[str], returned: Sequence[str]) -> Picture:
    """A row of boxes, the world first. Each later box acts on the one before it, and hears back."""
    links = list(zip(names[1:], names[:-1], sent, returned, strict=True))
    alt = " ".join(f"{a} sends {out} to {b}, and gets {back}." for a, b, out, back in links)
    picture, ax = _sheet(" ".join(alt.split()), (min(8.8, 2.6 * len(names)), 1.25))
    for x, name in enumerate(names):
        _box(ax, x, 0, name, FILLS[min(x, 3)], 0.5, 1.1)
    for x, (_, _, out, back) in enumerate(links):
        _arrow(ax, (x + 0.73, 0.2), (x + 0.27, 0.2))
        _arrow(ax, (x + 0.27, -0.2), (x + 0.73, -0.2))
        _words(ax, x + 0.5, 0.42, out)
        _words(ax, x + 0.5, -0.45, back)
    ax.set(xlim=(-0.3, len(names) - 0.7), ylim=(-0.75, 0.75))
    return picture


def gated_and_tuned() -> Picture:
    """Two ways to stack learners."""
    alt = (
        "Left: a master turns states into commands, and its workers turn those into actions. "
        "Right: the agent turns states into actions itself, and its tuners set its parameters."
    )
    picture, ax = _sheet(alt, (8, 3))
    for x, title in ((0.0, "Gated behaviours"), (5.0, "Paper 1")):
        ax.text(x, 3.75, title, ha="center", size=11)
        _box(ax, x, 0, "world", FILLS[0], 3.6, 0.5)
        _arrow(ax, (x - 1.4, 0.27), (x - 1.4, 1.08 if x else 2.73))
        _words(ax, x - 1.75, 0.68, "state")
        _arrow(ax, (x + 1.1, 1.08), (x + 1.1, 0.27))
        _words(ax, x + 1.5, 0.68, "action")
    _box(ax, 0, 3.1, "master", FILLS[1], 3.6, 0.7)
    for x in (-0.3, 1.1):
        _box(ax, x, 1.4, "worker", FILLS[2], 1.2, 0.6)
        _arrow(ax, (x, 2.73), (x, 1.72))
    _arrow(ax, (-0.3, 1.08), (-0.3, 0.27))
    _words(ax, 0.4, 2.25, "commands")
    _box(ax, 5, 2.275, "", FILLS[1], 3.6, 2.35)
    _words(ax, 5, 1.45, "agent, with its parameters", 10)
    for x in (4.2, 5.8):
        _box(ax, x, 2.9, "tuner", FILLS[2], 1.2, 0.6)
        _arrow(ax, (x, 2.58), (x, 1.72))
    _words(ax, 5, 2.15, "values")
    ax.set(xlim=(-2.3, 7.3), ylim=(-0.4, 4.1))
    return picture


def _sheet(alt: str, size: tuple[float, float]) -> tuple[Picture, Any]:
    picture, ax = figure(alt, size=size, margins=(0, 0, 0, 0))
    ax.set_axis_off()
    return picture, ax


def _box(ax: Any, x: float, y: float, name: str, fill: str, width: float, height: float) -> None:
    corner = (x - width / 2, y - height / 2)
    ax.add_patch(FancyBboxPatch(corner, width, height, "square,pad=0", fc=fill, ec=style.GREY))
    _words(ax, x, y, name, 10)


def _arrow(ax: Any, start: tuple[float, float], end: tuple[float, float]) -> None:
    ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": style.INK})


def _words(ax: Any, x: float, y: float, words: str, size: int = 9) -> None:
    ax.text(x, y, style.literal(words), ha="center", va="center", size=size)
