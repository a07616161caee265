"""Which parts of the Gram matrix are worth keeping: some rows, a thin factor, or a whole block."""

import numpy as np

from svmlib.solver.gram import Gram, spans, sum_of_rows
from svmlib.solver.rough import RoughGram
from svmlib.solver.threads import each

MOST_LANDMARKS = 200
FACTOR_COST = 500  # In rows of K.
FACTOR_FEATURES, FACTOR_ROWS = 3, 4000  # A factor pays with few features and many rows.


class Cache:
    """Serves the rounds of a large problem, and keeps count of what they cost.

    A row is kept only if it is much dearer to compute than to store. Rows get half of `memory`,
    and so may a factor, which is tried once the rounds have cost as much as it would.
    """

    def __init__(self, gram: Gram, memory: int) -> None:
        self.gram, n, dtype = gram, len(gram), gram.diagonal.dtype
        capacity = min(n, memory // (2 * n * dtype.itemsize)) if gram.rows_are_dear else 0
        self.rows, self.places = np.empty((capacity, n), dtype), np.full(n, -1)
        self.memory = memory - self.rows.nbytes  # What is left for a block.
        self.last = self.spent = 0  # Entries of K that the last round used, and that all did.
        self.L: np.ndarray | None = None
        self.may_factor = n > FACTOR_ROWS

    @property
    def is_idle(self) -> bool:
        """Whether each round computes all of its rows afresh."""
        return self.gram.rows_are_costly and not self.gram.rows_are_dear and self.L is None

    def times(self, beta: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """As `Gram.times`."""
        if self.may_factor and self.spent > FACTOR_COST * len(self.gram):
            self.L, self.may_factor = self._factor(), False
            self.memory -= 0 if self.L is None else self.L.nbytes
        if self.L is not None:
            return (self.L.take(rows, axis=1) @ beta) @ self.L
        used = self.places.max() + 1
        new = rows[self.places[rows] < 0][: len(self.rows) - used]
        if len(new):
            self.places[new], strip = used + np.arange(len(new)), self.gram.strip(new)
            block = self.rows[used : used + len(new)]
            each(lambda span: np.copyto(block[:, span], strip(span)), spans(len(self.gram)))
        is_kept = self.places[rows] >= 0
        total = self.gram.times(beta[~is_kept], rows[~is_kept])
        return total + sum_of_rows(self.rows, self.places[rows[is_kept]], beta[is_kept])

    def _factor(self) -> np.ndarray | None:
        if not isinstance(self.gram, RoughGram) or self.gram.U.shape[1] - 2 > FACTOR_FEATURES:
            return None
        from svmlib.solver.low_rank import factor  # Late, to keep the browser's download small.

        return factor(self.gram, min(MOST_LANDMARKS, self.memory // (2 * 8 * len(self.gram))))

    def spend(self, rows: int) -> None:
        self.last = rows * len(self.gram)
        self.spent += self.last

    def has_room(self, points: int) -> bool:
        return points**2 * self.rows.itemsize <= self.memory

    def repays(self, points: int) -> bool:
        """Whether the block costs no more than a round, or than the rows that were done twice."""
        return points**2 <= max(2 * self.last, self.spent - len(self.gram) ** 2)
