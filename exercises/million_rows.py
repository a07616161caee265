"""Exercises on linear solvers and approximate kernels."""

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

WHY_FAST = Choice(
    id="million-rows-why-fast",
    title="Why this dual is fast",
    prompt="""
        SMO and coordinate descent both solve a dual with $n$ multipliers. Why does the cost of a
        step grow with $n$ for SMO with a kernel, and not for coordinate descent on a linear SVM?
    """,
    options=[
        Option(
            "The linear solver stores $w$, so a score needs no row of the Gram matrix.",
            "One inner product gives the slope, and one addition brings w up to date.",
            correct=True,
        ),
        Option(
            "The linear solver moves one multiplier at a time, and SMO moves two.",
            "That saves a factor of two at most. One kernel row still has n entries.",
        ),
        Option(
            "The linear solver has far fewer support vectors to keep up to date.",
            "It may have more, if a line fits badly. Their number does not enter a step's cost.",
        ),
        Option(
            "The linear solver estimates each slope from a small random batch.",
            "That is Pegasos. The slope in a coordinate step is exact.",
        ),
    ],
    explanation="""
        The vector $w$ sums up all $n$ multipliers in $d$ numbers. With the RBF kernel it cannot be
        stored, so the effect of a step must be passed to the other points one by one, as in (8.6).
    """,
)


