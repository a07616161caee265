"""The worked examples of the book, and results published for LIBSVM."""

import math
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_svmlight_file

from svmlib import SVC, NotSeparableError

SIX = np.array([[1, 1], [2, 1], [2, 2], [4, 4], [5, 4], [5, 5]])
SIX_Y = [1, 1, 1, -1, -1, -1]
XOR = np.array([[1, 1], [3, 3], [1, 3], [3, 1]])
XOR_Y = np.array([1, 1, -1, -1])
XOR_SCORE = (1 - math.exp(-2)) ** 2


def exactly(value):
    return pytest.approx(value, abs=1e-10, rel=0)


@pytest.mark.parametrize("C", [0.25, 1, 1e3, 1e9, math.inf])
def test_six_points_from_a_quarter_up(C):
    model = SVC(kernel="linear", C=C).fit(SIX, SIX_Y)
    assert model.coef_[0] == exactly([-0.5, -0.5])
    assert model.intercept_ == exactly([3])
    assert model.intercept_interval_ == exactly((3, 3))
    assert model.margin_ == exactly(2 * math.sqrt(2))
    assert model.alpha_ == exactly([0, 0, 0.25, 0.25, 0, 0])
    assert model.support_.tolist() == [3, 2]
    assert model.dual_coef_[0] == exactly([-0.25, 0.25])
    assert model.certificate_.dual == exactly(0.25)


def test_six_points_hard_margin_certificate():
    proof = SVC(kernel="linear", C=math.inf).fit(SIX, SIX_Y).certificate_
    assert [proof.primal, proof.dual, proof.gap, proof.kkt_violation] == exactly([0.25, 0.25, 0, 0])


def test_six_points_with_no_free_multiplier():
    model = SVC(kernel="linear", C=0.2).fit(SIX, SIX_Y)
    assert model.coef_[0] == exactly([-0.4, -0.4])
    assert model.intercept_interval_ == exactly((2.2, 2.6))
    assert model.intercept_ == exactly([2.4])


@pytest.mark.parametrize(
    ("C", "below", "at", "above"),
    [
        (1 / 4, "00CC00", "00CC00", "00ff00"),
        (1 / 6, "0fCCf0", "00CC00", "00CC00"),
        (1 / 15, "0CCCC0", "0CCCC0", "0fCCf0"),
        (1 / 20, "fCCCCf", "0CCCC0", "0CCCC0"),
        (1 / 36, "CCCCCC", "CCCCCC", "fCCCCf"),
    ],
)
def test_six_points_change_regime_without_dust(C, below, at, above):
    def kinds(C):
        model = SVC(kernel="linear", C=C).fit(SIX, SIX_Y)
        assert -model.intercept_[0] / model.coef_[0] == exactly([6, 6])
        return "".join({0: "0", C: "C"}.get(alpha, "f") for alpha in model.alpha_)

    assert [kinds(C * (1 - 1e-8)), kinds(C), kinds(C * (1 + 1e-8))] == [below, at, above]


@pytest.mark.parametrize("seed", range(10))
def test_a_point_on_the_margin_can_have_no_multiplier(seed):
    order = np.random.default_rng(seed).permutation(7)
    X, y = np.vstack([SIX, [1, 3]])[order], np.array([*SIX_Y, 1])[order]
    model = SVC(kernel="linear", C=math.inf).fit(X, y)
    assert model.decision_function([[1, 3]]) == exactly([1])
    assert sorted(order[model.support_]) == [2, 3]


def test_three_points():
    model = SVC(kernel="linear", C=math.inf).fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert model.coef_[0] == exactly([0.5, 0.5])
    assert model.intercept_ == exactly([-2])
    assert model.alpha_ == exactly([0.25, 0, 0.25])


def test_xor_at_the_bound():
    model = SVC(gamma=0.5, C=1).fit(XOR, XOR_Y)
    assert model.alpha_.tolist() == [1, 1, 1, 1]
    assert model.decision_function(XOR) == exactly(XOR_SCORE * XOR_Y)
    assert model.intercept_interval_ == exactly((XOR_SCORE - 1, 1 - XOR_SCORE))
    assert model.decision_function([[2, 0.3], [7, 2]]) == exactly([0, 0])


@pytest.mark.parametrize("C", [1 / XOR_SCORE, 2, 100, math.inf])
def test_xor_with_a_large_C(C):
    model = SVC(gamma=0.5, C=C).fit(XOR, XOR_Y)
    assert model.alpha_ == exactly([1 / XOR_SCORE] * 4)
    assert model.intercept_interval_ == exactly((0, 0))
    assert model.margin_ == exactly(math.sqrt(XOR_SCORE))


def test_xor_with_the_quadratic_kernel_is_the_product_of_the_coordinates():
    model = SVC(kernel="poly", degree=2, gamma=1, coef0=1, C=math.inf).fit(XOR - 2, XOR_Y)
    assert model.alpha_ == exactly([1 / 8] * 4)
    assert model.decision_function([[3, -2], [0.5, 4]]) == exactly([-6, 2])


def test_no_line_separates_xor():
    with pytest.raises(NotSeparableError, match="finite C"):
        SVC(kernel="linear", C=math.inf).fit(XOR, XOR_Y)
    model = SVC(kernel="linear").fit(XOR, XOR_Y)
    assert model.margin_ == math.inf
    assert not model.coef_.any()


def published(name):
    path = Path(__file__).resolve().parents[3] / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"../shared/data/{name} is not ours to ship, and is absent")
    X, y = load_svmlight_file(path)
    return X.toarray(), y


def test_heart_scale():
    X, y = published("heart_scale")
    model = SVC(gamma=1 / 13).fit(X, y)
    assert model.certificate_.dual == pytest.approx(100.877288, abs=1e-5)
    assert model.intercept_[0] == pytest.approx(-0.4245, abs=0.002)
    assert (len(model.support_), np.sum(model.alpha_ == 1)) == (132, 107)
    assert np.sum(model.predict(X) == y) == 234


@pytest.mark.parametrize(
    ("scaled", "C", "gamma", "accuracy"),
    [(False, 1, 0.25, 0.66925), (True, 1, 0.25, 0.9615), (True, 2, 2, 0.96875)],
)
def test_svmguide1(scaled, C, gamma, accuracy):
    # In the second case one row scores 0.0002 at the exact optimum, which gives 96.125%. The
    # published figure depends on where within `tol` a solver stops, and so on the order of rows.
    (X, y), (X_test, y_test) = published("svmguide1"), published("svmguide1.t")
    if scaled:
        X, X_test = (2 * (Z - X.min(axis=0)) / np.ptp(X, axis=0) - 1 for Z in (X, X_test))
    assert SVC(C=C, gamma=gamma).fit(X, y).score(X_test, y_test) == exactly(accuracy)
