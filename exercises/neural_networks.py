"""Exercises on gradient descent, hidden layers and the tangent kernel."""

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

KEEP_TRAINING = Choice(
    id="networks-keep-training",
    title="After the last error",
    prompt="""
        You train a linear model with no intercept and no penalty, by small steps of gradient
        descent on the logistic loss. It has just stopped making training errors. What happens if
        you go on for ever?
    """,
    options=[
        Option(
            "The weights grow without limit, and the boundary turns ever more slowly to a limit.",
            "The direction of w tends to that of the widest street through the origin.",
            correct=True,
        ),
        Option(
            "Nothing changes, since no point is wrong.",
            "That is the perceptron. The logistic loss has a slope at every point, right or wrong.",
        ),
        Option(
            "The weights tend to those of the hard margin.",
            "At those weights the loss is not zero, and doubling them lowers it.",
        ),
        Option(
            "The weights grow without limit, and the boundary stays exactly where it is now.",
            "The nearest points push hardest, so the boundary goes on turning away from them.",
        ),
    ],
    steps=(
        "Is there any w at which the gradient is zero?",
        "Think of the length of w and its direction separately.",
    ),
    explanation=r"""
        On separable data the loss has no minimum, so $w$ never settles. The boundary depends only
        on $w/\|w\|$, and that does.
    """,
)


def _two_points(draw: Draw) -> Numbers:
    a, c = draw.shuffled([2, 3, 4, 5])[:2]
    t = draw.choice([10, 100, 1000])
    w1, w2 = (math.log(1 + k**2 * t) / k for k in (a, c))
    return Numbers(a=a, c=c, t=t, w1=w1, w2=w2, a2=a**2, c2=c**2)


FLOW = Number(
    id="networks-flow",
    title="Where has it got to?",
    prompt=r"""
        There are two points: class $+1$ at $(<<a>>, 0)$, and class $-1$ at $(0, -<<c>>)$. Follow
        the gradient flow (20.3) from $w = 0$. What is $w$ at the time $t = <<t>>$?
    """,
    names=("w₁", "w₂"),
    numbers=_two_points,
    solution=lambda v: (v.w1, v.w2),
    mistakes=[
        Mistake(
            "That is the hard margin's w. The flow tends to its direction, but goes on growing.",
            lambda v: (1 / v.a, 1 / v.c),
        ),
        Mistake(
            "Those are the two points' values of y f(x). Divide each by its coordinate.",
            lambda v: (v.a * v.w1, v.c * v.w2),
        ),
        Mistake(
            "The coordinate enters twice: once in the gradient, and once by the chain rule.",
            lambda v: [math.log(1 + k * v.t) / k for k in (v.a, v.c)],
        ),
        Mistake(
            "The second point pushes along its label times its position, which is upwards.",
            lambda v: (v.w1, -v.w2),
        ),
        Mistake(
            "Those are logarithms to base 10. Here log is the natural one, which undoes exp.",
            lambda v: np.divide((v.w1, v.w2), math.log(10)),
        ),
    ],
    steps=(
        "Write (20.3) for each weight. Each equation involves one point only.",
        "For a point at a distance k from the origin, find the rate of change of exp(k × weight).",
    ),
    explanation=r"""
        The first weight obeys $dw_1/dt = <<a>>\,e^{-<<a>> w_1}$, so $e^{<<a>> w_1}$ starts at 1 and
        grows at the rate $<<a2>>$. Hence $w_1 = \log(1 + <<a2>>t)/<<a>> = <<w1>>$. In the same
        way, $w_2 = \log(1 + <<c2>>t)/<<c>> = <<w2>>$.
    """,
)


def _with_intercept(draw: Draw) -> Numbers:
    a, c = draw.choice([(1, 3), (1, 4), (1, 5), (3, 1), (4, 1), (5, 1)])
    first, second = c**2 + 2, a**2 + 2
    return Numbers(
        a=a,
        c=c,
        k1=a**2 + 1,
        k2=c**2 + 1,
        first=first,
        second=second,
        answer=c * second / (a * first),
    )


