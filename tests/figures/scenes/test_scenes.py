import gzip
import itertools
import json
import math
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn import svm
from sklearn.model_selection import cross_val_score

from svmlib import SVC, data
from svmlib.figures.drawing import markup
from svmlib.figures.scenes import SCENES, six_points, smo, tuning
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Draggable, Given, Slider, Switch, Words, as_rows
from svmlib.site.browser.frames import precompute
from svmlib.solver.teaching import smo_steps

WITH_POINTS = [
    (scene, control)
    for scene in SCENES.values()
    for control in scene.controls
    if isinstance(control, Draggable)
]


# A thousand applicants whose stated probabilities are exactly right, and times that follow n^2.
PREDICTIONS = [(k / 10 + 0.05, 1 if i < 10 * k + 5 else -1) for k in range(10) for i in range(100)]
RUNS = [(method, n, (n / 1000) ** 2, 0.9) for method in range(4) for n in (1000, 2000, 4000)]
GIVEN = {"predictions": PREDICTIONS, "runs": RUNS}


def named(scene, values):
    return dict(zip([control.name for control in scene.controls], values, strict=True))


def ends(control):
    if isinstance(control, Given):
        return [control.default, GIVEN.get(control.name, control.default)]
    if isinstance(control, Words):
        longest = [chr(0x4E00 + k) * control.longest for k in range(control.most)]
        return [control.default, [], ["a"], ["aa", "aa"], ["<b>", '"&', "é"], longest]
    if isinstance(control, Slider):
        return [control.steps[0], control.default, control.steps[-1]]
    return control.options if isinstance(control, Switch) else [control.default]


@cache
def panel_count(name):
    return len(SCENES[name].frame().panels)


def assert_well_drawn(scene, state):
    frame = markup.draw({"scene": scene.name, "state": state})
    json.dumps(frame, allow_nan=False)
    for layers in frame["panels"]:
        ElementTree.fromstring("".join(layers))
        assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", "".join(layers)), state
    assert len(frame["panels"]) == panel_count(scene.name)
    return frame


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SCENES)
def test_every_scene_at_the_ends_of_its_controls(name, monkeypatch):
    scene, certificates, readout = SCENES[name], [], fitted.readout
    closes_the_gap = name in ("welcome", "soft-margin", "kernels", "xor", "heat-map")

    def recorded(model, *rest):
        certificates.append(model.certificate_)
        return readout(model, *rest)

    monkeypatch.setattr(fitted, "readout", recorded)
    for values in itertools.product(*map(ends, scene.controls)):
        frame = assert_well_drawn(scene, named(scene, values))
        assert not closes_the_gap or "duality gap</span> <b>&lt; 10⁻⁶" in frame["readout"]
    if closes_the_gap:
        assert max(proof.gap / max(1, proof.primal) for proof in certificates) < 1e-9


@pytest.mark.parametrize("name", SCENES)
def test_every_control_changes_the_figure(name):
    scene = SCENES[name]
    for control in scene.controls:
        if isinstance(control, Slider | Switch | Words):
            given = {c.name: GIVEN[c.name] for c in scene.controls if c.name in GIVEN}
            states = [{**given, control.name: value} for value in ends(control)]
            drawings = {str(markup.draw({"scene": name, "state": s})["panels"]) for s in states}
            assert len(drawings) > 1, control.name


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("scene", "control"), WITH_POINTS, ids=lambda item: item.name)
@pytest.mark.slow
def test_points_dragged_anywhere(scene, control):
    rng = np.random.default_rng(0)
    left, right, bottom, top = control.view
    for trial in range(60):
        labels = np.array(control.default)[:, 2]
        if control.editable:
            labels = rng.choice(control.classes, size=rng.integers(0, min(9, control.most)))
        # Whole numbers make points coincide and line up, which is where drawings break.
        X = rng.uniform((left, bottom), (right, top), (len(labels), 2)).round(2 * (trial % 2))
        X = X.clip((left, bottom), (right, top))
        state = {c.name: ends(c)[rng.integers(len(ends(c)))] for c in scene.controls}
        assert_well_drawn(scene, state | {control.name: as_rows(X, labels)})


@pytest.mark.parametrize(
    ("name", "state", "explanation"),
    [
        ("widest-street", {"points": [(1, 1, 1), (2, 2, 1)]}, "each class"),
        ("widest-street", {"points": []}, "each class"),
        ("widest-street", {"points": as_rows(*data.xor())}, "no hard margin"),
        ("three-kinds", {"points": [(1, 1, -1)]}, "each class"),
        ("soft-margin", {"C": math.inf, "outlier": [(7.2, 5.6, -1)]}, "no hard margin"),
        ("lift", {"lift": 0}, "no hard margin"),
        ("your-line", {"angle": 45}, "does not separate"),
        ("kernels", {"dataset": "ring", "kernel": "linear"}, "w = 0, so f is the same everywhere"),
        ("kernels", {"dataset": "ring", "kernel": "linear"}, "every point is called +1"),
        ("soft-margin", {"C": 0.001}, "every point is called −1"),
        ("three-kinds", {"points": as_rows(*data.xor())}, "neither class is favoured"),
    ],
)
def test_an_impossible_state_is_explained(name, state, explanation):
    assert explanation in SCENES[name].frame(**state).problem


