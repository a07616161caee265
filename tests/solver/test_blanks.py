"""Leaving out the features that are blank in a tile changes no entry of K."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import svm
from sklearn.metrics.pairwise import rbf_kernel

import svmlib
from svmlib.kernels import RBF, Points
from svmlib.solver import blanks
from svmlib.solver.rough import RoughGram


def banded(seed, n, classes=5, d=150):
    """Each class uses a band of the features, and a few stray entries lie outside it."""
    random = np.random.default_rng(seed)
    y = np.sort(random.integers(0, classes, n))
    is_used = (np.abs(np.arange(d) - 15 * y[:, None]) < 40) | (random.random((n, d)) < 1e-3)
    return random.normal(size=(n, d)) * is_used, y


@pytest.mark.parametrize("n", [2 * blanks.SIDE, 2 * blanks.SIDE + 1, 1100])
@pytest.mark.parametrize("empty_rows", [0, blanks.SIDE], ids=["", "a strip of zeros"])
def test_no_entry_errs_by_more_than_the_bound(n, empty_rows):
    X, _ = banded(n, n)
    X[:empty_rows] = 0
    gram = RoughGram.of(RBF(0.01), Points.of(X))
    K = blanks.matrix_without_blanks(gram)
    assert np.abs(K - rbf_kernel(X, gamma=0.01)).max() <= gram.error


def test_points_without_blanks_are_left_to_the_plain_product():
    X = np.random.default_rng(0).normal(size=(1100, 150))
    gram = RoughGram.of(RBF(0.01), Points.of(X))
    assert blanks.matrix_without_blanks(gram) is None
    assert np.abs(gram.matrix() - rbf_kernel(X, gamma=0.01)).max() <= gram.error


def test_shuffled_classes_end_at_libsvms_optimum(monkeypatch):
    X, y = banded(0, 1100)
    order = np.random.default_rng(0).permutation(len(y))
    X, y, found, build = X[order], y[order], [], blanks.matrix_without_blanks

    def watched(gram):
        found.append(build(gram))
        return found[-1]

    monkeypatch.setattr(blanks, "matrix_without_blanks", watched)
    ours = svmlib.SVC(C=10, decision_function_shape="ovo").fit(X, y)
    assert [K.shape for K in found] == [(1100, 1100)]
    theirs = svm.SVC(C=10, decision_function_shape="ovo", tol=1e-6).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=3e-3)
