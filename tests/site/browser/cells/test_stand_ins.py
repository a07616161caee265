"""The browser's stand-ins, against scikit-learn itself and against geometry."""

import importlib
import re
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest

from svmlib import SVC, SVR
from svmlib.figures.drawing.axes import SIDE
from svmlib.figures.drawing.svg import FINE
from svmlib.figures.plots import palette
from svmlib.language import speaking
from svmlib.site.browser.cells.imports import STAND_INS, stand_in
from svmlib.site.browser.cells.stand_ins.absent import AbsentError
from svmlib.site.browser.cells.stand_ins.axes import Axes

USES = {
    "folds": lambda s, X, y: [t for _, t in s.KFold(4, shuffle=True, random_state=3).split(X)],
    "folds in order": lambda s, X, y: [t for t, _ in s.KFold(7).split(X)],
    "stratified": lambda s, X, y: [
        t
        for _, t in s.StratifiedKFold(3, shuffle=True, random_state=1).split(
            X, 1 - y + (X[:, 0] > 0)
        )
    ],
    "scaler": lambda s, X, y: [s.StandardScaler().fit_transform(np.c_[X, np.full(len(X), 0.1)])],
    "best features": lambda s, X, y: [s.SelectKBest(k=2).fit_transform(X, y)],
    "scores": lambda s, X, y: [
        s.cross_val_score(s.make_pipeline(s.StandardScaler(), SVC()), X, y, cv=3),
        s.cross_val_score(SVC(kernel="precomputed"), X @ X.T, y, cv=3),
        s.cross_val_score(SVR(), X, X[:, 0], cv=3, scoring="neg_mean_absolute_error"),
    ],
    "predictions": lambda s, X, y: [
        s.cross_val_predict(SVC(), X, y, cv=3, method="decision_function")
    ],
    "curve": lambda s, X, y: s.validation_curve(
        s.Pipeline([("no", None), ("m", SVC())]),
        X,
        y,
        param_name="m__C",
        param_range=[0.1, 9],
        cv=2,
    ),
    "search": lambda s, X, y: [
        s.GridSearchCV(SVC(), {"gamma": [9, 0.1], "C": [0.1, 1]}, cv=2)
        .fit(X, y)
        .decision_function(X)
    ],
    "metrics": lambda s, X, y: [s.roc_auc_score(y, X[:, 0].round()), s.accuracy_score(y, y[::-1])],
    "logistic": lambda s, X, y: [
        s.LogisticRegression(C=3, solver="newton-cholesky", tol=1e-10).fit(X, y).predict_proba(X)
    ],
    "liblinear": lambda s, X, y: [
        s.LinearSVC(intercept_scaling=3, tol=1e-12).fit(X, y).decision_function(X)
    ],
    "ridge": lambda s, X, y: [
        s.KernelRidge(0.3, kernel=k).fit(X, y).predict(X + 1) for k in ("rbf", "linear")
    ],
    "least squares": lambda s, X, y: [s.LinearRegression().fit(X, y).predict(X + 1)],
    "one against the rest": lambda s, X, y: [
        s.OneVsRestClassifier(SVC()).fit(X, X.argmax(axis=1)).predict(X)
    ],
}


@pytest.fixture(scope="module")
def libraries():
    """scikit-learn's names that have stand-ins: the real things, and the stand-ins."""
    real, ours = {}, {}
    for module in (name for name in STAND_INS if name.startswith("sklearn")):
        for name in dir(importlib.import_module(module)):
            if found := stand_in(f"{module}.{name}"):
                real[name], ours[name] = getattr(importlib.import_module(module), name), found
    return SimpleNamespace(**real), SimpleNamespace(**ours)


@pytest.mark.parametrize("use", USES)
def test_a_stand_in_gives_what_scikit_learn_gives(libraries, use):
    for seed in range(2):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(41 + seed, 4)) * [1, 2, 3, 0.5]
        y = np.where(X[:, 0] + X[:, 1] + rng.normal(size=len(X)) > 0.5, 1, -1)
        theirs, ours = (USES[use](library, X, y) for library in libraries)
        for expected, found in zip(theirs, ours, strict=True):
            np.testing.assert_allclose(found, expected, atol=1e-6)


def lines_in(ax, style):
    """The corners of each such line, as shares of the plot's width and height."""
    for path in ElementTree.fromstring(ax.html()).iter("path"):
        if style in path.get("class").split():
            for piece in path.get("d").split("M")[1:]:
                steps = np.array(re.findall(r"-?\d+", piece), dtype=float).reshape(-1, 2)
                yield [0, 1] + steps.cumsum(axis=0) / (FINE * SIDE) * [1, -1]


def test_a_boundary_and_its_margins_lie_on_their_circles():
    ax = Axes()
    ax.set(xlim=(-4, 4), ylim=(-2, 6))
    palette.shade(ax, lambda X: np.hypot(X[:, 0] - 1, X[:, 1]) - 2)
    for style, radii in {"mark-solid": {2}, "mark-dashed": {1, 3}}.items():
        corners = np.vstack(list(lines_in(ax, style))) * 8 + [-4, -2]
        distances = np.hypot(corners[:, 0] - 1, corners[:, 1])
        assert set(distances.round()) == radii
        assert np.abs(distances - distances.round()).max() < 0.01


def test_a_logarithmic_axis_and_a_gap_in_a_line():
    ax = Axes()
    ax.plot([1, 10, -1, 100, 1000], [0, 1, 2, 3, 4], "r--")
    ax.set(xscale="log", xlim=(1, 1000), ylim=(4, 0))
    expected = [[(0, 1), (1 / 3, 0.75)], [(2 / 3, 0.25), (1, 0)]]
    np.testing.assert_allclose(list(lines_in(ax, "mark-dashed")), expected, atol=1e-3)


def test_words_stay_words_and_what_cannot_be_drawn_is_refused():
    ax = Axes()
    ax.plot([1], label="<b>", color='"><b')
    ax.set(title="<b>", xlabel=r"$\lambda_1$")
    ax.legend()
    words = list(ElementTree.fromstring(ax.html()).itertext())
    assert words.count("<b>") == 2 and "λ₁" in words
    with pytest.raises(AbsentError, match=r"Axes\.violinplot.*notebook"):
        ax.violinplot([1])


def test_a_picture_is_worded_as_matplotlibs_is_and_a_users_labels_stay():
    with speaking("zh"):
        ax = Axes()
        ax.plot([1], label="12 points")
        ax.set(title="Contours of $D$", xlabel="my own words")
        ax.set_xticks([0], ["logistic"])
        ax.set_yticks([1], ["$5 or $6 loss"], parse_math=False)
        ax.legend()
        words = set(ElementTree.fromstring(ax.html()).itertext())
    assert words == {"12 个点", "D 的等高线", "my own words", "逻辑回归", "$5 or $6 loss"}
