"""A model as a folder. docs/own-data.md describes the format, which holds no pickle."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from svmlib import store
from svmlib.data.readers.files import FilePath
from svmlib.language import tr
from svmlib.study.encoding import STEPS, Encoder
from svmlib.study.fields import Field
from svmlib.study.model import Model
from svmlib.study.predictor import Predictor
from svmlib.study.ridge import Ridge
from svmlib.study.target import Target

FORMAT, VERSION = "svmlib-study", 1
RECORD, SVM, FEATURES, KNOWN = "model.json", "svm.npz", "features.npz", "known.npz"


def save(model: Model, folder: Path) -> None:
    predictor = model.predictor
    is_ridge = isinstance(predictor.estimator, Ridge)
    if not is_ridge:
        store.save(predictor.estimator, folder / SVM)
    if predictor.features is not None:
        store.save(predictor.features, folder / FEATURES)
    np.savez_compressed(folder / KNOWN, rows=model.known)
    record = {
        "format": FORMAT,
        "version": VERSION,
        "target": asdict(model.target),
        "fields": [asdict(field) for field in model.fields],
        "steps": {name: asdict(step) for name, step in predictor.encoder.steps.items()},
        "ridge": asdict(predictor.estimator) if is_ridge else None,
        "is_mapped": predictor.features is not None,
        "units": [predictor.centre, predictor.spread],
        "reach": model.reach,
        "rarer": model.rarer,
        "mean_error": model.mean_error,
    }
    (folder / RECORD).write_text(json.dumps(record, ensure_ascii=False), encoding="utf-8")


def load(folder: FilePath) -> Model:
    """The model that `svmlib fit`, or `Study.save`, wrote in this folder."""
    folder = Path(folder)
    if not (folder / RECORD).is_file():
        raise ValueError(
            tr(
                "{folder} has no {record}. Name the folder that `svmlib fit` wrote.",
                folder=folder,
                record=RECORD,
            )
        )
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] != FORMAT:
            raise KeyError("format")
        model = _from_record(record, folder) if record["version"] <= VERSION else None
    except Exception as error:  # JSON, zip and zlib each have errors of their own.
        raise ValueError(
            tr(
                "The model in {folder} is damaged or incomplete ({kind}: {error}). Copy the "
                "whole folder again, or fit again.",
                folder=folder,
                kind=type(error).__name__,
                error=error,
            )
        ) from None
    if model is None:
        raise ValueError(
            tr(
                "The model in {folder} has version {version}. Upgrade svmlib.",
                folder=folder,
                version=record["version"],
            )
        )
    return model


def _from_record(record: dict[str, Any], folder: Path) -> Model:
    fields = [Field(**field) for field in record["fields"]]
    steps = {f.name: STEPS[f.kind](**record["steps"][f.name]) for f in fields if f.kind in STEPS}
    estimator = Ridge(**record["ridge"]) if record["ridge"] else store.load(folder / SVM)
    features: Any = store.load(folder / FEATURES) if record["is_mapped"] else None
    with np.load(folder / KNOWN, allow_pickle=False) as archive:
        known = archive["rows"]
    target = Target(**record["target"] | {"classes": tuple(record["target"]["classes"])})
    predictor = Predictor(Encoder(steps), features, estimator, *record["units"])
    numbers = record["reach"], record["rarer"], record["mean_error"]
    return Model(fields, target, predictor, known, *numbers)
