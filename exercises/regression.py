"""Exercises on support vector regression."""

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


def tube_objective(
    w: np.ndarray, b: float, X: np.ndarray, targets: np.ndarray, C: float, epsilon: float
) -> float:
    """The primal value P of the linear function w·x + b."""
    residuals = targets - (X @ w + b)
    return w @ w / 2 + C * np.maximum(0, np.abs(residuals) - epsilon).sum()


def _line_and_targets(draw: Draw) -> tuple:
    n, d = draw.integer(3, 5), draw.integer(1, 2)
    line = draw.array(-2, 2, d, step=0.5), draw.integer(-4, 4) / 2
    X, targets = draw.array(-3, 3, n, d), draw.array(-4, 4, n)
    return *line, X, targets, draw.choice([0.5, 2.0]), draw.choice([0.5, 1.0])


def _with_loss(hint: str, loss: Callable) -> Mistake:
    return Mistake(hint, lambda w, b, X, y, C, e: w @ w / 2 + C * loss(y - X @ w - b, e).sum())


OBJECTIVE = Function(
    id="regression-objective",
    title="The price of a tube",
    prompt=r"""
        Write the objective $P$ of support vector regression, for a given $w$ and $b$. The rows of
        `X` are the points, and `targets` holds their $y_i$.
    """,
    solution=tube_objective,
    inputs=_line_and_targets,
    edge_cases=[(np.ones(1), 0.0, np.zeros((3, 1)), np.array([3.0, 0.25, -2.0]), 2.0, 1.0)],
    mistakes=[
        _with_loss("Points below the tube pay too.", lambda r, e: np.maximum(0, r - e)),
        _with_loss("A point inside the tube pays 0, and never less.", lambda r, e: np.abs(r) - e),
        _with_loss(
            "Measure a slack from the edge of the tube, not from its middle.",
            lambda r, e: np.abs(r) * (np.abs(r) > e),
        ),
        _with_loss(
            "The tube reaches ε to each side of f, so it is 2ε high in all.",
            lambda r, e: np.maximum(0, np.abs(r) - e / 2),
        ),
        _with_loss(
            "C multiplies the sum of the losses, not their mean.",
            lambda r, e: np.maximum(0, np.abs(r) - e) / len(r),
        ),
    ],
    steps=(
        "Start with the residuals: each target less the prediction for its row.",
        "Apply (17.1) to all of them at once, with np.abs and np.maximum.",
        "Add up the losses, multiply by C, and add the penalty on w, which has a half in it.",
    ),
    explanation=r"""
        For a given function, the cheapest slacks that meet the constraints are the losses (17.1).
        So $P$ is $\tfrac12 \|w\|^2$ plus $C$ times their sum. The intercept is not penalised.
    """,
)

RAISED_POINT = Choice(
    id="regression-raised-point",
    title="A target gets worse",
    prompt=r"""
        In a fitted SVR, one point lies strictly above the tube, and some other point is free. You
        add 1,000 to the first point's target, and fit again with the same settings. What happens?
    """,
    options=[
        Option(
            "The function stays exactly as it was, and the objective rises by $1000\\,C$.",
            "Its β is already C, and the KKT conditions ask only that it be on or above the edge.",
            correct=True,
        ),
        Option(
            "The function rises near that point, in proportion to the change.",
            "That is what kernel ridge does, whose coefficients are proportional to the residuals.",
        ),
        Option(
            "The point stops being a support vector, since it is now an outlier.",
            "Every point outside the tube is a support vector, with |β| = C.",
        ),
        Option(
            "The tube grows taller, to come nearer to the point.",
            "The tube's height is 2ε, which you chose. Fitting does not change it.",
        ),
    ],
    explanation=r"""
        Try the old $\beta$ and $b$ on the new data. Only one residual has changed, and it is still
        above $\varepsilon$, as $\beta_i = C$ requires. So (17.8) holds, and the old solution is
        optimal. The point's slack has grown by 1,000, at a price of $C$ a unit.
    """,
)


def _two_points(draw: Draw) -> Numbers:
    left, run, low = draw.integer(1, 3), draw.choice([2, 4]), draw.integer(0, 4)
    epsilon, spare = draw.choice([1, 2]), draw.choice([1, 2, 3, 6])
    given = {"left": left, "right": left + run, "low": low, "high": low + spare + 2 * epsilon}
    w = Fraction(spare, run)
    b = low + epsilon - w * left
    return Numbers(**given, epsilon=epsilon, run=run, spare=spare, w=w, b=b, beta=w / run)


