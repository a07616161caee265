"""The files that grading writes. Each is named after the table of marks."""

import hashlib
import itertools
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from svmlib.language import tr

REPORTS = (".csv", "-feedback", "-feedback.zip", "-upload.csv", "-class.html")
ENDINGS = (*REPORTS, "-record")


@dataclass(frozen=True)
class Outputs:
    table: Path

    def named(self, ending: str) -> Path:
        return self.table if ending == ".csv" else self.table.with_name(self.table.stem + ending)

    def set_aside(self) -> str:
        """Earlier reports may have been edited by hand, so they are renamed, never replaced."""
        for number in itertools.count(1):
            old = Outputs(self.table.with_stem(f"{self.table.stem}.old-{number}"))
            if not any(old.named(ending).exists() for ending in REPORTS):
                break
        present = [ending for ending in REPORTS if self.named(ending).exists()]
        for ending in present:
            self.named(ending).rename(old.named(ending))
        if not present:
            return ""
        name, new = self.named(present[0]).name, old.named(present[0]).name
        if len(present) > 1:
            return tr(
                "The earlier {name} is renamed {new} and so are the files that go with it.",
                name=name,
                new=new,
            )
        return tr("The earlier {name} is renamed {new}.", name=name, new=new)

    def digest(self) -> str:
        """Changes if any report does."""
        return digest_of(file for ending in REPORTS for file in files_in(self.named(ending)))


def files_in(path: Path, pattern: str = "*") -> Iterator[Path]:
    return filter(Path.is_file, [path, *sorted(path.rglob(pattern))])


def digest_of(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


def write(path: Path, content: str | bytes, encoding: str = "utf-8") -> None:
    """Whole or not at all, so that an interruption cannot cut a file short."""
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content if isinstance(content, bytes) else content.encode(encoding, "backslashreplace")
    draft = path.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
