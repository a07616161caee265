"""Exercises on reduced hulls, ν and the one-class SVM."""

import math
from collections.abc import Callable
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

from ._grams import gram_of_distinct_points

PROMISE = Choice(
    id="nu-promise",
    title="What ν promises",
    prompt=r"""
        A $\nu$-SVC is fitted to 200 points with $\nu = 0.1$, and has $\rho > 0$. Which of these
        must be true?
    """,
    options=[
        Option(
            "At most 20 training points are misclassified.",
            "A misclassified point is a margin error, and at most νn points are margin errors.",
            correct=True,
        ),
        Option(
            "About 10% of new points will be misclassified.",
            "Both bounds are about the training points. The test error may be far lower or higher.",
        ),
        Option(
            "At most 20 points are support vectors.",
            "The bound runs the other way: it takes at least νn multipliers to add up to ν.",
        ),
        Option(
            "At least one training point is misclassified.",
            "A margin error may be on the right side of the boundary, as on the six points.",
        ),
    ],
    explanation=r"""
        A misclassified point has $y_i f(x_i) \le 0 < \rho$, so it has slack, and its multiplier is
        $1/n$. The multipliers add up to $\nu$, so there is room for at most $\nu n = 20$ of these.
    """,
)


def _rare_class(draw: Draw) -> Numbers:
    n = draw.choice([200, 400, 500])
    rare = n * draw.choice([6, 8, 12, 15]) // 100
    return Numbers(n=n, rare=rare, common=n - rare, most=2 * rare / n)


LARGEST_NU = Number(
    id="nu-largest",
    title="A rare class",
    prompt=r"""
        Of <<n>> payments, <<rare>> are frauds and <<common>> are honest. What is the largest $\nu$
        for which the dual of the $\nu$-SVC is feasible?
    """,
    numbers=_rare_class,
    solution=lambda v: v.most,
    mistakes=[
        Mistake("Each class supplies only half of the total ν.", lambda v: v.rare / v.n),
        Mistake(
            "It is the smaller class that runs out of weight first.", lambda v: 2 * v.common / v.n
        ),
        Mistake(
            "The cap on a multiplier is 1/n, where n counts both classes.",
            lambda v: 2 * v.rare / v.common,
        ),
    ],
    steps=(
        "In (18.5), what must the multipliers of one class add up to?",
        "Each is at most 1/n. What is the most that the frauds can supply?",
    ),
    explanation=r"""
        The frauds' multipliers must add up to $\nu/2$, and can reach at most $<<rare>>/<<n>>$. So
        $\nu \le <<most>>$. At that value the frauds' reduced hull is just their mean. The default
        $\nu = 0.5$ fails on these data.
    """,
)


def furthest_weights(shadows: np.ndarray, cap: float) -> np.ndarray:
    """Weights in [0, cap] that add up to 1 and make weights @ shadows as large as it can be."""
    weights, left = np.zeros(len(shadows)), 1.0
    for i in np.argsort(-shadows):
        weights[i] = min(cap, left)
        left -= weights[i]
    return weights


def _shadows(draw: Draw) -> tuple:
    shadows = draw.shuffled(range(-5, 6))[: draw.integer(4, 6)]
    return np.array(shadows, dtype=float), draw.choice([0.25, 0.3, 0.4, 0.75])