def _tube_through(v: Numbers, reach: float) -> tuple[float, float, float]:
    """w, b and β₂ of the line that passes `reach` above point 1 and `reach` below point 2."""
    w = (v.high - v.low - 2 * reach) / v.run
    return w, v.low + reach - w * v.left, w / v.run


TWO_POINTS = Number(
    id="regression-two-points",
    title="The flattest tube",
    points=2,
    prompt=r"""
        There is one feature and two points: $x_1 = <<left>>$ with target $<<low>>$, and
        $x_2 = <<right>>$ with target $<<high>>$. For the linear kernel, $\varepsilon = <<epsilon>>$
        and $C = 100$, find $w$, $b$ and $\beta_2$.
    """,
    numbers=_two_points,
    names=("w", "b", "β₂"),
    solution=lambda v: _tube_through(v, v.epsilon),
    mistakes=[
        Mistake(
            "That line passes through both points. A flatter one still holds them in its tube.",
            lambda v: _tube_through(v, 0),
        ),
        Mistake(
            "Each point may be a whole ε from the line, one below it and one above.",
            lambda v: _tube_through(v, v.epsilon / 2),
        ),
        Mistake(
            "Point 2 is on the upper edge and pulls the function up, so β₂ is positive.",
            lambda v: np.multiply(_tube_through(v, v.epsilon), (1, 1, -1)),
        ),
    ],
    steps=(
        "Sketch the points. To make the tube as flat as you can, which edge must touch which?",
        "Write f at each point in terms of its target and ε, and solve for w and b.",
        "The two coefficients add up to zero. Put that into (17.4).",
    ),
    explanation=r"""
        The flattest tube has point 1 on its lower edge and point 2 on its upper edge. So $f$ need
        rise by only $<<high>> - <<low>> - 2\varepsilon = <<spare>>$ over a run of $<<run>>$, and
        $w = <<w>>$. From $f(x_1) = y_1 + \varepsilon$ we get $b = <<b>>$. Since
        $\beta_1 = -\beta_2$, (17.4) says $w = \beta_2 (x_2 - x_1)$, so $\beta_2 = <<beta>>$. That
        is below $C$, so no slack is worth buying.
    """,
)


def _units(draw: Draw) -> Numbers:
    C, epsilon = draw.choice([2, 5, 20, 50]), draw.choice([0.02, 0.05, 0.3])
    return Numbers(C=C, epsilon=epsilon, new_C=100 * C, new_epsilon=100 * epsilon)


UNITS = Number(
    id="regression-units",
    title="Metres to centimetres",
    prompt=r"""
        An SVR predicts the level of a river in metres, with $C = <<C>>$ and
        $\varepsilon = <<epsilon>>$. You convert the targets to centimetres, and leave the features
        alone. Which $C$ and $\varepsilon$ give the same predictions, now in centimetres?
    """,
    numbers=_units,
    names=("C", "ε"),
    solution=lambda v: (v.new_C, v.new_epsilon),
    mistakes=[
        Mistake(
            "C must change too. It limits each β, and the β must grow with the targets.",
            lambda v: (v.C, v.new_epsilon),
        ),
        Mistake(
            "The slacks grow, but ½‖w‖² grows faster, so slack must become dearer.",
            lambda v: (v.C / 100, v.new_epsilon),
        ),
        Mistake(
            "½‖w‖² grows by 100², but the slacks supply one factor of 100 themselves.",
            lambda v: (v.C * 10_000, v.new_epsilon),
        ),
        Mistake(
            "ε is a distance along the y axis, so it is in the units of the targets.",
            lambda v: (v.new_C, v.epsilon),
        ),
    ],
    steps=(
        "The new function is 100 times the old. What happens to w, the residuals and the slacks?",
        "Both terms of the objective must grow by the same factor, or its minimum will move.",
    ),
    explanation=r"""
        We want $w$, $b$ and every residual to be 100 times larger, so the tube must be too:
        $\varepsilon = <<new_epsilon>>$. Then $\tfrac12 \|w\|^2$ grows by $100^2$ and the slacks by
        100. The remaining factor must come from $C$, which becomes $<<new_C>>$.
    """,
)


