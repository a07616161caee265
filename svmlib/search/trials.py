"""The fits of a grid search, arranged to repeat as little work as they can.

The inner products serve every gamma. One gamma's Gram matrix serves every other setting, fold and
pair of classes, and scores the held-out rows too. Each C starts from the last one's solution.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from math import comb, prod
from typing import Any

import numpy as np

from svmlib.base.estimator import OutlierDetector
from svmlib.base.folds import Fold
from svmlib.base.matrices import Matrix, is_sparse
from svmlib.base.validation import encode
from svmlib.models.classifier import KernelClassifier
from svmlib.models.kernel_model import KernelModel
from svmlib.models.pair_batches import PairBatch, pair_batches
from svmlib.models.pairs import pair_sums, tally
from svmlib.models.settings import make_kernel
from svmlib.models.space import Space, take
from svmlib.models.svc import SVC
from svmlib.models.training import TrainingSet
from svmlib.solver.certificate import warn_if_unsolved
from svmlib.solver.dual import Dual
from svmlib.solver.errors import ImpossibleNuError
from svmlib.solver.gram import Gram, KernelGram, StoredGram
from svmlib.solver.lockstep import StoredRows, lockstep
from svmlib.solver.progress import Progress
from svmlib.solver.solve_many import solve_rest
from svmlib.solver.warm_start import start_from


@dataclass(frozen=True, eq=False)
class Outcome:
    """What one fit says about the rows that its fold held out, or the `error` that refused it."""

    place: tuple[int, ...]  # Which value of each setting, in the order of the grid.
    fold: int
    predicted: Any = None
    scores: Any = None  # As from `decision_function`; in regression, the predictions.
    classes: Any = None
    error: ValueError | None = None


@dataclass
class Trial:
    """Gamma number j on fold number k."""

    j: int
    k: int
    gram: Gram
    layer: int
    fold: Fold
    train: TrainingSet

    @property
    def rows(self) -> np.ndarray:
        """The training points, as rows of `gram`."""
        return self.fold[0][self.train.rows]

    def answers(self, model: KernelModel, f: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The predictions and the scores, given each problem's f on the held-out rows."""
        if isinstance(model, OutlierDetector):
            return np.where(f[:, 0] >= 0, 1, -1), f[:, 0]
        if (classes := self.train.classes) is None:
            return f[:, 0], f[:, 0]
        if len(classes) == 2:
            return classes[(f[:, 0] > 0).astype(int)], f[:, 0]
        votes = tally(f, len(classes))
        return classes[votes.argmax(axis=1)], votes


class OneByOne:
    """Fits each trial by itself, from its last solution if its problems start at β = 0."""

    def __init__(self, trials: list[Trial]) -> None:
        self.trials = trials
        self.last: list[list[Dual]] = [[] for _ in trials]

    @np.errstate(all="ignore")
    def fit(self, model: KernelModel, progress: Progress) -> list[Any]:
        """For each trial, f on its held-out rows, or the reason that there is none."""
        found: list[Any] = []
        for trial, last in zip(self.trials, self.last, strict=True):
            try:
                duals = model._problems(trial.gram, trial.rows, trial.train)
                for old, new in zip(last, duals, strict=False):
                    if not new.beta.any():
                        start_from(np.abs(old.beta), trial.gram, new)
                model._solve(trial.gram, duals, model.tol, progress)
            except ImpossibleNuError as error:
                found.append(error)
                continue
            warn_if_unsolved(duals, model.tol)
            last[:] = duals
            functions = [(dual.rows, *model._function(dual, trial.train)) for dual in duals]
            f = [trial.gram.times(beta, rows, trial.fold[1]) + b for rows, beta, b in functions]
            found.append(np.transpose(f))
        return found


class InStep:
    """Fits an `SVC` on all the trials at once. A fold gives its held-out rows a C of 0."""

    def __init__(self, trials: list[Trial], stack: np.ndarray, y: np.ndarray) -> None:
        self.trials, self.stack, self.sizes = trials, stack, np.bincount(encode(y)[1])
        self.batches: list[PairBatch] = []

    @np.errstate(all="ignore")
    def fit(self, model: Any, progress: Progress) -> list[Any]:
        trials, count, n = self.trials, len(self.sizes), self.stack.shape[1]
        C = np.array([np.bincount(t.rows, t.train.bounds(model.C), n) for t in trials])
        for batch in self.batches:
            batch.set_bounds(C)
        self.batches = self.batches or list(pair_batches(self.sizes, C))
        layers, grams = np.array([t.layer for t in trials]), [t.gram for t in trials]
        tables = np.zeros((len(trials), count - 1, n))
        b = np.full((len(trials), comb(count, 2)), np.nan)  # A fold may lack a class.
        for batch in self.batches:
            rows = StoredRows(self.stack, layers[batch.fits], batch.points, batch.run_length)
            is_sure = lockstep(batch, rows, 0.0, model.tol, progress)
            duals = solve_rest(grams, batch, ~is_sure, model.tol, model._memory, progress)
            warn_if_unsolved(duals.values(), model.tol)
            batch.read(tables, b)
        return [
            (pair_sums(self.stack[t.layer, t.fold[1]], table, self.sizes) + b_t)[:, ~np.isnan(b_t)]
            for t, table, b_t in zip(trials, tables, b, strict=True)
        ]


