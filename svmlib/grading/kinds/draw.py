"""Seeded numbers that are the same on every machine.

A prompt is printed by one Python and checked by another, in a browser or months later. NumPy does
not promise to keep its generators' streams; Python does promise it for `random.Random.random`.
"""

import random
from collections.abc import Sequence
from types import SimpleNamespace
from typing import TypeVar

import numpy as np

T = TypeVar("T")


class Numbers(SimpleNamespace):
    """The values of one variant of an exercise. `<<name>>` in its text stands for one of them."""


class Draw:
    """A source of random values, fixed by `key`."""

    def __init__(self, key: str) -> None:
        self._uniform = random.Random(key).random

    def integer(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self._uniform() * (high - low + 1))

    def choice(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[self.integer(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """The items in a random order, as a new list."""
        return sorted(items, key=lambda _: self._uniform())

    def array(self, low: float, high: float, *shape: int, step: float = 1.0) -> np.ndarray:
        """Floats on the grid low, low + step, …, high, which are easy to check by hand."""
        steps = [self.integer(0, round((high - low) / step)) for _ in range(int(np.prod(shape)))]
        return np.round(low + step * np.reshape(steps, shape).astype(float), 10)

    def labels(self, n: int) -> np.ndarray:
        """n labels ±1, with both classes present."""
        rest = [self.choice([1.0, -1.0]) for _ in range(n - 2)]
        return np.array(self.shuffled([1.0, -1.0, *rest]))
