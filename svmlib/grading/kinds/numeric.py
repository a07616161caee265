"""What the kinds whose answer is made of numbers have in common."""

from dataclasses import dataclass

import numpy as np

from svmlib.grading.kinds.exercise import Exercise
from svmlib.grading.kinds.reading import Shape, read


@dataclass(frozen=True, kw_only=True)
class Numeric(Exercise):
    names: tuple[str, ...] = ()
    """A name for each entry, in order. With them, `b = 3, w = (1, 2)` is put in that order."""
    units: tuple[str, ...] = ()
    """Spellings of the unit that is asked for. Any other word after a number is refused."""

    def _read(self, answer: object, shape: Shape) -> np.ndarray:
        return read(answer, shape, self.names, self.units)
