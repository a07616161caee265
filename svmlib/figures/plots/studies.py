"""Chapter 12's plots of what `study.fit` found."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from svmlib.figures.plots import palette
from svmlib.figures.plots.names import CROSS_VALIDATED, cross_validated, name_axes
from svmlib.language import tr

Curve = tuple[np.ndarray, np.ndarray]


def against_guessing(curve: Curve, guessing: tuple[float, float], across: str, up: str) -> Axes:
    """A curve in the unit square, and a dashed line with these heights at its two ends."""
    ax = plt.subplots()[1]
    ax.plot([0, 1], guessing, color=palette.QUIET, linestyle="dashed", linewidth=0.9)
    ax.plot(*curve, color=palette.ACCENT)
    name_axes(ax, across, up)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    return ax


def residuals(truth: np.ndarray, predicted: np.ndarray) -> Axes:
    ax = plt.subplots()[1]
    ax.axhline(0, color=palette.QUIET, linestyle="dashed", linewidth=0.9)
    ax.scatter(predicted, truth - predicted, s=10, color=palette.POSITIVE, alpha=0.7)
    name_axes(ax, tr("predicted"), tr("true − predicted"))
    return ax


def tuning_map(tuning: Any, title: str) -> Axes:
    """A row for each C, and a column for the linear model and for each γ."""
    Cs, gammas = (sorted({getattr(s, name) for s in tuning.grid}) for name in ("C", "gamma"))
    scores = np.full((len(Cs), len(gammas)), np.nan)
    for settings, score in tuning.grid.items():
        scores[Cs.index(settings.C), gammas.index(settings.gamma)] = score
    shades = ((scores - np.nanmin(scores)) / (np.ptp(list(tuning.grid.values())) or 1)) ** 3
    ax = plt.subplots()[1]
    greens = LinearSegmentedColormap.from_list("greens", ["white", "#66af9c"])
    ax.pcolormesh(shades, cmap=greens, vmin=0, vmax=1)
    for (i, j), score in np.ndenumerate(scores):
        text = "" if np.isnan(score) else f"{score:.2f}" if abs(score) < 10 else f"{score:.3g}"
        ax.text(j + 0.5, i + 0.5, text, ha="center", va="center", fontsize=9)
    best = max(tuning.grid, key=tuning.grid.get)
    corner = gammas.index(best.gamma), Cs.index(best.C)
    ax.add_patch(Rectangle(corner, 1, 1, fill=False, edgecolor=palette.INK, clip_on=False))
    ax.set_xticks(np.arange(len(gammas)) + 0.5, [f"{g:.2g}" if g else "linear" for g in gammas])
    ax.set_yticks(np.arange(len(Cs)) + 0.5, [f"{C:g}" for C in Cs])
    if title.startswith(CROSS_VALIDATED):  # The score depends on the user's file.
        title = cross_validated(title.removeprefix(CROSS_VALIDATED))
    name_axes(ax, r"$\gamma$ times the total variance", "$C$", title)
    return ax
