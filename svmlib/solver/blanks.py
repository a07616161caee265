"""All of the RBF matrix for points with many zeros, such as images or one-hot columns.

A feature adds nothing to a tile of K if it is 0 in all of the tile's rows, or in all of its
columns. With three or more classes the points come class by class, so neighbours share many blanks.
"""

import numpy as np

from svmlib.solver.gram import spans
from svmlib.solver.rough import RoughGram
from svmlib.solver.threads import each

SIDE = 240  # Smaller tiles have more blanks, but their products are slower.


def matrix_without_blanks(gram: RoughGram) -> np.ndarray | None:
    """`gram.matrix()`, or None where too few features could be left out."""
    strips = list(spans(len(gram), SIDE))
    is_used = np.array([gram.U[strip, :-2].any(axis=0) for strip in strips])
    if (is_used.mean(axis=0) ** 2).mean() > 0.75:  # The share that an average tile needs.
        return None
    n, d = len(gram), gram.U.shape[1] - 2
    K = np.empty((n, n), np.float32)
    by_feature = [gram.U[strip].T.copy() for strip in strips]  # Rows are quicker to pick.

    def fill(i: int) -> None:
        for j in range(i, len(strips)):
            shared = np.flatnonzero(is_used[i] & is_used[j])
            swapped = by_feature[i].take(np.append(shared, [d + 1, d]), axis=0)
            tile = gram.exp(swapped.T @ by_feature[j].take(np.append(shared, [d, d + 1]), axis=0))
            K[strips[i], strips[j]], K[strips[j], strips[i]] = tile, tile.T

    each(fill, range(len(strips)))
    np.fill_diagonal(K, 1)  # It was, but for rounding.
    return K