CORNER = Function(
    id="nu-corner",
    title="A corner of a reduced hull",
    points=2,
    prompt=r"""
        To draw a reduced hull, the figures find its furthest point in each of many directions $v$:
        the average $p = \sum_i u_i x_i$ with the largest $v \cdot p$. Given the numbers
        $v \cdot x_i$ in `shadows`, return the weights $u_i$ of that point. The shadows all differ,
        and `cap` is large enough for the weights to add up to 1.
    """,
    solution=furthest_weights,
    inputs=_shadows,
    edge_cases=[(np.array([1.0, 3.0, 2.0]), 0.4), (np.array([2.0, 5.0]), 1.5)],
    mistakes=[
        Mistake(
            "That is a corner of the whole hull. No weight may exceed the cap.",
            lambda shadows, cap: furthest_weights(shadows, 1),
        ),
        Mistake(
            "That is the furthest point the other way. Start with the largest shadow.",
            lambda shadows, cap: furthest_weights(-shadows, cap),
        ),
        Mistake(
            "Those weights are in sorted order. Give each at the place of its own point.",
            lambda shadows, cap: np.sort(furthest_weights(shadows, cap))[::-1],
        ),
    ],
    steps=(
        "You have a total weight of 1 to give out. Which point should get as much as it may?",
        "np.argsort gives the order in which to visit the points. Keep track of what is left.",
    ),
    explanation=r"""
        If a point is below its cap while one with a smaller shadow has any weight, moving weight
        from the second to the first is an improvement. So we fill the points in order. At most one
        ends strictly between 0 and the cap.
    """,
)


def _fitted(draw: Draw) -> Numbers:
    n, rho, length = (
        draw.choice([10, 20, 50]),
        draw.choice([0.2, 0.25, 0.4]),
        draw.choice([0.1, 0.125, 0.05]),  # A solution has ‖w‖² ≤ νρ.
    )
    return Numbers(n=n, rho=rho, length=length, C=1 / (n * rho), m=2 * rho / length)


MATCHING_C = Number(
    id="nu-matching-c",
    title="From ν to C",
    points=2,
    prompt=r"""
        On $<<n>>$ points, the solution of (18.3) has $\rho = <<rho>>$ and $\|w\| = <<length>>$. For
        which $C$ is the same boundary a solution of the soft margin, and what is the full width $m$
        of the street?
    """,
    numbers=_fitted,
    names=("C", "m"),
    solution=lambda v: (v.C, v.m),
    mistakes=[
        Mistake(
            "The margin lines are at f = ±ρ here, so the width is not 2/‖w‖.",
            lambda v: (v.C, 2 / v.length),
        ),
        Mistake(
            "The multipliers are capped at 1/n before you divide them by ρ.",
            lambda v: (1 / v.rho, v.m),
        ),
        Mistake(
            "To move the margin lines from ±ρ to ±1, divide by ρ.", lambda v: (v.rho / v.n, v.m)
        ),
        Mistake(
            "That is the distance from the boundary to one margin line.", lambda v: (v.C, v.m / 2)
        ),
    ],
    steps=(
        "Rescale f so that its margin lines are at ±1, as in chapter 2.",
        "That rescales w and every multiplier alike. What does their upper limit become?",
    ),
    explanation=r"""
        Dividing by $\rho$ puts the margin lines at $\pm 1$ and the multipliers in
        $[0, 1/(n\rho)]$, so $C = <<C>>$. The new weight vector has length $\|w\|/\rho$, so
        $m = 2\rho/\|w\| = <<m>>$.
    """,
)


def _on_a_line(draw: Draw) -> Numbers:
    x = np.cumsum(draw.array(1, 2, 5)) + 1
    w = x[0] + x[1] + x[2] / 2
    return Numbers(x=x, first=x[0], second=x[1], third=x[2], w=w, rho=w * x[2])


