"""How good the whole procedure is, on rows that played no part in it."""

from dataclasses import dataclass

import numpy as np

from svmlib.language import tr
from svmlib.study import splitting
from svmlib.study.dataset import Dataset
from svmlib.study.predictor import Predictor
from svmlib.study.tuning import Say, Tuning, score, tune

RESAMPLES = 400
MOST_SHUFFLED_ROWS = 2000


@dataclass(frozen=True)
class Assessment:
    """Each array has an entry for each of the held-back `rows`."""

    rows: np.ndarray
    predicted: np.ndarray
    trivial: np.ndarray  # The training rows' commonest class, or their mean.
    scores: np.ndarray | None  # For classes, a column each.
    importance: dict[str, float]  # How far the score falls when a column is shuffled.
    tuning: Tuning  # On the last fold's training rows.


@dataclass(frozen=True)
class Estimate:
    """The score and its 95% interval; the trivial guess's; and whether we are clearly ahead."""

    value: float
    low: float
    high: float
    trivial: float
    beats_guessing: bool


def assess(data: Dataset, columns: list[str], say: Say = lambda news: None) -> Assessment:
    """Tune and fit without a fifth of the rows, then predict those. Shuffle each of `columns`."""
    folds = splitting.folds(data, np.arange(len(data.y)), 5)
    folds = folds if data.options.test == "all" else folds[:1]
    parts, shuffled, count = [], [], len(data.target.classes)
    for k, (train, test) in enumerate(folds, start=1):
        stage = tr("test {number} of {count}", number=k, count=len(folds))
        tuning = tune(data, train, lambda news, stage=stage: say(_during(stage, news)))  # type: ignore[misc]
        say(_during(stage, tr("fitting {count:,} rows", count=len(train))))
        model, y = Predictor.fit(data, train, tuning.best), data.y[train]
        X = model.encoder.encode(data.values, test)
        guess = np.full(len(test), np.bincount(y).argmax() if count else y.mean())
        parts.append((test, model.predict(X), guess, model.scores(X, count) if count else guess))
        say(_during(stage, tr("finding which columns matter")))
        shuffled.append(_with_each_shuffled(model, data, test, columns))
    rows, predicted, trivial, scores = map(np.concatenate, zip(*parts, strict=True))
    truth, intact, *others = map(np.concatenate, zip(*shuffled, strict=True))
    name = str(data.options.score)
    falls = [score(name, truth, intact) - score(name, truth, other) for other in others]
    importance = dict(sorted(zip(columns, falls, strict=True), key=lambda pair: -pair[1]))
    return Assessment(rows, predicted, trivial, scores if count else None, importance, tuning)


def _during(stage: str, news: str) -> str:
    return tr("{stage}, {news}", stage=stage, news=news)


def _with_each_shuffled(
    model: Predictor, data: Dataset, test: np.ndarray, columns: list[str]
) -> list[np.ndarray]:
    """The truth, the predictions, and the predictions with each column in turn made meaningless."""
    rows = splitting.sample(data, test, MOST_SHUFFLED_ROWS)
    X, spans = model.encoder.encode(data.values, rows), model.encoder.spans(data.values)
    order = np.random.default_rng(data.options.seed).permutation(len(rows))
    results = [data.y[rows], model.predict(X)]
    for span in map(spans.__getitem__, columns):
        intact = X[:, span].copy()
        X[:, span] = intact[order]
        results.append(model.predict(X))
        X[:, span] = intact
    return results


def estimate(data: Dataset, found: Assessment) -> Estimate:
    """By the bootstrap: draw the held-back groups again with replacement, and score each draw."""
    name, y = str(data.options.score), data.y[found.rows]
    group_of = np.unique(data.groups[found.rows], return_inverse=True)[1]
    random, count, draws = np.random.default_rng(data.options.seed), group_of.max() + 1, []
    for _ in range(RESAMPLES):
        times = np.bincount(random.integers(count, size=count), minlength=count)
        rows = np.repeat(np.arange(len(y)), times[group_of])
        draws.append([score(name, y[rows], p[rows]) for p in (found.predicted, found.trivial)])
    ours, theirs = np.transpose(draws)
    value, (low, high) = score(name, y, found.predicted), np.quantile(ours, [0.025, 0.975])
    if data.target.classes:
        # No draw has an error if no row has, yet an error rate of 3/n would often show none.
        sizes = np.unique(y, return_counts=True)[1]
        n = len(y) if name == "accuracy" else len(sizes) * sizes.min()
        low = min(low, max(0, 1 - 3 / n))
    beats = np.quantile(ours - theirs, 0.025) > 0
    return Estimate(value, float(low), float(high), score(name, y, found.trivial), bool(beats))
