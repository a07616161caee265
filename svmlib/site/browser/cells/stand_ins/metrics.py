"""Stand-ins for scikit-learn's scores."""

import numpy as np
from numpy.typing import ArrayLike

from svmlib.language import tr

__all__ = ["accuracy_score", "mean_absolute_error", "roc_auc_score"]


def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return float(np.mean(np.equal(*np.stack([y_true, y_pred]))))


def mean_absolute_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    return float(np.abs(np.subtract(*np.stack([y_true, y_pred]))).mean())


def roc_auc_score(y_true: ArrayLike, y_score: ArrayLike) -> float:
    """The chance that a row of the later class outscores one of the other; a tie counts half."""
    classes, codes = np.unique(y_true, return_inverse=True)
    if len(classes) != 2:
        raise ValueError(tr("roc_auc_score needs two classes here, not {n}.", n=len(classes)))
    scores = np.asarray(y_score)
    negative, positive = np.sort(scores[codes == 0]), scores[codes == 1]
    beaten = negative.searchsorted(positive, "left") + negative.searchsorted(positive, "right")
    return float(beaten.mean() / (2 * len(negative)))
