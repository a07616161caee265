"""Reasons not to believe a score: a column that gives the label away, copies, too few rows."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from svmlib.data.readers.wording import listing
from svmlib.language import tr
from svmlib.language.joining import listed, sentences
from svmlib.study import splitting
from svmlib.study.assessment import Assessment, Estimate
from svmlib.study.dataset import Dataset
from svmlib.study.tuning import score

GIVES_AWAY = 0.96
FEW_OF_A_CLASS, FEW_ROWS = 30, 100


@dataclass(frozen=True)
class Caution:
    topic: str  # Names the section of the book that explains it.
    text: str


def strengths(data: Dataset) -> dict[str, float]:
    """How well each column predicts the label by itself, from about 0 to 1, strongest first."""
    rows = splitting.sample(data, np.arange(len(data.y)), 5000)
    rows = np.random.default_rng(0).permutation(rows)  # The file may be sorted by its label.
    y, found = data.y[rows], {}
    for field in data.features:
        values = data.values[field.name][rows]
        keys = _most_telling_word(values, y) if field.kind == "text" else values
        # Sorted by the column, each row is predicted by its neighbour.
        ordered = y[np.argsort(keys, kind="stable")]
        if data.target.classes:
            chance = 1 / len(np.unique(y))
            agreement = score("balanced_accuracy", ordered[1:], ordered[:-1])
            found[field.name] = (agreement - chance) / (1 - chance)
        else:
            ranks = np.sort(y).searchsorted(ordered)
            found[field.name] = float(1 - np.mean(np.diff(ranks) ** 2.0) / (2 * ranks.var()))
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def _most_telling_word(texts: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Which rows have the common word that goes most closely with the label."""
    bags = [dict.fromkeys(text) for text in texts]
    common = [word for word, _ in Counter(chain.from_iterable(bags)).most_common(200)]
    has = np.array([[word in bag for bag in bags] for word in common or [""]])
    return has[np.argmax(np.abs(has @ (y - y.mean())) / (has.std(axis=1) + 1e-9))]


def cautions(
    data: Dataset, strength: dict[str, float], found: Assessment, result: Estimate
) -> list[Caution]:
    said = []
    if not result.beats_guessing:
        text = tr(
            "This model is no better than guessing: its lead on untouched rows could be luck. "
            "Do not rely on its predictions."
        )
        said.append(Caution("guessing", text))
    if leaks := [name for name, value in strength.items() if value >= _leak_level(data)]:
        text = tr(
            "{names} all but gives the label away by itself. If it is filled in only once the "
            "outcome is known, leave it out and fit again: the score is then too good.",
            names=listing(leaks),
        )
        said.append(Caution("leak", text))
    if len(copies := data.copies):
        first, original = data.rows[copies[0]], data.rows[data.originals[copies[0]]]
        is_split = data.options.group or data.options.time
        text = tr(
            "{count:,} duplicate row(s) repeat an earlier row's features, as row {first} "
            "repeats row {original}. Delete them if they were entered twice.",
            count=len(copies),
            first=first,
            original=original,
        )
        kept = (
            tr("A copy in another fold flatters the score.")
            if is_split
            else tr("Copies shared a fold.")
        )
        said.append(Caution("copies", sentences(text, kept)))
    return said + _too_few(data, found)


def _leak_level(data: Dataset) -> float:
    """Even a perfect column errs where one class gives way to the next, which a small one feels."""
    if not data.target.classes:
        return GIVES_AWAY
    return float(np.clip(1 - 3 / np.bincount(data.y).min(), 0.8, GIVES_AWAY))


def _too_few(data: Dataset, found: Assessment) -> list[Caution]:
    advice = tr("The score is rough, so go by its interval. More rows would help most.")
    tested = Counter(data.y[found.rows].tolist())
    counts = {name: tested[k] for k, name in enumerate(data.target.classes)}
    small = [
        tr("{name} ({count:,})", name=name, count=n)
        for name, n in counts.items()
        if n < FEW_OF_A_CLASS
    ]
    if small:
        return [
            Caution(
                "few",
                tr(
                    "Too few examples were tested of {names}. {advice}",
                    names=listed(small[:8]),
                    advice=advice,
                ),
            )
        ]
    if len(found.rows) < FEW_ROWS:
        return [
            Caution(
                "few",
                tr(
                    "Too few examples were tested: {count} rows. {advice}",
                    count=len(found.rows),
                    advice=advice,
                ),
            )
        ]
    return []
