"""In very few dimensions the RBF matrix has nearly low rank: K ≈ LᵀL, where L has few rows.

L holds Nyström's features, and each new landmark is the point that the others explain worst. That
is Cholesky's method with pivoting. What is left of K is again a Gram matrix, so none of its entries
exceeds its largest diagonal one. With L in hand, Kβ costs two thin products and no `exp`.
"""

import numpy as np

from svmlib.solver.gram import spans
from svmlib.solver.rough import POWER, RoughGram

SAMPLE = 500  # Most landmarks are chosen among this many points, and as many of the farthest.


def factor(gram: RoughGram, most: int) -> np.ndarray | None:
    """An L that errs by no more than `gram` does, or None if that takes over `most` landmarks."""
    U, V, error = gram.U.astype(float), gram.swapped(slice(None)).astype(float), gram.error / 2
    farthest = np.argpartition(U[:, -2], SAMPLE)[:SAMPLE]
    sample = np.union1d(farthest, np.linspace(0, len(U) - 1, SAMPLE).astype(int))
    trial = np.empty((most, len(sample)))
    if (marks := _add_landmarks(trial, 0, U[sample], V[sample], error)) is None:
        return None
    L, rank = np.empty((most, len(U))), len(marks)
    unmix, landmarks = np.linalg.inv(trial[:rank, marks].T), V[sample[marks]]
    for part in spans(len(U)):
        L[:rank, part] = unmix @ POWER(landmarks @ U[part].T)
    more = _add_landmarks(L, rank, U, V, error)
    return None if more is None else L[: rank + len(more)]


def _add_landmarks(
    L: np.ndarray, rank: int, U: np.ndarray, V: np.ndarray, error: float
) -> list[int] | None:
    """Fill the rows of L from `rank` on until `error` is met. None if L is too short for that."""
    left_over = POWER(np.vecdot(U, V)) - np.einsum("ij,ij->j", L[:rank], L[:rank])
    marks: list[int] = []
    while left_over[worst := int(left_over.argmax())] > error:
        if rank == len(L):
            return None
        L[rank] = (POWER(U @ V[worst]) - L[:rank, worst] @ L[:rank]) / np.sqrt(left_over[worst])
        left_over -= L[rank] ** 2
        marks.append(worst)
        rank += 1
    return marks
