"""The feedback loop between a learner and what it acts on."""

from typing import Any

from . import style
from .pictures import Picture, canvas


def feedback_loop(learner: str, world: str, sent: str, returned: str, *, ax: Any = None) -> Picture:
    """Two boxes, with an arrow each way."""
    alt = f"A loop: {learner} sends {sent} to {world}, which returns {returned}."
    picture, ax = canvas(ax, alt, size=(5.5, 1.6))
    for x, name, colour in ((0, learner, style.SKY), (1, world, style.PALE)):
        box = {"boxstyle": "round,pad=0.9", "facecolor": colour, "edgecolor": style.GREY}
        ax.text(x, 0, name, ha="center", va="center", size=11, bbox=box)
    for start, end, side, name in ((0, 1, 1, sent), (1, 0, -1, returned)):
        arrow = {"arrowstyle": "-|>", "connectionstyle": "arc3,rad=-0.15", "color": style.INK}
        ax.annotate("", (end, 0.42 * side), (start, 0.42 * side), arrowprops=arrow)
        ax.text(0.5, 0.98 * side, name, ha="center", va="center")
    ax.set(xlim=(-0.3, 1.3), ylim=(-1.1, 1.1))
    ax.set_axis_off()
    return picture
