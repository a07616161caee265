"""The Gram matrix, which is often too large to hold, and so is computed in tiles on request."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from svmlib.base.matrices import Index, Matrix, dense
from svmlib.kernels.vectors import Kernel, Linear, Points
from svmlib.solver.threads import each

ALL = slice(None)
TILE = 512
MANY_FEATURES = 128
HAS_BLAS = sys.platform != "emscripten"  # In the browser, a matrix product is a plain loop.


def spans(length: int, size: int = TILE, start: int = 0) -> Iterator[slice]:
    return (slice(first, first + size) for first in range(start, length, size))


def sum_of_rows(K: np.ndarray, rows: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """beta @ K[rows], without a copy of them all."""
    total, beta = np.zeros(K.shape[1]), beta.astype(K.dtype)
    for part in spans(len(rows), 32):
        total += beta[part] @ K[rows[part]]
    return total


class Gram:
    """K[i, j] for the training points. Subclasses say where the values come from."""

    diagonal: np.ndarray
    error = 0.0  # A bound on the error of one entry, beyond float64 rounding.
    rows_are_costly = True
    rows_are_dear = False  # So costly that they are worth keeping.
    tile_entries = 2**17  # A tile should stay in the processor's cache from its product to its sum.

    def __len__(self) -> int:
        return len(self.diagonal)

    def block(self, rows: Index, columns: Index) -> np.ndarray:
        raise NotImplementedError

    def strip(self, rows: Index) -> Callable[[Index], np.ndarray]:
        """`block` as a function of the columns, which may prepare the rows just once."""
        return lambda columns: self.block(rows, columns)

    def subset(self, rows: np.ndarray) -> "Gram":
        raise NotImplementedError

    def restricted_to(self, rows: np.ndarray) -> "Gram":
        """As `subset`, without a copy when that is every row."""
        return self if np.array_equal(rows, np.arange(len(self))) else self.subset(rows)

    def matrix(self) -> np.ndarray:
        """All of K. It is symmetric, so half is computed and half is copied."""
        n = len(self)
        K = np.empty((n, n), self.diagonal.dtype)

        def fill(rows: slice) -> None:
            strip = self.strip(rows)
            for columns in spans(n, 1000, start=rows.start):
                tile = K[rows, columns] = strip(columns)
                K[columns, rows] = tile.T

        each(fill, spans(n, TILE // 2 if n > 4 * TILE else TILE // 4))
        np.fill_diagonal(K, self.diagonal)  # The same, but for rounding.
        return K

    def times(self, beta: np.ndarray, rows: np.ndarray, at: np.ndarray | None = None) -> np.ndarray:
        """Σₖ beta[k]·K[rows[k], j], for each j in `at` or else for every j."""
        rows, beta = rows[beta != 0], beta[beta != 0].astype(self.diagonal.dtype)
        total = np.zeros(len(self) if at is None else len(at))

        def add(terms: np.ndarray, strip: Callable, span: slice) -> None:
            total[span] += np.dot(terms, strip(span if at is None else at[span]))

        for part in spans(len(rows)):
            columns = spans(len(total), max(TILE // 2, self.tile_entries // len(beta[part])))
            each(partial(add, beta[part], self.strip(rows[part])), columns)
        return total


class StoredGram(Gram):
    """A matrix that is already in memory."""

    rows_are_costly = False

    def __init__(self, K: np.ndarray, error: float = 0.0) -> None:
        self.K, self.diagonal, self.error = K, K.diagonal().copy(), error

    def block(self, rows: Index, columns: Index) -> np.ndarray:
        if isinstance(rows, slice) or isinstance(columns, slice):
            return self.K[rows, columns]
        if 8 * len(columns) < len(self):
            return self.K[np.ix_(rows, columns)]
        # Whole rows first, and then their entries, is quicker than picking by two indices.
        block = np.empty((len(rows), len(columns)), self.K.dtype)
        for part in spans(len(rows), 32):
            self.K[rows[part]].take(columns, axis=1, out=block[part], mode="clip")
        return block

    def subset(self, rows: np.ndarray) -> Gram:
        return StoredGram(self.block(rows, rows), self.error)

    def matrix(self) -> np.ndarray:
        return self.K

    def times(self, beta: np.ndarray, rows: np.ndarray, at: np.ndarray | None = None) -> np.ndarray:
        # Whole rows of K are quicker than picking out the entries needed.
        n, everyone = len(self), np.bincount(rows, beta, len(self)).astype(self.K.dtype)
        terms, asked = np.flatnonzero(everyone), np.arange(n) if at is None else at
        if 3 * min(len(terms), len(asked)) > n:
            parts = each(lambda part: np.dot(self.K[part], everyone), spans(n, 1 + 2**19 // n))
            return np.concatenate(parts, dtype=float)[asked]
        if len(asked) < len(terms):
            total = np.zeros(len(asked))
            for part in spans(len(asked), 32):
                total[part] = self.K[asked[part]] @ everyone
            return total
        return sum_of_rows(self.K, terms, everyone[terms])[asked]


class KernelGram(Gram):
    """One of our own kernels, on points whose norms are known."""

    def __init__(self, kernel: Kernel, points: Points) -> None:
        self.kernel, self.points = kernel, points
        self.diagonal = kernel.diagonal(points)
        self.rows_are_costly = not isinstance(kernel, Linear)
        self.rows_are_dear = self.rows_are_costly and points.X.shape[1] > MANY_FEATURES

    def block(self, rows: Index, columns: Index) -> np.ndarray:
        return self.kernel.between(self.points[rows], self.points[columns])

    def subset(self, rows: np.ndarray) -> Gram:
        return KernelGram(self.kernel, self.points[rows])

    def times(self, beta: np.ndarray, rows: np.ndarray, at: np.ndarray | None = None) -> np.ndarray:
        rows, beta = rows[beta != 0], beta[beta != 0]
        if isinstance(self.kernel, Linear):
            X = self.points.X
            return (X if at is None else X[at]) @ (X[rows].T @ beta)
        if at is None:
            return super().times(beta, rows)
        # Between the points that are in both lists K is symmetric, and half of it will do.
        terms, total = np.bincount(rows, beta, len(self)), np.zeros(len(self))
        is_asked = np.bincount(at, minlength=len(self)) > 0
        both = np.flatnonzero(is_asked & (terms != 0))
        order = np.concatenate([both, np.flatnonzero(is_asked != (terms != 0))])
        P, terms, sums = self.points[order], terms[order], np.zeros(len(order))

        def both_ways(part: slice, Q: Points, span: slice) -> np.ndarray:
            tile = self.kernel.between(Q, P[span])
            if span != part:
                sums[span] += np.dot(terms[part], tile)
            return np.dot(tile, terms[span])

        for part in spans(len(both), TILE // 2):
            part = slice(part.start, min(part.stop, len(both)))
            columns = [part, *spans(len(order), TILE // 2, start=part.stop)]
            sums[part] += sum(each(partial(both_ways, part, P[part]), columns))
        total[order] = sums
        rest = rows[~is_asked[rows]]
        only_asked = order[terms == 0]
        total[only_asked] += super().times(beta[~is_asked[rows]], rest, only_asked)
        return total[at]

    def strip(self, rows: Index) -> Callable[[Index], np.ndarray]:
        P = self.points[rows]
        return lambda columns: self.kernel.between(P, self.points[columns])


class CallableGram(Gram):
    """A user's function of two matrices, or of two arrays of other things."""

    rows_are_dear = True

    def __init__(self, function: Callable, X: Matrix, diagonal: np.ndarray | None = None) -> None:
        self.function, self.X = function, X
        if diagonal is None and hasattr(function, "diagonal_of"):
            diagonal = np.asarray(function.diagonal_of(X), dtype=float)
        if diagonal is None:
            diagonal = np.concatenate([self.block(s, s).diagonal() for s in spans(X.shape[0], 64)])
        self.diagonal = diagonal

    def block(self, rows: Index, columns: Index) -> np.ndarray:
        return call_kernel(self.function, self.X[rows], self.X[columns])

    def subset(self, rows: np.ndarray) -> Gram:
        return CallableGram(self.function, self.X[rows], self.diagonal[rows])


def call_kernel(function: Callable, A: Matrix, B: Matrix) -> np.ndarray:
    """`function(A, B)`, checked."""
    expected = (A.shape[0], B.shape[0])
    advice = f"kernel(A, B) must take two matrices and return one of shape {expected}, as A @ B.T"
    try:
        K = np.asarray(dense(function(A, B)), dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{advice} does, but it raised: {error}") from error
    if K.shape != expected:
        raise ValueError(f"{advice} does, but it returned shape {K.shape}.")
    if not np.isfinite(K).all():
        raise ValueError("The kernel returned NaN or infinity. Check it, or scale the features.")
    return K
