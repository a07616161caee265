"""Block pivoting: guess which multipliers are free, solve for them, and mend the whole guess.

With the others on their bounds, the free multipliers are best where they all have gᵢ = b. That is
a linear system. Its solution may carry some out of the box, and those are fixed on the bound that
they crossed. Some fixed ones may then violate the KKT conditions, and those are freed. When
neither happens, β is optimal.

After a start by SMO, a handful of guesses does the work of hundreds or thousands of steps. But D
need not rise on the way, and where K is nearly singular the guesses run wild. So this is a gamble,
which changes nothing unless it wins.
"""

from typing import TYPE_CHECKING

import numpy as np

from svmlib.solver.dual import Dual
from svmlib.solver.progress import Progress

if TYPE_CHECKING:
    from svmlib.solver.face import Face

DIRECT = 640  # Up to this many points, each guess is solved exactly.
PATIENCE = 6  # Guesses allowed for cutting the number of mistakes by a tenth.


def pivot(K: np.ndarray, dual: Dual, tol: float, progress: Progress | None = None) -> bool:
    """Solve `dual` in place to `tol`, or else leave it as it was. Says which."""
    from svmlib.solver.face import Face, LargeFace  # Late, to keep the browser's download small.

    try:
        face = Face(K, dual) if len(K) <= DIRECT else LargeFace(K, dual, tol, progress)
        return _guess(face, dual, tol)
    except np.linalg.LinAlgError:
        return False


def _guess(face: "Face", dual: Dual, tol: float) -> bool:
    n, lower, upper, is_free = len(dual.rows), dual.lower, dual.upper, dual.is_free()
    beta, excess = dual.beta, dual.g - np.dot(dual.levels(), face.groups)
    wild = 3 * np.abs(beta).max()  # So far outside the box, a solution tells nothing.
    has_tube = len(dual) > n and abs(dual.g[0] - dual.g[n]) > tol  # Regression with a fixed ε > 0.
    fewest, idle, guesses = np.inf, 0, 0
    while idle < PATIENCE:
        inside = np.minimum(np.maximum(beta, lower), upper)
        if has_tube:  # Of a point's two multipliers, one should be 0.
            sizes = np.abs(inside)
            inside -= np.copysign(np.minimum(sizes, np.roll(sizes, n)), inside)
        leaves = inside != beta
        urge = np.abs(excess) * np.where(excess > 0, beta < upper, beta > lower)
        if urge.max() <= tol / 2 and not leaves.any():
            dual.beta, dual.g, dual.steps = beta, face.g, dual.steps + guesses
            return True
        enters = (urge > tol / 4) & ~is_free
        if has_tube:  # Nor can both have gᵢ = b.
            claim = np.where(is_free, np.inf, urge)
            enters &= claim > np.roll(claim, n)
        mistakes = int(np.count_nonzero(leaves | enters))
        if mistakes > np.count_nonzero(is_free) or not np.abs(beta - inside).max() < wild:
            return False
        fewest, idle = (mistakes, 0) if mistakes < 0.9 * fewest else (fewest, idle + 1)
        is_free, guesses = (is_free | enters) & ~leaves, guesses + 1
        beta, excess = face.solve(inside, is_free.nonzero()[0])
    return False
