"""Which rows are held back, and which are searched on."""

import numpy as np

from svmlib.base.folds import Fold
from svmlib.language import tr
from svmlib.language.joining import sentences
from svmlib.study.dataset import Dataset


def folds(data: Dataset, rows: np.ndarray, count: int) -> list[Fold]:
    """Up to `count` splits of `rows` into (train, test), each of which has something to learn."""
    splits = _by_time(data, rows, count) if data.times is not None else _dealt(data, rows, count)
    usable = [(a, b) for a, b in splits if len(a) > 1 and len(b) > 1 and np.ptp(data.y[a]) > 0]
    if not usable:
        column = data.options.time or data.options.group
        cause = tr(
            "The rows cannot be split so that some are left to test on and the rest differ in "
            "their label."
        )
        if column:
            cause = tr(
                "The rows cannot be split by {column!r} so that some are left to test on and "
                "the rest differ in their label.",
                column=column,
            )
        raise ValueError(sentences(cause, tr("Collect more rows, or split otherwise.")))
    return usable


def _dealt(data: Dataset, rows: np.ndarray, count: int) -> list[Fold]:
    """Deal the groups like cards: class by class, largest first, and otherwise at random."""
    _, group_of, sizes = np.unique(data.groups[rows], return_inverse=True, return_counts=True)
    rarest = np.full(len(sizes), np.inf if data.target.classes else 0.0)
    if data.target.classes:  # A group goes with its rarest class, which most needs spreading out.
        rank = np.argsort(np.argsort(np.bincount(data.y), kind="stable"))
        np.minimum.at(rarest, group_of, rank[data.y[rows]])
    luck = np.random.default_rng(data.options.seed).random(len(sizes))
    fold_of = (np.argsort(np.lexsort([luck, -sizes, rarest])) % count)[group_of]
    return [(rows[fold_of != k], rows[fold_of == k]) for k in range(count)]


def _by_time(data: Dataset, rows: np.ndarray, count: int) -> list[Fold]:
    """Test on the last fifth, then on the fifth before it, and so on, each after all its past."""
    assert data.times is not None
    times = data.times[rows]
    ends = [np.inf, *np.quantile(times, 1 - np.arange(1, min(count, 4) + 1) / 5, method="higher")]
    spans = zip(ends[1:], ends, strict=False)
    return [(rows[times < start], rows[(times >= start) & (times < end)]) for start, end in spans]


def sample(data: Dataset, rows: np.ndarray, most: int) -> np.ndarray:
    """About `most` of the rows. A small class keeps more than its share, if it is weighted up."""
    if len(rows) <= most:
        return rows
    shuffled = np.random.default_rng(data.options.seed).permutation(rows)
    if not data.target.classes:
        return np.sort(shuffled[:most])
    count = len(data.target.classes)
    least = most // (3 * count) if data.options.weights == "balanced" else 5
    members = [shuffled[data.y[shuffled] == code] for code in range(count)]
    return np.sort(np.hstack([own[: max(least, len(own) * most // len(rows))] for own in members]))
