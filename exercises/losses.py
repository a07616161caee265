"""Exercises on losses and penalties."""

import math
from collections.abc import Callable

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

from ._inputs import points

FEW_OF_WHAT = Choice(
    id="losses-few-of-what",
    title="Few of what?",
    prompt="""
        A clinic has a linear SVM, with the squared hinge, that uses 200 blood tests. Each test
        costs money, so it wants a model that needs only a few of them.
        Which change is aimed at that?
    """,
    options=[
        Option(
            r"Replace $\tfrac12\|w\|^2$ by $\sum_k |w_k|$, and lower $C$.",
            "The kink of |w| holds a weight at exactly zero, and its test can be dropped.",
            correct=True,
        ),
        Option(
            "Raise $C$ until there are only a few support vectors.",
            "That leaves few patients in w, but each of them brings all 200 tests.",
        ),
        Option(
            "Replace the squared hinge by the plain hinge, which has a kink.",
            "That kink is in the loss. It holds points on the margin line, not weights at zero.",
        ),
        Option(
            "Keep the penalty, and lower $C$ until most weights are zero.",
            "Under the L2 penalty the weights shrink together. They become small, but not zero.",
        ),
    ],
    steps=(
        "Is a blood test a row of X, or a column?",
        "Which numbers in the model must be exactly zero before a test can be dropped?",
    ),
    explanation=r"""
        A test is a feature, and it can be dropped when its weight $w_k$ is zero. The loss decides
        which *points* have $\alpha_i = 0$. The penalty decides which *weights* are zero, and by
        (13.7) the L1 penalty keeps a weight there until the push on it reaches 1. A smaller $C$
        weakens every push.
    """,
)


def _wrong_point(draw: Draw) -> Numbers:
    C, t = draw.choice([2, 3, 4, 5]), -draw.choice([0.5, 1, 1.5, 2])
    return Numbers(C=C, t=t, squared=2 * C * (1 - t), logistic=round(C / (1 + math.exp(t)), 3))


PUSHES = Number(
    id="losses-pushes",
    title="Three pushes",
    prompt=r"""
        Three models minimise (13.1) with $C = <<C>>$, under the hinge, the squared hinge and the
        logistic loss. In each, one training point ends up on the wrong side, with
        $y f(x) = <<t>>$. Give that point's multiplier $\alpha$ in each model, in that order.
    """,
    numbers=_wrong_point,
    names=("hinge", "squared hinge", "logistic"),
    solution=lambda v: (v.C, v.squared, v.C / (1 + math.exp(v.t))),
    mistakes=[
        Mistake(
            "Those are C times the losses. A multiplier depends on the slope of the loss.",
            lambda v: v.C * np.array([1 - v.t, (1 - v.t) ** 2, math.log1p(math.exp(-v.t))]),
        ),
        Mistake(
            "Those are the steepnesses alone. The objective multiplies each loss by C.",
            lambda v: (1, 2 * (1 - v.t), 1 / (1 + math.exp(v.t))),
        ),
        Mistake(
            "Differentiating a square brings down a factor of 2.",
            lambda v: (v.C, v.squared / 2, v.C / (1 + math.exp(v.t))),
        ),
        Mistake(
            "Those are C times the slopes. The losses fall, and α is the size of the push.",
            lambda v: (-v.C, -v.squared, -v.C / (1 + math.exp(v.t))),
        ),
        Mistake(
            "Check the sign of t in the logistic loss's push. A wrong point pushes with over C/2.",
            lambda v: (v.C, v.squared, v.C / (1 + math.exp(-v.t))),
        ),
    ],
    steps=(
        "Equation (13.2) gives a multiplier in terms of the loss's derivative.",
        "Differentiate each loss at a negative t, change the sign, and multiply by C.",
    ),
    explanation=r"""
        By (13.2), $\alpha = -C\,\ell'(t)$. The hinge gives $C = <<C>>$, the squared hinge
        $2C(1 - t) = <<squared>>$, and the logistic loss $C/(1 + e^t) = <<logistic>>$. Only the
        squared hinge lets a point push harder than $C$, so a wrong label disturbs it most.
    """,
)


