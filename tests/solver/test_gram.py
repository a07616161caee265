"""Products with a Gram matrix that is never held whole."""

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from svmlib.kernels import RBF, Points
from svmlib.solver.gram import KernelGram
from svmlib.solver.rough import roughened


@pytest.mark.parametrize("first", [0, 5, 100], ids=["same rows", "nearly the same", "others"])
def test_a_product_is_the_same_whichever_rows_are_asked_for(first):
    random = np.random.default_rng(first)
    X, order, beta = random.normal(size=(200, 3)), random.permutation(200), random.normal(size=100)
    beta[::20] = 0
    rows, at = order[:100], order[first : first + 100][::-1]
    product = KernelGram(RBF(0.5), Points.of(X)).times(beta, rows, at)
    np.testing.assert_allclose(product, rbf_kernel(X[at], X[rows], gamma=0.5) @ beta, atol=1e-12)


def test_columns_of_zeros_change_nothing_whether_all_rows_have_them_or_some():
    X = np.random.default_rng(0).random((300, 220))
    X[:, ::10], X[:128, 100:], X[128:256, :90] = 0, 0, 0
    rough = roughened(KernelGram(RBF(0.02), Points.of(X)))
    assert rough.U.shape == (300, 198 + 2)
    assert np.abs(rough.matrix() - rbf_kernel(X, gamma=0.02)).max() <= rough.error
