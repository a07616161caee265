"""The RBF kernel in float32, at a third of the cost, with a bound on its error.

Write each point as u = (√(2γ) x, −γ‖x‖², 1). Swap the last two entries of one point, and its inner
product with another is −γ‖x − z‖². So a block takes one matrix product and one `exp`.
Where `exp2` is the quicker, u is scaled to suit it.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.introspect import opt_func_info

from svmlib.base.matrices import Index, is_sparse
from svmlib.kernels.vectors import RBF, Points
from svmlib.solver.gram import HAS_BLAS, MANY_FEATURES, TILE, Gram, KernelGram, spans
from svmlib.solver.threads import each

FEW_DIMENSIONS = 24

# Where NumPy has vector code for exp2, it takes under half the time of exp. Elsewhere, far longer.
_codes = opt_func_info("^exp2$", "float32").get("exp2", {}).values()
_is_vector = any("baseline" not in code["current"] for code in _codes)
POWER, PER_E = (np.exp2, np.log2(np.e)) if _is_vector else (np.exp, 1.0)


class RoughGram(Gram):
    """The rows of U are the points u."""

    def __init__(self, U: np.ndarray) -> None:
        self.U, self.diagonal = U, np.ones(len(U), np.float32)
        self.rows_are_dear = U.shape[1] > MANY_FEATURES
        if U.shape[1] > FEW_DIMENSIONS:  # The product is the cost, and threads like long tasks.
            self.tile_entries = 3 * Gram.tile_entries
        self.magnitude = -4 * float(U[:, -2].min() / PER_E)  # No exponent is larger.
        self.error = float(np.finfo(np.float32).eps * np.sqrt(U.shape[1]) * (2 + self.magnitude))

    @classmethod
    def of(cls, kernel: RBF, points: Points) -> "RoughGram | None":
        """None for sparse points, and where float32 would blur the differences between points."""
        h = kernel.gamma * points.squares
        if is_sparse(points.X) or not 1e-2 < h.max() < 200:
            return None
        n, d = points.X.shape
        U = np.empty((n, d + 2), np.float32)
        np.multiply(points.X, np.sqrt(2 * kernel.gamma * PER_E), out=U[:, :d])
        U[:, d], U[:, d + 1] = -h * PER_E, 1
        return cls(U)

    def swapped(self, rows: Index) -> np.ndarray:
        swapped = self.U[rows].copy() if isinstance(rows, slice) else self.U.take(rows, axis=0)
        swapped[:, -2:] = swapped[:, :-3:-1]
        return swapped

    def exp(self, exponents: np.ndarray, far: float = 0.0) -> np.ndarray:
        """In place. `far` is the `magnitude` of any other points that the exponents involve."""
        if max(self.magnitude, far) > 70:  # exp is several times slower where it underflows.
            exponents.clip(-60, 0, out=exponents)
        return POWER(exponents, out=exponents)

    def block(self, rows: Index, columns: Index) -> np.ndarray:
        return self.strip(rows)(columns)

    def strip(self, rows: Index) -> Callable[[Index], np.ndarray]:
        swapped = self.swapped(rows)
        return lambda columns: self.exp(swapped @ self.U[columns].T)

    def matrix(self) -> np.ndarray:
        if self.rows_are_dear and HAS_BLAS and len(self) > 2 * TILE:
            from svmlib.solver.blanks import matrix_without_blanks  # The browser is not sent it.

            if (K := matrix_without_blanks(self)) is not None:
                return K
        if self.rows_are_dear or not HAS_BLAS:
            return super().matrix()
        K = np.empty((len(self), len(self)), np.float32)  # Copying half would take longer.

        def fill(rows: slice) -> None:
            self.exp(np.matmul(self.swapped(rows), self.U.T, out=K[rows]))

        each(fill, spans(len(self), TILE // 4 if len(self) < 2 * TILE else TILE // 2))
        np.fill_diagonal(K, 1)  # It was, but for rounding.
        return K

    def against(self, other: "RoughGram") -> np.ndarray:
        return self.exp(self.swapped(slice(None)) @ other.U.T, other.magnitude)

    def subset(self, rows: np.ndarray) -> Gram:
        return RoughGram(self.U.take(rows, axis=0))


def first_aim(tol: float) -> float:
    """What a first pass aims at: a little under `tol`, but nothing that float32 cannot reach."""
    return 0.89 * max(tol, 1e-4)


def roughened(gram: Gram) -> Gram:
    """The float32 version of `gram`, or `gram` itself if it has none."""
    if not (isinstance(gram, KernelGram) and isinstance(gram.kernel, RBF)):
        return gram
    return RoughGram.of(gram.kernel, gram.points) or gram
