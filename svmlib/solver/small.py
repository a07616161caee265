"""A problem whose Gram matrix is at hand: SMO for a start, then pivoting or the exact finish."""

import numpy as np

from svmlib.solver.active_set import finish
from svmlib.solver.dual import Dual
from svmlib.solver.gram import HAS_BLAS
from svmlib.solver.pivoting import pivot
from svmlib.solver.smo import smo

SMALL = 640  # Up to this many rows, a problem is solved whole.
FEW = 16  # With no more free multipliers than this, the finish is quick enough.


def smo_while_it_pays(K: np.ndarray, dual: Dual, tol: float) -> bool:
    """Aim at `tol` in rounds of n steps while each halves the violation. Says if it was met."""
    before = dual.violation()
    while not smo(K, dual, tol, steps=len(dual) + 20):
        now = dual.violation()
        if not now < before / 2 or (K.dtype == float and is_ready_to_finish(dual)):
            return False
        before = now
    return True


def is_ready_to_finish(dual: Dual) -> bool:
    """Whether SMO has had its turn, and so few are free that a Newton step is cheap."""
    return dual.steps >= len(dual) and 6 * len(dual.free()) < min(len(dual), SMALL)


def solve_small(K: np.ndarray, dual: Dual, tol: float) -> None:
    """Solve to `tol`; if that is 0, as exactly as rounding allows. Leaves a fresh g."""
    rough, has_pivoted = max(tol, 0.25 * dual.scale()), False
    if not is_ready_to_finish(dual) and smo_while_it_pays(K, dual, rough) and rough > tol:
        aim = max(tol, 8 * dual.rounding_error())
        if has_pivoted := HAS_BLAS and len(dual.free()) > FEW and pivot(K, dual, aim):
            dual.snap()
        else:  # The fewer the points, the cheaper it is for the finish to mend a wrong guess.
            smo_while_it_pays(K, dual, tol or ((50 / len(dual)) ** 2 + 0.01) * dual.scale())
    dual.set_scores(K @ dual.coefficients())
    violation = dual.violation()
    if (tol or has_pivoted) and violation <= (tol or 8 * dual.rounding_error()):
        dual.require_separable()
        return
    # Where SMO stalls it leaves many multipliers in mid-box that belong at a bound.
    guess = dual.free()
    is_good = violation < 0.3 * dual.scale() or is_ready_to_finish(dual)
    finish(K, dual, guess if is_good else guess[:0], tol)
