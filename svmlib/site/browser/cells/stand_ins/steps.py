"""Stand-ins for scikit-learn's pipeline and the steps that prepare features."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from svmlib.base.estimator import Estimator, Transformer
from svmlib.language import tr

__all__ = ["Pipeline", "SelectKBest", "StandardScaler", "make_pipeline"]


class StandardScaler(Transformer):
    def __init__(self) -> None:
        """It has no parameters here."""

    def fit(self, X: Any, y: Any = None) -> Self:
        X = np.asarray(X, dtype=float)
        self.mean_ = X.mean(axis=0)
        self.scale_ = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)
        return self

    def transform(self, X: Any) -> np.ndarray:
        return (np.asarray(X) - self.mean_) / self.scale_


@dataclass(repr=False, eq=False, kw_only=True)
class SelectKBest(Transformer):
    """Keeps the k features whose classes lie furthest apart, by the F statistic."""

    k: int = 10

    def fit(self, X: Any, y: Any = None) -> Self:
        X = np.asarray(X, dtype=float)
        groups = [X[np.asarray(y) == label] for label in np.unique(y)]
        between = sum(len(g) * (g.mean(axis=0) - X.mean(axis=0)) ** 2 for g in groups)
        within = sum(len(g) * g.var(axis=0) for g in groups)
        self.scores_ = between / (len(groups) - 1) / (within / (len(X) - len(groups)))
        return self

    def transform(self, X: Any) -> np.ndarray:
        best = np.argsort(np.nan_to_num(self.scores_, nan=-1), kind="stable")[::-1][: self.k]
        return np.asarray(X)[:, np.sort(best)]


@dataclass(repr=False, eq=False)
class Pipeline(Estimator):
    steps: list[tuple[str, Any]]

    @property
    def named_steps(self) -> dict[str, Any]:
        return dict(self.steps)

    def __getitem__(self, key: int | str) -> Any:
        return self.named_steps[key] if isinstance(key, str) else self.steps[key][1]

    def set_params(self, **params: Any) -> Self:
        for key, value in params.items():
            name, _, inner = key.partition("__")
            if name not in self.named_steps or not inner:
                raise ValueError(
                    tr(
                        "Write {key!r} as STEP__NAME, with {steps}.",
                        key=key,
                        steps=list(self.named_steps),
                    )
                )
            self[name].set_params(**{inner: value})
        return self

    def fit(self, X: Any, y: Any = None) -> Self:
        for step in self._preparations():
            X = step.fit_transform(X, y)
        self[-1].fit(X, y)
        return self

    def __getattr__(self, name: str) -> Any:
        if name not in ("predict", "predict_proba", "decision_function", "score", "transform"):
            return object.__getattribute__(self, name)

        def after_preparing(X: Any, *others: Any) -> Any:
            for step in self._preparations():
                X = step.transform(X)
            return getattr(self[-1], name)(X, *others)

        return after_preparing

    def _preparations(self) -> list[Any]:
        return [step for _, step in self.steps[:-1] if step not in (None, "passthrough")]


def make_pipeline(*steps: Any) -> Pipeline:
    return Pipeline([(type(step).__name__.lower(), step) for step in steps])
