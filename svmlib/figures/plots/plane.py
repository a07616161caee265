"""Matplotlib drawings of points and boundaries, in the same style as the interactive figures."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib_inline.backend_inline import set_matplotlib_formats
from numpy.typing import ArrayLike

from svmlib import SVC
from svmlib.figures import display
from svmlib.figures.plots import palette
from svmlib.figures.plots.names import name_axes
from svmlib.figures.toolkit.scene import View

__all__ = ["boundary", "points", "use_style"]

_LABELS = ("$x_1$", "$x_2$")


def use_style() -> None:
    """Give this notebook's plots the book's size and colours, drawn as sharp vector images.

    After ``use_language("zh")``, the book's words in them are shown in Chinese.
    """
    set_matplotlib_formats("svg", bbox_inches=None)
    display.translate_when_shown()
    plt.rcParams.update(
        {
            "font.family": display.families(),
            "figure.figsize": (4, 4),
            "figure.constrained_layout.use": True,
            "axes.prop_cycle": plt.cycler(color=[palette.ACCENT, palette.RIVAL, palette.INK]),
            "axes.edgecolor": palette.QUIET,
            "axes.titlesize": 11,
            "axes.labelsize": 11,
            "xtick.color": palette.QUIET,
            "ytick.color": palette.QUIET,
            "legend.frameon": False,
            "lines.linewidth": 1.8,
        }
    )


def points(
    X: ArrayLike,
    y: ArrayLike,
    *,
    title: str = "",
    labels: tuple[str, str] = _LABELS,
    view: View | None = None,
    ringed: ArrayLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot two classes at equal scales, the one that sorts last as blue discs.

    `view` is (left, right, bottom, top), and `ringed` holds the indices of rows to circle.
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    if X.ndim != 2 or X.shape[1] != 2 or y.shape != (len(X),):
        raise ValueError(
            f"A plot needs X with two columns and one label per row, not shapes {X.shape} and "
            f"{y.shape}. Choose two columns, as in X[:, [0, 1]]."
        )
    classes = np.unique(y)
    if len(classes) > 2:
        raise ValueError(f"A plot shows two classes, not {len(classes)}. Select the rows of two.")
    ax = ax or plt.subplots()[1]
    x1, x2 = X.T
    size, positive = (42 if len(X) < 150 else 11), y == classes[-1]
    style: dict = {"edgecolors": "white", "linewidths": size / 80, "zorder": 3}
    ax.scatter(
        x1[~positive], x2[~positive], s=0.85 * size, marker="s", color=palette.NEGATIVE, **style
    )
    ax.scatter(x1[positive], x2[positive], s=size, color=palette.POSITIVE, **style)
    if ringed is not None:
        style |= {"edgecolors": palette.INK, "linewidths": 1 if len(X) < 150 else 0.35}
        rows = np.asarray(ringed)
        ax.scatter(x1[rows], x2[rows], s=3.8 * size, facecolors="none", **style)
    view = view or _square_around(X)
    ax.set(xlim=view[:2], ylim=view[2:])
    name_axes(ax, *labels, title)
    ax.set_aspect("equal")
    return ax


def boundary(
    model: SVC,
    X: ArrayLike,
    y: ArrayLike,
    *,
    title: str = "",
    labels: tuple[str, str] = _LABELS,
    view: View | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot a fitted model over the points that it was fitted on, with support vectors ringed.

    >>> X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    >>> ax = boundary(SVC(kernel="linear").fit(X, y), X, y, title="Three points")
    >>> ax.figure.savefig("street.png")
    """
    ax = points(X, y, title=title, labels=labels, view=view, ringed=model.support_, ax=ax)
    palette.shade(ax, model.decision_function)
    return ax


def _square_around(X: np.ndarray) -> View:
    x1, x2 = (X.min(axis=0) + X.max(axis=0)) / 2
    reach = 0.6 * np.ptp(X, axis=0).max() or 1.0
    return x1 - reach, x1 + reach, x2 - reach, x2 + reach
