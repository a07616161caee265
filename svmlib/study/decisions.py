"""Each choice that `fit` makes, in words."""

from collections import defaultdict

import numpy as np

from svmlib.data.readers.wording import listing
from svmlib.language import tr, translatable
from svmlib.language.joining import listed
from svmlib.study.assessment import Estimate
from svmlib.study.dataset import Dataset
from svmlib.study.encoding import most_words
from svmlib.study.options import COLUMN_LISTS, Decision
from svmlib.study.predictor import landmarks
from svmlib.study.tuning import Tuning

TREATMENT = {
    "number": translatable("Read as numbers: {names}."),
    "category": translatable("Read as categories, with a feature for each common value: {names}."),
    "date": translatable(
        "Read as dates, with features for the trend, the season, the weekday and the hour: {names}."
    ),
    "text": translatable(
        "Read as free text, with a weighted feature for each common word: {names}."
    ),
    "id": translatable("Set aside as identifiers: {names}."),
    "ignore": translatable("Left out: {names}."),
}
SCORE_NAMES = {
    "accuracy": translatable("accuracy"),
    "balanced_accuracy": translatable("balanced accuracy"),
    "f1_macro": translatable("mean F1"),
    "r2": "R²",
    "neg_mean_absolute_error": translatable("mean error"),
}
MODEL_NAMES = {
    "linear": translatable("linear"),
    "rbf": "RBF",
    "mapped": translatable("RBF (Nyström)"),
}
FILLS = {"median": translatable("median"), "mean": translatable("mean")}


def plan_decisions(data: Dataset) -> list[Decision]:
    return _about_columns(data) + _about_testing(data)


def _about_the_label(data: Dataset) -> str:
    label, classes = data.target.name, data.target.classes
    if not classes:
        low, high = data.y.min(), data.y.max()
        return tr(
            "The label {label!r} holds an amount, from {low:g} to {high:g}.",
            label=label,
            low=low,
            high=high,
        )
    counts = zip(classes[:8], np.bincount(data.y), strict=False)
    sizes = listed(tr("{name} ({count:,})", name=name, count=n) for name, n in counts)
    if len(classes) > 8:
        return tr(
            "The label {label!r} holds {count} classes: {sizes} and more.",
            label=label,
            count=len(classes),
            sizes=sizes,
        )
    return tr(
        "The label {label!r} holds {count} classes: {sizes}.",
        label=label,
        count=len(classes),
        sizes=sizes,
    )


def _about_columns(data: Dataset) -> list[Decision]:
    options, names = data.options, defaultdict(list)
    for field in data.fields:
        names[field.kind].append(field.name)
    made = [Decision(_about_the_label(data), ("task",))]
    for kind, treatment in TREATMENT.items():
        if names[kind]:
            others = tuple(other for other in COLUMN_LISTS if other != kind)
            made.append(Decision(tr(treatment, names=listing(names[kind], 40)), others))
    for field in data.fields:
        if field.kind == "date" and field.style:
            text = (
                tr("In {column!r} the day comes first.", column=field.name)
                if field.style == "dmy"
                else tr("In {column!r} the month comes first.", column=field.name)
            )
            made.append(Decision(text, ("dates",)))
    if gappy := [
        name for name in names["number"] + names["date"] if np.isnan(data.values[name]).any()
    ]:
        text = tr(
            "Gaps get the {fill} of the training rows, and a mark: {names}.",
            fill=tr(FILLS[options.fill]),
            names=listing(gappy, 40),
        )
        made.append(Decision(text, ("fill",)))
    if names["number"]:
        is_scaled = options.scale == "standard"
        text = tr("Numbers are standardised.") if is_scaled else tr("Numbers are left unscaled.")
        made.append(Decision(text, ("scale",)))
    if names["text"]:
        made.append(
            Decision(
                tr("Each column of text keeps up to {count:,} words.", count=most_words(data)),
                ("words",),
            )
        )
    return made


def _about_testing(data: Dataset) -> list[Decision]:
    options, made = data.options, []
    if data.target.classes:
        text = (
            tr("Each class has the same total weight.")
            if options.weights == "balanced"
            else tr("Each row has the same total weight.")
        )
        made.append(Decision(text, ("weights",)))
    made.append(
        Decision(
            tr("The settings are tuned for {score}.", score=tr(SCORE_NAMES[str(options.score)])),
            ("score",),
        )
    )
    if options.time:
        return [
            *made,
            Decision(
                tr("The last fifth of the rows by {time!r} is held back.", time=options.time),
                ("time",),
            ),
        ]
    how = tr("drawn by {group!r}", group=options.group) if options.group else tr("drawn at random")
    held = (
        tr("Each fifth of the rows is held back in turn, {how}.", how=how)
        if options.test == "all"
        else tr("One fifth of the rows is held back, {how}.", how=how)
    )
    return [*made, Decision(held, ("test", "group", "time", "seed"))]


def model_decisions(data: Dataset, tuning: Tuning) -> list[Decision]:
    made, best = [], tuning.best
    if tuning.rows < len(data.y) and len(data.y) > data.options.tuning_rows:
        made.append(
            Decision(
                tr("The grid was searched on {rows:,} rows.", rows=tuning.rows), ("tuning_rows",)
            )
        )
    if tuning.run_off:
        text = tr(
            "The RBF kernel is approximated by {count:,} Nyström features.", count=landmarks(data)
        )
        made.append(Decision(text, ("model", "landmarks")))
    model = tr(MODEL_NAMES[best.model])
    text = tr("The model is {model}, with C = {C:g}.", model=model, C=best.C)
    if best.gamma:
        text = tr(
            "The model is {model}, with C = {C:g} and γ = {gamma:g} over the total variance.",
            model=model,
            C=best.C,
            gamma=best.gamma,
        )
    return [*made, Decision(text, ("model", "C", "gamma"))]


def shown(name: str, value: float) -> str:
    """A score as the report gives it. An error is shown as a positive number."""
    if name == "r2":
        return f"{round(value, 3) + 0:.3f}".replace("-", "−")
    return rounded(-value) if name.startswith("neg_") else f"{value:.1%}"


def rounded(amount: float) -> str:
    return (f"{amount:,.0f}" if 1000 <= abs(amount) < 1e12 else f"{amount:.4g}").replace("-", "−")


def verdict(data: Dataset, result: Estimate) -> str:
    name = str(data.options.score)
    low, high = (
        shown(name, end)
        for end in sorted([result.low, result.high], reverse=name.startswith("neg_"))
    )
    guess = tr("the commonest class") if data.target.classes else tr("the mean")
    return tr(
        "On untouched rows, the {score} is {value} (95% interval: {low} to {high}). Always "
        "guessing {guess} gives {trivial}.",
        score=tr(SCORE_NAMES[name]),
        value=shown(name, result.value),
        low=low,
        high=high,
        guess=guess,
        trivial=shown(name, result.trivial),
    )
