"""Exercises on the Lagrangian and the dual problem."""

from fractions import Fraction

import numpy as np

from svmlib.grading import (
    Choice,
    Construction,
    Draw,
    Function,
    Mistake,
    Number,
    Numbers,
    Option,
    Requirement,
)
from svmlib.language import tr

from ._inputs import multipliers_and_points

WHY_MAXIMISE = Choice(
    id="duality-why-maximise",
    title="Why maximise?",
    prompt=r"""
        Fix a line $(w, b)$ that breaks one hard-margin constraint, and consider

        $$L = \tfrac12 \|w\|^2 - \sum_i \alpha_i \bigl[\,y_i f(x_i) - 1\,\bigr].$$

        How large can $L$ be made by choosing the multipliers $\alpha_i \ge 0$?
    """,
    options=[
        Option(
            "As large as we like.",
            "The broken constraint has a negative bracket, and nothing limits its multiplier.",
            correct=True,
        ),
        Option(
            r"At most $\tfrac12 \|w\|^2$, with every $\alpha_i = 0$.",
            "That is the answer for a line that meets every constraint: no bracket is negative.",
        ),
        Option(
            r"At most $\tfrac12 \|w\|^2$ plus the amount by which the constraint is broken.",
            "That takes α = 1 for the broken constraint. A hard margin sets no upper limit on α.",
        ),
        Option(
            "It depends on how comfortably the other constraints are met.",
            "Their terms can only lower L, so the maximiser switches them off with αᵢ = 0.",
        ),
    ],
    explanation=r"""
        The maximum of $L$ over $\alpha \ge 0$ is $\tfrac12 \|w\|^2$ for a line that meets every
        constraint, and infinite for any other. So maximising over $\alpha$ is what enforces the
        constraints, and minimising that maximum over $(w, b)$ is the original problem. If we cap
        each $\alpha_i$ at $C$, a broken constraint costs $C$ times the shortfall instead, and we
        have the soft margin. Here we maximised first and minimised second. The dual takes the same
        two steps in the other order, and strong duality says that the result is the same.
    """,
)


