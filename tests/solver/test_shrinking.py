"""Setting aside the points that are far from a margin line changes no answer."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import svm
from sklearn.datasets import make_friedman1

import svmlib
from svmlib.solver import working_set

NO_ROOM_FOR_A_BLOCK = 0.01  # Megabytes.


@pytest.fixture
def shrinks(monkeypatch):
    """How many points each shrinking began with, where the fit may be small."""
    found, shrink = [], working_set._shrink

    def watched(near, gram, dual, *arguments):
        found.append(len(gram))
        scores = gram.times(dual.coefficients(), np.arange(len(gram)))
        p = dual.g + np.resize(scores, len(dual))
        is_solved = shrink(near, gram, dual, *arguments)
        scores = gram.times(dual.coefficients(), np.arange(len(gram)))
        assert_allclose(
            dual.g, p - np.resize(scores, len(dual)), atol=1e-4 * np.abs(p).max() + 1e-3
        )
        return is_solved

    monkeypatch.setattr(working_set, "_shrink", watched)
    monkeypatch.setattr(working_set, "LONG", 700)
    return found


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
@pytest.mark.parametrize("name", ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"])
def test_every_model_ends_at_libsvms_optimum(name, kernel, shrinks):
    X, y = make_friedman1(1600, 8, noise=1, random_state=0)
    y, method = (y / 10, "predict") if name.endswith("SVR") else (y > 14, "decision_function")
    weights = np.random.default_rng(0).choice([1, 2.5], len(y))
    settings = {"kernel": kernel, "gamma": 0.5, "coef0": 1}
    ours = getattr(svmlib, name)(**settings, cache_size=NO_ROOM_FOR_A_BLOCK).fit(X, y, weights)
    assert shrinks
    assert ours.certificate_.kkt_violation <= ours.tol
    theirs = getattr(svm, name)(**settings, tol=1e-6).fit(X, y, weights)
    assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=5e-3, rtol=1e-4)


def test_a_shrunken_problem_shrinks_again(shrinks):
    X, y = make_friedman1(4000, 8, noise=1, random_state=0)
    model = svmlib.SVC(C=10, cache_size=NO_ROOM_FOR_A_BLOCK).fit(X, y > 14)
    assert len(set(shrinks)) > 1
    assert model.certificate_.kkt_violation <= model.tol


def test_a_hard_margin_keeps_every_point_in_sight(shrinks):
    X, _ = make_friedman1(1600, 8, random_state=0)
    model = svmlib.SVC(C=math.inf, cache_size=NO_ROOM_FOR_A_BLOCK).fit(X, X[:, 0] > 0.5)
    assert not shrinks
    assert model.certificate_.kkt_violation <= model.tol
