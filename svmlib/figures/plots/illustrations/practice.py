"""Diagrams for the chapters on practice."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike

from svmlib.figures.plots.illustrations.pen import arrow, chart, label, plane
from svmlib.figures.plots.palette import ACCENT, INK, NEGATIVE, POSITIVE, QUIET, RIVAL, RULE


def clipping() -> None:
    """A pair of multipliers on its line through the box, and the dual along that line."""
    start, room, top = np.array([0.2, 0.45]), 0.55, 0.8
    ax = plane(
        (-0.15, 1.45, -0.15, 1.45), "The pair can move along a line", (r"$\alpha_i$", r"$\alpha_j$")
    )
    ax.fill([0, 1, 1, 0], [0, 0, 1, 1], color=ACCENT, alpha=0.13)
    ax.axline(tuple(start), slope=1, color=QUIET, linestyle="--", linewidth=0.9)
    arrow(ax, start, start + room, ACCENT)
    ax.set_xticks([0, 1], ["0", "$C$"])
    ax.set_yticks([0, 1], ["0", "$C$"])

    right = chart(r"step $\delta$", "gain in $D$", "Along it, $D$ is a parabola", ylim=(-0.1, 0.45))
    delta = np.linspace(-0.1, 1.5, 100)
    right.plot(delta, top * delta - delta**2 / 2, color=INK)
    right.axvspan(-0.2, room, color=ACCENT, alpha=0.13, linewidth=0)
    right.set(xticks=[0], yticks=[0], xlim=(-0.1, 1.5))
    for step, marker, name in ((0, "o", "start"), (room, "s", "clipped"), (top, "X", "top")):
        for panel, at in ((ax, start + step), (right, (step, top * step - step**2 / 2))):
            panel.plot(*at, marker, color=INK)
            label(panel, at, name, *((18, -9) if step == 0 else (-16, 11)))


def stalling(curves: Mapping[str, ArrayLike]) -> None:
    """How much of the optimal dual value each run has reached, step by step."""
    ax = chart("steps", "share of the optimal dual value", xscale="log", yscale="log")
    for (name, shares), dashes in zip(curves.items(), ("-", "-."), strict=True):
        ax.plot(np.arange(np.size(shares)) + 1, shares, dashes, label=name)
    ax.legend(loc="lower right")


def kernel_values(matrices: Mapping[str, np.ndarray]) -> None:
    """A histogram of the entries off the diagonal, for each Gram matrix."""
    for title, gram in matrices.items():
        entries = gram[np.triu_indices(len(gram), 1)]
        ax = chart("$K(x_i, x_j)$", "share of pairs (%)", title, xlim=(0, 1))
        weights = np.full(len(entries), 100 / len(entries))
        ax.hist(entries, np.linspace(0, 1, 26).tolist(), weights=weights, color=ACCENT, rwidth=0.9)


def validation_curve(Cs: ArrayLike, training: np.ndarray, held_back: np.ndarray) -> None:
    """Errors against C, from accuracies with one column per fold."""
    ax = chart("$C$", "error rate (%)", xscale="log")
    ax.grid(axis="y", color=RULE, linewidth=0.5)
    ax.plot(Cs, 100 * (1 - held_back), ".", color=ACCENT, alpha=0.45)
    ax.plot(Cs, 100 * (1 - held_back.mean(axis=1)), color=ACCENT, label="held back")
    ax.plot(Cs, 100 * (1 - training.mean(axis=1)), "-.", color=RIVAL, label="training")
    ax.set_ylim(bottom=0)
    ax.legend(loc="lower left")


def scores_and_risk(scores: np.ndarray, y: np.ndarray) -> None:
    """The scores of each class, and the share of class +1 in each tenth of the scores."""
    ax = chart("score $f(x)$", "applicants", "Scores of held-back applicants")
    bins = np.linspace(scores.min(), scores.max(), 22).tolist()
    ax.hist(scores[y < 0], bins, color=NEGATIVE, alpha=0.45, label="good (−1)")
    ax.hist(scores[y > 0], bins, color=POSITIVE, histtype="step", linewidth=2, label="bad (+1)")
    ax.axvline(0, color=INK, linewidth=1)
    ax.legend(loc="upper right")

    ax = chart("score $f(x)$", "share that were bad", "Risk rises with the score", ylim=(0, 1))
    groups = np.array_split(np.argsort(scores, kind="stable"), 10)
    ax.plot([scores[g].mean() for g in groups], [np.mean(y[g] > 0) for g in groups], "o", color=INK)
    ax.axvline(0, color=RULE, linewidth=1)
    ax.axhline(0.5, color=RULE, linewidth=1)


def contest(results: Mapping[str, Mapping[str, Sequence[float]]]) -> None:
    """For each data set, every method's accuracy on each split, and their mean."""
    for title, methods in results.items():
        ax = chart("accuracy (%)", "", title, ylim=(len(methods) - 0.5, -0.5))
        plt.gcf().set_size_inches(4, 2.3)
        ax.set_yticks(range(len(methods)), list(methods))
        ax.grid(axis="y", color=RULE, linewidth=0.5)
        for row, accuracies in enumerate(methods.values()):
            percent = 100 * np.asarray(accuracies)
            ax.plot(
                percent, row + np.linspace(-0.18, 0.18, len(percent)), "o", color=ACCENT, alpha=0.5
            )
            ax.plot(percent.mean(), row, "|", color=INK, markersize=20, markeredgewidth=2)


def handwriting(images: np.ndarray) -> None:
    """Thirty of the digits."""
    ax = plt.subplots(figsize=(4, 1.3))[1]
    ax.imshow(images[:30].reshape(3, 10, 28, 28).swapaxes(1, 2).reshape(84, 280), cmap="gray_r")
    ax.set_axis_off()
