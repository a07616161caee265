"""The report's pictures, drawn as the book's live figures are."""

from dataclasses import dataclass

import numpy as np

from svmlib.figures.drawing.svg import layers
from svmlib.figures.toolkit.scene import Dots, Lines, Panel
from svmlib.language import tr
from svmlib.study import curves

UNIT_SQUARE = (-0.02, 1.02, -0.02, 1.02)
MOST_POINTS = 1500


@dataclass(frozen=True)
class Chart:
    svg: str
    caption: str

    @classmethod
    def of(cls, panel: Panel) -> "Chart":
        return cls("".join(layers(panel)), panel.description)


def threshold_charts(is_positive: np.ndarray, scores: np.ndarray, name: str) -> list[Chart]:
    alarms, recall, area = curves.roc(is_positive, scores)
    found, precision, average = curves.precision_recall(is_positive, scores)
    share = is_positive.mean()
    roc = Panel(
        tr(
            "The ROC curve for {name}. The area under it is {area:.3f}; guessing gives the dashed "
            "line, and 0.5.",
            name=name,
            area=area,
        ),
        UNIT_SQUARE,
        [Lines([[(0, 0), (1, 1)]], "margin"), _curve(alarms, recall)],
        (tr("false alarms, as a share of the others"), tr("recall")),
    )
    trade = Panel(
        tr(
            "Precision against recall for {name}. The average precision is {average:.3f}; guessing "
            "gives the dashed line, and {share:.3f}.",
            name=name,
            average=average,
            share=share,
        ),
        UNIT_SQUARE,
        [
            Lines([[(0, share), (1, share)]], "margin"),
            _curve(np.r_[0, found], np.r_[precision[0], precision]),
        ],
        (tr("recall"), tr("precision")),
    )
    return [Chart.of(roc), Chart.of(trade)]


def _curve(x: np.ndarray, y: np.ndarray) -> Lines:
    kept = np.unique(np.linspace(0, len(x) - 1, MOST_POINTS).round().astype(int))
    return Lines([np.column_stack([x, y])[kept]], "accent")


def residual_charts(y: np.ndarray, predicted: np.ndarray) -> list[Chart]:
    # Ticks must be short, so a large or a tiny amount is given in thousands or the like.
    power = 3 * int(np.floor(np.log10(np.abs(y).max()) / 3 + 0.2))
    across = (
        tr("predicted, in units of {unit:,.10g}", unit=10.0**power) if power else tr("predicted")
    )
    step = 1 + len(y) // MOST_POINTS
    y, predicted = y[::step] / 10.0**power, predicted[::step] / 10.0**power
    low, high = _padded(np.r_[y, predicted])
    reach = max(np.abs(_padded(y - predicted)))
    agreement = Panel(
        tr(
            "True against predicted amounts. A perfect model would put every point on the dashed "
            "line."
        ),
        (low, high, low, high),
        [
            Dots(np.column_stack([predicted, y]), "positive", 0.5),
            Lines([[(low, low), (high, high)]], "margin"),
        ],
        (across, tr("true")),
    )
    residuals = Panel(
        tr(
            "The residuals. A bend means that the model misses something, and a funnel that its "
            "errors grow with the amount."
        ),
        (low, high, -reach, reach),
        [
            Dots(np.column_stack([predicted, y - predicted]), "positive", 0.5),
            Lines([[(low, 0), (high, 0)]], "margin"),
        ],
        (across, tr("true − predicted")),
    )
    return [Chart.of(agreement), Chart.of(residuals)]


def _padded(values: np.ndarray) -> tuple[float, float]:
    pad = 0.05 * (np.ptp(values) or 1)
    return float(values.min() - pad), float(values.max() + pad)