INTERCEPT = Number(
    id="networks-intercept",
    title="With a trained intercept",
    points=2,
    prompt=r"""
        Class $+1$ is at $(<<a>>, 0)$, and class $-1$ at $(0, -<<c>>)$. This time gradient descent
        trains an intercept $b$ along with $w$. What does the ratio $w_2/w_1$ tend to?
    """,
    numbers=_with_intercept,
    solution=lambda v: v.answer,
    mistakes=[
        Mistake("That is the limit with no intercept.", lambda v: v.a / v.c),
        Mistake("That is w₁/w₂. Turn it upside down.", lambda v: 1 / v.answer),
        Mistake(
            "That is SVC's line, whose b is free. Descent treats b as one more weight.",
            lambda v: v.c / v.a,
        ),
        Mistake(
            "That is the ratio of the multipliers. Each still has to be multiplied by its point.",
            lambda v: v.second / v.first,
        ),
    ],
    steps=(
        "Give both points a third feature, equal to 1, and multiply each point by its label.",
        "Write (w₁, w₂, b) as a mix of these two vectors, with both points on their margin lines.",
    ),
    explanation=r"""
        With the constant feature, $z_1 = (<<a>>, 0, 1)$ and $z_2 = (0, <<c>>, -1)$. The widest
        street through the origin has the weights $\alpha_1 z_1 + \alpha_2 z_2$, where
        $<<k1>>\alpha_1 - \alpha_2 = 1$ and $<<k2>>\alpha_2 - \alpha_1 = 1$. So the multipliers are
        both positive, in the proportion $<<first>>$ to $<<second>>$, and
        $w_2/w_1 = (<<c>> \cdot <<second>>)/(<<a>> \cdot <<first>>) = <<answer>>$.
    """,
)


def _one_unit(draw: Draw) -> Numbers:
    a, x, z = (draw.array(1, 3, 2) for _ in range(3))
    w = draw.integer(2, 4)
    outer = (a @ x) * (a @ z)
    return Numbers(
        a=a, x=x, z=z, w=w, ax=a @ x, az=a @ z, xz=x @ z, outer=outer, answer=outer + w**2 * (x @ z)
    )


TANGENT = Number(
    id="networks-tangent",
    title="The tangent kernel of one unit",
    prompt=r"""
        A network has one hidden unit: $f(x) = w \max(0, a \cdot x)$, with $w = <<w>>$ and
        $a = <<a>>$. All three weights are trained. What is its tangent kernel between
        $x = <<x>>$ and $x' = <<z>>$?
    """,
    numbers=_one_unit,
    solution=lambda v: v.answer,
    mistakes=[
        Mistake(
            "That is the part from w. The two entries of a are weights too.", lambda v: v.outer
        ),
        Mistake("That is the part from a. Add the part from w.", lambda v: v.answer - v.outer),
        Mistake(
            "Each of the two gradients has a factor w, so their product has it twice.",
            lambda v: v.outer + v.w * v.xz,
        ),
    ],
    steps=(
        "Check that the unit is on at both points. Then differentiate f by w, a₁ and a₂.",
        "That gives three numbers for each point. Take the inner product of the two lists.",
    ),
    explanation=r"""
        The unit is on at both points. The derivative by $w$ is $a \cdot x$, and the gradient by $a$
        is $w\,x$. So the kernel is $(a \cdot x)(a \cdot x') + w^2\, x \cdot x'$, or
        $<<ax>> \cdot <<az>> + <<w>>^2 \cdot <<xz>> = <<answer>>$.
    """,
)


def logistic_descent(X: np.ndarray, y: np.ndarray, eta: float, steps: int) -> np.ndarray:
    """w, after `steps` steps of size eta from zero."""
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        pushes = 1 / (1 + np.exp(y * (X @ w)))
        w = w + eta * (pushes * y) @ X
    return w