def held_out(
    model: KernelModel, X: Matrix, y: Any, grid: Mapping[str, tuple], folds: list[Fold], scale: bool
) -> Iterator[Outcome]:
    """Fit `model` at every setting of the `grid` on every fold, in no particular order."""
    model = model._copy()
    if isinstance(model, KernelClassifier):
        # With each class in one piece, a pair's share of the Gram matrix is quick to read.
        order = np.argsort(encode(y)[1], kind="stable")
        X, y, place = take(X, order, model._is_precomputed), y[order], np.argsort(order)
        folds = [(place[train], place[test]) for train, test in folds]
    names = sorted(set(grid) - {"gamma"}, key=lambda name: name == "C")  # C changes fastest.
    gammas, cache_size = grid.get("gamma", (model.gamma,)), model.cache_size
    done, total = 0, len(folds) * prod(map(len, grid.values()))
    with Progress(model.verbose) as progress:
        for stack, trials in _batches(model, X, y, gammas, folds, scale, cache_size):
            model.cache_size = cache_size - stack.nbytes / 2**20
            can_keep_step = isinstance(model, SVC) and len(stack)
            fitter = InStep(trials, stack, y) if can_keep_step else OneByOne(trials)
            for indices in product(*(np.argsort(grid[name]).tolist() for name in names)):
                progress.task, done = f"{done} of {total} fits", done + len(trials)
                index = dict(zip(names, indices, strict=True))
                model.set_params(**{name: grid[name][i] for name, i in index.items()})
                model._check_settings()
                for trial, f in zip(trials, fitter.fit(model, progress), strict=True):
                    cell = tuple(index.get(name, trial.j) for name in grid)
                    if isinstance(f, ValueError):
                        yield Outcome(cell, trial.k, classes=trial.train.classes, error=f)
                    else:
                        yield Outcome(cell, trial.k, *trial.answers(model, f), trial.train.classes)


def _batches(
    model: KernelModel,
    X: Matrix,
    y: Any,
    gammas: tuple,
    folds: list[Fold],
    scale: bool,
    cache_size: float,
) -> Iterator[tuple[np.ndarray, list[Trial]]]:
    """Every gamma on every fold, in batches that share a stack of Gram matrices."""
    # Folds share a kernel unless it depends on their training rows.
    apart = scale or (model.kernel in ("rbf", "poly") and "scale" in gammas)
    sets = [
        model._training_set(y if y is None else y[rows], np.ones(len(rows))) for rows, _ in folds
    ]
    n = X.shape[0]
    # Leave room for the inner products, and for one fold's copy of its part of a matrix.
    room = int(cache_size * 2**20) // (8 * n * n) - 2
    stack = np.empty((min(max(room, 0), len(gammas)), n, n))
    for group in [[k] for k in range(len(folds))] if apart else [list(range(len(folds)))]:
        train = folds[group[0]][0]
        grams = _grams(model, standardised(X, train) if scale else X, train, gammas, stack)
        trials: list[Trial] = []
        for j, (layer, gram) in enumerate(grams):
            trials += [Trial(j, k, gram, layer, folds[k], sets[k]) for k in group]
            if layer + 1 >= len(stack) or j + 1 == len(gammas):
                yield stack, trials
                trials = []


def _grams(
    model: KernelModel, X: Matrix, train: np.ndarray, gammas: tuple, stack: np.ndarray
) -> Iterator[tuple[int, Gram]]:
    """Each gamma's Gram matrix, stored in the next layer of `stack` if that has any."""
    space, products = None, np.empty(0)
    for j, gamma in enumerate(gammas):
        kernel = make_kernel(model.kernel, model.degree, gamma, model.coef0, X[train])
        last, space = space, Space.around(X, kernel, model._needs_origin)
        gram, layer = space.gram(X), j % max(len(stack), 1)
        if not len(stack):
            yield layer, gram
            continue
        if isinstance(gram, KernelGram):
            P = gram.points
            if last is None or (last.centre is None) != (space.centre is None):
                products = P.dot(P)
            stack[layer] = products
            stack[layer] = kernel.from_products(stack[layer], P, P)
            np.fill_diagonal(stack[layer], gram.diagonal)  # The same, but for rounding.
        else:
            stack[layer] = gram.matrix()
        yield layer, StoredGram(stack[layer])


@np.errstate(all="ignore")
def standardised(X: Matrix, train: np.ndarray) -> Matrix:
    """X with unit variance on the training rows; with zero mean too, unless it is sparse."""
    rows = X[train]
    mean = np.asarray(rows.mean(axis=0)).ravel()
    if is_sparse(X):
        squares = np.bincount(rows.indices, (rows.data - mean[rows.indices]) ** 2, len(mean))
        zeros = len(train) - np.bincount(rows.indices, minlength=len(mean))
        spread = np.sqrt((squares + zeros * mean**2) / len(train))
    else:
        spread = rows.std(axis=0)
    if not np.isfinite(spread).all():
        raise ValueError("The variance of X overflows float64. Divide X by its largest value.")
    spread[spread <= len(train) * np.finfo(float).eps * np.abs(mean)] = 1  # A constant column.
    return X.multiply(1 / spread).tocsr() if is_sparse(X) else (X - mean) / spread
