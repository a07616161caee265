"""The SVC among its neighbours: scikit-learn, pandas, SciPy, pickle, and the person waiting."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from oracles import blobs, gram
from scipy import sparse
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC as Libsvm
from sklearn.utils.estimator_checks import check_estimator

from svmlib import SVC, PlattScaling
from svmlib.solver.progress import Progress

WEIGHT_CHECKS = {
    "check_sample_weight_equivalence_on_dense_data",
    "check_sample_weight_equivalence_on_sparse_data",
}


@pytest.mark.parametrize(
    ("model", "allowed"),
    [
        # As in scikit-learn, gamma="scale" takes no account of the weights.
        (SVC(), WEIGHT_CHECKS),
        (SVC(kernel="linear"), set()),
        (PlattScaling(cv=2), WEIGHT_CHECKS),
    ],
    ids=["rbf", "linear", "platt"],
)
def test_scikit_learns_own_checks(model, allowed, recwarn):
    results = check_estimator(model, on_fail=None)
    assert len(results) > 50
    assert {r["check_name"] for r in results if r["status"] == "failed"} <= allowed


@pytest.mark.slow
def test_in_a_pipeline_searched_by_two_processes():
    X, y = blobs(0, n=90, classes=3)
    grid = {"svc__C": [0.3, 10], "svc__gamma": [0.1, 1]}
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), model), grid, n_jobs=jobs).fit(X, y)
        for model, jobs in [(SVC(), 2), (Libsvm(tol=1e-8, break_ties=True), 1)]
    )
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])


def test_calibrated_by_scikit_learn():
    X, y = blobs(0, n=100)
    ours, theirs = (CalibratedClassifierCV(m).fit(X, y) for m in (SVC(), Libsvm(tol=1e-8)))
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-4)


def test_scikit_learn_slices_a_precomputed_kernel_both_ways():
    X, y = blobs(0)
    scores = cross_val_score(SVC(kernel="precomputed"), gram(X, X), y)
    assert_allclose(scores, cross_val_score(SVC(gamma=1), X, y))


@pytest.mark.parametrize(
    "names", [["ham", "spam"], [False, True], [-7.0, 3.0], [b"a", b"b"], ["乙", "甲"]], ids=str
)
@pytest.mark.parametrize("wrap", [list, np.array, pd.Series, pd.Categorical])
def test_any_labels(names, wrap):
    X, y = blobs(0)
    model = SVC().fit(X, wrap([names[code] for code in y]))
    assert model.predict(X).tolist() == [names[code] for code in SVC().fit(X, y).predict(X)]


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32, object, str])
@pytest.mark.parametrize("kernel", ["poly", lambda A, B: A @ B.T])
def test_any_type_of_number(kernel, dtype):
    X, y = blobs(0)
    X = (X * 30 + 128).round().clip(0, 255)
    models = (SVC(kernel=kernel, C=0.01).fit(Z, y) for Z in (X, X.astype(dtype)))
    assert_array_equal(*(model.alpha_ for model in models))


def test_data_frames_are_checked_by_column_name():
    X, y = blobs(0)
    frame = pd.DataFrame(X, columns=["a", "b", "c"], index=np.arange(60)[::-1])
    model = SVC().fit(frame, pd.Series(y, index=frame.index))
    assert_array_equal(model.decision_function(frame), SVC().fit(X, y).decision_function(X))
    with pytest.raises(ValueError, match="not those seen in fit"):
        model.predict(frame[["b", "a", "c"]])
    assert not hasattr(model.fit(X, y), "feature_names_in_")


@pytest.mark.parametrize("n", [60, 3000])
def test_a_model_owns_its_data_and_pickles_only_what_it_needs(n):
    X, y = blobs(0, n=n, d=20, apart=8)
    mine = X.copy()
    model, expected = SVC(gamma=0.01).fit(mine, y), SVC(gamma=0.01).fit(X, y)
    assert_array_equal(mine, X)
    mine[:] = 0
    pickled = pickle.dumps(model)
    assert len(pickled) < 2 * model.support_vectors_.nbytes + 3000
    copy = pickle.loads(pickled)
    assert copy.certificate_ == expected.certificate_
    assert_array_equal(copy.decision_function(X), expected.decision_function(X))


@pytest.mark.parametrize(("n", "classes"), [(300, 2), (300, 4), (1500, 2)])
def test_a_warm_start_takes_fewer_steps_to_the_same_answer(n, classes):
    X, y = blobs(0, n=n, classes=classes)
    warm = SVC(warm_start=True, decision_function_shape="ovo").fit(X, y)
    for C in (1.1, 1.0):
        cold = SVC(C=C, decision_function_shape="ovo").fit(X, y)
        warm.set_params(C=C).fit(X, y)
        assert warm.n_iter_.sum() < cold.n_iter_.sum()
        assert_allclose(warm.decision_function(X), cold.decision_function(X), atol=1e-2)


def test_a_warm_start_on_other_data_is_harmless():
    warm = SVC(warm_start=True)
    for seed, (n, classes, C) in enumerate([(60, 2, np.inf), (60, 2, 0.1), (60, 3, 5), (40, 3, 1)]):
        X, y = blobs(seed, n=n, classes=classes)
        weights = np.random.default_rng(seed).integers(0, 3, n)
        scores = warm.set_params(C=C).fit(X, y, weights).decision_function(X)
        assert_allclose(scores, SVC(C=C).fit(X, y, weights).decision_function(X), atol=1e-8)


def test_progress_is_shown_only_on_request(capsys):
    X, y = blobs(0, n=1000)
    SVC().fit(X, y)
    assert capsys.readouterr() == ("", "")
    SVC(verbose=True).fit(X, y)
    shown = capsys.readouterr().err
    assert "violation" in shown
    assert shown.rstrip().endswith("done")


def test_ctrl_c_stops_a_fit_and_leaves_the_old_model(monkeypatch):
    X, y = blobs(0, n=2000)
    model = SVC().fit(X[:50], y[:50])
    before = model.decision_function(X)

    def interrupt(self, news=""):
        if news:
            raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "show", interrupt)
    with pytest.raises(KeyboardInterrupt):
        model.fit(X, y)
    assert_array_equal(model.decision_function(X), before)


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("classes", [2, 4])
def test_memory_follows_cache_size_and_prediction_goes_in_blocks(classes):
    X, y = blobs(0, n=8000, d=10, classes=classes, apart=2.5)
    model = SVC(cache_size=10)
    assert peak_megabytes(lambda: model.fit(X, y)) < 10 + 40  # All of K would be 488.
    assert len(model.support_) > 1500
    assert peak_megabytes(lambda: model.predict(X)) < 40


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_sparse_input_stays_sparse(kernel):
    X = sparse.random_array((1000, 500_000), density=4e-5, rng=0, format="csr")
    y, model = np.arange(1000) % 2, SVC(kernel=kernel, C=10)
    assert peak_megabytes(lambda: model.fit(X, y).predict(X)) < 100  # Dense, X would be 3,815.
    assert sparse.issparse(model.support_vectors_)
    assert model.score(X, y) == 1
