"""A reader's CSV file as points for the playground."""

import base64
import warnings
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from svmlib.data.readers.decoding import CODE_PAGES
from svmlib.data.readers.numerals import is_number, numbers
from svmlib.data.readers.sheet import Sheet, read_sheet
from svmlib.data.readers.table import IDENTIFIER, numbers_the_rows, to_table
from svmlib.figures.toolkit.controls import MAX_POINTS, as_rows
from svmlib.figures.toolkit.scene import sentences
from svmlib.language import current_language, tr
from svmlib.language.phrases import Phrase, said

MAX_BYTES = 20_000_000
CHOICES = {
    "across": Phrase("Across"),
    "up": Phrase("Up"),
    "label": Phrase("Label"),
    "positive": Phrase("Class +1"),
    "decimal": Phrase("Decimal mark"),
    "encoding": Phrase("Language"),
    "header_row": Phrase("Column names"),
}
# The reader's options that have a menu, which is shown once a file leaves that one in doubt.
UNDECIDED = Phrase("choose…")
MENUS: dict[str, dict[str, Any]] = {
    "decimal": {Phrase("point, as in 1,234.5"): ".", Phrase("comma, as in 1.234,5"): ","},
    "encoding": {Phrase(language): page for page, language in CODE_PAGES.items()},
    "header_row": {Phrase("none ## no row has the columns' names"): 0}
    | {Phrase("in row {number}", number=number): number for number in range(1, 11)},
}
REACH = 2.8  # Each column is stretched to run from −REACH to REACH.
MAX_CLASSES = 50
THE_REST = Phrase("the rest")


def read(request: Mapping[str, Any]) -> dict[str, Any]:
    """Answer a file's `name`, `base64` and `chosen` options with a `message` for the reader.

    As far as reading gets, the reply also has the `options` for each choice, what is `chosen`,
    and the `state` to draw.
    """
    asked = request["chosen"]
    menus = {name: {said(text): v for text, v in menu.items()} for name, menu in MENUS.items()}
    given = {name: menus[name][asked[name]] for name in menus if asked.get(name) in menus[name]}
    reply: dict[str, Any] = {"options": {}, "chosen": {}}
    notes: list[Any] = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            settings = given.get("encoding"), given.get("header_row"), current_language()
            sheet, notices = _sheet(request["name"], request["base64"], *settings)
            notes += notices
            reply["options"], reply["chosen"] = _choose_columns(sheet, asked)
            notes.insert(0, _place_points(sheet, reply, given.get("decimal")))
        except ValueError as error:
            notes.insert(0, error)
    notes += [notice.message for notice in caught]

    messages = [getattr(notice, "plain", str(notice)) for notice in notes]
    for name, menu in menus.items():
        in_doubt = any(name in getattr(notice, "options", ()) for notice in notes)
        if in_doubt or name in given:
            reply["options"][name] = [said(UNDECIDED), *menu]
            reply["chosen"][name] = asked[name] if name in given else said(UNDECIDED)
        if in_doubt:
            messages.append(Phrase("The menu “{name}” can settle that.", name=CHOICES[name]))
    return reply | {"message": said(sentences(*messages))}


@lru_cache(maxsize=1)
def _sheet(
    name: str, encoded: str, encoding: str | None, header_row: int | None, _language: str
) -> tuple[Sheet, list[Warning | str]]:
    content = base64.b64decode(encoded)
    if content.startswith(b"PK\x03\x04"):
        raise ValueError(
            tr("{name} is a workbook. Save it as CSV, or use the notebook.", name=name)
        )
    with warnings.catch_warnings(record=True, action="always") as caught:
        sheet = read_sheet(content, name, encoding=encoding, header_row=header_row)
    return sheet, [notice.message for notice in caught]


