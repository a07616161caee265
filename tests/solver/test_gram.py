"""Products with a Gram matrix that is never held whole."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from svmlib.kernels import RBF, Points
from svmlib.solver.gram import KernelGram


@pytest.mark.parametrize("first", [0, 5, 100], ids=["same rows", "nearly the same", "others"])
def test_a_product_is_the_same_whichever_rows_are_asked_for(first):
    random = np.random.default_rng(first)
    X, order, beta = random.normal(size=(200, 3)), random.permutation(200), random.normal(size=100)
    beta[::20] = 0
    rows, at = order[:100], order[first : first + 100][::-1]
    product = KernelGram(RBF(0.5), Points.of(X)).times(beta, rows, at)
    np.testing.assert_allclose(product, rbf_kernel(X[at], X[rows], gamma=0.5) @ beta, atol=1e-12)