def _probability(draw: Draw) -> Numbers:
    p = draw.choice([0.1, 0.15, 0.2, 0.8, 0.85, 0.9, 0.95])
    log_odds = math.log(p / (1 - p))
    return Numbers(p=p, log_odds=log_odds, answer=round(log_odds / 2, 3))


EXPONENTIAL = Number(
    id="losses-exponential",
    title="Another loss",
    prompt=r"""
        Some classifiers are trained on the **exponential loss**, $\ell(t) = e^{-t}$. Which score
        makes its expected value least, at a point where class $+1$ has the probability
        $p = <<p>>$?
    """,
    numbers=_probability,
    solution=lambda v: v.log_odds / 2,
    mistakes=[
        Mistake(
            "That is the logistic loss's best score. Here the equation has e to the power 2s.",
            lambda v: v.log_odds,
        ),
        Mistake(
            "The sign is wrong. Class +1 has t = s, and class −1 has t = −s.",
            lambda v: -v.log_odds / 2,
        ),
        Mistake(
            "That is the least expected loss. Give the score at which it is reached.",
            lambda v: 2 * math.sqrt(v.p * (1 - v.p)),
        ),
        Mistake(
            "That logarithm is to base 10. Undoing exp takes the natural one, ln.",
            lambda v: v.log_odds / 2 / math.log(10),
        ),
    ],
    steps=(
        "Write out Q(s) from (13.3), with one term for each class.",
        "Set its derivative to zero, and multiply through by exp(s).",
    ),
    explanation=r"""
        $Q(s) = p\,e^{-s} + (1 - p)\,e^{s}$ has a zero derivative when $e^{2s} = p/(1 - p)$. So
        $s = \tfrac12 \log(p/(1 - p)) = <<answer>>$. It has the sign of $2p - 1$, so this loss is
        consistent too, and $p$ can be recovered from its score.
    """,
)


def _prices(draw: Draw) -> Numbers:
    plus, minus = draw.choice([3, 4, 5, 7, 9]), draw.choice([1, 2])
    return Numbers(plus=plus, minus=minus, total=plus + minus)


WEIGHTED = Number(
    id="losses-weighted",
    title="Where a weighted hinge jumps",
    points=2,
    prompt=r"""
        Weight the classes as in (10.5): a point of class $+1$ pays $<<plus>>$ times its hinge loss,
        and a point of class $-1$ pays $<<minus>>$ times its own. The best score at a point still
        jumps from $-1$ to $+1$ as $p$ rises. At which $p$?
    """,
    numbers=_prices,
    solution=lambda v: v.minus / v.total,
    mistakes=[
        Mistake("That is the jump without weights. They tilt the line (13.4).", lambda v: 0.5),
        Mistake(
            "Class +1 is the dearer one to miss, so it should take less evidence to predict it.",
            lambda v: v.plus / v.total,
        ),
        Mistake(
            "That is the value of the odds p/(1 − p) at the jump. Solve for p.",
            lambda v: v.minus / v.plus,
        ),
    ],
    steps=(
        "Write Q(s) for s between −1 and 1, with each class's weight on its own term.",
        "Q is a straight line there. The best score jumps when that line is level.",
    ),
    explanation=r"""
        Between $-1$ and 1, $Q(s) = <<plus>>\,p\,(1 - s) + <<minus>>\,(1 - p)(1 + s)$. Its slope is
        zero when $<<plus>>\,p = <<minus>>\,(1 - p)$, at $p = <<minus>>/<<total>>$. That is the
        threshold (10.4). So a weighted SVM aims at the cheapest decision without estimating $p$,
        but it must be trained again whenever the prices change.
    """,
)


def descend(X: np.ndarray, y: np.ndarray, C: float, rate: float, steps: int) -> np.ndarray:
    """Gradient descent on ½‖w‖² + C Σ max(0, 1 − yᵢ w·xᵢ)²."""
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        alpha = 2 * C * np.maximum(0, 1 - y * (X @ w))
        w = w - rate * (w - (alpha * y) @ X)
    return w