BY_HAND = Number(
    id="novelty-by-hand",
    title="One class on a line",
    points=2,
    prompt=r"""
        Five points have a single feature, with the values $<<x>>$. Fit a linear one-class SVM with
        $\nu = \tfrac12$ by hand. Give $w$ and $\rho$ in the scale of (18.9).
    """,
    numbers=_on_a_line,
    names=("w", "ρ"),
    solution=lambda v: (v.w, v.rho),
    mistakes=[
        Mistake(
            "Your weights add up to 1. In (18.9) they add up to νn.",
            lambda v: (v.w / 2.5, v.rho / 2.5),
        ),
        Mistake(
            "That is the value of x at the boundary. ρ is the value of w·x there.",
            lambda v: (v.w, v.third),
        ),
        Mistake(
            "The first point is at its cap, and outside. Take ρ from the free point.",
            lambda v: (v.w, v.w * v.first),
        ),
        Mistake("That is the intercept, −ρ. The score is w·x − ρ.", lambda v: (v.w, -v.rho)),
    ],
    steps=(
        "The multipliers lie between 0 and 1. What do they add up to?",
        "Give them out so as to make w, the sum of αᵢxᵢ, as short as you can.",
        "One multiplier is strictly between its limits. That point has f = 0.",
    ),
    explanation=r"""
        The multipliers add up to $\nu n = 2.5$, and $w$ is shortest if they go to the points
        nearest the origin: $\alpha = (1, 1, \tfrac12, 0, 0)$. So $w = <<w>>$. The third point is
        free, so $\rho = w \cdot <<third>> = <<rho>>$. The model flags everything below
        $<<third>>$, and nothing above it, however large.
    """,
)


def _half_plane(draw: Draw) -> Numbers:
    w = draw.array(1, 4, 2)
    # No parcel is below 1, so the multipliers add up to at most min(w), and ‖w‖² ≤ ρ min(w).
    least = math.ceil(w @ w / w.min())
    return Numbers(w=w, rho=least + draw.integer(1, 3), answer=np.array([-10, 100]))


BLIND_SPOT = Construction(
    id="novelty-blind-spot",
    title="Fool the detector",
    prompt=r"""
        A linear one-class SVM has $w = <<w>>$ and $\rho = <<rho>>$. It was trained on parcels whose
        length and width, in decimetres, were all between 1 and 5. Give a parcel $(x_1, x_2)$ that
        it accepts, although one of the two measurements is negative.
    """,
    numbers=_half_plane,
    shape=(2,),
    names=("x₁", "x₂"),
    solution=lambda v: v.answer,
    report=lambda x, v: tr("It has f = {score:.4g}.", score=x @ v.w - v.rho),
    requirements=[
        Requirement(
            "One of the measurements must be below zero.",
            lambda x, v: x.min() < 0,
            lambda v: (3, 3),
        ),
        Requirement(
            "The model flags that parcel. It accepts only those with w·x ≥ ρ.",
            lambda x, v: x @ v.w >= v.rho,
            lambda v: (-1, 1),
        ),
    ],
    steps=(
        "Sketch the line w·x = ρ, and shade the side away from the origin.",
        "Fix one measurement below zero. How large must the other be to make up for it?",
    ),
    explanation=r"""
        The accepted region is a half-plane, so one absurd measurement can make up for another:
        $<<answer>>$ will do. With the RBF kernel the score tends to $-\rho$ far from the data, in
        every direction, and such a parcel is flagged.
    """,
)


def _held_back(draw: Draw) -> Numbers:
    held, k = draw.choice([4, 5, 7]), draw.choice([2, 3])
    return Numbers(held=held, k=k, places=held + 1, chance=Fraction(k, held + 1))


FALSE_ALARMS = Number(
    id="novelty-false-alarms",
    title="A threshold that keeps its promise",
    points=2,
    prompt=r"""
        You hold back <<held>> normal points from training, and score them. You will flag a new
        point if fewer than <<k>> of those scores are below its own. The new point is normal too:
        all <<places>> are drawn independently from one source, and no two scores tie. Before any
        of them is drawn, what is the probability of a false alarm?
    """,
    numbers=_held_back,
    solution=lambda v: float(v.chance),
    mistakes=[
        Mistake(
            "Count the new point too: it has one more possible rank than there are held back.",
            lambda v: v.k / v.held,
        ),
        Mistake(
            "It is also flagged if none of the scores is below its own.",
            lambda v: (v.k - 1) / v.places,
        ),
    ],
    steps=(
        "Sort all the scores, the new one included. Is any rank likelier for it than another?",
        "List the ranks at which it is flagged.",
    ),
    explanation=r"""
        The model has seen none of the <<places>> points, so the new one is equally likely to have
        each rank among them. It is flagged at the lowest <<k>>, so the probability is $<<chance>>$.
        Neither $\nu$ nor $\gamma$ enters. They decide how many real novelties are caught.
    """,
)


