"""What `svmlib fit` and `svmlib predict` do. Each returns the exit status."""

import importlib
import shlex
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from svmlib import study
from svmlib.data.readers.wording import Notice
from svmlib.language import ENGLISH, current_language, speaking, tr
from svmlib.language.joining import sentences
from svmlib.study.decisions import verdict
from svmlib.study.fitting import require_empty
from svmlib.study.flags import CommandError
from svmlib.study.options import ALLOWED, Decision, flag

# The readers' advice is for Python callers. This is the same for the command line.
ADVICE = {"categorical": ["--category COLUMN", "--ignore COLUMN"]} | {
    name: [f"{flag(name)} {value}" for value in values] for name, values in ALLOWED.items()
}
ONLY_IN_FIT = {"categorical", "ignore"}


def fit(file: Path, label: str, out: Path, book: str, lang: str = ENGLISH, **options: Any) -> int:
    with speaking(lang):
        return _fit(file, label, out, book, options)


def predict(folder: Path, file: Path, out: Path, lang: str = ENGLISH, **options: Any) -> int:
    with speaking(lang):
        return _predict(folder, file, out, options)


def _fit(file: Path, label: str, out: Path, book: str, options: dict[str, Any]) -> int:
    importlib.import_module("jinja2")  # If it is missing, say so before the work and not after.
    started = time.monotonic()

    def progress(news: str) -> None:
        print(f"  {time.monotonic() - started:4.0f} s  {news}", file=sys.stderr, flush=True)

    def announce(decision: Decision) -> None:
        print(f"{decision.text}  [{decision.flags}]", flush=True)

    with _in_plain_words():
        require_empty(out)
        found = study.fit(file, label, progress=progress, announce=announce, **options)
        found.save(out, book)
    print(f"\n{verdict(found.data, found.estimate)}")
    for caution in found.cautions:
        print(tr("Warning: {text}", text=caution.text))
    print(tr("Read {report}. For new rows:", report=out / "report.html"))
    language = f" --lang {current_language()}" * (current_language() != ENGLISH)
    print(f"  svmlib predict {shlex.quote(str(out))} FILE --csv predictions.csv{language}")
    return 0


def _predict(folder: Path, file: Path, out: Path, options: dict[str, Any]) -> int:
    if out.exists():
        raise CommandError(
            tr("{out} exists already, and is left as it is. Choose another --csv.", out=out)
        )
    with _in_plain_words(without=ONLY_IN_FIT):
        answers = study.load(folder).predict(file, **options)
    out.parent.mkdir(parents=True, exist_ok=True)
    answers.save(out)
    print(tr("Wrote {count:,} prediction(s) to {out}.", count=len(answers.rows), out=out))
    if count := answers.far.sum():
        print(
            tr(
                "{count:,} are for rows unlike the training rows: see the column 'far'.",
                count=count,
            )
        )
    return 0


@contextmanager
def _in_plain_words(without: set[str] | None = None) -> Iterator[None]:
    def worded(said: object) -> str:
        if not isinstance(said, Notice):
            return str(said).replace("sheet=", flag("sheet"))
        names = sorted(said.options - (without or set()))
        flags = tr("; ").join(tr(" or ").join(ADVICE.get(name, [flag(name)])) for name in names)
        return (
            sentences(said.plain, tr("These may help: {flags}.", flags=flags))
            if names
            else said.plain
        )

    with warnings.catch_warnings():
        warnings.showwarning = lambda said, *_: print(
            tr("Note: {text}", text=worded(said)), flush=True
        )
        try:
            yield
        except ValueError as error:
            raise CommandError(worded(error)) from None
