"""Which parts of the Gram matrix are worth keeping: some rows, or a block computed whole."""

import numpy as np

from svmlib.solver.gram import Gram, spans, sum_of_rows
from svmlib.solver.threads import each


class Cache:
    """Serves the rounds of a large problem, and keeps count of what they cost.

    A row is kept only if it is much dearer to compute than to store. Rows get half of `memory`.
    """

    def __init__(self, gram: Gram, memory: int) -> None:
        self.gram, n, dtype = gram, len(gram), gram.diagonal.dtype
        capacity = min(n, memory // (2 * n * dtype.itemsize)) if gram.rows_are_dear else 0
        self.rows, self.places = np.empty((capacity, n), dtype), np.full(n, -1)
        self.memory = memory - self.rows.nbytes  # What is left for a block.
        self.last = self.spent = 0  # Entries of K that the last round used, and that all did.

    def times(self, beta: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """As `Gram.times`."""
        used = self.places.max() + 1
        new = rows[self.places[rows] < 0][: len(self.rows) - used]
        if len(new):
            self.places[new], strip = used + np.arange(len(new)), self.gram.strip(new)
            block = self.rows[used : used + len(new)]
            each(lambda span: np.copyto(block[:, span], strip(span)), spans(len(self.gram)))
        is_kept = self.places[rows] >= 0
        total = self.gram.times(beta[~is_kept], rows[~is_kept])
        return total + sum_of_rows(self.rows, self.places[rows[is_kept]], beta[is_kept])

    def spend(self, rows: int) -> None:
        self.last = rows * len(self.gram)
        self.spent += self.last

    def has_room(self, points: int) -> bool:
        return points**2 * self.rows.itemsize <= self.memory

    def repays(self, points: int) -> bool:
        """Whether the block costs no more than a round, or than the rows that were done twice."""
        return points**2 <= max(2 * self.last, self.spent - len(self.gram) ** 2)
