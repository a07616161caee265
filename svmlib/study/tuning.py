"""Choosing the model and its settings, by cross-validation within the rows that it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np

from svmlib.base.folds import Fold
from svmlib.language import tr
from svmlib.search.scores import ANY_CLASSES, REGRESSION
from svmlib.study import predictor, splitting
from svmlib.study.dataset import Dataset
from svmlib.study.encoding import Encoder
from svmlib.study.predictor import Predictor, Settings
from svmlib.study.rbf_search import Trial, ascend

LINEAR_C = (0.001, 0.01, 0.1, 1.0, 10.0)
RBF_C = (0.25, 1.0, 4.0, 16.0, 64.0)
MAPPED_C = (0.1, 1.0, 10.0)
GAMMAS = (1 / 64, 1 / 16, 1 / 4, 1.0, 4.0)
FOLDS = 3
WHOLE_GRID_ROWS = 2000  # Beyond this, it pays more to skip settings than to solve all at once.
EXACT_ROWS = 15_000  # Beyond this, the RBF kernel is approximated by a feature map.
RUN_OFF_ROWS = 30_000
Say = Callable[[str], None]  # Shows what is being done now.


@dataclass(frozen=True)
class Tuning:
    grid: dict[Settings, float]  # The mean score of each.
    run_off: dict[Settings, float]  # With many rows, the finalists' scores on a larger sample.
    rows: int

    @property
    def best(self) -> Settings:
        return best_of(self.run_off or self.grid)


def best_of(scores: dict[Settings, float], *models: str) -> Settings:
    """A tie goes to the first: the linear model, then the smallest C and γ."""
    return max((s for s in scores if not models or s.model in models), key=scores.__getitem__)


def score(name: str, y: np.ndarray, predicted: np.ndarray) -> float:
    if name in REGRESSION:
        return float(REGRESSION[name](y, y - predicted))
    outcome: Any = SimpleNamespace(predicted=predicted)
    return ANY_CLASSES[name](y, outcome)


def tune(data: Dataset, rows: np.ndarray, say: Say = lambda news: None) -> Tuning:
    options = data.options
    searched = splitting.sample(data, rows, options.tuning_rows)
    folds, is_whole = splitting.folds(data, searched, FOLDS), len(searched) <= WHOLE_GRID_ROWS
    tables: list[dict[Settings, float]] = []
    trials = []
    for k, fold in enumerate(folds, start=1):
        say(tr("searching the grid, fold {number} of {count}", number=k, count=len(folds)))
        encoder, size = Encoder.learn(data, fold[0]), len(fold[0])
        X = encoder.encode(data.values, np.hstack(fold))
        Cs = options.C or LINEAR_C if options.model in (None, "linear") else ()
        linear = [Settings("linear", C) for C in Cs]
        tables.append(_scores_of(linear, data, encoder, fold, X[:size], X[size:]))
        if options.model != "linear" and is_whole:
            trial = Trial(data, fold, X, is_whole)
            tables[-1] |= trial.whole_grid(options.C or RBF_C, options.gamma or GAMMAS)
        elif options.model != "linear":
            trials.append(Trial(data, fold, X, is_whole))
    grid = {
        settings: float(np.mean([table[settings] for table in tables])) for settings in tables[0]
    }
    grid |= _one_by_one(data, trials, say) if trials else {}
    is_mapped = options.model == "mapped" or (options.model is None and len(data.y) > EXACT_ROWS)
    return Tuning(grid, _run_off(data, rows, grid, say) if is_mapped else {}, len(searched))


def _one_by_one(data: Dataset, trials: list[Trial], say: Say) -> dict[Settings, float]:
    options, scratch = data.options, np.empty(max(trial.table.size for trial in trials))
    begun: set[float] = set()

    def mean_score(settings: Settings) -> float:
        if settings.C not in begun:
            begun.add(settings.C)
            say(tr("searching the grid, RBF at C = {C:g}", C=settings.C))
        outcomes = ((data.y[t.both[t.size :]], t.predict(settings, scratch)) for t in trials)
        return float(np.mean([score(str(options.score), *outcome) for outcome in outcomes]))

    return ascend(mean_score, options.C or RBF_C, options.gamma or GAMMAS, prune=not options.C)


def _run_off(
    data: Dataset, rows: np.ndarray, grid: dict[Settings, float], say: Say
) -> dict[Settings, float]:
    """A map is not the kernel, and more rows favour curves. So the finalists meet again."""
    fold = train, test = splitting.folds(data, splitting.sample(data, rows, RUN_OFF_ROWS), 5)[0]
    encoder = Encoder.learn(data, train)
    scores: dict[Settings, float] = {}
    X, X_test = encoder.encode(data.values, train), encoder.encode(data.values, test)
    if data.options.model is None:
        scores |= _scores_of([best_of(grid, "linear")], data, encoder, fold, X, X_test)
    best = best_of(grid, "rbf").gamma
    for gamma in [best] if data.options.gamma else [best, 4 * best]:
        say(tr("trying Nyström features on {count:,} rows", count=len(train)))
        features = predictor.feature_map(data, X, gamma)
        mapped = [Settings("mapped", C, gamma) for C in data.options.C or MAPPED_C]
        scores |= _scores_of(mapped, data, encoder, fold, *map(features.transform, [X, X_test]))
    return scores


def _scores_of(
    candidates: list[Settings],
    data: Dataset,
    encoder: Encoder,
    fold: Fold,
    X: np.ndarray,
    X_test: np.ndarray,
) -> dict[Settings, float]:
    (train, test), bare = fold, Predictor(encoder, None, None)
    name = str(data.options.score)
    return {
        settings: score(name, data.y[test], bare.refit(data, train, X, settings).predict(X_test))
        for settings in candidates
    }
