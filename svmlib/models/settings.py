"""What the parameters of a model may be, and what "scale" and "balanced" stand for."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from svmlib.base.matrices import Matrix, is_sparse
from svmlib.kernels.vectors import RBF, Linear, Polynomial

KERNEL_NAMES = ("linear", "poly", "rbf", "precomputed")


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _is_finite(value: Any, least: float = -math.inf) -> bool:
    return _is_number(value) and math.isfinite(value) and value >= least


def _is_positive(value: Any) -> bool:
    return _is_finite(value) and value > 0


def _is_one_of(value: Any, *words: str) -> bool:
    return isinstance(value, str) and value in words


def _is_class_weight(value: Any) -> bool:
    if isinstance(value, Mapping):
        return all(_is_finite(weight, least=0) for weight in value.values())
    return value is None or _is_one_of(value, "balanced")


RULES = {
    "C": (lambda C: _is_number(C) and C > 0, "a positive number, or math.inf for a hard margin"),
    "nu": (
        lambda nu: _is_number(nu) and 1e-100 <= nu <= 1,
        "a share of the points, in (0, 1] and at least 1e-100",
    ),
    "epsilon": (lambda epsilon: _is_finite(epsilon, least=0), "a finite number, 0 or more"),
    "kernel": (
        lambda k: _is_one_of(k, *KERNEL_NAMES) or (callable(k) and not isinstance(k, type)),
        f"one of {KERNEL_NAMES}, or a function of two matrices such as kernels.RBF(0.5)",
    ),
    "degree": (lambda p: _is_finite(p, least=0) and p == int(p), "a whole number, 0 or more"),
    "gamma": (
        lambda gamma: _is_finite(gamma, least=0) or _is_one_of(gamma, "scale", "auto"),
        "'scale', 'auto' or a finite number, 0 or more",
    ),
    "coef0": (_is_finite, "a finite number"),
    "tol": (lambda tol: _is_positive(tol) and tol < 2, "a positive number below 2, such as 1e-3"),
    "class_weight": (_is_class_weight, "None, 'balanced' or a dict of weights, none negative"),
    "cache_size": (_is_positive, "a positive number of megabytes"),
    "decision_function_shape": (lambda shape: _is_one_of(shape, "ovr", "ovo"), "'ovr' or 'ovo'"),
}


def check_settings(settings: Mapping[str, Any]) -> None:
    for name, (is_valid, expected) in RULES.items():
        if name in settings and not is_valid(settings[name]):
            raise ValueError(f"{name} must be {expected}, but it is {settings[name]!r}.")


def make_kernel(kernel: Any, degree: int, gamma: float | str, coef0: float, X: Matrix) -> Any:
    """The kernel object that a name stands for. "precomputed" and functions pass through."""
    if _is_one_of(kernel, "linear"):
        return Linear()
    if _is_one_of(kernel, "poly"):
        return Polynomial(int(degree), _gamma(gamma, X), float(coef0))
    return RBF(_gamma(gamma, X)) if _is_one_of(kernel, "rbf") else kernel


def _gamma(gamma: float | str, X: Matrix) -> float:
    """'auto' is 1/d, and 'scale' is 1/(d·Var X), with the variance taken over every entry."""
    n, d = X.shape
    if gamma != "scale":
        return 1 / d if gamma == "auto" else float(gamma)
    values = (X.data if is_sparse(X) else X).ravel()
    zeros = n * d - len(values)
    with np.errstate(all="ignore"):
        # Measured from an entry, constant data has a variance of exactly 0.
        deviations = values - (0 if zeros else values[0])
        mean = deviations.sum() / (n * d)
        deviations -= mean
        # Not BLAS's product, whose last digit depends on the number of threads.
        variance = (np.einsum("i,i", deviations, deviations) + zeros * mean**2) / (n * d)
    if 1e-300 < variance < 1e300:
        return float(1 / (d * variance))
    if deviations.any():
        raise ValueError("The variance of X overflows or underflows float64. Scale the features.")
    return 1.0


def class_weights(class_weight: Any, classes: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The factor on each row's C. 'balanced' gives every class the same total."""
    if class_weight is None:
        return np.ones(len(codes))
    if isinstance(class_weight, str):
        return (len(codes) / (len(classes) * np.bincount(codes)))[codes]
    names = classes.tolist()
    strangers = [name for name in class_weight if name not in names]
    # A fold may lack a class, so a stranger is a mistake only if some class has no weight.
    if strangers and any(name not in class_weight for name in names):
        raise ValueError(f"class_weight names {strangers}, but the classes in y are {names}.")
    return np.array([class_weight.get(name, 1.0) for name in names], dtype=float)[codes]
