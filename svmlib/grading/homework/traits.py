"""What a worksheet's file says of how it was made, even if an editor dropped its metadata."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Self

from svmlib.language import ENGLISH

# Each is in the metadata, and again in a code cell, where JSON escapes the quotes.
_LANGUAGE = re.compile(r'"language":\s*"([a-z]{2})"|use_language\(\\"([a-z]{2})\\"')
_SEED = re.compile(r'"seed":\s*(\d{1,40})|check\(\\"[\w-]+\\", seed=(\d{1,40})')
_EXERCISE = re.compile(r'"exercise":\s*"([\w-]+)"|check\(\\"([\w-]+)\\", seed=')


@dataclass(frozen=True)
class Traits:
    language: str
    seed: int | None
    """An exam's worksheet has none."""
    exercises: frozenset[str]

    @classmethod
    def of(cls, notebook_text: str) -> Self:
        languages, seeds, exercises = (
            ["".join(groups) for groups in pattern.findall(notebook_text)]
            for pattern in (_LANGUAGE, _SEED, _EXERCISE)
        )
        seed = int(Counter(seeds).most_common(1)[0][0]) if seeds else None
        return cls(languages[0] if languages else ENGLISH, seed, frozenset(exercises))