@pytest.mark.parametrize(
    ("name", "state", "expected"),
    [
        ("six-points", {"C": 1}, {"margin width": "2.828", "support vectors": "2 of 6"}),
        ("six-points", {"C": 0.2}, {"optimal b": "2.200 to 2.600", "w": "(−0.400, −0.400)"}),
        ("six-points", {"C": 1 / 18}, {"optimal b": "1.556 to 1.778"}),
        ("xor", {}, {"optimal b": "−0.252 to 0.252", "each α": "1.0000", "errors": "0 of 4"}),
        ("xor", {"C": 10}, {"optimal b": "0.000", "each α": "1.3375"}),
        ("two-bounds", {"alpha1": 0.25, "alpha2": 0}, {"floor D": "0.2500", "ceiling P": "0.2500"}),
        ("two-bounds", {"alpha1": 0, "alpha2": 0}, {"floor D": "0.0000", "ceiling P": "2.0000"}),
        ("smo", {"step": 0}, {"violation": "2.0000", "duality gap": "12.0000"}),
        (
            "threshold",
            {"predictions": PREDICTIONS},
            {"bad accepted": "125 of 500", "cost per applicant": "0.750"},
        ),
        ("growth", {"runs": RUNS, "n": 1e6}, {"the whole Gram matrix would take": "8,000.0 GB"}),
        ("your-line", {"angle": -45}, {"your width": "1.414", "best width": "2.236"}),
    ],
)
def test_readouts_match_the_values_worked_by_hand(name, state, expected):
    readout = SCENES[name].frame(**state).readout
    assert {key: readout[key] for key in expected} == expected


@pytest.mark.parametrize("name", SCENES)
def test_sliders_for_c_and_gamma_are_logarithmic(name):
    for control in SCENES[name].controls:
        if control.name in ("C", "gamma"):
            ratios = np.diff(np.log10([step for step in control.steps if step < math.inf]))
            assert ratios.min() > 0 and ratios.max() <= 1.3 * np.median(ratios)
            assert control.default in control.steps


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"C": 0}, "from 0.01 to 1000"),
        ({"C": math.nan}, "must be a number"),
        ({"C": "big"}, "must be a number"),
        ({"c": 1}, "no control 'c'"),
        ({"points": [(1, 2)]}, "rows"),
        ({"points": [(1, 99, 1)]}, "x2 from -3 to 3"),
        ({"points": [(1, 1, 7)]}, "labelled 1 or -1"),
    ],
)
def test_a_bad_state_names_the_cause(state, message):
    with pytest.raises(ValueError, match=message):
        SCENES["welcome"].frame(**state)


def test_the_last_step_of_smo_is_the_solution():
    for C in SCENES["smo"].controls[1].steps:
        frame = SCENES["smo"].frame(C=C, step=smo.LAST)
        exact = SVC(kernel="linear", C=C).fit(smo.X, smo.y).decision_function(smo.X)
        assert "stops here" in frame.note and frame.scores == pytest.approx(exact, abs=5e-3)


@pytest.mark.parametrize(("C", "count"), [(0.1, 6), (0.32, 8), (1, 17), (3.2, smo.LAST)])
def test_smo_takes_the_same_steps_however_the_gram_matrix_is_rounded(C, count):
    rng, moves = np.random.default_rng(0), [(step.i, step.j) for step in smo.run(C)[1:]]
    assert SCENES["smo"].frame(C=C).ends == {"step": count}
    for _ in range(20):
        noise = rng.integers(-1, 2, (12, 12))
        K = smo.X @ smo.X.T * (1 + np.finfo(float).eps * (noise + noise.T))
        assert [(step.i, step.j) for step in smo_steps(K, smo.y, C)] == moves


def test_each_stretch_of_the_six_points_has_a_step():
    for low, high in itertools.pairwise([0, *six_points.CHANGES, 2]):
        assert any(low < step < high for step in six_points.STEPS)


def test_the_heat_map_agrees_with_scikit_learn():
    for C, gamma in [(1, 1), (1000, 0.1), (2, 0.5)]:
        peer = cross_val_score(svm.SVC(C=C, gamma=gamma), tuning.X, tuning.y, cv=tuning.FOLDS)
        readout = SCENES["heat-map"].frame(C=C, gamma=gamma).readout
        assert readout["cross-validated"] == f"{peer.mean():.0%}"


def test_growth_marks_a_forecast_as_one():
    rows = [SCENES["growth"].frame(runs=RUNS, n=n).table[1] for n in (2000, 60_000 * 1.01)]
    assert rows == [("RBF SVM", "90.0%", "4 s", "n^2.0"), ("RBF SVM", "not run", "≈ 1 h", "n^2.0")]


@pytest.mark.parametrize("name", ["smo", "six-points"])
def test_stored_frames_are_the_scene_s_own(name):
    scene = SCENES[name]
    stored = precompute(scene, scene.state({}))
    pieces = stored["pieces"]
    combinations = itertools.product(*stored["stops"].values())
    for values, index in list(zip(combinations, stored["frames"], strict=True))[::7]:
        state = dict(zip(stored["stops"], values, strict=True))
        frame = markup.draw({"scene": name, "state": state})
        labels, panels, readout, last = json.loads(pieces[index])
        assert last == frame["ends"]
        assert (labels, pieces[readout]) == (frame["labels"], frame["readout"])
        assert [[pieces[k] for k in layers] for layers in panels] == frame["panels"]


def test_stored_frames_are_light(site_folder):
    files = list((site_folder / "_static/svmlib/frames").iterdir())
    assert {path.stem.rsplit("-", 1)[0] for path in files} == set(SCENES)
    for path in files:
        assert len(gzip.compress(path.read_bytes(), 6)) <= 300_000, path.name