def _choose_columns(sheet: Sheet, asked: Mapping[str, str]) -> tuple[dict, dict]:
    columns = {name: cells[:2000] for name, cells in zip(sheet.header, sheet.columns, strict=True)}
    numeric = [name for name, cells in columns.items() if _mostly_numbers(cells[:200])]
    if len(numeric) < 2 or len(columns) < 3:
        raise ValueError(
            tr(
                "The playground needs two columns of numbers and one of labels. {name} has "
                "{columns} columns, and {numeric} of them hold numbers.",
                name=sheet.name,
                columns=len(columns),
                numeric=len(numeric),
            )
        )
    # First guesses: the label has the fewest values, and the axes are measurements that vary.
    variety = {name: len(set(cells)) for name, cells in columns.items()}
    label = min(reversed(columns), key=lambda name: (variety[name] < 2, variety[name]))

    def unfitness(name: str) -> tuple[bool, ...]:
        is_named = name in sheet.unnamed or IDENTIFIER.fullmatch(name) is not None
        top = columns[name][:200]
        counts = numbers_the_rows(numbers(top, "."), len(top))
        return name == label, variety[name] < 2, is_named, counts

    axes = sorted(sorted(numeric, key=unfitness)[:2], key=numeric.index)
    options = {"across": numeric, "up": numeric, "label": list(columns), "positive": []}
    chosen = {"across": axes[0], "up": axes[1], "label": label}
    # A new language or header renames the columns, so an earlier choice may be gone.
    chosen |= {key: asked[key] for key in chosen if asked.get(key) in options[key]}
    return options, chosen | {"positive": asked.get("positive", "")}


def _mostly_numbers(cells: Any) -> bool:
    filled = [cell for cell in cells if cell != ""]
    return 2 * sum(map(is_number, filled)) > len(filled)


def _place_points(sheet: Sheet, reply: dict[str, Any], decimal: str | None) -> str:
    chosen = reply["chosen"]
    axes = [chosen["across"], chosen["up"]]
    table = to_table(sheet, chosen["label"], axes, missing="drop", decimal=decimal)
    X, labels = np.asarray(table.X), table.as_written(np.asarray(table.y))
    classes = labels[np.unique(np.asarray(table.y), return_index=True)[1]].tolist()
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise ValueError(
            tr(
                "{name!r} has {count:,} different values. Choose a label with from 2 to {most}.",
                name=chosen["label"],
                count=len(classes),
                most=MAX_CLASSES,
            )
        )
    reply["options"]["positive"] = classes
    if chosen["positive"] not in classes:
        chosen["positive"] = classes[-1]
    low, high = X.min(axis=0), X.max(axis=0)
    if X.shape[1] != 2 or (high - low).min() < 1e-150 or np.abs(X).max() >= 1e150:
        raise ValueError(
            tr(
                "Both {across!r} and {up!r} must hold numbers that vary.",
                across=axes[0],
                up=axes[1],
            )
        )

    y = np.where(labels == chosen["positive"], 1, -1)
    rows = _sample(y)
    others = [name for name in classes if name != chosen["positive"]]
    reply["state"] = {
        "points": as_rows((REACH * (2 * (X[rows] - low) / (high - low) - 1)).round(4), y[rows]),
        "source": {
            "axes": axes,
            "classes": [chosen["positive"], others[0] if len(others) == 1 else THE_REST],
            "ranges": np.column_stack([low, high]).tolist(),
        },
    }
    if len(rows) == len(y):
        return tr("Showing all {rows:,} rows of {name}.", rows=len(y), name=sheet.name)
    return tr(
        "Showing a random sample of {shown} of the {rows:,} rows of {name}.",
        shown=len(rows),
        rows=len(y),
        name=sheet.name,
    )


def _sample(y: np.ndarray) -> np.ndarray:
    """At most MAX_POINTS rows, with the classes in proportion and neither left out."""
    if len(y) <= MAX_POINTS:
        return np.arange(len(y))
    positives = int(np.clip(round(MAX_POINTS * np.mean(y > 0)), 1, MAX_POINTS - 1))
    order = np.random.default_rng(0).permutation(len(y))
    return np.r_[order[y[order] > 0][:positives], order[y[order] < 0][: MAX_POINTS - positives]]
