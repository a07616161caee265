"""The active-set finish, which turns a rough β into the exact one.

If we knew which multipliers are free, one linear system would give their values. So guess, and
take the Newton step. If a multiplier meets its bound on the way, stop there and fix it. If the step
completes, free the fixed multiplier that most violates the KKT conditions. The dual value rises
all the while and β stays feasible. Unlike SMO, this is indifferent to how the features are scaled.
"""

import math

import numpy as np

from svmlib.solver.dual import Dual
from svmlib.solver.newton import NewtonSystem


def finish(K: np.ndarray, dual: Dual, guess: np.ndarray, tol: float) -> None:
    """Solve `dual` in place, to `tol` or to rounding, from a `guess` at its free multipliers."""
    group_of = np.searchsorted(dual.starts, np.arange(len(dual)), side="right") - 1
    system = NewtonSystem(K, guess, group_of)
    is_fresh = False
    for _ in range(1000 + 30 * len(dual)):
        dual.require_separable()
        free = system.members
        if len(free) > 1:
            blocked = _advance(system.rows[: len(free)], dual, free, system.step(dual.g[free]))
            if blocked is not None:
                system.drop(blocked)
                continue
        excess, worst = max(_worst_violator(dual, group, free) for group in dual.groups)
        if excess <= max(tol / 2, 4 * dual.rounding_error()):
            # g has been updated many times, so have one more go from a fresh one.
            if is_fresh:
                break
            dual.set_scores(K @ dual.coefficients())
            is_fresh = True
        elif worst not in free.tolist():
            system.admit(worst)
    dual.snap()
    dual.set_scores(K @ dual.coefficients())
    dual.require_separable()


def _worst_violator(dual: Dual, group: slice, free: np.ndarray) -> tuple[float, int]:
    """How far one multiplier's demand lies from the b that the group's free ones set, and whose."""
    floors, ceilings = dual.demands()
    floors, ceilings = floors[group], ceilings[group]
    top, bottom = int(floors.argmax()), int(ceilings.argmin())
    own = free if len(dual.groups) == 1 else free[(group.start <= free) & (free < group.stop)]
    g = dual.g[own]
    b = g.sum() / len(g) if len(g) else min(floors[top], ceilings[bottom])
    if math.isinf(b):  # Every multiplier is at the same end of its box, and none can move.
        return 0.0, 0
    return max((floors[top] - b, group.start + top), (b - ceilings[bottom], group.start + bottom))


def _advance(rows: np.ndarray, dual: Dual, free: np.ndarray, d: np.ndarray) -> int | None:
    """Move along d as far as the box allows, and return the place in `free` of what blocked it."""
    start, lower, upper = dual.beta[free], dual.lower[free], dual.upper[free]
    end, blocked = start + d, None
    outside = ((end > upper) | (end < lower)).nonzero()[0]
    if len(outside):
        wall = np.where(d > 0, upper, lower)
        reach = (wall - start)[outside] / d[outside]
        first = reach.argmin()
        blocked = int(outside[first])
        end = np.minimum(np.maximum(start + reach[first] * d, lower), upper)
        end[blocked] = wall[blocked]
    dual.beta[free] = end
    dual.add_to_scores((end - start) @ rows)
    dual.steps += 1
    return blocked
