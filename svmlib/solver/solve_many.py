"""Many problems: together in lock step as far as that goes, and then one by one."""

from collections.abc import Sequence

import numpy as np

from svmlib.solver.batch import Batch
from svmlib.solver.dual import Dual
from svmlib.solver.gram import Gram, StoredGram
from svmlib.solver.lockstep import FEWEST, ComputedRows, StoredRows, lockstep
from svmlib.solver.progress import Progress
from svmlib.solver.rough import FEW_DIMENSIONS, RoughGram, roughened
from svmlib.solver.small import SMALL
from svmlib.solver.solve import solve


class BatchSolver:
    """Solves batches that share a Gram matrix, keeping at most `memory` bytes of it."""

    def __init__(self, gram: Gram, memory: int) -> None:
        self.gram, self.memory = gram, memory
        self.rough = roughened(gram) if len(gram) > SMALL else gram
        self.whole: np.ndarray | None = None

    def solve(self, batch: Batch, tol: float, progress: Progress) -> dict[int, Dual]:
        """Solve in place, and return the problems that had to go on alone."""
        is_sure, error = np.zeros(len(batch), bool), 0.0
        if len(batch) >= FEWEST and (rows := self._rows(batch)):
            error = self.rough.error
            is_sure = lockstep(batch, rows, error, tol, progress)
            del rows
        return solve_rest([self.gram], batch, ~is_sure, tol, self.memory, progress, error)

    def _rows(self, batch: Batch) -> StoredRows | ComputedRows | None:
        """The cheapest source of the batch's kernel rows, if memory allows any."""
        rough, points = self.rough, batch.points
        if isinstance(rough, RoughGram) and rough.U.shape[1] <= FEW_DIMENSIONS:
            return ComputedRows(rough, points)
        if self.whole is None and self._has_room(len(rough)):
            self.whole = rough.matrix()
            self.memory -= self.whole.nbytes
            self.gram = self.gram if rough.error else StoredGram(self.whole)
        if self.whole is not None:
            return StoredRows(self.whole[None], batch.fits, points, batch.run_length)
        if self._has_room(len(used := np.unique(points))):
            K = rough.subset(used).matrix()
            return StoredRows(K[None], batch.fits, used.searchsorted(points), batch.run_length)
        return None

    def _has_room(self, n: int) -> bool:
        return n * n * self.rough.diagonal.itemsize <= self.memory


def solve_rest(
    grams: Sequence[Gram],
    batch: Batch,
    is_left: np.ndarray,
    tol: float,
    memory: int,
    progress: Progress,
    error: float = 0.0,
) -> dict[int, Dual]:
    """Solve the problems that are left one by one, each on the Gram matrix of its fit."""
    duals = {}
    for k in np.flatnonzero(is_left).tolist():
        progress.problem = f"problem {k + 1} of {len(batch)}"
        gram = grams[batch.fits[k]]
        duals[k] = batch.dual(k, gram.diagonal)
        solve(gram, duals[k], tol, memory, progress, error)
        batch.put(k, duals[k])
    progress.problem = ""
    return duals