def tube_intercept(
    beta: np.ndarray, K: np.ndarray, targets: np.ndarray, C: float, epsilon: float
) -> float:
    """b, from the optimal β. At least one point is free."""
    free = (beta != 0) & (np.abs(beta) < C)
    return (targets - K @ beta - epsilon * np.sign(beta))[free].mean()


def _solved_problem(draw: Draw) -> tuple:
    """Choose β and b first, then targets for which they meet the KKT conditions."""
    C, epsilon, side = draw.choice([1.0, 2.0]), draw.choice([0.5, 1.0]), draw.choice([1, -1])
    beta = side * C * np.array(draw.shuffled([0.25, 0.75, -1, 0]))
    X = draw.array(-2, 2, 4, 2)
    residuals = np.sign(beta) * (epsilon + draw.integer(1, 3) * (np.abs(beta) == C))
    residuals[beta == 0] = epsilon / 2  # A residual of 0 would give the right b by luck.
    return beta, X @ X.T, X @ X.T @ beta + draw.integer(-5, 5) + residuals, C, epsilon


INTERCEPT = Function(
    id="regression-intercept",
    title="Find b",
    points=2,
    prompt=r"""
        A solver has returned the optimal $\beta$ for the Gram matrix `K`. Recover $b$. At least one
        point is free, and a coefficient at a limit is exactly $0$, $C$ or $-C$.
    """,
    solution=tube_intercept,
    inputs=_solved_problem,
    mistakes=[
        Mistake(
            "A free point is on an edge of the tube, so its residual is ±ε and not 0.",
            lambda beta, K, y, C, e: tube_intercept(beta, K, y, C, 0),
        ),
        Mistake(
            "You have swapped the edges. A point with β > 0 lies above the function.",
            lambda beta, K, y, C, e: tube_intercept(beta, K, y, C, -e),
        ),
        Mistake(
            "A point with |β| = C may be far outside the tube. Use only the free points.",
            lambda beta, K, y, C, e: tube_intercept(beta, K, y, np.inf, e),
        ),
        Mistake(
            "A point with β = 0 may be anywhere in the tube. Use only the free points.",
            lambda beta, K, y, C, e: (y - K @ beta - e * np.sign(beta))[np.abs(beta) < C].mean(),
        ),
    ],
    steps=(
        "Which two rows of (17.8) give an equation for the residual? Select the points of both.",
        "K @ beta is f at every training point, apart from b.",
        "Write the residual of a selected point in terms of b, and solve. np.sign gives its edge.",
    ),
    explanation=r"""
        A free point has the residual $\varepsilon$ if $\beta_i > 0$, and $-\varepsilon$ if
        $\beta_i < 0$. Each such point gives $b$ by (17.9). They agree up to the solver's tolerance,
        so we take their mean.
    """,
)


def _level_points(draw: Draw) -> Numbers:
    epsilon, middle = draw.choice([1, 2, 3]), draw.integer(4, 9)
    mean, wild = middle + 4 * epsilon, middle + 20 * epsilon
    return Numbers(epsilon=epsilon, mean=mean, middle=middle, wild=wild, b=middle + epsilon)


def _best_levels(targets: np.ndarray, epsilon: float) -> tuple[float, float]:
    """The loss falls until b has passed half of the kinks at y ± ε, and rises after the next."""
    kinks = np.sort(np.concatenate([targets - epsilon, targets + epsilon]))
    return kinks[len(targets) - 1], kinks[len(targets)]


FAR_FROM_MEAN = Construction(
    id="regression-far-from-mean",
    title="Not the mean",
    points=2,
    prompt=r"""
        Five points have the same $x$, so $w = 0$ and the model is a single number $b$. Least
        squares would predict the mean of their targets. Give five targets whose mean is
        $<<mean>>$, but for which SVR with $\varepsilon = <<epsilon>>$ must choose a $b$ of at most
        $<<b>>$.
    """,
    numbers=_level_points,
    shape=(5,),
    solution=lambda v: np.array([v.middle] * 4 + [v.wild]),
    report=lambda y, v: tr("The mean is {:.4g}, and the highest optimal b is {:.4g}.").format(
        y.mean(), _best_levels(y, v.epsilon)[1]
    ),
    requirements=[
        Requirement(
            "The five targets do not have the mean that was asked for.",
            lambda y, v: abs(y.mean() - v.mean) <= 0.01,
            lambda v: np.full(5, v.middle),
        ),
        Requirement(
            "b can still be too high. Points outside the tube pull equally hard, so count them.",
            lambda y, v: _best_levels(y, v.epsilon)[1] <= v.b + 1e-9,
            lambda v: np.full(5, v.mean),
        ),
    ],
    steps=(
        "One target can move the mean as far as you like. How hard can it pull on b?",
        "Put most of the targets low, and leave room for the tube: they pull only from its edge.",
    ),
    explanation=r"""
        Take four targets of $<<middle>>$ and one of $<<wild>>$. The high one pulls up with the
        force $C$, however high it is. The function rises until the other four are on the lower
        edge, at $b = <<b>>$, where a pull of $C/4$ from each is enough to hold it. If the rare
        large values are real, and you need the predictions to add up to the right total, this is
        a drawback.
    """,
)