def _pushing(push: Callable[[np.ndarray], np.ndarray]) -> Callable:
    def mistaken(X: np.ndarray, y: np.ndarray, eta: float, steps: int) -> np.ndarray:
        w = np.zeros(X.shape[1])
        for _ in range(steps):
            w = w + eta * (push(y * (X @ w)) * y) @ X
        return w

    return mistaken


DESCENT = Function(
    id="networks-descent",
    title="Descend the logistic loss",
    points=2,
    prompt=r"""
        Write gradient descent on $\sum_i \log(1 + e^{-y_i\, w \cdot x_i})$, with no intercept and
        no penalty. Each step uses all the points.
    """,
    solution=logistic_descent,
    inputs=lambda draw: (*points(draw), draw.choice([0.02, 0.05]), draw.integer(1, 3)),
    edge_cases=[(np.array([[1.0, 0.0], [0.0, -2.0]]), np.array([1.0, -1.0]), 0.5, 4)],
    mistakes=[
        Mistake(
            "Those are the pushes of the exponential loss. Differentiate the logistic one.",
            _pushing(lambda t: np.exp(-t)),
        ),
        Mistake(
            "Your safest points push hardest. Check the sign in the exponent.",
            _pushing(lambda t: 1 / (1 + np.exp(-t))),
        ),
        Mistake(
            "This loss is a sum, so do not divide by n.",
            lambda X, y, eta, steps: logistic_descent(X, y, eta / len(y), steps),
        ),
        Mistake(
            "You are climbing the loss. Subtract the gradient.",
            lambda X, y, eta, steps: logistic_descent(X, y, -eta, steps),
        ),
    ],
    steps=(
        "The step is (20.2), with the steepness of the logistic loss in place of the exponential.",
        "Work out every point's y f(x), turn those into pushes, and add up push × label × point.",
    ),
    explanation=r"""
        The steepness of the loss is $1/(1 + e^{y f(x)})$. For a safe point that is almost
        $e^{-y f(x)}$, so the two losses lead to the same direction. For a badly wrong point
        it stays below 1, so one such point cannot cause a huge step.
    """,
)


def hidden_step(
    A: np.ndarray, w: np.ndarray, x: np.ndarray, label: float, eta: float
) -> np.ndarray:
    """The new A. Its row k holds the weights of hidden unit k."""
    inputs = A @ x
    score = w @ np.maximum(0, inputs)
    push = label / (1 + np.exp(label * score))
    return A + eta * push * np.outer(w * (inputs > 0), x)


def _stepping(factor: Callable, unit: Callable = lambda inputs: np.maximum(0, inputs)) -> Callable:
    def mistaken(A: np.ndarray, w: np.ndarray, x: np.ndarray, label: float, eta: float) -> object:
        push = label / (1 + np.exp(label * (w @ unit(A @ x))))
        return A + eta * push * np.outer(factor(w, A @ x > 0), x)

    return mistaken


def _network_and_point(draw: Draw) -> tuple:
    units = draw.integer(2, 4)
    A, w = draw.array(-1, 1, units, 2, step=0.25), draw.array(-1, 1, units, step=0.25)
    # With these coordinates no unit but a zero one is at its kink.
    x = np.array([draw.choice([-1.1, 1.3]), draw.choice([-0.7, 0.9])])
    A[~A.any(axis=1), 0] = 0.5
    return A, w, x, draw.choice([-1.0, 1.0]), 0.5


