"""A thin factor stands in for the RBF matrix only where it is accurate, and changes no answer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import svm
from sklearn.datasets import make_moons
from sklearn.metrics.pairwise import rbf_kernel

import svmlib
from svmlib.kernels import RBF, Points
from svmlib.solver import cache, low_rank
from svmlib.solver.rough import RoughGram


@pytest.mark.parametrize(("d", "gamma"), [(1, 2.0), (2, 0.2), (3, 0.01)])
def test_no_entry_errs_by_more_than_the_bound_with_outliers_and_duplicates(d, gamma):
    X = np.random.default_rng(d).normal(size=(1500, d))
    X[:5], X[5:400] = 3 * X[:5], X[400]
    gram = RoughGram.of(RBF(gamma), Points.of(X))
    L = low_rank.factor(gram, 200)
    assert np.abs(L.T @ L - rbf_kernel(X, gamma=gamma)).max() <= gram.error
    assert low_rank.factor(gram, len(L) - 1) is None
    assert low_rank.factor(gram, 0) is None


@pytest.fixture
def factors(monkeypatch):
    """Every factor that a fit tries, where the fit may be small."""
    found, factor = [], low_rank.factor

    def watched(*arguments):
        found.append(factor(*arguments))
        return found[-1]

    monkeypatch.setattr(low_rank, "factor", watched)
    monkeypatch.setattr(cache, "FACTOR_ROWS", 1000)
    monkeypatch.setattr(cache, "FACTOR_COST", 0)
    return found


@pytest.mark.parametrize("name", ["SVC", "NuSVC", "SVR", "NuSVR", "OneClassSVM"])
def test_every_model_ends_at_libsvms_optimum(name, factors):
    X, y = make_moons(1500, noise=0.3, random_state=0)
    weights = np.random.default_rng(0).choice([1, 2.5], len(y))
    ours = getattr(svmlib, name)(gamma=0.5).fit(X, y, weights)
    assert factors[0] is not None
    assert ours.certificate_.kkt_violation <= ours.tol
    theirs = getattr(svm, name)(gamma=0.5, tol=1e-6).fit(X, y, weights)
    method = "predict" if name.endswith("SVR") else "decision_function"
    assert_allclose(getattr(ours, method)(X), getattr(theirs, method)(X), atol=5e-3)


@pytest.mark.parametrize("settings", [{"gamma": 15}, {"cache_size": 0.5}])
def test_a_fit_goes_on_without_a_factor_that_is_too_large(settings, factors):
    model = svmlib.SVC(**settings).fit(*make_moons(1500, noise=0.3, random_state=0))
    assert [L is None for L in factors] == [True]
    assert model.certificate_.kkt_violation <= model.tol
