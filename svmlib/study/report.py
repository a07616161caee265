"""The report on a study: one page of HTML, with nothing to fetch."""

from collections.abc import Callable
from typing import Any

import jinja2
import numpy as np

from svmlib.data.readers.wording import quoted
from svmlib.figures.drawing import assets
from svmlib.language import ENGLISH, current_language, language_tag, tr
from svmlib.study import charts, decisions
from svmlib.study.fitting import Study

# The section of the book that explains each part.
SECTIONS = {
    "score": "your-data.html#step-4-find-out-how-good-it-is",
    "guessing": "your-data.html#step-4-find-out-how-good-it-is",
    "leak": "your-data.html#step-1-say-where-the-data-are",
    "copies": "your-data.html#step-3-decide-how-to-tune",
    "few": "tuning.html#comparing-two-models",
    "confusion": "your-data.html#step-4-find-out-how-good-it-is",
    "curves": "your-data.html#moving-the-threshold",
    "residuals": "your-data.html#predicting-an-amount",
    "tuning": "tuning.html#the-grid-of-c-and-gamma",
    "columns": "your-data.html#which-columns-matter",
    "mistakes": "your-data.html#step-4-find-out-how-good-it-is",
    "choices": "your-data.html#step-2-read-the-file-and-look",
    "repeat": "your-data.html#step-6-classify-new-rows",
}
MOST_LISTED, MOST_CLASSES_IN_A_TABLE = 12, 20
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__, "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(study: Study, book: str) -> str:
    data, found, name = study.data, study.assessment, str(study.data.options.score)
    y = data.y[found.rows]
    return _TEMPLATES.get_template("report.html").render(
        study=study,
        data=data,
        style=assets.style(),
        tr=tr,
        language=language_tag(),
        links={part: f"{_edition(book)}/chapters/{place}" for part, place in SECTIONS.items()},
        verdict=decisions.verdict(data, study.estimate),
        score_name=tr(decisions.SCORE_NAMES[name]),
        model_names=decisions.MODEL_NAMES,
        shown=lambda value: decisions.shown(name, value),
        rounded=decisions.rounded,
        confusion=_confusion(study, y) if data.target.classes else None,
        charts=_charts(study, y),
        grid=_grid(study),
        importance=_importance(study),
        mistakes=_mistakes(study, y),
        code=python_lines(study),
    )


def _edition(book: str) -> str:
    """The address of the book in the current language. `book` may be that already."""
    folder = "" if current_language() == ENGLISH else f"/{current_language()}"
    return book.rstrip("/").removesuffix(folder) + folder


def _confusion(study: Study, y: np.ndarray) -> dict[str, Any]:
    count = len(study.data.target.classes)
    table = np.bincount(y * count + study.assessment.predicted, minlength=count**2)
    table = table.reshape(count, count)
    return {
        "table": table.tolist() if count <= MOST_CLASSES_IN_A_TABLE else None,
        "totals": np.column_stack(
            [table.diagonal(), table.sum(axis=1), table.sum(axis=0)]
        ).tolist(),
    }


def _charts(study: Study, y: np.ndarray) -> list[charts.Chart]:
    found = study.assessment
    if found.scores is None:
        return charts.residual_charts(y, found.predicted)
    tested, sizes = np.unique(y, return_counts=True)
    if len(tested) < 2:
        return []
    rarest = study.model.rarer if found.scores.shape[1] == 2 else tested[sizes.argmin()]
    name = quoted(study.data.target.classes[rarest])
    name = tr("{name}, the rarest class", name=name) if len(tested) > 2 else name
    return charts.threshold_charts(y == rarest, found.scores[:, rarest], name)


def _grid(study: Study) -> dict[str, Any]:
    """The search as a table with a row for each C, and a column for the line and for each γ."""
    scores = study.tuning.grid
    top, middle = max(scores.values()), float(np.median(list(scores.values())))
    floor = 2 * middle - top - 1e-9
    Cs = {model: sorted({s.C for s in scores if s.model == model}) for model in ("linear", "rbf")}
    gammas = sorted({s.gamma for s in scores if s.model == "rbf"})
    return {
        "Cs": Cs,
        "gammas": gammas,
        "has_blanks": len(scores) < len(Cs["linear"]) + len(Cs["rbf"]) * len(gammas),
        "cells": {
            (s.C, s.gamma): (value, max(0, (value - floor) / (top - floor)), s == study.tuning.best)
            for s, value in scores.items()
        },
    }


def _importance(study: Study) -> list[tuple[str, str, float]]:
    """Each column, the fall in the score as text, and the length of its bar."""
    falls, name = study.assessment.importance, str(study.data.options.score)
    largest, sign = max(*falls.values(), 1e-12), -1 if name.startswith("neg_") else 1
    return [
        (column, decisions.shown(name, sign * fall), max(0, fall / largest))
        for column, fall in list(falls.items())[:MOST_LISTED]
    ]


def _mistakes(study: Study, y: np.ndarray) -> dict[str, Any]:
    """The rows on which the model was furthest out, or wrong and surest of itself."""
    data, found = study.data, study.assessment
    spell: Callable[[Any], str]
    if found.scores is None:
        badness, spell = np.abs(y - found.predicted), decisions.rounded
    else:
        badness = (found.scores.max(axis=1) - found.scores[np.arange(len(y)), y]) * (
            y != found.predicted
        )
        spell = data.target.classes.__getitem__
    worst = [
        k for k in np.argsort(-badness, kind="stable")[:MOST_LISTED] if y[k] != found.predicted[k]
    ]
    ids = [field.name for field in data.fields if field.kind == "id"][:2]
    return {
        "header": [tr("row"), *ids, tr("true"), tr("predicted")],
        "rows": [
            [
                data.rows[row],
                *(data.values[name][row] for name in ids),
                spell(y[k]),
                spell(found.predicted[k]),
            ]
            for k, row in zip(worst, found.rows[worst], strict=True)
        ],
    }


def python_lines(study: Study) -> str:
    data, given = study.data, study.given.changed()
    options = "".join(f", {k}={list(v) if isinstance(v, tuple) else v!r}" for k, v in given.items())
    return (
        "from svmlib import study\n\n"
        f"found = study.fit({data.file!r}, {data.target.name!r}{options})\n"
        "print(found.estimate)\n"
        'found.save("my-model")\n'
        '# study.load("my-model").predict("new-rows.csv").save("predictions.csv")'
    )
