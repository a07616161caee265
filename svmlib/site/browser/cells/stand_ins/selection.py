"""Stand-ins for scikit-learn's cross-validation. The same seed gives the same folds."""

import itertools
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np

from svmlib.base.estimator import Classifier, Estimator
from svmlib.base.folds import Fold, make_folds
from svmlib.language import tr
from svmlib.site.browser.cells.stand_ins import metrics
from svmlib.site.browser.cells.stand_ins.absent import AbsentError
from svmlib.site.browser.cells.stand_ins.steps import Pipeline

__all__ = [
    "GridSearchCV",
    "KFold",
    "StratifiedKFold",
    "cross_val_predict",
    "cross_val_score",
    "validation_curve",
]


@dataclass
class KFold:
    n_splits: int = 5
    _: KW_ONLY
    shuffle: bool = False
    random_state: int | None = None

    def get_n_splits(self, *_data: object) -> int:
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: None = None) -> Iterator[Fold]:
        fold_of = self._deal(X, y, np.random.RandomState(self.random_state))
        for k in range(self.n_splits):
            yield np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)

    def _deal(self, X: Any, y: Any, random: np.random.RandomState) -> np.ndarray:
        in_order = self._in_order(X, np.zeros(len(X)), stratify=False)
        return in_order[np.argsort(random.permutation(len(X)))] if self.shuffle else in_order

    def _in_order(self, X: Any, labels: np.ndarray, stratify: bool) -> np.ndarray:
        fold_of = np.empty(len(labels), dtype=int)
        for k, (_, test) in enumerate(make_folds(self.n_splits, X, labels, stratify=stratify)):
            fold_of[test] = k
        return fold_of


class StratifiedKFold(KFold):
    def _deal(self, X: Any, y: Any, random: np.random.RandomState) -> np.ndarray:
        labels = np.asarray(y)
        fold_of = self._in_order(X, labels, stratify=True)
        for label in dict.fromkeys(labels.tolist()) if self.shuffle else ():
            fold_of[labels == label] = random.permutation(fold_of[labels == label])
        return fold_of


def cross_val_score(
    estimator: Any, X: Any, y: Any, *, cv: Any = 5, scoring: str | None = None
) -> np.ndarray:
    trials = _trials(estimator, X, y, cv)
    return np.array([_score(model, rows, truth, scoring) for model, _, (rows, truth), _ in trials])


def cross_val_predict(
    estimator: Any, X: Any, y: Any, *, cv: Any = 5, method: str = "predict"
) -> np.ndarray:
    trials = list(_trials(estimator, X, y, cv))
    rows = np.concatenate([test for *_, test in trials])
    if not np.array_equal(np.sort(rows), np.arange(len(y))):
        raise ValueError(tr("cross_val_predict needs folds that test each row exactly once."))
    answers = [getattr(model, method)(held_back[0]) for model, _, held_back, _ in trials]
    return np.concatenate(answers)[np.argsort(rows)]


def validation_curve(
    estimator: Any, X: Any, y: Any, *, param_name: str, param_range: Any, cv: Any = 5
) -> tuple[np.ndarray, np.ndarray]:
    models = [deepcopy(estimator).set_params(**{param_name: value}) for value in param_range]
    scores = np.array(
        [
            [
                (fit.score(*seen), fit.score(*unseen))
                for fit, seen, unseen, _ in _trials(m, X, y, cv)
            ]
            for m in models
        ]
    )
    return scores[..., 0], scores[..., 1]


@dataclass(repr=False, eq=False)
class GridSearchCV(Estimator):
    estimator: Any
    param_grid: dict[str, Any]
    _: KW_ONLY
    scoring: str | None = None
    cv: Any = 5

    def fit(self, X: Any, y: Any) -> Self:
        names = sorted(self.param_grid)
        values = itertools.product(*(self.param_grid[name] for name in names))
        grid = [dict(zip(names, row, strict=True)) for row in values]
        models = [deepcopy(self.estimator).set_params(**params) for params in grid]
        means = [cross_val_score(m, X, y, cv=self.cv, scoring=self.scoring).mean() for m in models]
        best = int(np.argmax(means))
        self.cv_results_ = {"params": grid, "mean_test_score": np.array(means)}
        self.best_params_, self.best_score_ = grid[best], means[best]
        self.best_estimator_ = models[best].fit(X, y)
        return self

    def score(self, X: Any, y: Any) -> float:
        return _score(self.best_estimator_, X, y, self.scoring)

    def __getattr__(self, name: str) -> Any:
        if name in ("predict", "predict_proba", "decision_function"):
            return getattr(self.best_estimator_, name)
        return super().__getattr__(name)


def _trials(estimator: Any, X: Any, y: Any, cv: Any) -> Iterator[tuple[Any, Any, Any, np.ndarray]]:
    """For each fold: a fitted copy, the (X, y) that it saw, those held back, and their rows."""
    X, y, final = np.asarray(X), np.asarray(y), _final(estimator)
    is_gram = getattr(final, "_is_precomputed", False)
    for train, test in make_folds(cv, X, y, stratify=isinstance(final, Classifier)):
        seen, unseen = ((X[np.ix_(r, train)] if is_gram else X[r], y[r]) for r in (train, test))
        yield deepcopy(estimator).fit(*seen), seen, unseen, test


def _final(estimator: Any) -> Any:
    if isinstance(estimator, Pipeline):
        return _final(estimator[-1])
    return _final(estimator.estimator) if isinstance(estimator, GridSearchCV) else estimator


def _score(model: Any, X: Any, y: Any, scoring: str | None) -> float:
    match scoring:
        case None:
            return model.score(X, y)
        case "accuracy":
            return metrics.accuracy_score(y, model.predict(X))
        case "neg_mean_absolute_error":
            return -metrics.mean_absolute_error(y, model.predict(X))
    raise AbsentError(tr("scikit-learn's score {name!r}", name=scoring))
