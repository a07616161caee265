"""Plots and files that report on a model of your own data."""

import csv
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike

from svmlib.base.spreadsheet import as_cell
from svmlib.data.readers.files import unused_beside
from svmlib.data.readers.numerals import number
from svmlib.data.readers.wording import as_text
from svmlib.figures.plots import palette
from svmlib.figures.plots.names import as_typed, cross_validated, name_axes
from svmlib.language import tr
from svmlib.search import SearchResult

__all__ = ["confusion", "heat_map", "projection", "save_predictions"]

_SYMBOLS = {"C": "$C$", "gamma": r"$\gamma$", "epsilon": r"$\varepsilon$", "nu": r"$\nu$"}


def heat_map(search: SearchResult) -> Axes:
    """The score at every setting of a `grid_search`. A share, such as accuracy, is in per cent.

    If more than two settings were searched, a cell shows the best score over the others.
    """
    axes = search.axes
    varied_first = sorted(axes, key=lambda name: len(axes[name]) == 1)
    names = [name for name in axes if name in varied_first[:2]]
    values = [axes[name] for name in names]
    others = tuple(k for k, name in enumerate(axes) if name not in names)
    scores = np.fmax.reduce(search.scores, axis=others).reshape(len(values[0]), -1)
    low, high = np.nanmin(scores), np.nanmax(scores)
    is_error, score = search.scoring.startswith("neg_"), search.scoring.replace("_", " ")
    # Cubing spends the range of shades on the good cells, which are the ones to tell apart.
    shades = ((scores - low) / (high - low or 1.0)) ** 3
    ax = _table(-scores, shades, ".3g") if is_error else _table(100 * scores, shades)
    across = list(map(_setting, values[1])) if len(names) > 1 else [""]
    _name_cells(ax, across, list(map(_setting, values[0])))
    down, along, *_ = [*map(_SYMBOLS.get, names), ""]
    title = cross_validated(score.removeprefix("neg "))
    name_axes(ax, along or "", down or "", title if is_error else tr("{name} (%)", name=title))
    ax.invert_yaxis()
    return ax


def confusion(truth: ArrayLike, predicted: ArrayLike) -> Axes:
    """How many points of each true class went to each predicted class.

    >>> ax = confusion(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    >>> ax.figure.savefig("confusion.png")
    """
    classes, codes = np.unique(np.stack([truth, predicted]), return_inverse=True)
    order = _reading_order(classes)
    classes, codes = classes[order], np.argsort(order)[codes]
    counts = np.zeros((len(classes), len(classes)))
    np.add.at(counts, tuple(codes.reshape(2, -1)), 1)
    ax = _table(counts, counts / counts.sum(axis=1, keepdims=True).clip(1))
    _name_cells(ax, _class_names(classes), _class_names(classes))
    name_axes(ax, tr("predicted"), tr("true"), tr("Confusion matrix"))
    return ax


def projection(X: ArrayLike, y: ArrayLike, ringed: ArrayLike = ()) -> Axes:
    """The standardised points, seen along the two directions in which they spread most.

    `ringed` holds the indices of rows to circle.
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    spread = X.std(axis=0)
    U, lengths, _ = np.linalg.svd((X - X.mean(axis=0)) / np.where(spread, spread, 1), False)
    x1, x2 = np.column_stack([U * lengths, np.zeros(len(X))])[:, :2].T
    ax = plt.subplots()[1]
    colours = (palette.NEGATIVE, palette.POSITIVE, palette.ACCENT, palette.RIVAL, palette.QUIET)
    classes = np.unique(y)
    groups = [
        ax.scatter(x1[y == name], x2[y == name], s=14, color=colour, marker=marker)
        for name, colour, marker in zip(classes, cycle(colours), cycle("so^Dv<"))
    ]
    rows = np.asarray(ringed, dtype=int)
    ring: dict = {"s": 110} if len(rows) < 30 else {"s": 40, "linewidths": 0.3}
    ax.scatter(x1[rows], x2[rows], facecolors="none", edgecolors=palette.INK, **ring)
    legend = ax.legend(groups, _class_names(classes), fontsize=8, ncols=1 + len(classes) // 8)
    plt.setp(legend.get_texts(), **as_typed())
    name_axes(ax, tr("first principal component"), tr("second principal component"))
    ax.set_aspect("equal", adjustable="datalim")
    return ax


def save_predictions(source: str | Path, rows: ArrayLike, predictions: ArrayLike) -> Path:
    """Write each row's prediction to a new CSV file beside `source`, and return its path.

    A label that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    path = unused_beside(source, "predictions", ".csv")
    # The mark at the start makes Excel read the file as UTF-8.
    with path.open("x", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file)
        writer.writerow(["row", "prediction"])
        for row, label in zip(np.ravel(rows), np.ravel(predictions).tolist(), strict=True):
            writer.writerow([row, as_cell(label)])
    return path


def _table(values: np.ndarray, shades: np.ndarray, style: str = ".0f") -> Axes:
    ax = plt.subplots()[1]
    greens = LinearSegmentedColormap.from_list("greens", ["white", "#66af9c"])
    ax.pcolormesh(shades, cmap=greens, vmin=0, vmax=1)
    ax.invert_yaxis()
    size = min(10, 90 / max(values.shape))
    for (i, j), value in np.ndenumerate(values if max(values.shape) <= 30 else []):
        text = "–" if np.isnan(value) else f"{value:{style}}"
        ax.text(j + 0.5, i + 0.5, text, ha="center", va="center", fontsize=size)
    return ax


def _name_cells(ax: Axes, across: Sequence[str], down: Sequence[str]) -> None:
    crowded = len(across) * max(map(len, across)) > 30
    ax.set_xticks(np.arange(len(across)) + 0.5, across, rotation=90 * crowded, **as_typed())
    ax.set_yticks(np.arange(len(down)) + 0.5, down, **as_typed())


def _setting(value: object) -> str:
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def _reading_order(classes: np.ndarray) -> np.ndarray:
    """Labels that are numbers go by value, even when they are text: 9 before 10."""
    return np.argsort([number(str(name), ".") for name in classes], kind="stable")


def _class_names(classes: np.ndarray) -> list[str]:
    """As short as they can be while they differ. Long labels often differ only at the end."""
    texts = [as_text(name) for name in classes.tolist()]
    for head, tail in [(15, 0), (7, 8), (20, 20)]:
        names = [
            t if len(t) <= head + tail + 1 else f"{t[:head]}…{t[len(t) - tail :]}" for t in texts
        ]
        if len(set(names)) == len(names):
            break
    return names