def weights_from(alpha: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The w that minimises the Lagrangian for these multipliers."""
    return (alpha * y) @ X


_LONE_PAIR = (np.array([0.5, 0.0, 0.5]), np.array([[1.0], [5.0], [-2.0]]), np.array([1.0, 1, -1]))
_ALL_ZERO = (np.zeros(2), np.array([[1.0, 2.0], [3.0, 1.0]]), np.array([1.0, -1.0]))

WEIGHTS = Function(
    id="duality-weights",
    title="From α back to w",
    prompt=r"""
        A solver of the dual returns only the multipliers. Write a function that recovers $w$ from
        them. The rows of `X` are the points, and `y` holds their labels $\pm 1$. In this exercise
        and the next, work from the equations, without looking back at the code.
    """,
    solution=weights_from,
    inputs=multipliers_and_points,
    edge_cases=[_LONE_PAIR, _ALL_ZERO],
    mistakes=[
        Mistake(
            "You have lost y. The two classes enter w with opposite signs.",
            lambda alpha, X, y: alpha @ X,
        ),
        Mistake(
            "The sign is reversed: w points towards class +1.",
            lambda alpha, X, y: -weights_from(alpha, X, y),
        ),
        Mistake(
            "w is a sum over the points, not a mean.",
            lambda alpha, X, y: weights_from(alpha, X, y) / len(y),
        ),
        Mistake(
            "You have added up the coordinates too. Sum over the points only, with axis=0.",
            lambda alpha, X, y: weights_from(alpha, X, y).sum(),
        ),
    ],
    steps=(
        "Differentiate the Lagrangian (3.1) with respect to w, and set the result to zero.",
        "You get a weighted sum of the rows of X. What is the weight of row i?",
        "For a vector v with one entry per row, v @ X adds up the rows with those weights.",
    ),
    explanation=r"""
        The gradient of the Lagrangian with respect to $w$ is $w - \sum_i \alpha_i y_i x_i$, and it
        vanishes at the minimum. So $w$ is a weighted sum of the points, in which a point with
        $\alpha_i = 0$ plays no part.
    """,
)


def dual_objective(alpha: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    """The dual value D(α)."""
    inner_products = X @ X.T
    signed = alpha * y
    return alpha.sum() - signed @ inner_products @ signed / 2


def _quadratic(alpha: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    return np.sum(weights_from(alpha, X, y) ** 2)


DUAL_VALUE = Function(
    id="duality-value",
    title="The dual value",
    points=2,
    prompt=r"""
        Write $D(\alpha)$. You may assume that the multipliers meet the dual's constraints. Try to
        touch the points only through their inner products, `X @ X.T`.
    """,
    solution=dual_objective,
    inputs=multipliers_and_points,
    edge_cases=[_LONE_PAIR, _ALL_ZERO],
    mistakes=[
        Mistake(
            "You have lost y: each term of the double sum has the factor yᵢyⱼ.",
            lambda alpha, X, y: dual_objective(alpha, X, np.abs(y)),
        ),
        Mistake(
            "The double sum needs a ½: the substitution gives ½‖w‖² − ‖w‖².",
            lambda alpha, X, y: alpha.sum() - _quadratic(alpha, X, y),
        ),
        Mistake(
            "The double sum is subtracted. Otherwise D would have no maximum.",
            lambda alpha, X, y: alpha.sum() + _quadratic(alpha, X, y) / 2,
        ),
        Mistake(
            "That is −D, which some solvers minimise. Ours is the value to be maximised.",
            lambda alpha, X, y: -dual_objective(alpha, X, y),
        ),
        Mistake(
            "The double sum runs over every pair i, j. You have only the terms with i = j.",
            lambda alpha, X, y: alpha.sum() - alpha**2 @ (X**2).sum(axis=1) / 2,
        ),
    ],
    steps=(
        "D is what remains of the Lagrangian once the best w has been put in. It has a single "
        "sum and a double sum.",
        "X @ X.T holds every xᵢ·xⱼ. In the double sum, what multiplies entry [i, j]?",
        "For a matrix G and a vector v, v @ G @ v is the sum of vᵢvⱼGᵢⱼ over all i and j.",
    ),
    explanation=r"""
        Putting $w = \sum_i \alpha_i y_i x_i$ into the Lagrangian leaves

        $$D(\alpha) = \sum_i \alpha_i
        - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j \, x_i \cdot x_j.$$

        The double sum is $\|w\|^2$, so computing $w$ first is right too. The version below has the
        merit that only its first line looks at the points.
    """,
)


def is_feasible(alpha: np.ndarray, y: np.ndarray, C: float) -> bool:
    """Whether α meets the constraints of the soft-margin dual."""
    in_box = np.all(alpha >= -1e-9) and np.all(alpha <= C + 1e-9)
    return bool(in_box and abs(alpha @ y) <= 1e-9)


def _perhaps_feasible(draw: Draw) -> tuple:
    alpha, _, y = multipliers_and_points(draw)
    alpha[0] += draw.choice([0, 0, 0.25])
    return alpha, y, draw.choice([1.0, 2.0, 3.0])


FEASIBLE = Function(
    id="duality-feasible",
    title="Which α are allowed?",
    points=2,
    prompt=r"""
        $D(\alpha)$ is a lower bound on the primal optimum only if $\alpha$ is feasible. Write a
        function that returns `True` if $\alpha$ meets every constraint of the soft-margin dual, and
        `False` if not. Forgive errors of up to $10^{-9}$, which rounding can cause.
    """,
    solution=is_feasible,
    inputs=_perhaps_feasible,
    edge_cases=[
        (np.array([2.0, 2.0]), np.array([1.0, -1.0]), 1.0),
        (np.array([1.0, -0.5, 0.5]), np.array([1.0, 1.0, -1.0]), 1.0),
        (np.array([0.5, 0.25]), np.array([1.0, -1.0]), 1.0),
        (np.array([0.25, 0.5]), np.array([1.0, -1.0]), 1.0),
        (np.array([1.0, 0.0, 1.0]), np.array([1.0, 1.0, -1.0]), 1.0),
        (np.array([0.1, 0.2, 0.3]), np.array([1.0, 1.0, -1.0]), 1.0),
    ],
    mistakes=[
        Mistake(
            "There is no box in your test. With a soft margin, no αᵢ may exceed C.",
            lambda alpha, y, C: is_feasible(alpha, y, np.inf),
        ),
        Mistake(
            "The multiplier of an inequality may not be negative.",
            lambda alpha, y, C: alpha.max() <= C and abs(alpha @ y) <= 1e-9,
        ),
        Mistake(
            "One constraint is missing: the one that comes from the derivative with respect to b.",
            lambda alpha, y, C: is_feasible(alpha, 0 * y, C),
        ),
        Mistake(
            "Σ αᵢyᵢ can miss zero on either side. Test its absolute value.",
            lambda alpha, y, C: is_feasible(alpha, 0 * y, C) and alpha @ y <= 1e-9,
        ),
        Mistake(
            "In floating point, 0.1 + 0.2 − 0.3 is not 0. Compare with a tolerance.",
            lambda alpha, y, C: is_feasible(alpha, y, C) and sum(alpha * y) == 0,
        ),
    ],
    steps=(
        "List the constraints of (3.12). Two limit each multiplier, and one ties them all "
        "together.",
        "np.all tests a condition on every entry. Widen each limit by 1e-9.",
        "Test an equation by asking whether its two sides differ by at most 1e-9. Then join your "
        "tests with `and`.",
    ),
    explanation=r"""
        There are three constraints, and each has its origin. $\alpha_i \ge 0$, because it is the
        multiplier of an inequality. $\alpha_i \le C$, because the derivative with respect to
        $\xi_i$ gives $\alpha_i = C - \mu_i$ with $\mu_i \ge 0$. And $\sum_i \alpha_i y_i = 0$,
        because otherwise $b$ could drive the Lagrangian to minus infinity.
    """,
)


def _two_points(draw: Draw) -> Numbers:
    step = np.array(draw.choice([(1, 1), (1, 2), (2, 2), (3, 1), (2, 0), (2, 4)]))
    x_minus, squared = draw.array(0, 3, 2), int(step @ step)
    return Numbers(
        x_minus=x_minus,
        x_plus=x_minus + step,
        squared=squared,
        peak=Fraction(2, squared),
        C=draw.choice([0.02, 0.04, 0.05]),
    )


BY_HAND = Number(
    id="duality-by-hand",
    title="A dual with one unknown",
    points=2,
    prompt=r"""
        The training set is $x_+ = <<x_plus>>$ with label $+1$ and $x_- = <<x_minus>>$ with label
        $-1$. Show that the two multipliers are equal, and write $D$ as a function of their common
        value $\alpha$. Give the best $\alpha$ for $C = 10$, and then for $C = <<C>>$.
    """,
    numbers=_two_points,
    solution=lambda v: (2 / v.squared, v.C),
    mistakes=[
        Mistake(
            "You have forgotten the box. For the smaller C, the top of the parabola is outside it.",
            lambda v: (2 / v.squared, 2 / v.squared),
        ),
        Mistake(
            "There are two multipliers, so Σ αᵢ is 2α. And does your double sum have its ½?",
            lambda v: (1 / v.squared, v.C),
        ),
        Mistake(
            "The distance is not squared in your D. The double sum is α²‖x₊ − x₋‖².",
            lambda v: (2 / np.sqrt(v.squared), v.C),
        ),
    ],
    steps=(
        "Write out Σ αᵢyᵢ = 0 for these two points.",
        "Use (3.5) to write w in terms of α, and put it into (3.6). D is a parabola in α.",
        "Find the top of the parabola. For each C, is that α allowed? If not, which allowed α "
        "gives the largest D?",
    ),
    explanation=r"""
        The constraint $\sum_i \alpha_i y_i = 0$ says that the two multipliers are equal. Then
        $w = \alpha (x_+ - x_-)$ and $\|x_+ - x_-\|^2 = <<squared>>$, so

        $$D = 2\alpha - \tfrac12 \cdot <<squared>> \, \alpha^2.$$

        This parabola has its top at $\alpha = <<peak>>$, which $C = 10$ allows. With $C = <<C>>$,
        $D$ is still rising when $\alpha$ meets the side of the box, so $\alpha = <<C>>$.
    """,
)


def _two_bounds(draw: Draw) -> Numbers:
    D = draw.choice([0.32, 0.72, 1.28, 4.5, 8])
    P = round(D * draw.choice([1.5625, 2.25]), 10)
    return Numbers(D=D, P=P, low=np.sqrt(2 / P), high=np.sqrt(2 / D))


SANDWICH = Number(
    id="duality-sandwich",
    title="Stopping early",
    points=2,
    prompt=r"""
        You interrupt a solver of a hard-margin problem. It has a line that meets every constraint,
        with $P = <<P>>$, and feasible multipliers with $D = <<D>>$. Between which two values must
        the width of the widest street lie? Give the smaller first.
    """,
    numbers=_two_bounds,
    names=("min", "max"),
    solution=lambda v: (v.low, v.high),
    mistakes=[
        Mistake("Those bound ½‖w‖². Turn each of them into a width.", lambda v: (v.D, v.P)),
        Mistake(
            "Those bound half the margin. The full width is 2/‖w‖.",
            lambda v: (v.low / 2, v.high / 2),
        ),
        Mistake(
            "Give the smaller first. The larger objective belongs to the narrower street.",
            lambda v: (v.high, v.low),
        ),
        Mistake(
            "P is ½‖w‖², so ‖w‖ is √(2P), not √P.",
            lambda v: (2 / np.sqrt(v.P), 2 / np.sqrt(v.D)),
        ),
    ],
    steps=(
        "By (3.2), where does the optimal value of ½‖w‖² lie, compared with P and D?",
        "Use m = 2/‖w‖ to write the width in terms of ½‖w‖².",
        "Apply that to both ends of the range. Which end gives the narrower street?",
    ),
    explanation=r"""
        By weak duality the optimal value of $\tfrac12 \|w\|^2 = 2/m^2$ is at least $D$, and it is
        at most $P$, which the line in hand achieves. So $\sqrt{2/P} \le m \le \sqrt{2/D}$, that is,
        $<<low>> \le m \le <<high>>$. Any feasible line gives a lower limit on the best width, and
        any feasible multipliers give an upper limit.
    """,
)


def _triangle(draw: Draw) -> Numbers:
    left, right = draw.choice([(1, 3), (3, 1), (1, 4), (4, 1), (2, 3), (3, 2)])
    height = draw.choice([1, 2])
    X = np.array([(-left, height), (right, height), (0, 0)])
    total = 2 / height**2
    return Numbers(
        X=X,
        y=np.array([1, 1, -1]),
        x1=X[0],
        x2=X[1],
        left=left,
        right=right,
        height=height,
        w2=2 / height,
        total=total,
        target=0.99 * total,
        alpha=total * np.array([right, left, left + right]) / (left + right),
    )


def _balanced(alpha: np.ndarray, v: Numbers) -> bool:
    """Rounding is forgiven. It can add 0.4% to D at most."""
    return abs(alpha @ v.y) <= 0.002 * alpha.sum()


CERTIFICATE = Construction(
    id="duality-certificate",
    title="Prove that nothing is better",
    points=3,
    prompt=r"""
        Class $+1$ is $x_1 = <<x1>>$ and $x_2 = <<x2>>$, and class $-1$ is $x_3 = (0, 0)$. A
        horizontal street of width $<<height>>$ separates them, with $P = <<total>>$. Prove that no
        line improves on this by more than 1%: find $(\alpha_1, \alpha_2, \alpha_3)$, feasible for
        the hard-margin dual, with $D(\alpha) \ge <<target>>$.
    """,
    numbers=_triangle,
    shape=(3,),
    names=("α₁", "α₂", "α₃"),
    solution=lambda v: v.alpha,
    report=lambda alpha, v: tr(
        "It has Σ αᵢyᵢ = {balance:.4g} and D = {value:.4g}.",
        balance=round(alpha @ v.y, 9) + 0,
        value=dual_objective(alpha, v.X, v.y),
    ),
    requirements=[
        Requirement(
            "No multiplier may be negative. The labels carry the signs.",
            lambda alpha, v: alpha.min() >= 0,
            broken_by=lambda v: v.alpha * v.y,
        ),
        Requirement(
            "D is no bound unless Σ αᵢyᵢ = 0: the two classes must carry the same total.",
            _balanced,
            broken_by=lambda v: (1, 1, 1),
        ),
        Requirement(
            "That is a valid bound, but too weak. Aim for the α whose Σ αᵢyᵢxᵢ is the w of the "
            "horizontal street.",
            lambda alpha, v: dual_objective(alpha, v.X, v.y) >= v.target - 1e-9,
            broken_by=lambda v: v.alpha / 2,
        ),
    ],
    steps=(
        "Find the w of the horizontal street. Its direction is clear, and its width gives its "
        "length.",
        "The best multipliers give that w through (3.5). Each coordinate is one equation for α₁ "
        "and α₂.",
        "Then (3.4) gives α₃. Check your D with (3.6).",
    ),
    explanation=r"""
        If the horizontal street is the best, the best $\alpha$ must reproduce its
        $w = (0, <<w2>>)$. Now $w = \alpha_1 <<x1>> + \alpha_2 <<x2>>$. The first coordinate
        vanishes if $\alpha_1 : \alpha_2 = <<right>> : <<left>>$, and the second is right if
        $\alpha_1 + \alpha_2 = <<total>>$. Balance requires $\alpha_3 = \alpha_1 + \alpha_2$. So
        $\alpha = <<alpha>>$, and $D = \sum_i \alpha_i - \tfrac12 \|w\|^2 = <<total>>$. The gap is
        zero, which proves more than was asked: no line is better at all.
    """,
)

EXERCISES = [WHY_MAXIMISE, WEIGHTS, DUAL_VALUE, FEASIBLE, BY_HAND, SANDWICH, CERTIFICATE]
