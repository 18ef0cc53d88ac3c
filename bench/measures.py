"""Measures of log odds against labels: exact for the report, and smoothed for the fit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Smooth = tuple[float, Floats]  # A figure, and its slope along each pair's log odds.

EXACT = 1e-6  # A blur that leaves a measure as it is.


@dataclass
class Pairs:
    """Pairs of sets, each of which stands for some pairs of submissions."""

    odds: Floats
    copied: Floats
    honest: Floats
    can_flag: NDArray[np.bool_]

    def at(self, places: NDArray[np.intp]) -> "Pairs":
        return Pairs(*(column[places] for column in vars(self).values()))


def step(x: Floats, blur: float) -> tuple[Floats, Floats]:
    """A step at 0, and its slope."""
    height = (1 + np.tanh(x / (2 * blur))) / 2
    return height, height * (1 - height) / blur


def f1(pairs: Pairs, blur: float, head_start: float = 0) -> Smooth:
    """`head_start` found copies are added, so that a false flag costs where there are none."""
    flags, slope = step(pairs.odds, blur)
    both = (pairs.copied + pairs.honest) * pairs.can_flag
    whole = flags @ both + pairs.copied.sum() + 2 * head_start
    figure = 2 * (flags @ (pairs.copied * pairs.can_flag) + head_start) / whole
    return figure, slope * (2 * pairs.copied * pairs.can_flag - figure * both) / whole


def ranking(pairs: Pairs, blur: float, by_precision: bool) -> Smooth:
    """Average precision, or else the area under the ROC curve."""
    copies = np.flatnonzero(pairs.copied)
    rivals = np.flatnonzero(pairs.copied + pairs.honest)
    if by_precision and blur > EXACT:  # Pairs far down the ranking change next to nothing.
        rivals = np.union1d(copies, np.argsort(-pairs.odds)[: 2 * len(copies) + 300])
    above, slope = step(pairs.odds[rivals] - pairs.odds[copies, None], blur)
    copied, honest = pairs.copied[rivals], pairs.honest[rivals]
    if by_precision:
        itself = pairs.copied[copies] / 2, (pairs.copied + pairs.honest)[copies] / 2
        seen = above @ (copied + honest) + itself[1]
        figures = (above @ copied + itself[0]) / seen
        slope *= (copied - np.outer(figures, copied + honest)) / seen[:, None]
    else:
        figures = 1 - above @ honest / honest.sum()
        slope *= -honest / honest.sum()
    shares = pairs.copied[copies] / pairs.copied.sum()
    slopes = np.zeros(len(pairs.odds))
    slopes[rivals] = shares @ slope
    slopes[copies] -= shares * slope.sum(axis=1)
    return shares @ figures, slopes
