"""Each shortcut for large or many problems ends at the optimum that LIBSVM finds."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import blobs, gram, kkt_violation
from sklearn import svm
from sklearn.datasets import make_friedman1
from sklearn.metrics.pairwise import rbf_kernel

import svmlib
from svmlib.kernels import RBF, Points
from svmlib.models.pairs import pair_problems
from svmlib.solver import pivoting, small, working_set
from svmlib.solver.cache import Cache
from svmlib.solver.gram import KernelGram, StoredGram
from svmlib.solver.lazy import LazyMatrix
from svmlib.solver.smo import smo


@pytest.mark.parametrize("name", ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"])
def test_pivoting_on_a_stored_block_serves_every_model(name, monkeypatch):
    X, y = make_friedman1(900, 20, noise=1, random_state=0)
    y, method = (y / 10, "predict") if name.endswith("SVR") else (y > 14, "decision_function")
    settings = {"gamma": 1.5} | ({} if name.startswith("SV") else {"nu": 0.3})
    weights = np.random.default_rng(0).choice([1, 2.5], len(y))
    outcomes, pivot = [], working_set.pivot

    def watched(*arguments):
        outcomes.append(pivot(*arguments))
        return outcomes[-1]

    monkeypatch.setattr(working_set, "pivot", watched)
    ours = getattr(svmlib, name)(**settings).fit(X, y, weights)
    assert any(outcomes)
    assert ours.certificate_.kkt_violation <= ours.tol
    theirs = getattr(svm, name)(**settings, tol=1e-7).fit(X, y, weights)
    assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=3e-3)


@pytest.mark.parametrize("seed", range(6))
def test_pairs_of_very_uneven_classes_with_weights(seed):
    random = np.random.default_rng(seed)
    y = random.permutation(np.repeat(np.arange(9), random.choice([1, 2, 7, 65, 200], 9)))
    X = random.normal(size=(len(y), [3, 30][seed % 2])) + y[:, None] / 4
    weights = random.choice([0.5, 3], len(y))
    model = svmlib.SVC(gamma=0.1, decision_function_shape="ovo").fit(X, y, weights)
    K, table, scores = gram(X, X, gamma=0.1), np.zeros((8, len(y))), model.decision_function(X)
    table[:, model.support_] = np.abs(model.dual_coef_)
    for f, (earlier, later) in zip(scores.T, combinations(range(9), 2), strict=True):
        rows = np.flatnonzero((y == earlier) | (y == later))
        signs = np.where(y[rows] == later, 1, -1)
        alpha, margins = table[np.where(signs > 0, earlier, later - 1), rows], -signs * f[rows]
        assert kkt_violation(K[np.ix_(rows, rows)], signs, alpha, weights[rows]) <= model.tol
        assert (margins[alpha < weights[rows]] >= 1 - model.tol).all()
        assert (margins[alpha > 0] <= 1 + model.tol).all()


def test_pairs_on_a_kernel_that_rounding_has_lifted_above_its_diagonal():
    X, y = blobs(0, n=60, classes=5)
    X, y = np.tile(X, (2, 1)), np.tile(y, 2)
    K = gram(X, X, "rbf", 0.5, 3, 0) * (1 + 1e-9)
    np.fill_diagonal(K, 1)
    ours, theirs = (
        library.SVC(kernel="precomputed", decision_function_shape="ovo", tol=1e-7).fit(K, y)
        for library in (svmlib, svm)
    )
    assert_allclose(ours.decision_function(K), theirs.decision_function(K), atol=1e-4)


@pytest.mark.parametrize("terms", [0, 40, 290])
@pytest.mark.parametrize("asked", [None, 0, 35, 90, 290])
def test_a_product_with_a_stored_matrix_is_the_same_whichever_way_it_is_read(terms, asked):
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 4))
    K, rows, beta = X @ X.T, random.permutation(300)[:terms], random.normal(size=terms)
    at = None if asked is None else random.integers(0, 300, asked)
    expected = (beta @ K[rows])[slice(None) if at is None else at]
    assert_allclose(StoredGram(K).times(beta, rows, at), expected, atol=1e-12)


@pytest.mark.parametrize("name", ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"])
def test_pivoting_on_rows_computed_when_read_is_exact(name, monkeypatch):
    X, y = make_friedman1(320, 10, noise=1, random_state=0)
    y, method = (y / 10, "predict") if name.endswith("SVR") else (y > 14, "decision_function")
    settings = {"gamma": 1 if name.endswith("SVR") else 2} | ({} if name[0] == "S" else {"nu": 0.3})
    outcomes, pivot = [], small.pivot

    def watched(K, *arguments):
        outcomes.append((type(K), pivot(K, *arguments)))
        return outcomes[-1][1]

    monkeypatch.setattr(small, "pivot", watched)
    ours = getattr(svmlib, name)(**settings).fit(X, y)
    assert outcomes == [(LazyMatrix, True)]
    assert ours.certificate_.kkt_violation <= 1e-11
    theirs = getattr(svm, name)(**settings, tol=1e-9).fit(X, y)
    assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=2e-5)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_pivoting_that_fails_changes_nothing(kernel):
    X, y = blobs(0, n=200, d=2, apart=0.5)
    K = gram(X, X, kernel, 0.3)
    (dual,) = pair_problems(StoredGram(K), np.arange(200), y, np.full(200, 100.0))
    smo(K, dual, 1e-3, 100)
    before = np.array([dual.beta, dual.g])
    assert not pivoting.pivot(K, dual, 1e-3)
    assert_array_equal([dual.beta, dual.g], before)


@pytest.mark.parametrize("rows_that_fit", [0, 50, 300])
def test_kept_rows_give_the_same_products_within_their_memory(rows_that_fit):
    random, memory = np.random.default_rng(0), 2 * 8 * 300 * rows_that_fit
    X = random.normal(size=(300, 130))
    cache, K = Cache(KernelGram(RBF(0.01), Points.of(X)), memory), rbf_kernel(X, gamma=0.01)
    for count in (40, 0, 40, 200, 200):
        rows, beta = random.permutation(300)[:count], random.normal(size=count)
        assert_allclose(cache.times(beta, rows), beta @ K[rows], atol=1e-12)
    assert len(cache.rows) == rows_that_fit
    assert cache.rows.nbytes + cache.memory == memory
