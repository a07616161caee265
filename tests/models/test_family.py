"""SVR, NuSVR, NuSVC and OneClassSVM: worked examples, awkward inputs, and independent solvers."""

import json
import pickle
import re
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import blobs, clarabel_primal, gram
from scipy import sparse
from sklearn import svm
from sklearn.utils.estimator_checks import check_estimator

from svmlib import SVC, ConvergenceWarning, PlattScaling, data
from svmlib.models.nu_svc import NuSVC
from svmlib.models.nu_svr import NuSVR
from svmlib.models.one_class import OneClassSVM
from svmlib.models.svr import SVR

MODELS = {model.__name__: model for model in (SVR, NuSVR, NuSVC, OneClassSVM)}
CASES = json.loads(Path(__file__).with_name("model_cases.json").read_text())
each_model = pytest.mark.parametrize("name", MODELS)


def scores(model, X):
    return getattr(model, "decision_function", model.predict)(X)


def problem(name, seed, n):
    X, y = blobs(seed, n=n, apart=3)
    noise = np.random.default_rng(seed).normal(size=n)
    if name == "OneClassSVM":
        return X + 4, y
    return X, (np.sin(X[:, 0]) + X[:, 1] + 0.3 * noise if "SVR" in name else 2.0 * y - 1)


def test_regression_on_the_six_points():
    X, _ = data.six_points()
    wide, tight = (SVR(kernel="linear", epsilon=1, C=C).fit(X[:, :1], X[:, 1]) for C in (1, 0.1))
    for model, w, b, beta, value in [
        (wide, 2 / 3, 2 / 3, {1: -2 / 9, 5: 2 / 9}, 2 / 9),
        (tight, 1 / 3, 5 / 3, {0: -1 / 90, 1: -1 / 10, 3: 1 / 90, 5: 1 / 10}, 7 / 45),
    ]:
        assert [model.coef_.item(), model.intercept_.item()] == pytest.approx([w, b], abs=1e-12)
        assert dict(zip(model.support_, model.dual_coef_[0], strict=True)) == pytest.approx(beta)
        assert [model.certificate_.primal, model.certificate_.dual] == pytest.approx([value] * 2)


def test_nu_classification_on_the_six_points():
    X, y = data.six_points()
    model = NuSVC(kernel="linear", nu=0.5).fit(X, y)
    assert model.rho_ == pytest.approx([7 / 4])
    assert_allclose(model.alpha_ * 7 / 4, np.array([0, 1, 2, 2, 1, 0]) / 12, atol=1e-14)
    assert_allclose([*model.coef_[0], *model.intercept_], [-1 / 3, -1 / 3, 2])
    assert model.certificate_.primal == pytest.approx(-((7 / 12) ** 2))
    twin = SVC(kernel="linear", C=2 / 21).fit(X, y)
    assert_allclose(model.dual_coef_, twin.dual_coef_)
    assert model.margin_ == pytest.approx(twin.margin_)


def test_one_class_on_the_six_points():
    X, _ = data.six_points()
    model = OneClassSVM(kernel="linear", nu=0.25).fit(X)
    assert model.support_.tolist() == [0, 1]
    assert_allclose([*model.dual_coef_[0], *model.coef_[0]], [1, 0.5, 2, 1.5])
    assert_allclose([*model.offset_, *model.intercept_], [5.5, -5.5])
    assert model.predict([*X, [100, 100]]).tolist() == [-1, 1, 1, 1, 1, 1, 1]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_awkward_inputs(case, recwarn):
    model, expect = MODELS[case["model"]](**case["params"]), case["expect"]
    if expect["outcome"] == "error":
        with pytest.raises(ValueError, match=r"\(0, 0\.3\]|between 0\.\d+ and 1,"):
            model.fit(case["X"], case["y"])
        return
    model.fit(case["X"], case.get("y"), case.get("sample_weight"))
    if recwarn:
        assert expect["outcome"] == "fit_or_warn"
        assert recwarn.pop(ConvergenceWarning)
        return
    assert_allclose(scores(model, case["X"]), expect["values"], atol=expect["atol"], rtol=0)
    if "predict" in expect:
        assert model.predict(case["X"]).tolist() == expect["predict"]