def fit_one_class(K: np.ndarray, nu: float) -> np.ndarray:
    """The multipliers of the one-class SVM, in scikit-learn's scale."""
    alpha = np.full(len(K), float(nu))
    for _ in range(1000):
        s = K @ alpha
        i = np.where(alpha < 1, s, np.inf).argmin()
        j = np.where(alpha > 0, s, -np.inf).argmax()
        if s[j] - s[i] < 1e-6:
            break
        eta = K[i, i] + K[j, j] - 2 * K[i, j]
        delta = min((s[j] - s[i]) / eta, 1 - alpha[i], alpha[j])
        alpha[i] += delta
        alpha[j] -= delta
    return alpha


def _stepping_within(low: float, high: float) -> Callable:
    """`fit_one_class` with the right pairs, but steps that are cut at `low` and `high`."""

    def mistaken(K: np.ndarray, nu: float) -> np.ndarray:
        alpha = np.full(len(K), float(nu))
        for _ in range(1000):
            s = K @ alpha
            i, j = np.where(alpha < 1, s, np.inf).argmin(), np.where(alpha > 0, s, -np.inf).argmax()
            if s[j] - s[i] < 1e-6:
                break
            best = (s[j] - s[i]) / (K[i, i] + K[j, j] - 2 * K[i, j])
            alpha[[i, j]] += min(best, high - alpha[i], alpha[j] - low) * np.array([1, -1])
        return alpha

    return mistaken


SOLVER = Function(
    id="novelty-solver",
    title="Build the detector",
    points=4,
    prompt=r"""
        Minimise $\tfrac12 \sum_{i,j} \alpha_i \alpha_j K_{ij}$, with every $\alpha_i$ in $[0, 1]$
        and $\sum_i \alpha_i = \nu n$, for a $\nu$ below 1. Start with every $\alpha_i = \nu$. In
        each step let $s = K\alpha$, and move weight from the point with the highest $s$ that has
        any, to the point with the lowest $s$ that has room. Adapt (8.5) to find how much. Stop when
        those two values differ by under $10^{-6}$, or after 1,000 steps. You may assume $\eta > 0$.
    """,
    solution=fit_one_class,
    inputs=lambda draw: (gram_of_distinct_points(draw), draw.choice([0.4, 0.6, 0.9])),
    edge_cases=[(np.diag([1.0, 4.0, 4.0]), 0.8), (np.array([[1.0, 2.0], [2.0, 5.0]]), 0.25)],
    mistakes=[
        Mistake(
            "Those add up to 1. Start from ν each, and keep the total at νn.",
            lambda K, nu: fit_one_class(K, nu) / (nu * len(K)),
        ),
        Mistake("A multiplier has passed 1. Cut the step short.", _stepping_within(0, np.inf)),
        Mistake("A point cannot give more weight than it has.", _stepping_within(-np.inf, 1)),
        Mistake(
            "The multipliers have not moved. Weight goes to the low s, from the high s.",
            lambda K, nu: np.full(len(K), nu),
        ),
    ],
    steps=(
        "Choose i, with the lowest s among α < 1, and j, with the highest s among α > 0.",
        "Moving δ from j to i lowers the objective by δ(sⱼ − sᵢ) − ½δ²η, with η as in (8.4).",
        "Take the best δ, but no more than i has room for, and no more than j has.",
    ),
    explanation=r"""
        This is SMO with no labels, and with $g = -s$. Each step keeps the total, so the start must
        have the right one. Weight flows to the points that look least like the rest, which is why
        the support vectors end up round the edge of the data.
    """,
)

EXERCISES = [PROMISE, LARGEST_NU, CORNER, MATCHING_C, BY_HAND, BLIND_SPOT, FALSE_ALARMS, SOLVER]
