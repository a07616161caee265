"""What must hold on every problem, and on awkward ones above all."""

import math
import warnings
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import blobs, gram, kkt_violation
from scipy import sparse
from sklearn.datasets import load_breast_cancer, make_moons

from svmlib import SVC, ConvergenceWarning, NotSeparableError

AWKWARD = {
    "plain": lambda X, random: X,
    "unscaled": lambda X, random: X * [1e-2, 1, 1e3],
    "offset": lambda X, random: X + np.array([1.7e9, 2024, 0]),
    "duplicates": lambda X, random: X[random.integers(0, len(X) // 3, len(X))],
    "lattice": lambda X, random: X.round(),
    "collinear": lambda X, random: X[:, :1] * [1, 2, -1],
    "constant column": lambda X, random: X * [1, 1, 0] + 7,
    "outlier": lambda X, random: np.vstack([X[:-1], [999, 0, 0]]),
}


def judge(model, X, y, C, tol):
    """Check the KKT conditions, and that the certificate and the scores tell the truth."""
    X0 = X - X[0] if model.kernel == "linear" else X
    K, signs = gram(X0, X0, model.kernel, model.gamma, model.degree, model.coef0), 2.0 * y - 1
    violation, proof = kkt_violation(K, signs, model.alpha_, C), model.certificate_
    assert violation <= tol
    assert proof.kkt_violation == pytest.approx(violation, abs=min(tol, 1e-5))
    assert proof.gap <= tol * np.sum(np.broadcast_to(np.minimum(C, model.alpha_.sum()), len(y)))
    margins = signs * model.decision_function(X)
    assert (margins[model.alpha_ < C] >= 1 - tol).all()
    assert (margins[model.alpha_ > 0] <= 1 + tol).all()
    low, high = model.intercept_interval_
    assert low <= high
    assert model.intercept_[0] == pytest.approx((low + high) / 2)


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_small_awkward_problems_are_solved_exactly(kernel, kind):
    for seed in range(25):
        random = np.random.default_rng(seed)
        X, y = blobs(seed, n=random.integers(6, 80), apart=random.choice([0.1, 2, 6]))
        X, C = AWKWARD[kind](X, random), random.choice([1e-3, 0.25, 1, 100])
        model = SVC(kernel=kernel, C=C, gamma=10 ** random.uniform(-2, 1)).fit(X, y)
        judge(model, X, y, C, tol=1e-5 if kind in ("unscaled", "outlier") else 1e-9)
        off_bound = np.minimum(model.alpha_, C - model.alpha_)
        assert not ((off_bound > 0) & (off_bound < 1e-13 * model.alpha_.max())).any()


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("C", [1, 100])
def test_awkward_problems_of_a_few_hundred_rows_are_solved_exactly(C, kind):
    X, y = blobs(len(kind), n=330, apart=2)
    X = AWKWARD[kind](X, np.random.default_rng(len(kind)))
    model = SVC(C=C, gamma=1).fit(X, y)
    judge(model, X, y, C, tol=1e-5 if kind in ("unscaled", "outlier") else 1e-9)


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_large_awkward_problems_meet_tol(kernel, kind):
    random = np.random.default_rng(len(kind))
    X, y = blobs(len(kind), n=1100, apart=3)
    X, weights = AWKWARD[kind](X, random), random.choice([0, 1, 1, 4], len(y))
    judge(SVC(kernel=kernel, gamma=0.3).fit(X, y, weights), X, y, weights, tol=1e-3)


@pytest.mark.parametrize("kind", AWKWARD)
@pytest.mark.parametrize(("kernel", "C"), [("linear", 1), ("rbf", 1), ("rbf", 1e4)])
@pytest.mark.slow
def test_every_pair_of_many_classes_meets_tol(kernel, C, kind):
    random = np.random.default_rng(len(kind))
    X, y = blobs(len(kind), n=700, classes=6, apart=3)
    X, y = AWKWARD[kind](X, random), y.clip(max=4)
    model = SVC(kernel=kernel, gamma=0.3, C=C).fit(X, y)
    K, table = gram(X - X[0], X - X[0], kernel, 0.3), np.zeros((4, len(y)))
    table[:, model.support_] = np.abs(model.dual_coef_)
    for earlier, later in combinations(range(5), 2):
        rows = np.flatnonzero((y == earlier) | (y == later))
        signs = np.where(y[rows] == later, 1, -1)
        alpha = table[np.where(signs > 0, earlier, later - 1), rows]
        assert kkt_violation(K[np.ix_(rows, rows)], signs, alpha, C) <= 1e-3


@pytest.mark.parametrize("classes", [2, 5])
def test_predict_follows_the_float64_scores_even_on_the_boundary(classes):
    X, y = blobs(0, n=200, classes=classes)
    model = SVC(C=100).fit(X, y)

    def elected(points):
        scores = model.decision_function(points)
        return scores.argmax(axis=1) if classes > 2 else (scores > 0).astype(int)

    near, far = np.random.default_rng(0).choice(X, size=(2, 1000))
    for _ in range(30):  # Bisection carries the pairs that straddle a boundary to within 1e-9.
        middle = (near + far) / 2
        same = (elected(middle) == elected(near))[:, None]
        near, far = np.where(same, middle, near), np.where(same, far, middle)
    assert np.mean(elected(near) != elected(far)) > 0.2
    for points in (near, far, far * 100):
        assert_array_equal(model.predict(points), elected(points))


@pytest.mark.parametrize(
    "params",
    [{"C": 1e5}, {"tol": 1e-9}, {"gamma": 300}, {"gamma": 1e-5}, {"cache_size": 0.05}],
    ids=str,
)
def test_tol_is_met_where_float32_or_the_cache_falls_short(params):
    X, y = make_moons(1300, noise=0.25, random_state=0)
    model = SVC(**{"gamma": 1.0, **params}).fit(X, y)
    judge(model, X, y, model.C, model.tol)


@pytest.mark.parametrize("C", [1e-3, 1, 1e3])
@pytest.mark.parametrize("gamma", [0.01, 1, 100])
@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_the_ends_of_the_figures_sliders(kernel, gamma, C):
    X, y = make_moons(150, noise=0.3, random_state=0)
    model = SVC(kernel=kernel, degree=2, coef0=1, gamma=gamma, C=C).fit(X, y)
    judge(model, X, y, C, tol=1e-6)


def test_unscaled_tumours_where_smo_needs_millions_of_steps():
    X, y = load_breast_cancer(return_X_y=True)
    model = SVC(kernel="linear").fit(X, y)
    judge(model, X, y, 1, tol=1e-7)
    assert model.n_iter_[0] < 5000


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_changes_that_change_nothing(kernel, seed):
    X, y = blobs(seed)
    model = SVC(kernel=kernel, gamma=0.5, C=3)
    scores, support, alpha = model.fit(X, y).decision_function(X), model.support_, model.alpha_
    assert_array_equal(model.fit(X, y).alpha_, alpha)
    order = np.random.default_rng(seed).permutation(len(y))
    for rows in (support, np.delete(np.arange(len(y)), alpha.argmin()), order):
        assert_allclose(model.fit(X[rows], y[rows]).decision_function(X), scores, atol=1e-9)
    assert_allclose(model.fit(X + 1e6, y).decision_function(X + 1e6), scores, atol=1e-7)
    assert_allclose(model.fit(X, 1 - y).decision_function(X), -scores, atol=1e-9)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_weight_is_a_number_of_copies(classes):
    X, y = blobs(0, classes=classes)
    copies = np.arange(len(y)) % 4
    X[0] = 1e200  # Its weight is 0.
    weighted = SVC(gamma=0.5).fit(X, y, copies)
    repeated = SVC(gamma=0.5).fit(X.repeat(copies, axis=0), y.repeat(copies))
    assert_allclose(weighted.decision_function(X), repeated.decision_function(X), atol=1e-9)
    assert copies[weighted.support_].all()
    assert_array_equal(weighted.support_vectors_, X[weighted.support_])


@pytest.mark.parametrize("convert", [np.asarray, sparse.csr_array])
def test_rbf_on_two_clusters_far_apart(convert):
    X, y = blobs(0)
    X[::2, 0] += 1e10
    model = SVC(gamma=0.5).fit(convert(X), y)
    assert kkt_violation(gram(X, X, gamma=0.5), 2.0 * y - 1, model.alpha_, 1) < 1e-9


@pytest.mark.parametrize("n", [40, 3000])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_one_point_in_both_classes_leaves_no_hard_margin(kernel, n):
    X, y = blobs(0, n=n, apart=12)
    model = SVC(kernel=kernel, gamma=0.1, coef0=1, C=math.inf)
    judge(model.fit(X, y), X, y, math.inf, tol=1e-3)
    with pytest.raises(NotSeparableError):
        model.fit(np.vstack([X, X[5]]), np.append(y, 1 - y[5]))


def test_the_margin_survives_multipliers_that_nearly_cancel():
    X, y = blobs(0, d=2)
    w = SVC(kernel="linear", C=1e3).fit(X, y).coef_
    for params in ({"kernel": "linear"}, {"kernel": "poly", "degree": 1, "gamma": 1}):
        margin = SVC(C=1e9, **params).fit(X, y).margin_
        assert margin == pytest.approx(2 / np.linalg.norm(w), rel=1e-3)


@pytest.mark.parametrize("n", [50, 900])
@pytest.mark.parametrize("params", [{"C": 1e18}, {"C": 1e100}, {"tol": 1e-30}], ids=str)
def test_what_float64_cannot_reach_ends_with_a_warning(params, n):
    with pytest.warns(ConvergenceWarning, match=r"violation reached .* Scale the features"):
        SVC(kernel="linear", **params).fit(*blobs(0, n=n))


@pytest.mark.parametrize("seed", range(40))
def test_near_the_edge_of_float64_a_fit_is_right_or_says_so(seed):
    X, y = blobs(seed, n=40)
    X, C = X * [1, 1, 10.0 ** (3 + seed % 6)], 10.0 ** (seed % 5)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        model = SVC(kernel="linear", C=C).fit(X, y)
    X = X.astype(np.longdouble)
    assert caught or kkt_violation(X @ X.T, 2.0 * y - 1, model.alpha_, C) <= 1e-3
