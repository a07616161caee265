"""Explicit features whose inner products approximate a kernel, for a linear model to use."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svmlib.base.estimator import Transformer
from svmlib.base.matrices import Matrix
from svmlib.base.optional import require
from svmlib.base.validation import as_weights
from svmlib.kernels.counts import require_whole
from svmlib.models.settings import check_settings, make_kernel
from svmlib.solver.errors import NOT_A_KERNEL
from svmlib.solver.gram import call_kernel, spans
from svmlib.solver.progress import Progress

BLOCK_ENTRIES = 2**18  # Features computed at once.


class FeatureMap(Transformer):
    """Transforms a block of rows at a time, so that only the result takes much memory."""

    n_components_: int
    n_components: int
    random_state: Any
    verbose: bool

    def transform(self, X: Matrix) -> Any:
        """The new features: a row for each point, and `n_components_` columns."""
        given, X = X, self._features_like_training(X)
        features = np.empty((X.shape[0], self.n_components_))
        with Progress(self.verbose) as progress, np.errstate(all="ignore"):
            for rows in spans(len(features), max(256, BLOCK_ENTRIES // self.n_components_)):
                progress.show(f"{rows.start:,} of {len(features):,} rows")
                features[rows] = self._map(X[rows])
                if not np.isfinite(features[rows]).all():
                    raise ValueError("The features overflow on this X. Scale it, or lower gamma.")
        if vars(self).get("_sklearn_output_config") != {"transform": "pandas"}:
            return features
        pandas = require("pandas", "pandas", "A data frame")
        index = given.index if isinstance(given, pandas.DataFrame | pandas.Series) else None
        return pandas.DataFrame(features, index, self.get_feature_names_out(), copy=False)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Have `transform` return an array (`"default"`) or a data frame (`"pandas"`)."""
        if transform not in (None, "default", "pandas"):
            raise ValueError(f"transform must be 'default' or 'pandas', but it is {transform!r}.")
        if transform:  # Under the name that sklearn.clone carries over.
            self._sklearn_output_config = {"transform": transform}
        return self

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """A name for each column of the result."""
        prefix = type(self).__name__.lower()
        return np.array([f"{prefix}{k}" for k in range(self.n_components_)], dtype=object)

    def _map(self, X: Matrix) -> np.ndarray:
        raise NotImplementedError

    def _checked_generator(self) -> np.random.Generator:
        check_settings(self.get_params(deep=False))
        require_whole("n_components", self.n_components, least=1)
        try:
            return np.random.default_rng(self.random_state)
        except (TypeError, ValueError):
            raise ValueError(
                "random_state must be a whole number, 0 or more, a NumPy generator or None, but "
                f"it is {self.random_state!r}."
            ) from None


class Nystroem(FeatureMap):
    """Projects φ(x) onto the span of a few landmarks: z(x) = K(x, L) K(L, L)^(−½).

    Then z(x)·z(x′) is exactly K(x, x′) whenever one of the two is a landmark. To choose the
    landmarks yourself, fit on just those points.

    Args:
        kernel: As in `SVC`, but not `"precomputed"`. It may be a kernel on strings or graphs.
        degree: As in `SVC`.
        gamma: As in `SVC`.
        coef0: As in `SVC`.
        n_components: How many landmarks to draw from the training rows; at most all of them.
        random_state: The seed of that draw. `None` gives a new draw each time.
        verbose: Show the progress of `transform` on standard error.

    Attributes:
        components_: The landmarks.
        component_indices_: Their rows in the training data.
        normalization_: K(L, L)^(−½), without the directions in which K(L, L) is zero.
        kernel_: The kernel, with gamma worked out.

    >>> Z = Nystroem(gamma=0.5).fit_transform([[0], [2]])
    >>> (Z @ Z.T).round(4)
    array([[1.    , 0.1353],
           [0.1353, 1.    ]])
    """

    def __init__(
        self,
        kernel: str | Callable = "rbf",
        *,
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        n_components: int = 100,
        random_state: Any = 0,
        verbose: bool = False,
    ) -> None:
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.n_components = n_components
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, X: Matrix, y: Any = None, sample_weight: ArrayLike | None = None) -> Self:
        """Draw the landmarks, each row with a chance in proportion to its weight."""
        random = self._checked_generator()
        if self._is_precomputed:
            raise ValueError("Nystroem computes the kernel itself. Pass its name or a function.")
        given, X = X, self._features_to_fit(X)
        chances = as_weights(sample_weight, X.shape[0])
        chances = chances / chances.max()
        count = min(self.n_components, int(np.count_nonzero(chances)))
        rows = np.sort(random.choice(len(chances), count, replace=False, p=chances / chances.sum()))
        with np.errstate(all="ignore"):
            kernel = make_kernel(self.kernel, self.degree, self.gamma, self.coef0, X)
            self.normalization_ = _inverse_root(call_kernel(kernel, X[rows], X[rows]))
        self.kernel_, self.n_components_ = kernel, len(rows)
        self.components_, self.component_indices_ = X[rows], rows
        self._remember_columns(given, X)
        return self

    def _map(self, X: Matrix) -> np.ndarray:
        return call_kernel(self.kernel_, X, self.components_) @ self.normalization_


class RandomFourier(FeatureMap):
    """Random waves for the RBF kernel: z(x) = √(2/D) cos(Wᵀx + u), with D features.

    The entries of W are normal with variance 2γ, and those of u are uniform on [0, 2π). Then
    z(x)·z(x′) has the mean exp(−γ‖x − x′‖²), and an error of order 1/√D.

    Args:
        gamma: As in `SVC`. Only `"scale"` looks at the values in the training data.
        n_components: The number of waves, D.
        random_state: The seed of W and u. `None` gives a new draw each time.
        verbose: Show the progress of `transform` on standard error.

    Attributes:
        random_weights_: W, with a column for each wave.
        random_offset_: The shifts u, one for each wave.

    >>> Z = RandomFourier(gamma=0.5, n_components=10_000).fit_transform([[0], [2]])
    >>> (Z @ Z.T).round(1)
    array([[1. , 0.1],
           [0.1, 1. ]])
    """

    def __init__(
        self,
        *,
        gamma: float | str = "scale",
        n_components: int = 100,
        random_state: Any = 0,
        verbose: bool = False,
    ) -> None:
        self.gamma = gamma
        self.n_components = n_components
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, X: Matrix, y: Any = None) -> Self:
        """Draw the waves."""
        random, count = self._checked_generator(), self.n_components
        given, X = X, self._features_to_fit(X)
        gamma = make_kernel("rbf", 0, self.gamma, 0.0, X).gamma
        self.random_weights_ = random.normal(0, np.sqrt(2 * gamma), (X.shape[1], count))
        self.random_offset_ = random.uniform(0, 2 * np.pi, count)
        self.n_components_ = count
        self._remember_columns(given, X)
        return self

    def _map(self, X: Matrix) -> np.ndarray:
        phases = X @ self.random_weights_ + self.random_offset_
        return np.sqrt(2 / self.n_components_) * np.cos(phases)


def _inverse_root(K: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(K)
    allowance = 1e-6 * np.abs(values).max()  # Lets through a kernel computed in float32.
    if values[0] < -allowance or np.abs(K - K.T).max() > allowance:
        raise ValueError(NOT_A_KERNEL)
    real = values > max(1e-12 * values[-1], -2 * values[0])
    return vectors[:, real] / np.sqrt(values[real]) @ vectors[:, real].T
