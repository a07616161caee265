"""The linear support vector classifier, for many rows or many features."""

import math
import warnings
from collections.abc import Mapping
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from svmlib.base.estimator import Classifier
from svmlib.base.matrices import Matrix, dense, is_sparse
from svmlib.base.validation import as_features, as_labels, as_weights
from svmlib.models.settings import check_settings
from svmlib.models.training import TrainingSet
from svmlib.solver.certificate import Certificate
from svmlib.solver.errors import ConvergenceWarning
from svmlib.solver.progress import Progress

LOSSES = ("squared_hinge", "hinge")
SMALL_ENTRIES = 20_000  # Up to this size of X, solving to rounding costs only milliseconds.


class LinearSVC(Classifier):
    """A linear classifier, which minimises ½‖w‖² + C Σ ξᵢ² or, with the hinge, ½‖w‖² + C Σ ξᵢ.

    It works on w itself, so its time grows in step with the rows, dense or sparse. Unlike
    scikit-learn's, it never penalises b: with the hinge and two classes it solves the same problem
    as `SVC(kernel="linear")`. With more classes, each is trained against all the rest.

    Args:
        C: The price of slack.
        loss: `"squared_hinge"` or `"hinge"`.
        fit_intercept: If false, b = 0.
        tol: The largest duality gap to accept, as a share of the objective.
        class_weight: A factor on C for the rows of each class, as a dict, or `"balanced"`.
        verbose: Show progress on standard error.

    Attributes:
        classes_: The sorted labels. With two, a positive score means `classes_[1]`.
        coef_: w, in one row for two classes, and otherwise in a row for each class.
        intercept_: b for each row of `coef_`.
        certificate_: `primal`, `dual` and `gap`, summed over those rows, and the largest
            `kkt_violation` of the dual.
        n_iter_: The most Newton steps that any of them took.

    >>> model = LinearSVC(loss="hinge").fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> model.coef_.round(6), model.intercept_.round(6)
    (array([[0.5, 0.5]]), array([-2.]))
    """

    def __init__(
        self,
        C: float = 1.0,
        *,
        loss: str = "squared_hinge",
        fit_intercept: bool = True,
        tol: float = 1e-6,
        class_weight: Mapping | str | None = None,
        verbose: bool = False,
    ) -> None:
        self.C = C
        self.loss = loss
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.class_weight = class_weight
        self.verbose = verbose

    def fit(self, X: Matrix, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from the rows of X and their labels y. `sample_weight` multiplies each row's C.

        A fit that fails or is interrupted leaves the model as it was.
        """
        # Imported late, the solver reaches the browser as source, at half the size of bytecode.
        from svmlib.solver.primal.problem import Primal
        from svmlib.solver.primal.solve import solve_primal

        self._check_settings()
        given, X = X, as_features(X, canonical=False)
        classes, points, codes, C = self._rows_that_count(X, y, sample_weight)
        tol = min(self.tol, 1e-12) if points.size <= SMALL_ENTRIES else self.tol
        solutions = []
        with Progress(self.verbose) as progress, np.errstate(all="ignore"):
            centre = _far_centre(points) * self.fit_intercept
            points = _shifted(points, centre)
            for code in range(len(classes)) if len(classes) > 2 else [1]:
                progress.problem = f"class {code + 1} of {len(classes)}" * (len(classes) > 2)
                signs = 2.0 * (codes == code) - 1
                problem = Primal(points, signs, C, self.loss != "hinge", self.fit_intercept)
                solutions.append(solve_primal(problem, tol, progress))
        certificate = self._confirmed([solution.certificate for solution in solutions])

        self.classes_, self.certificate_ = classes, certificate
        self.coef_ = np.array([solution.w for solution in solutions])
        self.intercept_ = np.array([solution.b for solution in solutions]) - self.coef_ @ centre
        self.n_iter_ = max(solution.steps for solution in solutions)
        self._remember_columns(given, X)
        return self

    def decision_function(self, X: Matrix) -> np.ndarray:
        """The score w·x + b of each row; with three or more classes, a column for each class."""
        X = self._features_like_training(X)
        with np.errstate(all="ignore"):
            scores = X @ self.coef_.T + self.intercept_
        if not np.isfinite(scores).all():
            raise ValueError("The scores overflow on this X. Scale it as the training data was.")
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Matrix) -> np.ndarray:
        """The class with the highest score."""
        scores = self.decision_function(X)
        return self.classes_[
            (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        ]

    def _pair_scores(self, X: Matrix) -> np.ndarray:
        """For `PlattScaling`: a column for each pair of classes, positive for the later one."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            return scores[:, None]
        earlier, later = np.triu_indices(len(self.classes_), 1)
        return scores[:, later] - scores[:, earlier]

    def _check_settings(self) -> None:
        check_settings(self.get_params(deep=False))
        if math.isinf(self.C):
            raise ValueError("C must be finite. For a hard margin, use SVC(kernel='linear').")
        if not (isinstance(self.loss, str) and self.loss in LOSSES):
            raise ValueError(f"loss must be one of {LOSSES}, but it is {self.loss!r}.")
        if not isinstance(self.fit_intercept, bool | np.bool_):
            raise ValueError(f"fit_intercept must be True or False, not {self.fit_intercept!r}.")

    def _rows_that_count(
        self, X: Matrix, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[np.ndarray, Matrix, np.ndarray, np.ndarray]:
        """The classes; and the rows that have weight, with the class number and C of each."""
        n = X.shape[0]
        train = TrainingSet.of(as_labels(y, n), as_weights(sample_weight, n), self.class_weight)
        order = np.argsort(train.rows, kind="stable")  # In X's own order, X needs no copy.
        points = X if len(order) == n else X[train.rows[order]]
        return train.classes, points, train.codes[order], train.bounds(self.C)[order]

    def _confirmed(self, parts: list[Certificate]) -> Certificate:
        """One certificate for all the classes, with a warning if any of them misses `tol`."""
        table = np.array([[c.primal, c.dual, c.gap, c.kkt_violation] for c in parts])
        if not np.isfinite(table).all():
            raise ValueError("The objective overflows float64. Scale the features, or lower C.")
        worst = max(part.gap / part.primal for part in parts)
        if worst > self.tol:
            message = (
                f"The optimum is not confirmed to tol={self.tol:g}: the duality gap is {worst:.1e} "
                "of the objective. Scale the features, lower C, or raise tol."
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        primal, dual, gap, _ = table.sum(axis=0).tolist()
        return Certificate(primal, dual, gap, float(table[:, 3].max()))


def _far_centre(X: Matrix) -> np.ndarray:
    """For each column, an offset so large that it would swamp the digits that matter; or else 0."""
    n, d = X.shape
    centre, columns = np.zeros(d), np.arange(d)
    if is_sparse(X):  # Only a column without zeros can have one.
        shortest = np.argsort(np.diff(X.indptr))[:4]  # In text, these already rule them all out.
        rows = (set(X.indices[X.indptr[i] : X.indptr[i + 1]].tolist()) for i in shortest)
        if not set.intersection(*rows):
            return centre
        columns = np.flatnonzero(np.bincount(X.indices, minlength=d) >= n)
        if not len(columns):
            return centre
    sample = dense(X[:: 1 + n // 64][:, columns])
    middle = np.sort(sample, axis=0)[len(sample) // 2]
    centre[columns] = middle * (np.abs(middle) > 1000 * np.abs(sample - middle).mean(axis=0))
    return centre


def _shifted(X: Matrix, centre: np.ndarray) -> Matrix:
    if not centre.any():
        return X
    if is_sparse(X):
        return X - type(X)(np.ones((X.shape[0], 1))) @ type(X)(centre[None])
    return X - centre
