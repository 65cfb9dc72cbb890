"""Many short labels as one artist. Matplotlib takes a millisecond for each Text of its own."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

SHARE_TO_THE_LEFT = {"left": 0, "center": 0.5, "right": 1}
HALF_A_DIGIT = 0.36  # in heights of the font


class Words(Text):
    """Each word is level with its (x, y) place. Options: `size`, `color`, `weight` and `ha`."""

    def __init__(self, places: Any, words: Iterable[str], **look: Any) -> None:
        self.places, self.words = np.reshape(places, (-1, 2)), list(words)
        look.setdefault("ha", "center")
        super().__init__(text=" ".join(self.words), in_layout=False, **look)

    def draw(self, renderer: Any) -> None:
        pen, colour = renderer.new_gc(), to_rgba(self.get_color())
        pen.set_linewidth(0)
        pen.set_snap(False)
        size = renderer.points_to_pixels(self.get_fontsize())
        share = SHARE_TO_THE_LEFT[self.get_horizontalalignment()]
        places = self.get_transform().transform(self.places)
        for (x, y), word in zip(places, self.words, strict=True):
            glyphs = [_glyph(letter, self.get_fontweight()) for letter in word]
            x -= share * size * sum(width for _, width in glyphs)
            for outline, width in glyphs:
                place = Affine2D.from_values(size, 0, 0, size, x, y - HALF_A_DIGIT * size)
                renderer.draw_path(pen, outline, place, colour)
                x += width * size
        pen.restore()


@cache
def _glyph(letter: str, weight: str) -> tuple[Path, float]:
    """A letter's outline at size 1, and how far it pushes the next letter along."""
    font = FontProperties(weight=weight, size=1)
    pushed, bar = (TextPath((0, 0), text, prop=font) for text in (letter + "|", "|"))
    points, codes, own = np.asarray(pushed.vertices), np.asarray(pushed.codes), -len(bar)
    return Path(points[:own], codes[:own]), float(points[own, 0] - np.asarray(bar.vertices)[0, 0])
