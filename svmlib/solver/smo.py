"""Sequential minimal optimisation with the second-order choice of pair.

Raising βᵢ and lowering βⱼ by the same t keeps Σβ = 0 and changes the dual value by

    t (gᵢ − gⱼ) − ½ t² η,   where η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.

The best t is (gᵢ − gⱼ)/η, which gains (gᵢ − gⱼ)²/2η. So i is the point with the largest g that can
rise, and j is the point that can fall and gains most with it. Both come from one group, and
the groups take turns.
"""

from itertools import cycle, islice

import numpy as np

from svmlib.solver.dual import Dual


def least_curvature(dual: Dual, dtype: np.dtype) -> float:
    """What stands in for η where it is 0, as for two copies of one point."""
    return 8 * float(np.finfo(dtype).eps) * dual.radius**2 or 1e-100


def smo(K: np.ndarray, dual: Dual, tol: float, steps: int) -> bool:
    """Improve `dual` in place, and say whether its violation fell to `tol` within `steps`.

    A step is a dozen NumPy calls on short arrays, so their number decides the speed.
    """
    beta, lower, upper = dual.beta.tolist(), dual.lower.tolist(), dual.upper.tolist()
    n, demands = len(K), np.array(dual.demands(), dtype=K.dtype)
    floors, ceilings = demands
    laps = list(demands.reshape(-1, n))  # Views that each run through the points once.
    groups = cycle([(s.start, s, floors[s], ceilings[s]) for s in dual.groups])
    half_diagonal = K.diagonal() / 2
    is_level = half_diagonal.min() == half_diagonal.max()  # As for RBF.
    whole_diagonal = 2 * half_diagonal
    flat = np.full(n, least_curvature(dual, K.dtype), K.dtype)
    roots: dict[int, np.ndarray] = {}  # √(η/2) between i and every j; the same i recurs often.
    scalar = np.zeros((), K.dtype)  # NumPy takes this in half the time of a Python float.
    unsettled = len(dual.groups)
    for first, group, group_floors, group_ceilings in islice(groups, steps):
        i = first + int(group_floors.argmax())
        K_i = K[i % n]
        if (root := roots.get(i)) is None:
            root = (whole_diagonal if is_level else half_diagonal + half_diagonal[i % n]) - K_i
            root = np.sqrt(np.maximum(root, flat))
            root = roots[i] = (root if n == len(beta) else np.concatenate([root, root]))[group]
        scalar[()] = g_i = floors.item(i)
        gains = scalar - group_ceilings
        gains /= root
        j = first + (k := int(gains.argmax()))
        slope = g_i - ceilings.item(j)
        if not (slope > tol or g_i - group_ceilings.item(group_ceilings.argmin()) > tol):
            if not (unsettled := unsettled - 1):
                break
            continue
        unsettled = len(dual.groups)
        room_i, room_j = upper[i] - beta[i], beta[j] - lower[j]
        scalar[()] = t = min(slope / (2 * root.item(k) ** 2), room_i, room_j)
        beta[i] = upper[i] if t == room_i else beta[i] + t
        beta[j] = lower[j] if t == room_j else beta[j] - t

        change = K_i - K[j % n]
        change *= scalar
        for lap in laps:
            lap -= change
        ceilings[i], floors[j] = floors[i], ceilings[j]
        if t == room_i:
            floors[i] = -np.inf
        if t == room_j:
            ceilings[j] = np.inf
        dual.steps += 1
    dual.beta[:] = beta
    dual.g[:] = np.where(floors > -np.inf, floors, ceilings)
    return not unsettled
