"""Exercises that vary the six-point example."""

import math
from fractions import Fraction

import numpy as np

from svmlib import SVC, NotSeparableError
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
from .duality import dual_objective, weights_from
from .soft_margin import primal_objective

SIX_X = np.array([[1.0, 1], [2, 1], [2, 2], [4, 4], [5, 4], [5, 5]])
SIX_Y = np.array([1.0, 1, 1, -1, -1, -1])


def _shift(draw: Draw) -> Numbers:
    t = draw.array(1, 6, 2)
    return Numbers(t=t, change=t.sum() / 2, b=3 + t.sum() / 2, middle=3 + t)


SHIFT = Number(
    id="six-points-shift",
    title="Move them all",
    prompt=r"""
        The six points have the hard-margin solution $w = (-\tfrac12, -\tfrac12)$, $b = 3$. Add
        $t = <<t>>$ to every point. Without solving anything again, give the new $(w_1, w_2, b)$.
    """,
    numbers=_shift,
    names=("w₁", "w₂", "b"),
    solution=lambda v: (-0.5, -0.5, v.b),
    mistakes=[
        Mistake(
            "You have moved the line the opposite way. A moved point must keep its old score.",
            lambda v: (-0.5, -0.5, 3 - v.change),
        ),
        Mistake("The street moves with the points, and b says where.", lambda v: (-0.5, -0.5, 3)),
        Mistake(
            "Check the sign of b: the score must vanish midway between the support vectors.",
            lambda v: (-0.5, -0.5, -v.b),
        ),
    ],
    steps=(
        "Sketch the street before and after the move. Does its direction change? Does its width?",
        "The moved point x + t must get the score that x had. Write that as an equation, and "
        "solve it for the new b.",
    ),
    explanation=r"""
        The street moves with the points and keeps its direction and width, so $w$ stays. A point
        $x + t$ must get the score that $x$ had, so $b$ becomes $3 - w \cdot t = <<b>>$. As a check,
        the new midpoint $<<middle>>$ has the score 0. The objective leaves $b$ out for this very
        reason: the classifier should not depend on where we put the origin.
    """,
)

BAD_GUESS = Choice(
    id="six-points-bad-guess",
    title="A guess too many",
    prompt=r"""
        A friend guesses that the hard margin of the six points has three support vectors: $(2, 1)$,
        $(2, 2)$ and $(4, 4)$. Putting all three on their margin lines gives $w = (-1, 0)$ and
        $b = 3$, and every point then has $y f(x) \ge 1$. The three multipliers come out as $-1$,
        $\tfrac32$ and $\tfrac12$. What should your friend conclude?
    """,
    options=[
        Option(
            "The line is not the best. Drop $(2, 1)$ from the guess and solve again.",
            "A negative multiplier shows that the street would widen if it could leave that point.",
            correct=True,
        ),
        Option(
            "The line is optimal, since every constraint is met and three points touch the street.",
            "That is only part of the KKT conditions. The multipliers must be feasible too.",
        ),
        Option(
            "Replace the $-1$ by 0, and keep the other two multipliers.",
            "Then the two classes no longer balance. The others have to be found again.",
        ),
        Option(
            "The sign does no harm, since the sign of a multiplier only records the class.",
            "That is true of the product αᵢyᵢ, which dual_coef_ stores. αᵢ is never negative.",
        ),
    ],
    explanation=r"""
        Your friend's street is vertical, with width 2. It touches $(2, 1)$ only because the guess
        demanded it: left alone, the street would turn away from that point and widen, to
        $2\sqrt2$. The negative multiplier says just this: $P$ falls if that point is allowed beyond
        its margin line. A feasible line gives only an upper limit on the optimum, here
        $P = \tfrac12$. A lower limit needs multipliers that are all at least 0.
    """,
)


def _stretch(draw: Draw) -> Numbers:
    k = draw.choice([2, 3, 4, 5, 10])
    return Numbers(k=k, C=Fraction(1, 4 * k**2))


