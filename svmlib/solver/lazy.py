"""A small RBF matrix that computes a row when it is first read.

The solver reads only the rows of points that are support vectors at some time, and those are often
few. A row is one product and one `exp`, by the formula of `rough.py` in float64.
"""

from typing import Any

import numpy as np

from svmlib.base.matrices import is_sparse
from svmlib.kernels.vectors import RBF
from svmlib.solver.gram import Gram, KernelGram


class LazyMatrix:
    """Has as much of an array's interface as the solver uses."""

    dtype = np.dtype(float)

    def __init__(self, X: np.ndarray, h: np.ndarray, gamma: float) -> None:
        n = len(X)
        self.left = np.column_stack([2 * gamma * X, -h, np.ones(n)])
        self.right = np.column_stack([X, np.ones(n), -h]).T.copy()
        self.K, self.is_known = np.empty((n, n)), np.zeros(n, bool)

    def __len__(self) -> int:
        return len(self.K)

    def diagonal(self) -> np.ndarray:
        return np.ones(len(self))

    def __getitem__(self, i: int) -> np.ndarray:
        if self.is_known[i]:
            return self.K[i]
        self.is_known[i] = True
        return np.exp(self.left[i].dot(self.right), self.K[i])

    def take(self, rows: np.ndarray, axis: int) -> np.ndarray:
        if len(new := rows[~self.is_known[rows]]):
            self.K[new], self.is_known[new] = np.exp(self.left[new] @ self.right), True
        return self.K.take(rows, axis)

    def __matmul__(self, beta: np.ndarray) -> np.ndarray:
        rows = beta.nonzero()[0]
        return beta[rows] @ self.take(rows, axis=0)


def matrix_of(gram: Gram) -> Any:
    """`gram.matrix()`, or a stand-in where one row at a time is both cheap and accurate."""
    if isinstance(gram, KernelGram) and isinstance(gram.kernel, RBF) and len(gram) > 300:
        X, h = gram.points.X, gram.kernel.gamma * gram.points.squares
        if not is_sparse(X) and X.shape[1] <= 64 and h.max() < 64:
            return LazyMatrix(X, h, gram.kernel.gamma)
    return gram.matrix()