BACKWARDS = Function(
    id="networks-hidden-step",
    title="Teach the hidden layer",
    points=3,
    prompt=r"""
        Take the network (20.9) with $s = 1$ and $b = 0$. Make one step of gradient descent, of size
        `eta`, on the logistic loss of the single point `x`. Return the new hidden weights.
    """,
    solution=hidden_step,
    inputs=_network_and_point,
    edge_cases=[
        (
            np.array([[1.0, 0.0], [-1.0, 0.5]]),
            np.array([0.5, -2.0]),
            np.array([1.0, 1.0]),
            -1.0,
            1.0,
        )
    ],
    mistakes=[
        Mistake(
            "A unit that is off at x has no slope there, so its row must not move.",
            _stepping(lambda w, on: w),
        ),
        Mistake(
            "A unit reaches the score through its weight in w, which the chain rule brings in.",
            _stepping(lambda w, on: 1.0 * on),
        ),
        Mistake(
            "The score adds up max(0, ·) of each unit's input, and not the input itself.",
            _stepping(lambda w, on: w * on, lambda inputs: inputs),
        ),
        Mistake(
            "You are climbing the loss. A point pushes its score towards its label.",
            _stepping(lambda w, on: -w * on),
        ),
    ],
    steps=(
        "Go forwards first: the units' inputs, the score, and the steepness of the loss there.",
        "Each row moves by eta × steepness × label × the gradient of the score in (20.10).",
    ),
    explanation=r"""
        Each unit that is on adds a multiple of $x$ to its weights, as a perceptron would. The
        multiple has the sign of $y\,w_k$. So a unit that votes for the point's class learns to
        respond more to it, and one that votes against learns to respond less.
    """,
)

CORNERS, LABELS = np.array([(-1, -1), (1, 1), (-1, 1), (1, -1)]), np.array([1, 1, -1, -1])


def _least_score(units: np.ndarray) -> float:
    return float(np.min(LABELS * (np.maximum(0, CORNERS @ units[:, :2].T) @ units[:, 2])))


def _diagonal_units(a: float, w: float) -> np.ndarray:
    return np.column_stack([a * CORNERS, w * LABELS])


WIDEST = Construction(
    id="networks-widest",
    title="A network with a wide margin",
    points=3,
    prompt=r"""
        Centred XOR has class $+1$ at $(1, 1)$ and $(-1, -1)$, and class $-1$ at the other two
        corners. Give a network (20.9) of four units, with $s = 1$ and $b = 0$, that has
        $y\,f(x) \ge 1$ at all four. The squares of its twelve weights must add up to at most 6.
        Each row is one unit: the two entries of $a_k$, and then $w_k$.
    """,
    shape=(4, 3),
    solution=lambda v: _diagonal_units(0.6, 0.85),
    report=lambda units, v: tr(
        "The least y f(x) is {least:.4g}, and the squares add up to {total:.4g}.",
        least=_least_score(units),
        total=np.sum(units**2),
    ),
    requirements=[
        Requirement(
            "Some corner is not on its own side. Give each corner a unit that is on only there.",
            lambda units, v: _least_score(units) > 0,
            broken_by=lambda v: _diagonal_units(0.6, -0.85),
        ),
        Requirement(
            "The signs are right, but some corner is inside the street.",
            lambda units, v: _least_score(units) >= 0.995,
            broken_by=lambda v: _diagonal_units(0.5, 0.5),
        ),
        Requirement(
            "The weights are too large. Doubling a unit's a and halving its w changes no score.",
            lambda units, v: np.sum(units**2) <= 6 + 1e-9,
            broken_by=lambda v: _diagonal_units(1, 0.5),
        ),
    ],
    steps=(
        "Point one unit at each corner. What does it give at the other three?",
        "A score depends on the product of ‖a‖ and |w|. Which split has the least sum of squares?",
    ),
    explanation=r"""
        A unit that points at one corner is zero at the other three, and needs
        $\sqrt2\,\|a_k\|\,|w_k| \ge 1$. For a given product, $\|a_k\|^2 + |w_k|^2$ is least when the
        two are equal, and that sum is then $\sqrt2$. So four units can do it for
        $4\sqrt2 = 5.66$. In round numbers, take $a_k$ to be 0.6 times the corner, and $w_k$ to be
        0.85 times its label. These are the directions that the units of Figure 20.3 found by
        themselves.
    """,
)

EXERCISES = [KEEP_TRAINING, FLOW, INTERCEPT, TANGENT, DESCENT, BACKWARDS, WIDEST]