def _budget(draw: Draw) -> Numbers:
    millions, D = draw.choice([2, 3, 4, 5]), draw.choice([250, 500, 1500])
    return Numbers(millions=millions, D=D, size=8 * millions * D // 1000)


BUDGET = Number(
    id="million-rows-budget",
    title="Will it fit?",
    prompt="""
        You give <<millions>> million rows $D = <<D>>$ Nyström features each, at 8 bytes a number.
        How many gigabytes ($10^9$ bytes) do the features take? And if you double $D$, by what
        factor does the work of building Newton's matrix (19.3) grow, for the same active points?
    """,
    numbers=_budget,
    solution=lambda v: (v.size, 4),
    mistakes=[
        Mistake("That counts the numbers. Each takes 8 bytes.", lambda v: (v.size / 8, 4)),
        Mistake(
            "The memory doubles, but the matrix has a row and a column for each feature.",
            lambda v: (v.size, 2),
        ),
        Mistake(
            "That factor is for solving the equations. Building them is a sum over the points.",
            lambda v: (v.size, 8),
        ),
    ],
    steps=(
        "The table of features has a row for each point and a column for each landmark.",
        "How many entries of Newton's matrix does one active point add to?",
    ),
    explanation=r"""
        The features take $8nD$ bytes, or <<size>> GB. Each active point adds to all $D^2$ entries
        of the matrix, so twice the features need four times the work.
    """,
)


def _one_landmark(draw: Draw) -> Numbers:
    return Numbers(gamma=draw.choice([0.1, 0.125, 0.15, 0.2]), x=draw.choice([1, 1.5, 2]))


ONE_LANDMARK = Number(
    id="million-rows-landmark",
    title="One landmark",
    points=2,
    prompt=r"""
        On a line, take the RBF kernel with $\gamma = <<gamma>>$ and a single landmark at 0. Let
        $x = <<x>>$ and $z = -<<x>>$. Give the Nyström approximations to $K(x, x)$ and to $K(x, z)$.
    """,
    numbers=_one_landmark,
    solution=lambda v: [math.exp(-2 * v.gamma * v.x**2)] * 2,
    mistakes=[
        Mistake(
            "Those are exact. Nyström knows a point only by its kernel value with the landmark.",
            lambda v: (1, math.exp(-4 * v.gamma * v.x**2)),
        ),
        Mistake(
            "A projection is shorter than the vector itself, so even K(x, x) changes.",
            lambda v: (1, math.exp(-2 * v.gamma * v.x**2)),
        ),
        Mistake(
            "That is the single feature of each point. The kernel is a product of two features.",
            lambda v: [math.exp(-v.gamma * v.x**2)] * 2,
        ),
    ],
    steps=(
        "With one landmark, G and k(x) are single numbers. Work them out.",
        "Put them into (19.8), once for x with itself and once for x with z.",
    ),
    explanation=r"""
        $G = 1$ and $k(x) = k(z) = e^{-\gamma x^2}$, so both answers are $e^{-2\gamma x^2}$. The two
        points are equally far from the landmark, and the approximation takes them for the same
        point. It is too low for $K(x, x)$ and too high for $K(x, z)$.
    """,
)


def newton(X: np.ndarray, y: np.ndarray, C: float, w: np.ndarray) -> np.ndarray:
    """The weights after one full Newton step from w, for the squared hinge with no intercept."""
    active = y * (X @ w) < 1
    A = X[active]
    return np.linalg.solve(np.eye(len(w)) + 2 * C * A.T @ A, 2 * C * y[active] @ A)


def _newton_on(X: np.ndarray, y: np.ndarray, C: float, rows: np.ndarray) -> np.ndarray:
    return newton(X[rows], y[rows], C, np.zeros(X.shape[1]))


def _start(draw: Draw) -> tuple:
    X, y = points(draw)
    return X, y, draw.choice([0.5, 1.0, 2.0]), draw.array(-1, 1, X.shape[1], step=0.25)


NEWTON = Function(
    id="million-rows-newton",
    title="A Newton step",
    points=2,
    prompt="""
        Without looking back at the chapter's code, turn (19.3) into a function. Find the points
        that are active at `w`, and return the lowest point of their quadratic.
    """,
    solution=newton,
    inputs=_start,
    edge_cases=[
        (np.array([[1.0], [4], [1]]), np.array([1.0, 1, -1]), 2.0, np.array([0.5])),
        (np.array([[2.0], [-3]]), np.array([1.0, -1]), 1.0, np.array([1.0])),
        (np.array([[2.0], [1]]), np.array([1.0, -1]), 1.0, np.array([0.5])),
    ],
    mistakes=[
        Mistake(
            "That uses every point, as least squares does. Leave out those beyond their margin.",
            lambda X, y, C, w: newton(X, y, C, 0 * w),
        ),
        Mistake(
            "A point inside the street is active even if it is on the right side.",
            lambda X, y, C, w: _newton_on(X, y, C, y * (X @ w) < 0),
        ),
        Mistake(
            "A point exactly on its margin line has no loss, so it is not active.",
            lambda X, y, C, w: _newton_on(X, y, C, y * (X @ w) <= 1),
        ),
        Mistake(
            "The solution of (19.3) is the new w itself. Do not add it to the old one.",
            lambda X, y, C, w: w + newton(X, y, C, w),
        ),
        Mistake(
            "The slope of a square has a factor of 2.", lambda X, y, C, w: newton(X, y, C / 2, w)
        ),
    ],
    steps=(
        "Make a mask of the rows with y·f(x) below 1, and select those rows of X and y.",
        "If A holds those rows, A.T @ A is the sum in the matrix. Use np.linalg.solve.",
    ),
    explanation="""
        The old $w$ serves only to choose the active points. The step is then ridge regression of
        their labels on their features. If no point is active, only the penalty is left, and the
        step goes to zero.
    """,
)


def one_pass(X: np.ndarray, y: np.ndarray, C: float, alpha: np.ndarray) -> np.ndarray:
    """The multipliers after one coordinate step on each row, from the first to the last."""
    alpha = np.array(alpha, dtype=float)
    w = (alpha * y) @ X
    for i, x in enumerate(X):
        new = np.clip(alpha[i] + (1 - y[i] * (w @ x)) / (x @ x), 0, C) if x.any() else C
        w += (new - alpha[i]) * y[i] * x
        alpha[i] = new
    return alpha


def _pass(move: Callable[[float, float], float], from_zero: bool = False) -> Callable:
    """`one_pass` with w moved by `move(clipped step, unclipped step)`."""

    def mistaken(X: np.ndarray, y: np.ndarray, C: float, alpha: np.ndarray) -> np.ndarray:
        alpha = np.array(alpha, dtype=float)
        w = np.zeros(X.shape[1]) if from_zero else (alpha * y) @ X
        for i, x in enumerate(X):
            step = (1 - y[i] * (w @ x)) / (x @ x) if x.any() else C
            new = np.clip(alpha[i] + step, 0, C)
            w += move(new - alpha[i], step) * y[i] * x
            alpha[i] = new
        return alpha

    return mistaken


def _multipliers(draw: Draw) -> tuple:
    X, y = points(draw)
    X[~X.any(axis=1)] = 1
    return X, y, draw.choice([0.5, 1.0]), draw.array(0, 0.5, len(y), step=0.25)


ONE_PASS = Function(
    id="million-rows-pass",
    title="A pass of coordinate descent",
    points=3,
    prompt=r"""
        Start from the given multipliers, which need not be zero. Apply (19.6) to each row in
        order, and return the new multipliers. No row of `X` is all zeros. Compute $w$ in full only
        once.
    """,
    solution=one_pass,
    inputs=_multipliers,
    edge_cases=[
        (np.array([[1.0, 0], [1, 1], [0, -2]]), np.array([1.0, 1, -1]), 0.5, np.array([0, 0, 0.1]))
    ],
    mistakes=[
        Mistake(
            "Every step used the first w. Bring it up to date after each row.",
            _pass(lambda clipped, unclipped: 0),
        ),
        Mistake(
            "When a multiplier is clipped, w must move by the clipped amount too.",
            _pass(lambda clipped, unclipped: unclipped),
        ),
        Mistake(
            "You start from w = 0, but the given multipliers are not zero. Build w from them.",
            _pass(lambda clipped, unclipped: clipped, from_zero=True),
        ),
        Mistake(
            "A multiplier may not exceed C.", lambda X, y, C, alpha: one_pass(X, y, np.inf, alpha)
        ),
    ],
    steps=(
        "Begin with the w that belongs to the given multipliers, from (3.5).",
        "For each row, find the new multiplier, and move w by the change before you overwrite it.",
    ),
    explanation=r"""
        The loop keeps $w = \sum_i \alpha_i y_i x_i$ true after every step, so each slope is exact
        and the dual never falls. A pass costs about as much as two products of $X$ with a vector.
    """,
)


def waves(X: np.ndarray, gamma: float, normal: np.ndarray, u: np.ndarray) -> np.ndarray:
    """Random Fourier features for exp(−γ‖x − z‖²): a row for each point, a column for each wave."""
    return np.sqrt(2 / len(u)) * np.cos(np.sqrt(2 * gamma) * X @ normal + u)


def _draws(draw: Draw) -> tuple:
    X, D = points(draw)[0], draw.integer(3, 5)
    normal = draw.array(-2, 2, X.shape[1], D, step=0.25)
    return X, draw.choice([0.1, 0.3, 2.0]), normal, draw.array(0, 6, D, step=0.5)


WAVES = Function(
    id="million-rows-waves",
    title="Make the waves",
    points=2,
    prompt=r"""
        The random numbers have been drawn for you. `normal` has $d$ rows and $D$ columns of normal
        numbers with mean 0 and variance 1, and `u` holds $D$ shifts. Scale column $j$ by a positive
        number to make $\omega_j$, and return the features (19.11).
    """,
    solution=waves,
    inputs=_draws,
    edge_cases=[(np.array([[0.0], [1]]), 2.0, np.array([[1.0, -0.5, 0.25]]), np.arange(3.0))],
    mistakes=[
        Mistake(
            "Your frequencies have variance γ, which gives a kernel with half the γ.",
            lambda X, gamma, normal, u: waves(X, gamma / 2, normal, u),
        ),
        Mistake(
            "Multiplying a random number by c multiplies its variance by c², not c.",
            lambda X, gamma, normal, u: waves(X, 2 * gamma**2, normal, u),
        ),
        Mistake(
            "A squared cosine averages ½, so these features would give K(x, x) = ½.",
            lambda X, gamma, normal, u: waves(X, gamma, normal, u) / np.sqrt(2),
        ),
    ],
    steps=(
        "What variance must each frequency have? Which factor turns a variance of 1 into that?",
        "One matrix product gives every phase. Add the shifts, take cosines, and scale the result.",
    ),
    explanation=r"""
        A variance of $2\gamma$ needs the factor $\sqrt{2\gamma}$. The same frequencies and shifts
        must be kept for every later point: with a new draw, the trained $w$ would mean nothing.
    """,
)


def _one_point(draw: Draw) -> Numbers:
    x, C = draw.choice([2, 4, 5]), draw.choice([0.5, 2, 4.5])
    return Numbers(x=x, C=C, low=1 / x, high=math.sqrt(2 * C))


UPHILL = Construction(
    id="million-rows-uphill",
    title="A step that goes uphill",
    points=2,
    prompt=r"""
        There is one feature and one training point, $x = <<x>>$ with $y = +1$. Take $C = <<C>>$.
        Give a weight $w$ from which a full Newton step (19.3) *raises* the objective (19.1).
    """,
    numbers=_one_point,
    shape=(1,),
    names=("w",),
    solution=lambda v: ((v.low + v.high) / 2,),
    report=lambda w, v: tr("There, y·f(x) = {score:.4g}.", score=v.x * w[0]),
    requirements=[
        Requirement(
            "The point is active there, so the step lands on the optimum.",
            lambda w, v: v.x * w[0] >= 1,
            broken_by=lambda v: (0,),
        ),
        Requirement(
            "The step goes to zero, but your w has so large a penalty that this is no worse.",
            lambda w, v: w[0] < v.high,
            broken_by=lambda v: (10,),
        ),
    ],
    steps=(
        "There are only two possible active sets. Where does the step land for each?",
        "Compare the objective before and after the step, when no point is active.",
    ),
    explanation=r"""
        If $w \ge <<low>>$, no point is active and the step goes to 0, where the objective is $C$.
        That is a rise if $\tfrac12 w^2 < C$, or $w < <<high>>$. The quadratic knew nothing of the
        point that the step makes active. A line search stops partway, and so never goes uphill.
    """,
)

EXERCISES = [WHY_FAST, BUDGET, NEWTON, UPHILL, ONE_PASS, ONE_LANDMARK, WAVES]