def fit_tube(K: np.ndarray, targets: np.ndarray, C: float, epsilon: float) -> np.ndarray:
    """The β that maximises the dual of support vector regression."""
    beta = np.zeros(len(targets))
    for _ in range(1000):
        g = targets - K @ beta
        gain = np.where(beta < 0, g + epsilon, g - epsilon)
        cost = np.where(beta > 0, g - epsilon, g + epsilon)
        i = np.where(beta < C, gain, -np.inf).argmax()
        j = np.where(beta > -C, cost, np.inf).argmin()
        if gain[i] - cost[j] < 1e-6:
            break
        room_i = -beta[i] if beta[i] < 0 else C - beta[i]
        room_j = beta[j] if beta[j] > 0 else C + beta[j]
        eta = K[i, i] + K[j, j] - 2 * K[i, j]
        delta = min((gain[i] - cost[j]) / eta, room_i, room_j)
        beta[i] += delta
        beta[j] -= delta
    return beta


def _small_problem(draw: Draw) -> tuple:
    K = gram_of_distinct_points(draw)
    return K, draw.array(-3, 3, len(K)), draw.choice([0.5, 1.0, 2.0]), draw.choice([0.5, 1.0])


SOLVER = Function(
    id="regression-solver",
    title="Build the solver",
    points=4,
    prompt=r"""
        Solve the dual (17.6) by moving two coefficients at a time, as in the section "Solving the
        dual". Start from $\beta = 0$. Stop when the best gain exceeds the least cost by under
        $10^{-6}$, or after 1,000 steps. You may assume that $\eta > 0$ for every pair.
    """,
    solution=fit_tube,
    inputs=_small_problem,
    edge_cases=[
        (np.eye(3), np.array([0.0, 1.0, 9.0]), 2.0, 1.0),
        (np.eye(2), np.array([4.0, 5.0]), 1.0, 1.0),
        # A coefficient must come back to zero here. Steps that may cross zero never settle.
        (np.array([[2.0, 1, 1], [1, 6, -3], [1, -3, 6]]), np.array([6.0, 0, 7]), 5.0, 1.0),
    ],
    mistakes=[
        Mistake(
            "ε is missing. Moving a β away from zero costs ε a unit, and moving it back saves ε.",
            lambda K, y, C, e: fit_tube(K, y, C, 0),
        ),
        Mistake(
            "Your coefficients leave the box. Cut each step short at C or −C.",
            lambda K, y, C, e: fit_tube(K, y, np.inf, e),
        ),
        Mistake("Reverse the signs: β > 0 above the tube.", lambda *problem: -fit_tube(*problem)),
    ],
    steps=(
        "In each round compute g = targets - K @ beta, and from it every point's gain and cost.",
        "Take the largest gain among the β below C, and the smallest cost among those above −C. "
        "At β = 0, the gain is g − ε and the cost is g + ε.",
        "Cut the step (17.10) short if either coefficient would pass its limit, or pass zero.",
    ),
    explanation=r"""
        This is chapter 8's loop with one addition. The slope of $-\varepsilon |\beta_i|$ changes at
        zero, so the parabola that gives the step is right only until a coefficient gets there. We
        stop at zero, and let the next round decide whether to go on. Without that stop, a
        coefficient that belongs at zero can overshoot it from each side in turn, and never settle.
    """,
)

EXERCISES = [OBJECTIVE, RAISED_POINT, TWO_POINTS, UNITS, INTERCEPT, FAR_FROM_MEAN, SOLVER]