def _descent(push: Callable[[np.ndarray], np.ndarray], penalty: float = 1) -> Callable:
    """`descend` with another rule for α/C, or another weight on the penalty."""

    def mistaken(X: np.ndarray, y: np.ndarray, C: float, rate: float, steps: int) -> np.ndarray:
        w = np.zeros(X.shape[1])
        for _ in range(steps):
            w = w - rate * (penalty * w - (C * push(1 - y * (X @ w)) * y) @ X)
        return w

    return mistaken


DESCEND = Function(
    id="losses-descend",
    title="Train with the squared hinge",
    points=3,
    prompt=r"""
        The squared hinge has a slope everywhere, so we can train by walking downhill. Take the
        score $w \cdot x$, with no intercept. Start at $w = 0$, and at each step subtract `rate`
        times the gradient of the whole objective (13.1). Return $w$ after `steps` steps.
    """,
    solution=descend,
    inputs=lambda draw: (*points(draw), draw.choice([0.25, 0.5]), 0.02, draw.integer(1, 6)),
    edge_cases=[
        (np.array([[1.0], [-4.0]]), np.array([1.0, -1.0]), 2.0, 0.02, 5),
        (np.array([[1.0, 0.0], [0.0, -2.0]]), np.array([1.0, -1.0]), 1.0, 0.1, 60),
    ],
    mistakes=[
        Mistake(
            "Points beyond their margin line are pulling back. Their loss is flat, so α = 0.",
            _descent(lambda shortfall: 2 * shortfall),
        ),
        Mistake(
            "The slope of a square has a factor of 2.",
            _descent(lambda shortfall: np.maximum(0, shortfall)),
        ),
        Mistake(
            "That is the plain hinge. With the square, a point's push grows with its slack.",
            _descent(lambda shortfall: shortfall > 0),
        ),
        Mistake(
            "The penalty is missing. Its gradient is w.",
            _descent(lambda shortfall: 2 * np.maximum(0, shortfall), penalty=0),
        ),
        Mistake(
            "The losses are averaged. In (13.1) they are summed.",
            _descent(lambda shortfall: 2 * np.maximum(0, shortfall) / len(shortfall)),
        ),
        Mistake(
            "The points push the wrong way. A loss falls as t rises, so its slope is negative.",
            _descent(lambda shortfall: -2 * np.maximum(0, shortfall)),
        ),
    ],
    steps=(
        "In each step, first compute t = y * (X @ w) for all the points.",
        "Turn t into multipliers, as in the section on how hard a point pushes.",
        "The gradient is w minus the sum in (13.2).",
    ),
    explanation=r"""
        With $\alpha_i = 2C \max(0, 1 - t_i)$, the gradient is $w - \sum_i \alpha_i y_i x_i$. Each
        step moves $w$ a little towards that sum, and it comes to rest when (13.2) holds. The rate
        must be small enough not to overshoot. Change the one line that computes $\alpha$, and the
        same loop trains logistic regression.
    """,
)


def shrink(a: np.ndarray, strength: float) -> np.ndarray:
    """For each a, the w that minimises ½(w − a)² + strength·|w|."""
    return np.sign(a) * np.maximum(0, np.abs(a) - strength)


