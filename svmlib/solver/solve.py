"""Which method solves a problem.

A cheap first pass uses a float32 kernel where there is one. Its answer stands only if it meets
`tol` on the true float64 kernel. If not, it is the starting point for the careful methods.
"""

from contextlib import nullcontext

import numpy as np

from svmlib.solver.dual import Dual
from svmlib.solver.gram import HAS_BLAS, Gram, KernelGram
from svmlib.solver.progress import Progress
from svmlib.solver.rough import first_aim, roughened
from svmlib.solver.small import SMALL, solve_small
from svmlib.solver.threads import threads
from svmlib.solver.working_set import solve_large

LARGE = 2000  # More rows than this repay the starting of threads.


def solve(
    gram: Gram, dual: Dual, tol: float, memory: int, progress: Progress, error: float = 0.0
) -> None:
    """Solve `dual` in place, keeping at most `memory` bytes of the Gram matrix.

    A `tol` of 0 asks for the exact optimum, and is for small problems. If a first pass has been
    made already, `error` is that of the kernel which it used.
    """
    progress.show()
    is_tiled = isinstance(gram, KernelGram) and gram.rows_are_costly
    with threads() if is_tiled and len(dual.rows) > LARGE else nullcontext():
        _solve(gram, dual, tol, memory, progress, error)


def _solve(
    gram: Gram, dual: Dual, tol: float, memory: int, progress: Progress, error: float
) -> None:
    aim, tol = first_aim(tol), 0.99 * tol  # Leaves room for rounding in others' sums.
    is_large = len(dual.rows) > SMALL and _suits_float32(dual)
    if is_large and (dual.g_is_unknown or dual.violation() > dual.tolerance(aim)):
        rough = roughened(gram.restricted_to(dual.rows))
        if rough.error:
            if dual.g_is_unknown:
                refresh(rough, dual)
            solve_large(rough, dual, aim, memory, progress)
        error = max(error, rough.error)
    if not tol or dual.g_is_unknown or not _confirm(gram, dual, dual.tolerance(tol), error):
        _solve_carefully(gram.restricted_to(dual.rows), dual, tol, memory, progress)


def _suits_float32(dual: Dual) -> bool:
    size = dual.unit or np.abs(dual.beta).max()
    return not dual.is_hard and 1e-15 < size < 1e15 and np.abs(dual.p).max() < 1e15


def _confirm(gram: Gram, dual: Dual, tol: float, error: float) -> bool:
    """Whether β meets `tol` on the true kernel, though g came from one that may be `error` off.

    A point that is content by more than the error in its g is content on the true kernel too.
    So only those near the margin lines need their g again.
    """
    if not dual.violation() <= tol:
        return False
    near = dual.is_near(2 * tol + error * np.abs(dual.beta).sum())
    at = dual.rows[near.nonzero()[0] % len(dual.rows)]
    true_g = dual.p[near] - gram.times(dual.coefficients(), dual.rows, at)
    drift = np.abs(true_g - dual.g[near]).max(initial=0)
    dual.g[near], dual.g_is_rough = true_g, error > 0
    return drift <= tol and dual.violation() <= tol


def _solve_carefully(gram: Gram, dual: Dual, tol: float, memory: int, progress: Progress) -> None:
    if len(gram) <= SMALL:
        if HAS_BLAS:
            from svmlib.solver.lazy import matrix_of  # Late, because the browser is not sent it.

            K = matrix_of(gram)
        else:
            K = gram.matrix()
        dual.set_scores(K @ dual.coefficients())
        dual.g_is_rough = False
        solve_small(K, dual, dual.tolerance(tol) if dual.unit else 0.0)
        return
    refresh(gram, dual)
    # g drifts as it is updated, so a second go may be needed once it has been computed afresh.
    for _ in range(2):
        solve_large(gram, dual, tol, memory, progress)
        believed = dual.violation()
        refresh(gram, dual)
        if not believed <= dual.tolerance(tol) < dual.violation():
            return


def refresh(gram: Gram, dual: Dual) -> None:
    """Compute g from β alone. `gram` holds this problem's rows and no others."""
    dual.set_scores(gram.times(dual.coefficients(), np.arange(len(gram))))
    dual.g_is_rough = False
