"""Support vector regression."""

from collections.abc import Callable

import numpy as np

from svmlib.models.regressor import KernelRegressor
from svmlib.models.training import TrainingSet
from svmlib.solver.dual import Dual
from svmlib.solver.gram import Gram


class SVR(KernelRegressor):
    """Support vector regression, which minimises ``½‖w‖² + C Σ max(0, |yᵢ − f(xᵢ)| − ε)``.

    The dual maximises ``y·β − εΣ|βᵢ| − ½βᵀKβ``, with Σβᵢ = 0 and −C ≤ βᵢ ≤ C. The parameters and
    attributes not listed here are those of `SVC`.

    Args:
        C: The price of each unit by which a point lies outside the tube.
        epsilon: ε, half the height of the tube, in the units of y.
        tol: The largest violation of the KKT conditions to accept, in the units of y. It shrinks
            with the spread of y below 1, and grows with it above 1,000.

    Attributes:
        dual_coef_: βᵢ for each support vector, with shape (1, support vectors).
        intercept_: b, or the middle of its optimal values if no point is on the tube's edge.
        certificate_: The two objectives above, and the gap between them.

    >>> model = SVR(kernel="linear", C=10, epsilon=1).fit([[0], [1], [4]], [0, 2, 4])
    >>> model.coef_.round(6), model.intercept_.round(6), model.support_.tolist()
    (array([[0.5]]), array([1.]), [0, 2])
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: str | Callable = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 500,
        verbose: bool = False,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.verbose = verbose

    def _problems(self, gram: Gram, rows: np.ndarray, train: TrainingSet) -> list[Dual]:
        return [self._tube(gram, rows, train, float(self.epsilon))]
