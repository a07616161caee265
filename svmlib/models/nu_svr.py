"""Support vector regression that finds the height of its own tube."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from svmlib.base.matrices import Matrix
from svmlib.models.kernel_model import Solution
from svmlib.models.regressor import KernelRegressor
from svmlib.models.space import Space
from svmlib.models.training import TrainingSet
from svmlib.solver.dual import Dual, fill
from svmlib.solver.gram import Gram


class NuSVR(KernelRegressor):
    """ν-regression, which minimises ``½‖w‖² + C (νnε + Σ max(0, |yᵢ − f(xᵢ)| − ε))`` over ε too.

    The dual maximises y·β − ½βᵀKβ for β = α − α*, with Σαᵢ = Σαᵢ* = Cνn/2 and both in [0, C].
    With weights, n is their sum. The parameters and attributes not listed here are those of `SVR`.

    Args:
        nu: ν, in (0, 1]. At most this share of the points lies outside the tube and, if ε > 0, at
            least this share are support vectors.

    Attributes:
        epsilon_: The ε that it found. `SVR` with that ε and the same C has the same w.

    >>> model = NuSVR(kernel="linear", nu=0.5, C=10).fit([[0], [1], [2], [3]], [0, 2, 2, 4])
    >>> model.coef_.round(6), round(model.epsilon_, 6)
    (array([[1.]]), 0.5)
    """

    def __init__(
        self,
        *,
        nu: float = 0.5,
        C: float = 1.0,
        kernel: str | Callable = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 500,
        verbose: bool = False,
    ) -> None:
        self.nu = nu
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.verbose = verbose

    def _problems(self, gram: Gram, rows: np.ndarray, train: TrainingSet) -> list[Dual]:
        dual, C = self._tube(gram, rows, train, epsilon=0.0), train.bounds(self.C)
        # Starting with α = α* makes w = 0. The extreme targets are the likeliest support vectors.
        alpha = fill(self.nu * C.sum() / 2, C, np.argsort(-np.abs(train.targets), kind="stable"))
        return [replace(dual, beta=np.concatenate([alpha, -alpha]), starts=(0, len(rows)))]

    def _keep(
        self, X: Matrix, train: TrainingSet, space: Space, gram: Gram, solution: Solution
    ) -> None:
        super()._keep(X, train, space, gram, solution)
        top, bottom = solution.duals[0].levels()  # b + ε and b − ε.
        self.epsilon_ = max((top - bottom) / 2, 0.0)