STRETCH = Number(
    id="six-points-stretch",
    title="C has units too",
    points=2,
    prompt=r"""
        For the six points, the soft margin gives the hard-margin solution exactly when
        $C \ge \tfrac14$. Multiply every coordinate by <<k>>. What is the smallest such $C$ now?
    """,
    numbers=_stretch,
    solution=lambda v: float(v.C),
    mistakes=[
        Mistake("The picture is the same, but the multipliers are not.", lambda v: 1 / 4),
        Mistake(
            "w shrinks by that factor. But in w = Σ αᵢyᵢxᵢ the points have grown as well.",
            lambda v: 1 / (4 * v.k),
        ),
        Mistake(
            "A wider street has a shorter w, and so smaller multipliers.",
            lambda v: v.k**2 / 4,
        ),
    ],
    steps=(
        "The soft margin gives the hard-margin solution when C is at least as large as every "
        "hard-margin multiplier. So follow the multipliers.",
        "What does the stretch do to the street's width, and so to w?",
        "In w = Σ αᵢyᵢxᵢ you now know how w and every xᵢ have changed. What must α do?",
    ),
    explanation=r"""
        The hard-margin solution survives as long as its multipliers fit in the box. For these
        points they are unique, so the smallest $C$ is the largest $\alpha_i$. The street is <<k>>
        times as wide, so $w$ is divided by <<k>>. In $w = \sum_i \alpha_i y_i x_i$ the points are
        <<k>> times as large, so each $\alpha_i$ is divided by $<<k>>^2$, and the answer is $<<C>>$.
        With the linear kernel, rescaling the data is the same as changing $C$.
    """,
)


def _deletion(draw: Draw) -> Numbers:
    gone, plus, minus = SIX_X[draw.choice([[2, 1, 3], [3, 2, 4]])]
    w = 2 * (plus - minus) / 13
    b = 1 - w @ plus
    rest = np.array([x for x in SIX_X if not any((x == z).all() for z in (gone, plus, minus))])
    return Numbers(
        gone=gone,
        plus=plus,
        minus=minus,
        step=plus - minus,
        w=w,
        b=b,
        exact_b=Fraction(b).limit_denominator(13),
        first=rest[0],
        second=rest[1],
        third=rest[2],
        scores=(rest @ w + b).round(2),
    )


DELETE = Number(
    id="six-points-delete",
    title="Five points",
    points=2,
    prompt="""
        Delete the support vector $<<gone>>$ from the six points, and solve the hard-margin problem
        for the other five by hand: guess the support vectors from a sketch, solve for them alone,
        and check the rest. Give $(w_1, w_2, b)$.
    """,
    numbers=_deletion,
    names=("w₁", "w₂", "b"),
    solution=lambda v: (*v.w, v.b),
    mistakes=[
        Mistake(
            "The old line still separates the points, but a wider street has become possible.",
            lambda v: (-0.5, -0.5, 3),
        ),
        Mistake(
            "The signs are reversed. Class +1 is the one at the lower left.",
            lambda v: (*-v.w, -v.b),
        ),
        Mistake(
            "w is right. Check the sign of b at one of your support vectors.",
            lambda v: (*v.w, -v.b),
        ),
        Mistake(
            "You have the two support vectors, but the distance between them is not squared: "
            "w = 2(x₊ − x₋)/‖x₊ − x₋‖².",
            lambda v: (*v.w * np.sqrt(13), v.b * np.sqrt(13)),
        ),
    ],
    steps=(
        "Sketch the five points, and shade each class's hull. Where are the two hulls nearest?",
        "For two support vectors, w is a multiple of x₊ − x₋. Choose the multiple that makes "
        "their scores differ by 2.",
        "Find b from either of them. Then check that the other three points have y·f(x) ≥ 1.",
    ),
    explanation=r"""
        The nearest pair is now $x_+ = <<plus>>$ and $x_- = <<minus>>$, at squared distance 13. For
        those two alone, $\alpha = \tfrac{2}{13}$, $w = \tfrac{2}{13} <<step>>$ and
        $b = 1 - w \cdot x_+ = <<exact_b>>$. The points $<<first>>$, $<<second>>$ and $<<third>>$
        get scores of about $<<scores>>$, so each is outside the street on its own side. With
        $\alpha = 0$ for them, every KKT condition holds, and the guess is proved. The street has
        turned, and has widened from $\sqrt{8}$ to $\sqrt{13}$.
    """,
)


def _small_box(draw: Draw) -> Numbers:
    C = draw.choice([0.172, 0.174, 0.175, 0.176, 0.178, 0.18])
    return Numbers(C=C, low=1 + 6 * C, high=18 * C - 1, floor=16 * C - 1, ceiling=1 + 8 * C)


