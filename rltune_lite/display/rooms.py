"""The room, what the agent senses in it, and the clusters that it forms."""

from copy import deepcopy
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from scipy import ndimage

from ..evaluation.exact import greedy
from ..learners.clusters import BITS
from ..worlds.grids import DIRECTIONS, MOVES
from ..worlds.room import CODES, EMPTY, THINGS, Room
from . import style
from .pictures import Picture, canvas

FILLS = ("#FFFFFF", "#9A9A9A", "#7FD1B9", "#E3B4CE", "#F0A070", "#8CC8F0")  # in the order of THINGS
ROOM_BRUSHES = {x: (THINGS[code], FILLS[code]) for x, code in CODES.items() if x != " "}
MAX_LETTERS = 40  # the widest room whose cells have space for a letter
MAX_CLUSTERS = 12


def room(world: Room, *, ax: Any = None, title: str = "", action: int | None = None) -> Picture:
    """A room as it now stands, with an arrow for the agent's `action` if one is given."""
    places, (height, width) = np.array(world.places), world.maps.shape[1:]
    # An agent that has wandered off the map stays in view. An enemy need not.
    top, left = np.minimum(0, places[0]).clip(-MAX_LETTERS)
    bottom, right = np.maximum((height, width), places[0] + 1).clip(
        max=max(height, width) + MAX_LETTERS
    )
    grid = np.pad(world.maps[world.phase], ((-top, bottom - height), (-left, right - width)))
    for number, (row, column) in enumerate(places):
        if top <= row < bottom and left <= column < right:
            grid[row - top, column - left] = CODES["E" if number else "A"]
    letters = np.array(list(ROOM_BRUSHES))[grid]
    drawn = " / ".join(map("".join, letters[:MAX_LETTERS, :MAX_LETTERS]))
    side = min(5, 1.2 + 0.35 * max(grid.shape))
    picture, ax = canvas(ax, f"A room, row by row: {drawn}", title, size=(side + 0.6, side))
    ax.imshow(grid, cmap=ListedColormap(FILLS), vmin=0, vmax=5, interpolation="nearest")
    if max(grid.shape) <= MAX_LETTERS:
        ax.hlines(np.arange(len(grid) + 1) - 0.5, -0.5, grid.shape[1] - 0.5, style.PALE, lw=1)
        ax.vlines(np.arange(grid.shape[1] + 1) - 0.5, -0.5, len(grid) - 0.5, style.PALE, lw=1)
        for row, column in np.argwhere((grid != EMPTY) & (letters != "#")):
            size = min(14, 150 / max(grid.shape))
            ax.text(column, row, letters[row, column], ha="center", va="center", size=size)
    if action is not None:
        start, move = (places[0] - (top, left))[::-1], np.array(MOVES[action][::-1])
        ax.arrow(*start + 0.25 * move, *0.3 * move, width=0.06, head_length=0.2, color=style.INK)
    ax.set(xlim=(-0.52, grid.shape[1] - 0.48), ylim=(len(grid) - 0.48, -0.52))
    ax.set_axis_off()
    return picture


def room_values(world: Room, q: Any, *, ax: Any = None, title: str = "") -> Picture:
    """A small room, with Q[percept, action] on each side of each cell. The best are bold."""
    alt = f"A room with a Q-value on each side of each cell. {title}"
    picture, ax = canvas(ax, alt, size=(5.2, 4.3), margins=(0.1, 0.1, 1.5, 0.6))
    room(world, ax=ax, title=title)
    visitor, (_, *enemies) = deepcopy(world), world.places
    floor = ndimage.label(world.maps[world.phase] == EMPTY)[0]
    for row, column in np.argwhere(floor == floor[tuple(world.starts[world.phase])]).tolist():
        if (row, column) not in enemies:
            visitor.places = ((row, column), *enemies)
            values = q[visitor.state]
            for (down, right), value, best in zip(MOVES, values, greedy(values), strict=True):
                look = {"weight": "bold"} if best and np.ptp(values) else {"color": "#555555"}
                place = column + 0.3 * right, row + 0.36 * down
                number = f"{round(value):d}".replace("-", "−")
                ax.text(*place, number, ha="center", va="center", size=8.5, **look)
    return picture


def clusters(agent: Any, action: int, *, ax: Any = None, title: str = "") -> Picture:
    """One action's clusters, most used first: a row of twelve probabilities, then Q and m."""
    memory = agent.clusters
    count = int(memory.count[action])
    order = np.argsort(-memory.m[action, :count], kind="stable")[:MAX_CLUSTERS]
    rows = max(len(order), 1 if ax is None else 6)  # given axes may be tall
    title = title or f"{count} cluster{'s' * (count != 1)} for moving {DIRECTIONS[action]}"
    alt = f"{title}, each a row of twelve shaded bits with its value and its count."
    picture, ax = canvas(ax, alt, title, size=(6.5, 0.9 + 0.3 * rows))
    # The highest of a sensor's three bits is drawn first, as a binary number is written.
    written = np.arange(BITS).reshape(4, 3)[:, ::-1].ravel()
    p = np.full((rows, BITS), np.nan)
    p[: len(order)] = memory.p[action, order][:, written]
    ax.pcolormesh(p, cmap="Blues", vmin=-0.1, vmax=1, edgecolors="white", linewidth=1)
    ax.vlines([3, 6, 9], 0, len(order), "white", lw=5)
    for row, c in enumerate(order):
        told = f"Q = {memory.q[action, c]:.1f}, m = {memory.m[action, c]:,.0f}".replace("-", "−")
        ax.text(BITS + 0.2, row + 0.5, told, va="center", size=9)
    for sensor, name in enumerate(DIRECTIONS):
        ax.text(3 * sensor + 1.5, -0.15, name, ha="center", size=9)
    if count > len(order):
        ax.text(0, rows + 0.6, f"and {count - len(order):,} more", size=9)
    ax.set(xlim=(0, BITS + 7), ylim=(rows + 0.8, -0.8))
    ax.set_axis_off()
    return picture
