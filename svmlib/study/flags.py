"""The arguments of `svmlib fit` and `svmlib predict`: a flag for each of the `Options`."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from svmlib.language import ENGLISH
from svmlib.language.flag import add_language_flag
from svmlib.study.fitting import LOCAL_BOOK
from svmlib.study.options import ALLOWED, flag

COLUMNS = {
    "number": "read these columns as numbers",
    "category": "as categories, such as postcodes",
    "date": "as dates",
    "text": "as free text",
    "id": "as names of the rows, to copy to the predictions",
    "ignore": "leave these columns out",
}
CHOICES = {
    "task": "what the label holds",
    "fill": "what a gap among numbers becomes (median)",
    "scale": "whether to standardise numbers (standard)",
    "weights": "balanced gives each class the same total weight",
    "score": "what to tune for",
    "model": "try only this model; mapped is RBF through Nyström features",
    "test": "hold back all the rows, a fifth at a time, or just one fifth",
}
COUNTS = {
    "words": "the most words for each column of text",
    "landmarks": "Nyström features of a mapped model",
    "tuning_rows": "about how many rows to search the grid on (3000)",
    "seed": "picks the folds and the samples (0)",
}


class CommandError(Exception):
    """`fit` or `predict` cannot go on. The message has the cause and the remedy."""


def add_commands(command: Callable[[str, str, str, str], argparse.ArgumentParser]) -> None:
    summary = "fit and test a model on your own table, and write a report"
    more = "It prints each choice that it makes, with the option that overrules it."
    _add_fit(command("fit", "svmlib.study.commands:fit", summary, more))
    summary, more = "answer for each row of a new table", "Columns are matched by name."
    _add_predict(command("predict", "svmlib.study.commands:predict", summary, more))


def _add_fit(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="a CSV file or an .xlsx workbook")
    add("--label", metavar="COLUMN", required=True, help="the column to predict")
    add("--out", metavar="DIR", type=Path, required=True, help="a new folder for model and report")
    add("--book", metavar="URL", default=LOCAL_BOOK, help="where the report's links find the book")
    add_language_flag(parser, "of the report and the messages (en)", "lang", ENGLISH)
    option = _group(parser, "what the columns hold")
    for name, meaning in COLUMNS.items():
        option(name, meaning, metavar="COLUMN", nargs="+", action="extend")
    option = _group(parser, "fitting and testing")
    for name, meaning in CHOICES.items():
        option(name, meaning, choices=ALLOWED[name])
    option("group", "keep the rows that agree in this column in one fold", metavar="COLUMN")
    option("time", "always test on rows that are later in this column", metavar="COLUMN")
    option("C", "the values of C to try", metavar="X", nargs="+", type=float)
    option("gamma", "of γ, times the total variance", metavar="X", nargs="+", type=float)
    for name, meaning in COUNTS.items():
        option(name, meaning, metavar="N", type=int)
    _add_reading(parser)


def _add_predict(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="the folder that `svmlib fit` wrote")
    add("file", metavar="FILE", type=Path, help="the new rows")
    add("--csv", dest="out", metavar="OUT", type=Path, required=True, help="a new file to write")
    add_language_flag(parser, "of the messages (en)", "lang", ENGLISH)
    _add_reading(parser)


def _add_reading(parser: argparse.ArgumentParser) -> None:
    option = _group(parser, "if the file is misread")
    option("dates", "whether 01/02/2026 has the day or the month first", choices=ALLOWED["dates"])
    option("decimal", "the decimal mark", choices=ALLOWED["decimal"])
    option("separator", "what stands between columns", metavar="SIGN")
    option("encoding", "such as cp1252 or gb18030", metavar="NAME")
    option("sheet", "the workbook's sheet", metavar="NAME")
    option("header_row", "the row of names, from 1; 0 if there is none", metavar="N", type=int)


def _group(parser: argparse.ArgumentParser, title: str) -> Callable[..., object]:
    add = parser.add_argument_group(title).add_argument

    def option(name: str, meaning: str, **more: Any) -> object:
        return add(flag(name), help=meaning, default=argparse.SUPPRESS, **more)

    return option
