"""Many two-class problems at once: pairs of classes, folds, gammas.

Each array of a `Dual` becomes a table with a row per problem, so that one NumPy call serves them
all and its fixed cost is paid once.
"""

from dataclasses import dataclass

import numpy as np

from svmlib.solver.dual import Dual


@dataclass(eq=False)
class Batch:
    """A cell that holds no point has the box [0, 0], so it can neither rise nor fall.

    Neighbouring entries of K are several times quicker to fetch than scattered ones. So a row of
    `points` is made of runs of neighbours, which cover the problem's own and perhaps a few more.
    """

    points: np.ndarray
    run_length: int
    fits: np.ndarray  # The fit that each problem is part of. Fits may differ in their kernel.
    y: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    beta: np.ndarray
    g: np.ndarray
    steps: np.ndarray

    def __len__(self) -> int:
        return len(self.y)

    def dual(self, k: int, diagonal: np.ndarray) -> Dual:
        """Problem k by itself."""
        cells = self.lower[k] < self.upper[k]
        rows = self.points[k, cells]
        p, lower, upper = self.y[k, cells], self.lower[k, cells], self.upper[k, cells]
        beta, g, steps = self.beta[k, cells], self.g[k, cells], int(self.steps[k])
        return Dual(rows, diagonal[rows], p, lower, upper, beta, g, steps=steps)

    def put(self, k: int, dual: Dual) -> None:
        cells = self.lower[k] < self.upper[k]
        self.beta[k, cells], self.g[k, cells], self.steps[k] = dual.beta, dual.g, dual.steps

    def demands(self) -> tuple[np.ndarray, np.ndarray]:
        floors = np.where(self.beta < self.upper, self.g, -np.inf)
        return floors, np.where(self.beta > self.lower, self.g, np.inf)

    def intercepts(self) -> np.ndarray:
        """The mean g of the free multipliers or, with none, the middle of the interval for b."""
        is_free = (self.lower < self.beta) & (self.beta < self.upper)
        count = is_free.sum(axis=1)
        b = np.vecdot(self.g, is_free) / np.maximum(count, 1)
        if not count.all():
            floors, ceilings = self.demands()
            b[count == 0] = (floors.max(axis=1) + ceilings.min(axis=1))[count == 0] / 2
        return b

    def change_bounds(self, lower: np.ndarray, upper: np.ndarray) -> None:
        """Move to a new C, from the multiple of each solution that `start_from` would take.

        But where most multipliers are on a bound they stay on it, or each would need a step.
        """
        alpha, scores = np.abs(self.beta), self.y - self.g
        total, w_squared = alpha.sum(axis=1), np.vecdot(self.beta, scores)
        t = np.where(alpha > 0, (upper - lower) / alpha, np.inf).min(axis=1)
        bounded = np.count_nonzero((alpha > 0) & (alpha == self.upper - self.lower), axis=1)
        is_too_far = (t * w_squared > 2 * total) & (2 * bounded < np.count_nonzero(alpha, axis=1))
        t = np.where(is_too_far, total / w_squared, t)
        t = np.where(np.isfinite(t), t, 0.0)[:, None]
        self.lower, self.upper, self.g = lower, upper, self.y - t * scores
        # Rounding must not leave a multiplier that was on its bound just short of it.
        self.beta = np.where(
            t * alpha > (upper - lower) * (1 - 1e-14), upper + lower, t * self.beta
        )
        self.steps[:] = 0
