"""svmlib against Clarabel and scikit-learn, on seeded problems."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import blobs, clarabel_dual, gram
from scipy import sparse
from scipy.optimize import linprog
from sklearn.svm import SVC as Libsvm

from svmlib import SVC, NotSeparableError, kernels

KERNELS = [
    {"kernel": "linear"},
    {"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 1.0},
    {"kernel": "poly", "degree": 3, "gamma": 0.2, "coef0": 0.0},
    {"kernel": "rbf", "gamma": 0.7},
]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_the_optimum_is_clarabels(kernel, C, seed):
    X, y = blobs(seed)
    weights = np.random.default_rng(seed).uniform(0.2, 3, len(y))
    K, signs = gram(X, X, **kernel), 2.0 * y - 1
    alpha, value = clarabel_dual(K, signs, C * weights)
    model = SVC(C=C, **kernel).fit(X, y, weights)
    assert model.certificate_.dual == pytest.approx(value, rel=1e-9)
    assert model.certificate_.primal == pytest.approx(value, rel=1e-9)
    assert_allclose(model.decision_function(X) - model.intercept_, K @ (signs * alpha), atol=1e-4)
    beta = signs * model.alpha_
    assert model.margin_ == pytest.approx(2 / math.sqrt(beta @ K @ beta))


@pytest.mark.parametrize("seed", range(30))
def test_a_hard_margin_exists_just_when_a_linear_program_says_so(seed):
    X, y = blobs(seed, n=20, apart=3)
    signs = 2.0 * y - 1
    constraints = -signs[:, None] * np.column_stack([X, np.ones(20)])
    model = SVC(kernel="linear", C=math.inf)
    if linprog(np.zeros(4), constraints, -np.ones(20), bounds=(None, None)).success:
        _, value = clarabel_dual(X @ X.T, signs, math.inf)
        assert model.fit(X, y).margin_ == pytest.approx(math.sqrt(2 / value), rel=1e-7)
        assert model.certificate_.gap <= 1e-9 * value
    else:
        with pytest.raises(NotSeparableError):
            model.fit(X, y)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    "params",
    [
        *KERNELS,
        {"gamma": "scale"},
        {"gamma": "auto", "class_weight": "balanced"},
        {"class_weight": {0: 3.0}},
    ],
    ids=str,
)
def test_every_attribute_has_scikit_learns_meaning(params, classes):
    X, y = (part[:-7] for part in blobs(classes, n=97, classes=classes))
    weights = np.random.default_rng(0).uniform(0.5, 2, len(y))
    ours = SVC(**params).fit(X, y, weights)
    theirs = Libsvm(tol=1e-9, break_ties=True, **params).fit(X, y, weights)
    for name in ["classes_", "support_", "n_support_", "support_vectors_", "n_features_in_"]:
        assert_array_equal(getattr(ours, name), getattr(theirs, name))
    assert hasattr(ours, "coef_") == hasattr(theirs, "coef_")
    for name in ["dual_coef_", "intercept_", *(["coef_"] if hasattr(ours, "coef_") else [])]:
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-3, strict=True)
    new = blobs(9)[0]
    assert_array_equal(ours.predict(new), theirs.predict(new))
    for shape in ["ovr", "ovo"]:
        ours.decision_function_shape = theirs.decision_function_shape = shape
        assert_allclose(ours.decision_function(new), theirs.decision_function(new), atol=1e-3)


@pytest.mark.parametrize(("n", "classes"), [(1500, 2), (1200, 3), (1500, 6), (2800, 4)])
@pytest.mark.parametrize("kernel", KERNELS[:2] + KERNELS[3:], ids=str)
@pytest.mark.slow
def test_large_fits_agree_with_scikit_learn(kernel, n, classes):
    X, y = blobs(n, n=n, d=4, classes=classes, apart=3)
    ours, theirs = (
        model(tol=1e-4, decision_function_shape="ovo", **kernel).fit(X, y)
        for model in (SVC, Libsvm)
    )
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=5e-3, rtol=5e-3)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_many_classes_whose_gram_matrix_exceeds_the_cache(kernel):
    X, y = blobs(0, n=1600, d=4, classes=20, apart=4)
    ours, theirs = (
        model(kernel=kernel, tol=1e-5, cache_size=5, decision_function_shape="ovo").fit(X, y)
        for model in (SVC, Libsvm)
    )
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=5e-3, rtol=5e-3)


@pytest.mark.parametrize(("n", "classes", "atol"), [(80, 2, 1e-9), (80, 3, 1e-9), (900, 4, 1e-3)])
@pytest.mark.parametrize("kernel", KERNELS[:2] + KERNELS[3:], ids=str)
def test_every_way_to_give_a_kernel_gives_one_model(kernel, n, classes, atol):
    X, y = blobs(1, n=n, classes=classes)
    X[X < 0] = 0
    X[:, 0] += 5
    new, weights = X[::3] + 0.1, np.arange(n) % 7
    common = {"tol": 1e-5, "decision_function_shape": "ovo"}
    expected = SVC(**kernel, **common).fit(X, y, weights).decision_function(new)

    def function(A, B):
        return gram(A, B, **kernel)

    for params, train, test in [
        ({"kernel": "precomputed"}, function(X, X), function(new, X)),
        ({"kernel": function}, X, new),
        (kernel, sparse.csr_array(X), sparse.coo_matrix(new)),
        (kernel, sparse.csc_matrix(X), new),
        (kernel, X, sparse.csr_matrix(new)),
    ]:
        model = SVC(**params, **common).fit(train, y, weights)
        assert_allclose(model.decision_function(test), expected, atol=atol)


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize(
    ("kernel", "params"),
    [
        (kernels.Linear(), KERNELS[0]),
        (kernels.Polynomial(2, 0.5, 1.0), KERNELS[1]),
        (kernels.Polynomial(3, 0.2), KERNELS[2]),
        (kernels.RBF(0.7), KERNELS[3]),
    ],
)
def test_kernel_objects_follow_their_formulas(kernel, params, offset):
    A, B = blobs(0, n=7)[0] + offset, blobs(1, n=5)[0] + offset
    for convert in (np.ndarray.tolist, sparse.csr_array):
        assert_allclose(kernel(convert(A), convert(B)), gram(A, B, **params), rtol=1e-12)