INTERVAL = Number(
    id="six-points-interval",
    title="How far can b slide?",
    points=3,
    prompt=r"""
        At $C = <<C>>$ the optimal multipliers of the six points are $C$ for $(2, 2)$ and $(4, 4)$,
        and 0 for the rest. Find $w$, and then the smallest and the largest optimal $b$. Give those
        two values of $b$.
    """,
    numbers=_small_box,
    names=("min", "max"),
    solution=lambda v: (v.low, v.high),
    mistakes=[
        Mistake(
            "Those limits keep the two support vectors in the street. But the four other points "
            "have α = 0, and must stay out of it.",
            lambda v: (v.floor, v.ceiling),
        ),
        Mistake(
            "Check the sign of b. Here w points to the lower left, so b is positive.",
            lambda v: (-v.high, -v.low),
        ),
    ],
    steps=(
        "Find w from (3.5). Only two terms are not zero.",
        "By (4.5), a point with α = C needs y·f(x) ≤ 1, and one with α = 0 needs y·f(x) ≥ 1. "
        "Turn this into a limit on b for each of the six.",
        "Keep the largest lower limit and the smallest upper limit.",
    ),
    explanation=r"""
        First, $w = C \, (2, 2) - C \, (4, 4)$, so $f(x) = b - 2C (x_1 + x_2)$. The two
        points at the bound need $y f \le 1$: $(2, 2)$ gives $b \le 1 + 8C = <<ceiling>>$, and
        $(4, 4)$ gives $b \ge 16C - 1 = <<floor>>$. The others need $y f \ge 1$, and the nearest of
        each class decides: $(2, 1)$ gives $b \ge 1 + 6C = <<low>>$, and $(5, 4)$ gives
        $b \le 18C - 1 = <<high>>$. These last two are the tighter, so the interval is
        $[<<low>>, <<high>>]$. Its ends are set by points that are not support vectors.
    """,
)


def optimality_gap(alpha: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, C: float) -> float:
    """The gap P − D of a linear SVM, for feasible α and any b."""
    w = (alpha * y) @ X
    primal = w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
    dual = alpha.sum() - w @ w / 2
    return primal - dual


def _claim(draw: Draw) -> tuple:
    alpha, X, y = multipliers_and_points(draw)
    return alpha, draw.choice([-2, -0.5, 1, 1.5]), X, y, alpha.max() + draw.choice([0, 0.5, 2])


GAP = Function(
    id="six-points-gap",
    title="Mark your own work",
    points=2,
    prompt=r"""
        A solution found by hand can be checked without any solver: it is optimal exactly when its
        duality gap is zero. Write a function that takes feasible multipliers and an intercept,
        builds $w$, and returns $P - D$. You can then use it on your answers to the exercises above.
        For a hard margin, pass a large finite $C$, such as 1000.
    """,
    solution=optimality_gap,
    inputs=_claim,
    edge_cases=[
        (np.array([0, 0, 0.25, 0.25, 0, 0]), 3.0, SIX_X, SIX_Y, 1.0),
        (np.array([0, 0, 0.2, 0.2, 0, 0]), 2.5, SIX_X, SIX_Y, 0.2),
        (np.array([0, 0, 0.2, 0.2, 0, 0]), 3.0, SIX_X, SIX_Y, 0.2),
    ],
    mistakes=[
        Mistake(
            "That is D − P. The primal value is the upper bound, so the gap is never negative.",
            lambda *claim: -optimality_gap(*claim),
        ),
        Mistake(
            "P has no slack in it. The line need not meet the constraints, so add C·Σ ξᵢ.",
            lambda alpha, b, X, y, C: optimality_gap(alpha, b, X, y, 0),
        ),
        Mistake(
            "The slacks must be multiplied by C.",
            lambda alpha, b, X, y, C: optimality_gap(alpha, b, X, y, 1),
        ),
        Mistake(
            "½‖w‖² is added in P and subtracted in D, so it does not cancel in P − D.",
            lambda alpha, b, X, y, C: (
                primal_objective(weights_from(alpha, X, y), b, X, y, C)
                + dual_objective(alpha, X, y)
                - 2 * alpha.sum()
            ),
        ),
    ],
    steps=(
        "Build w from the multipliers, as in (3.5).",
        "P is the soft-margin objective (2.4) of that w and the given b, with the smallest "
        "slacks allowed.",
        "Once you have w, (3.6) is the quickest way to D. Compute P and D apart, and print them "
        "if in doubt.",
    ),
    explanation=r"""
        Any line is feasible for the soft margin once it pays for its slacks, so $P$ is at least the
        optimal value, and $D$ is at most that value. If they meet, both are optimal. On the six
        points at $C = 0.2$, with $\alpha = C$ for the inner two, the gap is 0 for $b = 2.5$ and
        $0.16$ for $b = 3$.
    """,
)


