"""The best β on one face of the box: some multipliers are free, and the rest stay where they are.

The change d of the free ones solves  H d = g − b,  where H is their block of K, and each group's b
is such that the group keeps its sum.
"""

import numpy as np

from svmlib.solver.dual import Dual
from svmlib.solver.gram import HAS_BLAS, StoredGram
from svmlib.solver.progress import Progress

LANDMARKS = 128 if HAS_BLAS else 16


class Face:
    """Follows β and g from one face to the next, and solves on each by elimination."""

    def __init__(self, K: np.ndarray, dual: Dual) -> None:
        self.K, self.beta, self.g = K, dual.beta, dual.g
        self.groups = np.zeros((len(dual.groups), len(dual)))  # A row of 0s and 1s for each.
        for row, group in zip(self.groups, dual.groups, strict=True):
            row[group] = 1
        self.sums = self.groups @ dual.beta

    def solve(self, beta: np.ndarray, free: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Move to `beta`, and on to the best of its face. Returns that β, and g − b."""
        groups = self.groups.take(free, axis=1)
        counts = groups.sum(axis=1)
        if not counts.all():
            raise np.linalg.LinAlgError("No free multiplier can keep up a group's sum.")
        beta[free] += (self.sums - self.groups @ beta) / counts @ groups
        self.beta, self.g = beta, self.g - self.pull(beta - self.beta)
        self.climb(free, groups)
        return self.beta, self.g - groups @ self.g[free] / counts @ self.groups

    def pull(self, d: np.ndarray) -> np.ndarray:
        """How far g falls when β rises by d."""
        n = len(self.K)
        if len(d) == n:
            return self.product(d)
        return np.tile(self.product(d[:n] + d[n:]), 2)

    def product(self, d: np.ndarray) -> np.ndarray:
        moved = d.nonzero()[0]
        return d[moved] @ self.K.take(moved, axis=0) if 4 * len(moved) < len(d) else self.K @ d

    def climb(self, free: np.ndarray, groups: np.ndarray) -> None:
        f, points = len(free), free % len(self.K)
        system, target = np.zeros((f + len(groups),) * 2), np.zeros(f + len(groups))
        system[:f, :f] = self.K.take(points, axis=0).take(points, axis=1)
        system[f:, :f], system[:f, f:], target[:f] = groups, groups.T, self.g[free]
        d = np.bincount(free, np.linalg.solve(system, target)[:f], len(self.g))
        self.beta += d
        self.g -= self.pull(d)


class LargeFace(Face):
    """Solves roughly instead, by conjugate gradients, at one product with K a step.

    A kernel matrix has a few huge eigenvalues, and each would cost a step. Nyström's features L on
    a few landmarks capture those: K ≈ LLᵀ + a diagonal. That matrix is easy to invert, and steers.
    """

    def __init__(self, K: np.ndarray, dual: Dual, tol: float, progress: Progress | None) -> None:
        super().__init__(K, dual)
        self.gram, self.tol, self.progress = StoredGram(K), tol, progress or Progress(False)
        marks = np.linspace(0, len(K) - 1, LANDMARKS).astype(int)
        ridge = 1e-4 * dual.radius**2 * np.eye(LANDMARKS)
        L = np.linalg.inv(np.linalg.cholesky(K[np.ix_(marks, marks)] + ridge)) @ K[marks]
        rest = K.diagonal() - (L * L).sum(axis=0)
        self.weights = np.maximum(rest, max(np.median(rest), ridge[0, 0])) ** -0.5
        self.features = (L * self.weights).T.copy()

    def product(self, d: np.ndarray) -> np.ndarray:
        return self.gram.times(d, np.arange(len(d)))

    def climb(self, free: np.ndarray, groups: np.ndarray) -> None:
        # Woodbury's formula for the inverse. The groups join L as features with no limit on their
        # weight, which leaves no direction that would change a group's sum.
        points, counts = free % len(self.K), groups.sum(axis=1)
        weights = self.weights[points]
        A = np.hstack([self.features[points], (groups * weights).T])
        inner = np.linalg.inv(A.T @ A + np.diag(np.arange(A.shape[1]) < LANDMARKS))
        d, last, first = np.zeros(len(self.g)), np.inf, 0.0
        for _ in range(50):
            excess = self.g[free] - groups @ self.g[free] / counts @ groups
            self.progress.show(f"{len(free):,} free, violation {np.ptp(excess):.1e}")
            scaled = weights * excess
            steered = weights * (scaled - A @ (inner @ (scaled @ A)))
            size = excess @ steered
            first = first or size
            if not size > first / 50 or np.abs(excess).max() < self.tol / 2:
                break
            d[free] = steered - groups @ steered / counts @ groups + size / last * d[free]
            pull, last = self.pull(d), size
            t = size / (d @ pull)
            self.beta += t * d
            self.g -= t * pull
