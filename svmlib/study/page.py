"""The website's `fit` and `predict`. Each function takes and gives one JSON value.

Nothing is kept between calls, because the page stops a fit by ending its Python. A file is
`{"name": …, "content": base64}`, and a model is its folder, zipped, in base64.
"""

import base64
import csv
import functools
import importlib
import io
import shutil
import tempfile
import warnings
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from svmlib import study
from svmlib.base.optional import require
from svmlib.data.readers.files import SAMPLE_IT
from svmlib.data.readers.sheet import Sheet, read_sheet
from svmlib.data.readers.wording import FileWarning, Notice, listing
from svmlib.data.sets.customers import as_exported, customers
from svmlib.language import tr, translatable
from svmlib.language.joining import sentences
from svmlib.study import fields
from svmlib.study.decisions import verdict
from svmlib.study.options import READING
from svmlib.study.tuning import Say

MOST_MEGABYTES, MOST_ROWS, MOST_COLUMNS = 10, 10_000, 200
PREVIEW_ROWS = 8
# What the page calls the options that it offers.
CONTROLS = {
    "task": translatable("The label holds"),
    "sheet": translatable("Sheet"),
    "header_row": translatable("Row of column names"),
    "separator": translatable("Separator"),
    "decimal": translatable("Decimal mark"),
    "dates": translatable("Order of dates"),
    "encoding": translatable("Encoding"),
}
ABOUT_COLUMNS = {"number", "categorical", "ignore"}
Json = dict[str, Any]


def _for_the_page(function: Callable[..., Json]) -> Callable[..., Json]:
    """The reply gains the reader's `notes`. A refusal is a reply too, with its `problem`."""

    @functools.wraps(function)
    def answer(*arguments: Any) -> Json:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                reply = function(*arguments)
            except ValueError as error:
                return {"problem": _worded(error)}
            except MemoryError:
                return {
                    "problem": tr("The browser ran out of memory. {remedy}", remedy=tr(SAMPLE_IT))
                }
        notes = (_worded(w.message) for w in caught if isinstance(w.message, FileWarning))
        return reply | {"notes": list(dict.fromkeys(notes))}

    return answer


def _worded(said: object) -> str:
    """The readers' advice is for Python callers. This names the page's controls."""
    if not isinstance(said, Notice):
        return str(said).replace(tr("Pass sheet="), tr("Under Options, fill in “Sheet”"))
    named = tr(" or ").join(
        f"“{tr(title)}”" for name, title in CONTROLS.items() if name in said.options
    )
    advice = [tr("Or set {named}, under Options.", named=named)] * bool(named)
    advice += [tr("Or change how the column is used.")] * bool(said.options & ABOUT_COLUMNS)
    return sentences(said.plain, *advice)


def _sheet(request: Json, expected: list[str]) -> Sheet:
    options, file = study.Options(**request["options"]), request["file"]
    reading = {name: getattr(options, name) for name in READING}
    return read_sheet(base64.b64decode(file["content"]), file["name"], expected=expected, **reading)


def _training_sheet(request: Json, expected: list[str]) -> Sheet:
    sheet = _sheet(request, expected)
    if len(sheet.rows) > MOST_ROWS or len(sheet.header) > MOST_COLUMNS:
        raise ValueError(
            tr(
                "{file} has {rows:,} rows and {columns:,} columns. This page fits up to "
                "{most_rows:,} rows and {most_columns} columns. Save a random sample of the "
                "rows, or fewer columns, or use the command svmlib fit.",
                file=sheet.name,
                rows=len(sheet.rows),
                columns=len(sheet.header),
                most_rows=MOST_ROWS,
                most_columns=MOST_COLUMNS,
            )
        )
    return sheet


def prepare(_request: Json) -> Json:
    """Has the worker fetch the report's library at the start, and not after a long fit."""
    require("jinja2", "jinja2", "The report")
    return {}


def example(_request: Json) -> Json:
    """The customers of chapter 12."""
    return {"text": as_exported(customers(600, seed=1)), "label": "Left", "ignore": "Next bill"}


@_for_the_page
def look(request: Json) -> Json:
    """The file's columns, each with what it seems to hold and a few of its values."""
    sheet, columns = _training_sheet(request, []), []
    for place, name in enumerate(sheet.header):
        cells, _ = fields.filled_cells(sheet, place)
        kind = fields.guess_kind(cells, len(sheet.rows))
        kind = "ignore" if name in sheet.unnamed and kind != "id" else kind
        values = listing(list(dict.fromkeys(cells.values[:50]))[:3])
        columns.append({"name": name, "kind": kind, "values": values})
    return {"rows": len(sheet.rows), "columns": columns}


def _tell_the_page(news: str) -> None:
    importlib.import_module("js").svmProgress(news)  # fit-worker.mjs defines it.


@_for_the_page
def fit(request: Json, progress: Say = _tell_the_page) -> Json:
    sheet = _training_sheet(request, [request["label"]])
    found = study.fit(sheet, request["label"], progress=progress, **request["options"])
    progress(tr("writing the report"))
    with tempfile.TemporaryDirectory() as scratch:
        found.save(folder := Path(scratch, "model"), request["book"])
        archive = Path(shutil.make_archive(str(folder), "zip", folder))
        return {
            "verdict": verdict(found.data, found.estimate),
            "cautions": [caution.text for caution in found.cautions],
            "report": (folder / "report.html").read_text(encoding="utf-8"),
            "model": base64.b64encode(archive.read_bytes()).decode(),
            "answers": _answers(found.model, sheet, _how_to_read(request)),
        }


@_for_the_page
def predict(request: Json) -> Json:
    with tempfile.TemporaryDirectory() as scratch:
        (archive := Path(scratch, "model.zip")).write_bytes(base64.b64decode(request["model"]))
        shutil.unpack_archive(archive, scratch)
        model = study.load(scratch)
    sheet = _sheet(request, [*model.predictor.encoder.steps, model.target.name])
    return _answers(model, sheet, _how_to_read(request))


def _how_to_read(request: Json) -> Json:
    return {name: request["options"].get(name) for name in ("decimal", "dates")}


def _answers(model: study.Model, sheet: Sheet, options: Json) -> Json:
    answers = model.predict(sheet, **options)
    text = answers.as_csv()
    preview = list(islice(csv.reader(io.StringIO(text)), 1 + PREVIEW_ROWS))
    return {"csv": text, "preview": preview, "rows": len(sheet.rows), "far": int(answers.far.sum())}