@each_model
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_certificate_holds_clarabels_optimum_of_the_primal(name, kernel):
    for seed in range(10):
        random = np.random.default_rng(seed)
        X, y = problem(name, seed, n=int(random.integers(12, 40)))
        twice = np.arange(len(X)) // 2
        X, y = [(X, y), (X.round(), y), (X[twice], y[twice])][seed % 3]
        drawn = {"C": 10 ** random.uniform(-2, 2), "epsilon": random.choice([0, 0.1, 1])}
        drawn["nu"] = random.choice([0.01, 0.3, 1]) if name != "NuSVC" else 0.8
        model = MODELS[name](kernel=kernel, gamma=0.2, degree=2, coef0=1)
        model.set_params(**{k: v for k, v in drawn.items() if k in model.get_params()})
        weights = random.choice([1, 1, 0.5, 2], len(y))
        if name == "NuSVC":
            weights /= np.where(y > 0, weights[y > 0].sum(), weights[y < 0].sum())
        K, proof = gram(X, X, kernel, 0.2, 2, 1), model.fit(X, y, weights).certificate_
        best, f = clarabel_primal(K, model, y, weights)
        assert [proof.primal, proof.dual] == pytest.approx([best, best], rel=1e-6, abs=1e-8)
        assert proof.kkt_violation < 1e-8
        f = f / (model.rho_ * weights.sum()) if name == "NuSVC" else f
        assert_allclose(scores(model, X) - model.intercept_, f, atol=1e-3 * (1 + np.abs(f).max()))


@each_model
@pytest.mark.parametrize(("kernel", "n"), [("rbf", 100), ("rbf", 1200), ("linear", 900)])
def test_attributes_and_scores_are_scikit_learns(name, kernel, n):
    X, y = problem(name, 0, n)
    ours = MODELS[name](kernel=kernel).fit(X, y)
    theirs = getattr(svm, name)(kernel=kernel, tol=1e-5).fit(X, y)
    expected = scores(theirs, X)
    assert_allclose(scores(ours, X), expected, atol=5e-3 + 1e-6 * np.abs(expected).max())
    assert ours.certificate_.kkt_violation <= 1e-3 * max(1, expected.std() / 1000)
    assert ours.certificate_.gap <= 1e-3 * abs(ours.certificate_.primal)
    if n == 100:
        for attribute in ("support_", "n_support_", "dual_coef_", "intercept_"):
            assert_allclose(getattr(ours, attribute), getattr(theirs, attribute), atol=2e-3)


@pytest.mark.parametrize("n", [120, 900])
def test_nu_classification_of_many_classes(n):
    X, y = blobs(0, n=n, classes=4, apart=3)
    ours, theirs = (
        m(decision_function_shape="ovo", tol=1e-4).fit(X, y) for m in (NuSVC, svm.NuSVC)
    )
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=5e-3)


@pytest.mark.parametrize("n", [80, 1000])
@pytest.mark.parametrize("nu", [1e-7, 0.05, 0.6])
def test_nu_lies_between_the_share_outside_and_the_share_of_support_vectors(nu, n):
    X, y = problem("SVR", 1, n)
    detector, tube = OneClassSVM(nu=nu, gamma=0.3).fit(X), NuSVR(nu=nu).fit(X, y)
    assert np.mean(detector.predict(X) < 0) <= nu <= len(detector.support_) / n
    assert detector.certificate_.gap <= 1e-2 * abs(detector.certificate_.primal)
    outside = np.abs(y - tube.predict(X)) > tube.epsilon_ + 1e-3
    assert outside.mean() <= nu <= len(tube.support_) / n
    if nu > 1e-3:
        assert_allclose(SVR(epsilon=tube.epsilon_).fit(X, y).predict(X), tube.predict(X), atol=1e-2)


@pytest.mark.parametrize("n", [50, 800])
@pytest.mark.parametrize("name", ["SVR", "NuSVR"])
def test_the_units_and_the_offset_of_the_targets_change_nothing(name, n):
    X, y = problem(name, 2, n)
    expected, atol = MODELS[name]().fit(X, y).predict(X), 1e-5 if n == 50 else 1e-2
    for unit, offset in [(1e-9, 0), (1e12, 0), (1e60, 0), (1, 1e10)]:
        model = MODELS[name](C=unit, **({"epsilon": 0.1 * unit} if name == "SVR" else {}))
        predicted = model.fit(X, y * unit + offset).predict(X)
        assert_allclose((predicted - offset) / unit, expected, atol=atol)
    assert_array_equal(MODELS[name]().fit(X, np.full(n, 7.3)).predict(X), 7.3)
    wild, wilder = (np.append(far, y[1:]) for far in (1e2, 1e9))
    assert_allclose(*(MODELS[name]().fit(X, t).predict(X) for t in (wild, wilder)), atol=atol)


