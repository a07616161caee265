"""A large problem, solved a few hundred multipliers at a time.

Each round chooses a working set, solves the problem in those multipliers alone on their block of
K, and brings all of g up to date with one matrix product over the multipliers that moved.

In time many multipliers lie so firmly on a bound that they will not move again. Then one round
takes all the others, which are `near` a margin line, and solves them to the end as a problem of
their own. LIBSVM calls this shrinking. That problem may shrink again, until its block of K is
worth storing. Once half of its multipliers are free, `pivot` moves them all at once.
"""

import numpy as np

from svmlib.solver.cache import Cache
from svmlib.solver.dual import Dual
from svmlib.solver.gram import Gram, StoredGram
from svmlib.solver.pivoting import pivot
from svmlib.solver.progress import Progress
from svmlib.solver.small import SMALL, smo_while_it_pays, solve_small

LARGEST_SET = 4 * SMALL
LONG = 10_000  # Rows of K this long cost more than the rest of a round, so fewer should move.


def solve_large(gram: Gram, dual: Dual, tol: float, memory: int, progress: Progress) -> bool:
    """Improve `dual` in place, and say whether it met `tol` before it stopped making progress.

    When many rounds fail to halve the violation, the set is too small for the free multipliers,
    and it doubles. A rough kernel gives up instead, because its errors are the likelier cause.
    """
    n, random = len(gram), np.random.default_rng(0)
    size, chosen = SMALL, np.zeros(0, int)
    best, idle = np.inf, 0
    cache, pivot_below = Cache(gram, memory), np.inf
    while (violation := dual.violation()) > max(dual.tolerance(tol), 16 * dual.rounding_error()):
        progress.show(f"step {dual.steps:,}, violation {violation:.1e}")
        best, idle = (violation, 0) if violation < best / 2 else (best, idle + 1)
        if idle > 10 + 8 * n // SMALL:
            if gram.error or size >= min(LARGEST_SET, len(dual)):
                return False
            size, best = 2 * size, np.inf

        reach = violation / (3 if n > LONG else 4)
        near = np.flatnonzero(dual.is_near(reach).reshape(-1, n).any(axis=0))
        fits, is_stuck = cache.has_room(len(near)), False
        if fits and gram.rows_are_costly and cache.repays(len(near)):
            chosen, K, part = _part_on(near, gram, dual)
            is_stuck = not solve_large(
                StoredGram(K, gram.error), part, tol, cache.memory - K.nbytes, progress
            )
        elif n > LONG and len(near) < 0.75 * n and cache.is_idle and not dual.is_hard:
            if not _shrink(near, gram, dual, tol, memory, progress):
                return False
            continue
        elif fits and violation < pivot_below and _suits_pivoting(gram, dual, len(near)):
            is_most = isinstance(gram, StoredGram) and len(near) > 0.8 * n  # Not worth a copy.
            chosen, K, part = _part_on(np.arange(n) if is_most else near, gram, dual)
            if not pivot(K, part, 0.9 * part.tolerance(tol), progress):
                pivot_below = violation / 10  # A better start may yet win.
        else:
            share = size // len(dual.groups)
            chosen = np.concatenate([_choose(dual, s, chosen, share, random) for s in dual.groups])
            K = gram.subset(chosen % n).matrix()
            part = dual.part(chosen, K)
            # Solving a part exactly is wasted work while the rest is still far off.
            improve = smo_while_it_pays if gram.error else solve_small
            improve(K, part, max(dual.tolerance(tol) / 2, violation / (4 if n > LONG else 7)))
        del K  # Or the next round's block would be held beside it.

        change = np.bincount(chosen % n, part.beta - dual.beta[chosen], n)
        moved = change.nonzero()[0]
        dual.beta[chosen] = part.beta
        dual.add_to_scores(cache.times(change[moved], moved))
        dual.steps += part.steps
        dual.require_separable()
        if is_stuck:
            return False
        cache.spend(min(len(moved), size))
    return True


def _shrink(
    near: np.ndarray, gram: Gram, dual: Dual, tol: float, memory: int, progress: Progress
) -> bool:
    """Solve for the `near` points on their shorter rows of K. The rest catch up at the end."""
    chosen, others = dual.multipliers_of(near), np.delete(np.arange(len(gram)), near)
    part = dual.bare_part(chosen, len(near))
    before = part.coefficients()
    is_solved = solve_large(gram.subset(near), part, tol, memory, progress)
    scores = gram.times(part.coefficients() - before, near, others)
    dual.add_to_scores(np.bincount(others, scores, len(gram)))
    dual.beta[chosen], dual.g[chosen] = part.beta, part.g
    dual.steps += part.steps
    dual.require_separable()
    return is_solved


def _suits_pivoting(gram: Gram, dual: Dual, near: int) -> bool:
    """Whether many multipliers are free, and few others are near enough to be in doubt."""
    return not gram.rows_are_costly and max(SMALL // 2, near // 2) < len(dual.free())


def _part_on(points: np.ndarray, gram: Gram, dual: Dual) -> tuple[np.ndarray, np.ndarray, Dual]:
    """Every multiplier of these points, the points' block of K, and the problem in them alone."""
    chosen, K = dual.multipliers_of(points), gram.restricted_to(points).matrix()
    return chosen, K, dual.part(chosen, K)


def _choose(
    dual: Dual, group: slice, previous: np.ndarray, size: int, random: np.random.Generator
) -> np.ndarray:
    """A group's free multipliers, and violators on each side of b for them to trade with."""
    floors, ceilings = (demands[group] for demands in dual.demands())
    if size >= len(floors):
        return np.arange(group.start, group.stop)
    top, bottom = floors.argmax(), ceilings.argmin()
    is_free = dual.is_free()
    kept = free = is_free[group].nonzero()[0]
    if len(free) > size // 2:
        recent = previous[is_free[previous] & (group.start <= previous) & (previous < group.stop)]
        kept = random.permutation(recent - group.start)[: size // 3]
    b = np.median(dual.g[group][free if len(free) else [top, bottom]])
    # The very worst violators tend to be neighbours, and mending one mends them all. So rank at
    # random among those that are bad enough. Few free multipliers mean few dimensions and many
    # neighbours, and then any violator is bad enough.
    share = 0.001 if len(free) <= size // 8 else 0.06 if len(dual.rows) > LONG else 0.1
    enough = share * (floors[top] - ceilings[bottom])
    cap = enough * (1 + random.random(len(floors)))
    count = (size - len(kept)) // 2 - 1
    picks = [kept, np.array([top, bottom])]
    for excess in (floors - b, b - ceilings):
        excess[kept] = -np.inf
        picks.append(np.argpartition(-np.minimum(excess, cap), count)[:count])
    return group.start + np.flatnonzero(np.bincount(np.concatenate(picks)) > 0)
