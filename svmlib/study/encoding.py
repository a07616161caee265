"""From a column's values to features. Each step learns from the training rows alone."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from svmlib.language import tr
from svmlib.study.dataset import Dataset, Values

MOST_ENTRIES = 100_000_000  # Of the matrix of features: 800 MB.
CYCLES = (365.2425, 7, 1)  # In days.


@dataclass(frozen=True)
class Numbers:
    """Fill the gaps and standardise. A second feature marks the gaps, if there were any."""

    fill: float
    mean: float
    spread: float
    low: float
    high: float
    marks_gaps: bool

    @classmethod
    def learn(cls, values: np.ndarray, fill: str = "median", scale: str = "standard") -> Self:
        gaps = np.isnan(values)
        known = np.zeros(1) if gaps.all() else values[~gaps]
        middle = float(np.median(known) if fill == "median" else known.mean())
        filled = np.where(gaps, middle, values)
        spread = float(filled.std()) if scale == "standard" and np.ptp(known) else 1.0
        low, high = float(known.min()), float(known.max())
        return cls(middle, float(filled.mean()), spread, low, high, bool(gaps.any()))

    def encode(self, values: np.ndarray) -> np.ndarray:
        gaps = np.isnan(values)
        scaled = (np.where(gaps, self.fill, values) - self.mean) / self.spread
        return np.column_stack([scaled, gaps] if self.marks_gaps else [scaled])


@dataclass(frozen=True)
class Dates(Numbers):
    """The trend, and the place on a circle for the year, the week and the day."""

    def encode(self, values: np.ndarray) -> np.ndarray:
        # New rows come later than all the old ones, and the trend need not go on.
        trend = super().encode(values.clip(self.low, self.high))
        angles = 2 * np.pi * (values[:, None] % CYCLES) / CYCLES
        return np.hstack([trend, np.nan_to_num(np.hstack([np.cos(angles), np.sin(angles)])) / 2])


@dataclass(frozen=True)
class Categories:
    """A feature for each value that came twice or more, a gap included. Any other is all zeros."""

    names: list[str]

    @classmethod
    def learn(cls, values: np.ndarray, most: int = 200) -> Self:
        return cls(sorted(name for name, n in Counter(values).most_common(most) if n > 1))

    def encode(self, values: np.ndarray) -> np.ndarray:
        places = {name: place for place, name in enumerate(self.names)}
        codes = np.array([places.get(value, -1) for value in values])
        return codes[:, None] == np.arange(len(self.names))


@dataclass(frozen=True)
class Words:
    """Tf-idf: a word counts for more the fewer texts have it. Each row then gets length 1."""

    names: list[str]
    rarity: list[float]

    @classmethod
    def learn(cls, texts: np.ndarray, most: int = 5000) -> Self:
        counts = Counter(chain.from_iterable(map(dict.fromkeys, texts)))
        names = sorted(word for word, n in counts.most_common(most) if n > 1)
        rarity = 1 + np.log((1 + len(texts)) / (1 + np.array([counts[word] for word in names])))
        return cls(names, rarity.tolist())

    def encode(self, texts: np.ndarray) -> np.ndarray:
        places = {word: place for place, word in enumerate(self.names)}
        columns = np.array([places.get(word, -1) for word in chain.from_iterable(texts)], int)
        rows = np.repeat(np.arange(len(texts)), list(map(len, texts)))
        cells, counts = np.unique((rows * len(places) + columns)[columns >= 0], return_counts=True)
        rows, columns = np.divmod(cells, max(len(places), 1))
        weights = (1 + np.log(counts)) * np.array(self.rarity)[columns]
        block = np.zeros((len(texts), len(places)))
        block[rows, columns] = weights / np.sqrt(np.bincount(rows, weights**2))[rows]
        return block


Step = Numbers | Dates | Categories | Words
STEPS: dict[str, type[Step]] = {
    "number": Numbers,
    "date": Dates,
    "category": Categories,
    "text": Words,
}


@dataclass(frozen=True)
class Encoder:
    steps: dict[str, Step]  # By the column's name.

    @classmethod
    def learn(cls, data: Dataset, rows: np.ndarray) -> Self:
        steps: dict[str, Step] = {}
        options, words = data.options, most_words(data)
        categories = _room(data, "category", 200)
        for field in data.features:
            values = data.values[field.name][rows]
            if field.kind == "number":
                steps[field.name] = Numbers.learn(values, options.fill, options.scale)
            elif field.kind == "date":
                steps[field.name] = Dates.learn(values, options.fill)
            elif field.kind == "category":
                steps[field.name] = Categories.learn(values, categories)
            else:
                steps[field.name] = Words.learn(values, words)
        return cls(steps)

    def spans(self, values: Values) -> dict[str, slice]:
        """Where each column's features lie."""
        widths = [step.encode(values[name][:1]).shape[1] for name, step in self.steps.items()]
        ends = np.cumsum([0, *widths]).tolist()
        return dict(zip(self.steps, map(slice, ends, ends[1:]), strict=True))

    def encode(self, values: Values, rows: np.ndarray) -> np.ndarray:
        spans = self.spans(values)
        width = max(span.stop for span in spans.values())
        if len(rows) * width > MOST_ENTRIES:
            raise ValueError(
                tr(
                    "{count:,} rows of {width:,} features are past the limit of {limit:,} "
                    "entries. Save a random sample of the rows, or leave out some columns.",
                    count=len(rows),
                    width=width,
                    limit=MOST_ENTRIES,
                )
            )
        X = np.zeros((len(rows), max(width, 1)))
        for name, step in self.steps.items():
            X[:, spans[name]] = step.encode(values[name][rows])
        return X


def most_words(data: Dataset) -> int:
    return data.options.words or _room(data, "text", 5000)


def _room(data: Dataset, kind: str, most: int) -> int:
    """The features for each column of a kind, so that all of that kind take at most 160 MB."""
    columns = sum(field.kind == kind for field in data.fields)
    return int(np.clip(20_000_000 // (len(data.y) * max(columns, 1)), 8, most))