def _seventh(z: np.ndarray) -> SVC | None:
    """The hard-margin SVM once z has joined class +1, if there is one."""
    try:
        return SVC(C=math.inf, kernel="linear", tol=1e-9).fit(np.vstack([SIX_X, z]), [*SIX_Y, 1])
    except NotSeparableError:
        return None


def _supports(z: np.ndarray, row: int) -> bool:
    """Whether any optimal α is positive in this row of class +1. The solver returns only one.

    Optimal multipliers are weights on the points of each margin line, such that the two weighted
    means face each other across the street.
    """
    model, X, y = _seventh(z), np.vstack([SIX_X, z]), np.append(SIX_Y, 1)
    if model is None or np.array_equal(z, SIX_X[2]):
        return False
    touching = y * model.decision_function(X) < 1 + 1e-6
    w1, w2 = model.coef_[0]
    along = X @ [w2, -w1] / math.hypot(w1, w2)
    own, other = along[touching & (y > 0)], along[touching & (y < 0)]
    faces_a_point = other.min() - 1e-6 <= along[row] <= other.max() + 1e-6
    overlap = other.min() < own.max() - 1e-6 and other.max() > own.min() + 1e-6
    return bool(touching[row] and (faces_a_point or overlap))


def _report_seventh(z: np.ndarray, v: Numbers) -> str:
    if (model := _seventh(z)) is None:
        return ""
    new, old = model.alpha_.round(9)[[6, 2]]
    report = tr("It gets α = {new:.4g}; (2, 2) gets α = {old:.4g}.", new=new, old=old)
    if min(new, old) == 0 and _supports(z, 6) and _supports(z, 2):
        return tr(
            "{report} But α is not unique here, and another optimum has both positive.",
            report=report,
        )
    return report


SHARE = Construction(
    id="six-points-share",
    title="A third support vector",
    points=3,
    prompt=r"""
        Add a seventh point, of class $+1$, so that a hard margin still exists and both your point
        and $(2, 2)$ are support vectors, with $\alpha > 0$. If several choices of $\alpha$ are
        optimal, one such choice is enough.
    """,
    shape=(2,),
    names=("x₁", "x₂"),
    solution=lambda v: (4, 1),
    report=_report_seventh,
    requirements=[
        Requirement(
            "With that point, no line separates the classes.",
            lambda z, v: _seventh(z) is not None,
            broken_by=lambda v: (6, 6),
        ),
        Requirement(
            "Your point is not needed. To change the solution it must be inside the old street.",
            lambda z, v: _supports(z, 6),
            broken_by=lambda v: (0, 2),
        ),
        Requirement(
            "Your point has taken over from (2, 2). Move it along the street, so that the margin "
            "line has to rest on both.",
            lambda z, v: _supports(z, 2),
            broken_by=lambda v: (2.5, 2.5),
        ),
    ],
    steps=(
        "Sketch the old street. A point that meets its constraint already leaves the solution as "
        "it is.",
        "For both to be support vectors, the new margin line must pass through your point and "
        "(2, 2).",
        "Try a point only a little inside the old street, and far along it from (2, 2).",
    ),
    explanation=r"""
        The point must be inside the old street, or nothing changes, and well to one side, or it
        replaces $(2, 2)$ as a support vector. Try $(4, 1)$, and guess that the margin line passes
        through it and $(2, 2)$, with $(4, 4)$ on the other one. Those three equations give
        $w = (-\tfrac13, -\tfrac23)$ and $b = 3$, and the other points are outside the street.
        Solving $w = \sum_i \alpha_i y_i x_i$ with $\sum_i \alpha_i y_i = 0$ gives
        $\alpha = \tfrac16$ for $(2, 2)$, $\tfrac19$ for $(4, 1)$ and $\tfrac{5}{18}$ for $(4, 4)$.
        All are positive, so the guess is right.
    """,
)

EXERCISES = [SHIFT, BAD_GUESS, STRETCH, DELETE, INTERVAL, GAP, SHARE]
