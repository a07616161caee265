"""Stand-ins for those of scikit-learn's models whose problem has one solution.

They solve the same problem to full accuracy, so `solver`, `tol` and the like change nothing.
"""

from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

import svmlib
from svmlib.base.estimator import Classifier, Regressor
from svmlib.kernels import RBF, Linear
from svmlib.language import tr
from svmlib.site.browser.cells.stand_ins.absent import AbsentError

__all__ = [
    "KernelRidge",
    "LinearRegression",
    "LinearSVC",
    "LogisticRegression",
    "OneVsRestClassifier",
]


class LinearRegression(Regressor):
    def __init__(self) -> None:
        """It has no parameters here."""

    def fit(self, X: Any, y: Any) -> Self:
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        self.coef_ = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]
        self.intercept_ = y.mean() - X.mean(axis=0) @ self.coef_
        return self

    def predict(self, X: Any) -> np.ndarray:
        return np.asarray(X) @ self.coef_ + self.intercept_


@dataclass(repr=False, eq=False)
class KernelRidge(Regressor):
    alpha: float = 1.0
    _: KW_ONLY
    kernel: str = "linear"
    gamma: float | None = None

    def fit(self, X: Any, y: Any) -> Self:
        self.X_fit_ = np.asarray(X, dtype=float)
        self.dual_coef_ = np.linalg.solve(self._gram(X) + self.alpha * np.eye(len(y)), y)
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self._gram(X) @ self.dual_coef_

    def _gram(self, X: Any) -> np.ndarray:
        if self.kernel not in ("linear", "rbf"):
            raise AbsentError(tr("KernelRidge with the kernel {name!r}", name=self.kernel))
        gamma = self.gamma or 1 / self.X_fit_.shape[1]
        return (RBF(gamma) if self.kernel == "rbf" else Linear())(X, self.X_fit_)


class _Hyperplane(Classifier):
    def fit(self, X: Any, y: Any) -> Self:
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2:
            raise AbsentError(
                tr("{model} for {n} classes", model=type(self).__name__, n=len(self.classes_))
            )
        weights = self._solve(np.asarray(X, dtype=float), 2 * codes - 1)
        self.coef_, self.intercept_ = weights[None, :-1], weights[-1:]
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        return np.asarray(X) @ self.coef_[0] + self.intercept_[0]

    def predict(self, X: Any) -> np.ndarray:
        return self.classes_[(self.decision_function(X) > 0).astype(int)]

    def _solve(self, X: np.ndarray, signs: np.ndarray) -> np.ndarray:
        """w, and then b."""
        raise NotImplementedError


@dataclass(repr=False, eq=False, kw_only=True)
class LogisticRegression(_Hyperplane):
    """Minimises ½‖w‖² + C Σ log(1 + exp(−yᵢ f(xᵢ))), by Newton's method."""

    C: float = 1.0
    tol: float = 1e-4
    solver: str = "lbfgs"
    max_iter: int = 100

    def predict_proba(self, X: Any) -> np.ndarray:
        return _sigmoid(np.outer(self.decision_function(X), [-1, 1]))

    def _solve(self, X: np.ndarray, signs: np.ndarray) -> np.ndarray:
        rows = signs[:, None] * np.column_stack([X, np.ones(len(X))])
        ridge = np.append(np.ones(X.shape[1]), 0) / self.C

        def objective(w: np.ndarray) -> float:
            return ridge @ w**2 / 2 + np.logaddexp(0, -rows @ w).sum()

        w = np.zeros(len(ridge))
        for _ in range(200):
            push = _sigmoid(-rows @ w)
            gradient = ridge * w - push @ rows
            step = np.linalg.solve(np.diag(ridge) + rows.T * (push * (1 - push)) @ rows, gradient)
            if gradient @ step < 1e-12 * objective(w):
                break
            while objective(w - step) > objective(w):
                step /= 2
            w -= step
        return w - step


@dataclass(repr=False, eq=False, kw_only=True)
class LinearSVC(_Hyperplane):
    """As in LIBLINEAR, b is the weight of a constant feature, and so is penalised."""

    C: float = 1.0
    loss: str = "squared_hinge"
    intercept_scaling: float = 1.0
    tol: float = 1e-4
    dual: bool | str = "auto"

    def _solve(self, X: np.ndarray, signs: np.ndarray) -> np.ndarray:
        padded = np.column_stack([X, np.full(len(X), self.intercept_scaling)])
        model = svmlib.LinearSVC(C=self.C, loss=self.loss, fit_intercept=False, tol=1e-9)
        *w, b = model.fit(padded, signs).coef_[0]
        return np.array([*w, b * self.intercept_scaling])


@dataclass(repr=False, eq=False)
class OneVsRestClassifier(Classifier):
    estimator: Any

    def fit(self, X: Any, y: Any) -> Self:
        self.classes_ = np.unique(y)
        sides = [(np.asarray(y) == label).astype(int) for label in self.classes_]
        self.estimators_ = [deepcopy(self.estimator).fit(X, side) for side in sides]
        return self

    def predict(self, X: Any) -> np.ndarray:
        scores = [model.decision_function(X) for model in self.estimators_]
        return self.classes_[np.argmax(scores, axis=0)]


def _sigmoid(f: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -f))