SHRINK = Function(
    id="losses-shrink",
    title="How L1 makes zeros",
    points=2,
    prompt=r"""
        The data would like one weight to be $a$, and charge $\tfrac12(w - a)^2$ for any other value
        $w$. An L1 penalty adds `strength` times $|w|$. Work out the $w$ that makes the total least,
        and write a function that gives it for each entry of the array `a`.
    """,
    solution=shrink,
    inputs=lambda draw: (draw.array(-3, 3, 4, step=0.5), draw.choice([0.5, 1.0, 2.0])),
    edge_cases=[(np.array([-3.0, -1.0, -0.25, 0.0, 0.25, 1.0, 3.0]), 1.0)],
    mistakes=[
        Mistake(
            "That is the answer for a penalty on ½w², which scales a weight and never zeroes it.",
            lambda a, strength: a / (1 + strength),
        ),
        Mistake(
            "Small entries overshoot zero and change sign. The kink should stop them.",
            lambda a, strength: a - strength * np.sign(a),
        ),
        Mistake(
            "The zeros are right, but the penalty still pulls on the weights that survive.",
            lambda a, strength: a * (np.abs(a) > strength),
        ),
        Mistake(
            "Negative entries can survive too. The slope of |w| is −1 on that side.",
            lambda a, strength: np.maximum(0, a - strength),
        ),
        Mistake(
            "The sizes are right. A weight that survives keeps the sign of a.",
            lambda a, strength: np.maximum(0, np.abs(a) - strength),
        ),
    ],
    steps=(
        "Suppose that the best w is positive, and set the derivative to zero. When is it positive?",
        "Do the same for a negative w. For the values of a that are left, only the kink remains.",
        "Python's if and max take one number at a time. Loop over a, or use np.where.",
    ),
    explanation=r"""
        Call the strength $\tau$. For $w > 0$ the derivative is $w - a + \tau$, which is zero at
        $w = a - \tau$; that is positive only if $a > \tau$. Likewise $w = a + \tau$ if $a < -\tau$.
        In between, the subgradients at $w = 0$ run from $-a - \tau$ to $-a + \tau$ and include
        zero, so the minimum is at the kink. This rule is called *soft thresholding*.
    """,
)


def _two_points(draw: Draw) -> Numbers:
    k = draw.choice([2, 4, 5, 10])
    return Numbers(k=k, least=1 / k, half=0.5 / k)


L1_TIE = Construction(
    id="losses-l1-tie",
    title="L1 without a zero",
    points=2,
    prompt=r"""
        Class $+1$ has one point, at $(<<k>>, <<k>>)$, and class $-1$ has its opposite,
        $-(<<k>>, <<k>>)$. Take $b = 0$ and a hard margin. Give weights $(w_1, w_2)$ with the least
        possible $|w_1| + |w_2|$, of which neither is zero, and which are not the ordinary SVM's.
    """,
    numbers=_two_points,
    shape=(2,),
    names=("w₁", "w₂"),
    solution=lambda v: (0.2 / v.k, 0.8 / v.k),
    report=lambda w, v: tr(
        "It has y·f(x) = {score:.4g} and a penalty of {penalty:.4g}.",
        score=v.k * w.sum(),
        penalty=abs(w).sum(),
    ),
    requirements=[
        Requirement(
            "A hard margin needs y·f(x) ≥ 1 at both points.",
            lambda w, v: v.k * w.sum() >= 0.995,
            broken_by=lambda v: (0.1 / v.k, 0.2 / v.k),
        ),
        Requirement(
            "That is feasible, but a smaller penalty is possible.",
            lambda w, v: v.k * abs(w).sum() <= 1.005,
            broken_by=lambda v: (1, 2),
        ),
        Requirement(
            "That is optimal, and sparse. Find an optimum that uses both features.",
            lambda w, v: w.min() > 0,
            broken_by=lambda v: (v.least, 0),
        ),
        Requirement(
            "That is the ordinary SVM's answer. Does L1 care how the weight is shared?",
            lambda w, v: not math.isclose(*w),
            broken_by=lambda v: (v.half, v.half),
        ),
    ],
    steps=(
        "Both points give the same constraint. Write it in terms of w₁ + w₂.",
        "For positive weights, the penalty is that same sum.",
    ),
    explanation=r"""
        The constraint is $w_1 + w_2 \ge <<least>>$, so the penalty is at least $<<least>>$, and any
        two positive weights with that sum reach it. The L2 penalty prefers equal shares, and has
        the one answer $(<<half>>, <<half>>)$. With two copies of a feature, an L1 solver may keep
        either or both.
    """,
)

EXERCISES = [FEW_OF_WHAT, PUSHES, EXPONENTIAL, WEIGHTED, DESCEND, SHRINK, L1_TIE]
