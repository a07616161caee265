"""The steps of `smo`, taken in every problem of a `Batch` at once."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from svmlib.solver.batch import Batch
from svmlib.solver.dual import EPS
from svmlib.solver.progress import Progress
from svmlib.solver.rough import RoughGram, first_aim
from svmlib.solver.small import SMALL

FEWEST = 4  # With fewer problems than this, `smo` on each is faster.
STRIDE = 8  # Steps between looks at who has settled. A few too many do no harm.
# A step this much too long loses a tenth of its gain, but zigzags less: a fifth fewer are needed.
OVERSHOOT, WIDE = 1.3, 100  # With fewer than WIDE points, more are needed instead.
# A step takes room from i's side 0 (rising) and j's side 1 (falling), and gives it to the others.
SIDES = np.array([[[0], [1]], [[1], [0]]])


class StoredRows:
    """Rows of K from a stack of Gram matrices. Each problem has a layer, and its cells `points`."""

    def __init__(
        self, stack: np.ndarray, layers: np.ndarray, points: np.ndarray, run_length: int
    ) -> None:
        n = stack.shape[1]
        self.windows = sliding_window_view(stack.ravel(), run_length)
        self.offsets = (layers[:, None] * n + points) * n
        self.runs = points[:, ::run_length].copy()
        self.diagonal = stack.diagonal(axis1=1, axis2=2)[layers[:, None], points]

    def fetch(self, cells: np.ndarray) -> np.ndarray:
        return self.windows[self.offsets.take(cells)[:, None] + self.runs].reshape(len(cells), -1)

    def keep(self, problems: np.ndarray) -> None:
        self.offsets, self.runs = self.offsets[problems], self.runs[problems]


class ComputedRows:
    """Rows of an RBF kernel, computed when needed. In few dimensions that beats storing K."""

    def __init__(self, gram: RoughGram, points: np.ndarray) -> None:
        self.gram, self.points, self.diagonal = gram, points, gram.diagonal[points]
        self.columns = np.ascontiguousarray(gram.U.take(points, axis=0).transpose(0, 2, 1))

    def fetch(self, cells: np.ndarray) -> np.ndarray:
        exponents = self.gram.swapped(self.points.take(cells))[:, None] @ self.columns
        return self.gram.exp(exponents[:, 0])

    def keep(self, problems: np.ndarray) -> None:
        self.points, self.columns = self.points[problems], self.columns[problems]


@np.errstate()  # Restores the buffer size.
def lockstep(
    batch: Batch, rows: StoredRows | ComputedRows, error: float, tol: float, progress: Progress
) -> np.ndarray:
    """Advance each problem until it meets `tol` or SMO stops paying, and say which surely meet it.

    Each entry of `rows` may be `error` off, so each g may be off by `error`·Σ|βᵢ|.
    """
    np.setbufsize(256)  # With a buffer longer than a row, NumPy copies whatever it broadcasts.
    tables, is_sure = _Tables(batch, rows.diagonal, error), np.zeros(len(batch), bool)
    error = error or 64 * EPS * rows.diagonal.max(axis=1)
    drift = np.finfo(rows.diagonal.dtype).eps  # What each step's rounding adds to the error in g.
    turns = (batch.lower < batch.upper).sum(axis=1) + 100  # The steps that SMO is given at least.
    # The stragglers on a float32 kernel stay, because no other method would reuse its rows.
    fewest = FEWEST if rows.diagonal.dtype == float else 1
    stretch = OVERSHOOT if rows.diagonal.dtype != float and batch.y.shape[1] >= WIDE else 1.0
    total, aim = np.abs(batch.beta).sum(axis=1), np.full(len(batch), first_aim(tol))
    while len(left := tables.problems):
        progress.show(f"{len(left)} problems in step")
        violations, steps = tables.violations(), batch.steps[left]
        is_done = ~(violations > aim[left]) | (steps >= 4 * turns[left])
        if steps[0] >= turns[left].min():  # Where few are free, the exact finish is cheap.
            free = np.count_nonzero(np.minimum(*tables.rooms), axis=1)
            is_done |= (steps >= turns[left]) & (6 * free < np.minimum(turns[left], SMALL))
        is_done |= np.count_nonzero(~is_done) < fewest
        if is_done.mean() > 0.2:  # Leaving copies the tables, so problems leave in groups.
            done = left[is_done]
            tables.write_back(batch, is_done)
            total[done] = np.abs(batch.beta[done]).sum(axis=1)
            sure_aim = (0.99 * tol - 2 * (error * total + drift * batch.steps))[done]
            is_sure[done] = violations[is_done] <= sure_aim
            # A few more steps can make room for the error, and so spare a check in float64.
            goes_on = ~is_sure[done] & (violations[is_done] <= aim[done]) & (sure_aim > tol / 10)
            aim[done], is_done[is_done] = 0.9 * sure_aim, ~goes_on
            tables.keep(~is_done)
            rows.keep(~is_done)
        for _ in range(STRIDE if len(tables.problems) else 0):
            tables.step(rows, stretch)
        batch.steps[tables.problems] += STRIDE
    return is_sure


class _Tables:
    """What a step needs, for the `problems` that are still in step.

    `demands` holds the floors and then the ceilings; `rooms`, how far each β can rise and fall.
    """

    def __init__(self, batch: Batch, diagonal: np.ndarray, error: float) -> None:
        self.problems = np.arange(len(batch))
        self.demands = np.array(batch.demands(), diagonal.dtype)
        self.rooms = np.array([batch.upper - batch.beta, batch.beta - batch.lower])
        # A little is added to η, which is 0 for two copies of one point.
        flat = 8 * np.finfo(diagonal.dtype).eps * diagonal.max(axis=1, keepdims=True) + 2 * error
        if np.isinf(self.rooms).any():  # No bound would stop a step where rounding cancelled that.
            flat *= 16
        self.halves = (diagonal + flat + 1e-100) / 2
        self.whole = 2 * self.halves[0, 0] if (diagonal == diagonal[0, 0]).all() else None
        self.never = np.array([-np.inf, np.inf], diagonal.dtype)[SIDES]
        self.keep(np.ones(len(batch), bool))

    def keep(self, kept: np.ndarray) -> None:
        self.problems, self.halves = self.problems[kept], self.halves[kept]
        self.demands, self.rooms = (t.compress(kept, axis=1) for t in (self.demands, self.rooms))
        self.floors, self.ceilings = self.demands
        self.starts = np.arange(len(self.problems)) * self.floors.shape[1]
        self.pair, self.sides = np.empty((2, len(self.problems)), np.intp), SIDES * self.floors.size

    def violations(self) -> np.ndarray:
        top = self.floors.take(self.starts + self.floors.argmax(axis=1))  # Quicker than max.
        return top - self.ceilings.take(self.starts + self.ceilings.argmin(axis=1))

    def step(self, rows: StoredRows | ComputedRows, stretch: float) -> None:
        """One SMO step in each problem, `stretch` times the best. i, j index flattened tables."""
        i = np.add(self.starts, self.floors.argmax(axis=1), self.pair[0])
        K_i = rows.fetch(i)
        half_eta = (self.whole or self.halves + self.halves.take(i)[:, None]) - K_i
        slopes = self.floors.take(i)[:, None] - self.ceilings
        lengths = np.abs(np.divide(slopes, half_eta, half_eta), half_eta)
        gains = np.multiply(slopes, lengths, slopes)  # Negative where the pair does not violate.
        j = np.add(self.starts, gains.argmax(axis=1), self.pair[1])
        cells = self.pair + self.sides
        rooms = self.rooms.take(cells)
        t = np.where(gains.take(j) > 0, lengths.take(j), 0) * (stretch / 2)
        t = np.minimum(t, np.minimum(rooms[0, 0], rooms[0, 1]))

        K_i -= rows.fetch(j)
        K_i *= t.astype(K_i.dtype, copy=False)[:, None]
        self.demands -= K_i
        rooms[0] -= t
        rooms[1] += t
        self.rooms.put(cells, rooms)
        self.demands.put(cells, np.where(rooms, self.demands.take(cells[0]), self.never))

    def write_back(self, batch: Batch, which: np.ndarray) -> None:
        k, (up, down) = self.problems[which], self.rooms[:, which]
        # Measured from the nearer bound, a multiplier that is on one is on it exactly.
        batch.beta[k] = np.where(up < down, batch.upper[k] - up, batch.lower[k] + down)
        batch.g[k] = np.where(
            up > 0, self.floors[which], np.where(down > 0, self.ceilings[which], 0)
        )