@pytest.mark.parametrize(("n", "classes"), [(60, 2), (90, 3), (900, 2)])
def test_the_range_that_an_impossible_nu_is_given_works(n, classes):
    X, y = blobs(0, n=n, classes=classes, apart=1.5)
    weights = np.where(y == 0, 0.7, 1)
    with pytest.raises(ValueError, match="reduced hulls overlap") as low:
        NuSVC(kernel="linear", nu=0.05).fit(X, y, weights)
    least, most = map(float, re.findall(r"between (\S+) and (\S+),", str(low.value))[0])
    for nu in (least, most):
        assert np.isfinite(NuSVC(kernel="linear", nu=nu).fit(X, y, weights).coef_).all()
    with pytest.raises(ValueError, match="reduced hulls overlap"):
        NuSVC(kernel="linear", nu=least - 0.01).fit(X, y, weights)
    with pytest.raises(ValueError, match=rf"must lie in \(0, {most}\]"):
        NuSVC(nu=most + 0.002).fit(X, y, weights)


def test_classes_with_one_mean_have_no_possible_nu():
    with pytest.raises(ValueError, match="every nu"):
        NuSVC(kernel="linear").fit([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1])


@pytest.mark.parametrize("n", [60, 900])
def test_one_class_says_when_the_origin_is_amid_the_data(n):
    X = np.random.default_rng(0).normal(size=(n, 3))
    with pytest.warns(UserWarning, match="origin lies amid the data"):
        model = OneClassSVM(kernel="linear").fit(X)
    assert (model.predict(X * 100) == 1).all()


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        *((NuSVR(nu=nu), r"nu must be .* \(0, 1\]") for nu in (0, 1.01, np.nan, "half")),
        (SVR(epsilon=-0.1), "epsilon must be a finite number, 0 or more"),
        (SVR(C=np.inf), "C must be finite"),
    ],
)
def test_impossible_settings(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit([[0], [1]], [0, 1])


@each_model
def test_a_weight_is_a_number_of_copies(name):
    X, y = problem(name, 0, 40)
    copies = np.arange(40) % 4
    weighted = MODELS[name](gamma=0.5).fit(X, y, copies)
    repeated = MODELS[name](gamma=0.5).fit(X.repeat(copies, axis=0), y.repeat(copies))
    assert_allclose(scores(weighted, X), scores(repeated, X), atol=1e-9)


@each_model
def test_every_form_of_input_and_a_pickle_give_one_model(name, capsys):
    X, y = problem(name, 0, 40)
    expected = scores(MODELS[name](gamma=1, verbose=True).fit(X, y), X)
    assert "done" in capsys.readouterr().err
    for kernel, given in [("rbf", sparse.csr_array(X)), ("precomputed", gram(X, X)), (gram, X)]:
        model = pickle.loads(pickle.dumps(MODELS[name](kernel=kernel, gamma=1).fit(given, y)))
        assert_allclose(scores(model, given), expected, atol=1e-9)


@pytest.mark.parametrize("make", [SVC, *MODELS.values(), lambda **k: PlattScaling(SVC(**k), cv=2)])
def test_a_kernel_on_strings(make):
    words = ["aab", "aaab", "a", "aaaabc", "caa", "aa", "bbc", "cb", "bbbbac", "b", "bcb", "bb"]
    counts, y = np.array([[word.count(c) for c in "abc"] for word in words]), np.arange(12) // 6

    def shared_letters(A, B):
        return [[sum(x == z for x in a for z in b) for b in B] for a in A]

    on_words = make(kernel=shared_letters).fit(words, y)
    on_counts = make(kernel="linear").fit(counts, y)
    method = next(
        m for m in ("predict_proba", "decision_function", "predict") if hasattr(on_words, m)
    )
    assert_allclose(getattr(on_words, method)(words), getattr(on_counts, method)(counts), atol=1e-8)


@pytest.mark.parametrize("name", ["SVR", "NuSVR"])
def test_regression_keeps_one_kernel_row_for_each_point(name):
    X, y = problem(name, 0, 600)
    tracemalloc.start()
    MODELS[name]().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 1200**2


def failed_checks(model):
    results = check_estimator(model, on_fail=None)
    assert len(results) > 40
    return {r["check_name"] for r in results if r["status"] == "failed"}


@pytest.mark.parametrize("model", [SVR, NuSVR, OneClassSVM])
def test_scikit_learns_own_checks(model, recwarn):
    assert not failed_checks(model(gamma=0.5))


@pytest.mark.slow
def test_scikit_learns_own_checks_of_nu_classification(recwarn):
    # No one ν suits all of their data sets, and neither does once a class weighs 10⁷ times more.
    low, high = (failed_checks(NuSVC(nu=nu, gamma=0.5)) for nu in (0.3, 0.5))
    assert low & high == {"check_class_weight_classifiers"}
