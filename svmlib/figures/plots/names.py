"""The words around a plot of a user's data, in any script."""

from typing import Any

from matplotlib.axes import Axes

from svmlib.figures import display
from svmlib.language import tr, translatable

CROSS_VALIDATED = "Cross-validated "
SCORES = (
    translatable("accuracy"),
    translatable("balanced accuracy"),
    translatable("precision"),
    translatable("recall"),
    translatable("average precision"),
    translatable("mean absolute error"),
    translatable("mean squared error"),
    translatable("root mean squared error"),
)


def name_axes(ax: Axes, across: str, up: str, title: str = "") -> None:
    family = display.families(rare=True)
    ax.set_xlabel(across, fontfamily=family)
    ax.set_ylabel(up, fontfamily=family)
    ax.set_title(title, fontfamily=family)


def as_typed() -> dict[str, Any]:
    """Text settings for a user's label: it is not translated, and a $ starts no formula."""
    return {"parse_math": False, "fontfamily": display.families(rare=True)}


def cross_validated(score: str) -> str:
    return tr("Cross-validated {score}", score=tr(score) if score in SCORES else score)
