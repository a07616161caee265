"""Exercises on the KKT conditions, support vectors and the intercept."""

import numpy as np

from svmlib import SVC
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

AT_THE_BOUND = Choice(
    id="kkt-at-the-bound",
    title="What α = C tells you",
    prompt=r"""
        At the optimum of a soft-margin SVM, one point has $\alpha_i = C$. What follows?
    """,
    options=[
        Option(
            r"It has $y_i f(x_i) \le 1$, and may or may not be misclassified.",
            "αᵢ > 0 gives yᵢf(xᵢ) = 1 − ξᵢ, and αᵢ = C allows any slack ξᵢ ≥ 0.",
            correct=True,
        ),
        Option(
            "It is misclassified.",
            "Every misclassified point has αᵢ = C, but so has a correct one inside the street.",
        ),
        Option(
            "It lies on its margin line, like every support vector.",
            "Only free support vectors must lie there. At the bound μᵢ = 0, so slack is allowed.",
        ),
        Option(
            "It is an outlier that the solution ignores.",
            "Its term in w has the largest multiplier allowed. Ignored points have αᵢ = 0.",
        ),
    ],
    explanation=r"""
        Complementary slackness has two halves. The first, $\alpha_i (y_i f(x_i) - 1 + \xi_i) = 0$,
        gives $y_i f(x_i) = 1 - \xi_i$ for any support vector. The second,
        $(C - \alpha_i) \, \xi_i = 0$, says nothing when $\alpha_i = C$. So the point can be
        anywhere from its own margin line to deep in the other class.
    """,
)


def _table(draw: Draw) -> Numbers:
    C = draw.choice([2, 4, 5, 10])
    known = C * draw.choice([0.2, 0.25, 0.4, 0.75])
    return Numbers(
        C=C,
        far=draw.integer(12, 30) / 10,
        inside=draw.integer(2, 8) / 10,
        wrong=draw.integer(2, 9) / 10,
        known=known,
        last=C - known,
    )


DEDUCE = Number(
    id="kkt-deduce",
    title="Fill in the multipliers",
    points=2,
    prompt=r"""
        An SVM with $C = <<C>>$ has been trained on six points. Fill in the four missing
        multipliers, and give $(\alpha_1, \alpha_2, \alpha_3, \alpha_4)$.

        | $i$ | $y_i$ | $f(x_i)$ | $\alpha_i$ |
        |---|---|---|---|
        | 1 | $+1$ | $<<far>>$ | ? |
        | 2 | $+1$ | $<<inside>>$ | ? |
        | 3 | $-1$ | $<<wrong>>$ | ? |
        | 4 | $-1$ | $-1$ | ? |
        | 5 | $-1$ | $-1$ | $<<known>>$ |
        | 6 | $+1$ | $1$ | $<<C>>$ |
    """,
    numbers=_table,
    names=("α₁", "α₂", "α₃", "α₄"),
    solution=lambda v: (0, v.C, v.C, v.last),
    mistakes=[
        Mistake(
            "Point 2 is classified correctly, but it is inside the street, so it has slack.",
            lambda v: (0, 0, v.C, v.last),
        ),
        Mistake(
            "Those are the products αᵢyᵢ. The multipliers themselves are never negative.",
            lambda v: (0, v.C, -v.C, -v.last),
        ),
        Mistake(
            "On its margin line a point may have any α from 0 to C. Use Σ αᵢyᵢ = 0 to find α₄.",
            lambda v: (0, v.C, v.C, v.C),
        ),
    ],
    steps=(
        "Add a column for yᵢf(xᵢ), and compare each entry with 1.",
        "By (4.5), which value must α have where that entry is above 1? And where it is below 1?",
        "That leaves one multiplier open. The dual has an equality constraint that you have not "
        "used yet.",
    ),
    explanation=r"""
        Look at $y_i f(x_i)$. For point 1 it exceeds 1, so its constraint has room to spare and
        $\alpha_1 = 0$. For points 2 and 3 it is below 1, so both have slack and
        $\alpha_2 = \alpha_3 = <<C>>$; that only point 3 is misclassified makes no difference. Point
        4 is on its margin line, where complementary slackness allows anything in the box. But the
        classes must balance: $0 + <<C>> + <<C>> = <<C>> + \alpha_4 + <<known>>$, so
        $\alpha_4 = <<last>>$.
    """,
)


def _leave_one_out(draw: Draw) -> Numbers:
    n, free = draw.choice([200, 250, 400, 500]), draw.integer(3, 9)
    inside, wrong = draw.integer(10, 25), draw.integer(5, 15)
    support = free + inside + wrong
    return Numbers(
        n=n,
        free=free,
        bound=inside + wrong,
        wrong=wrong,
        support=support,
        rest=n - support,
        rate=support / n,
    )


LEAVE_ONE_OUT = Number(
    id="kkt-leave-one-out",
    title="A bound without retraining",
    prompt="""
        An SVM trained on <<n>> points has <<free>> free support vectors and <<bound>> at the bound,
        of which <<wrong>> are misclassified. Imagine leaving out each point in turn, retraining
        with the same $C$ and the same kernel, and testing on that point. From these counts alone,
        what fraction of those tests can fail at most? Assume that $b$ is always unique.
    """,
    numbers=_leave_one_out,
    solution=lambda v: v.rate,
    mistakes=[
        Mistake(
            "Points at the bound are support vectors too. Removing one can change the solution.",
            lambda v: v.free / v.n,
        ),
        Mistake(
            "A free support vector is classified correctly while it is trained on. Without "
            "it, the street may move past it.",
            lambda v: v.bound / v.n,
        ),
        Mistake(
            "That is the training error, for which no point was left out.",
            lambda v: v.wrong / v.n,
        ),
        Mistake("That is the count. Divide by the number of tests.", lambda v: v.support),
        Mistake("Give a fraction between 0 and 1, not a percentage.", lambda v: 100 * v.rate),
    ],
    steps=(
        "Take a point with α = 0, and leave it out. Does the old solution still meet the KKT "
        "conditions?",
        "Can the test on such a point fail? Count the points for which you cannot argue like this.",
        "The misclassified points are among those at the bound, so do not count them twice.",
    ),
    explanation=r"""
        Remove one of the <<rest>> points with $\alpha_i = 0$, and the same solution still meets
        every KKT condition. That solution gave the point $y_i f(x_i) \ge 1$, so its test succeeds.
        Only the tests of the <<support>> support vectors are in doubt, and the leave-one-out error
        is at most $<<support>>/<<n>> = <<rate>>$.
    """,
)


def _solved(draw: Draw, *, free: bool) -> tuple:
    """α, X, y and C of an optimum that has some free support vectors, or none."""
    while True:
        (X, y), C = points(draw), draw.choice([0.5, 1.0, 2.0] if free else [0.02, 0.05, 0.1])
        alpha = SVC(C=C, kernel="linear").fit(X, y).alpha_.round(10)
        room = np.minimum(alpha, C - alpha)
        # No α is so near a bound that the learner's choice of tolerance could matter.
        if np.all((room == 0) | (room > 0.01)) and room.any() == free:
            return alpha, X, y, C


def _residuals(alpha: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each point, the b that would put it on its margin line."""
    return y - X @ ((alpha * y) @ X)


def free_intercept(alpha: np.ndarray, X: np.ndarray, y: np.ndarray, C: float) -> float:
    """The intercept b, from optimal multipliers with some free."""
    w = (alpha * y) @ X
    free = (alpha > 1e-8) & (alpha < C - 1e-8)
    return np.mean(y[free] - X[free] @ w)


INTERCEPT = Function(
    id="kkt-intercept",
    title="Finding b",
    points=2,
    prompt=r"""
        The dual has no $b$ in it, so $b$ has to be recovered afterwards. Write a function that
        finds it from the optimal multipliers of a linear SVM. You may assume that there is at least
        one free support vector. Work from the equations, without looking back at the code.
    """,
    solution=free_intercept,
    inputs=lambda draw: _solved(draw, free=True),
    edge_cases=[
        (
            np.array([1.0, 1.0, 0.125, 0.125, 0.0]),
            np.array([[4.5], [4.5], [5.0], [1.0], [9.0]]),
            np.array([-1.0, 1.0, 1.0, -1.0, 1.0]),
            1.0,
        )
    ],
    mistakes=[
        Mistake(
            "Check the sign of b: w·x + b = y gives b = y − w·x.",
            lambda alpha, X, y, C: -free_intercept(alpha, X, y, C),
        ),
        Mistake(
            "Support vectors at the bound need not lie on a margin line. Use only 0 < αᵢ < C.",
            lambda alpha, X, y, C: _residuals(alpha, X, y)[alpha > 0].mean(),
        ),
        Mistake(
            "Points with αᵢ = 0 need not lie on a margin line. Use only 0 < αᵢ < C.",
            lambda alpha, X, y, C: _residuals(alpha, X, y)[alpha < C].mean(),
        ),
        Mistake(
            "You have lost y: a free support vector of class −1 has the score −1.",
            lambda alpha, X, y, C: (
                free_intercept(alpha, X, y, C) + np.mean(1 - y[(alpha > 0) & (alpha < C)])
            ),
        ),
    ],
    steps=(
        "First recover w from the multipliers.",
        "By (4.5), which points are known to lie exactly on a margin line? Select them with a "
        "mask, allowing for rounding.",
        "For such a point you know the score w·x + b, so you can solve for b.",
    ),
    explanation=r"""
        A free support vector has $\alpha_i > 0$, so its constraint holds with equality, and
        $\alpha_i < C$, so it has no slack. Hence $y_i (w \cdot x_i + b) = 1$. Multiply by $y_i$,
        whose square is 1, to get $b = y_i - w \cdot x_i$. Any one of them would do; the mean evens
        out rounding errors.
    """,
)


def any_intercept(alpha: np.ndarray, X: np.ndarray, y: np.ndarray, C: float) -> float:
    """An optimal b, from optimal multipliers that are all 0 or C."""
    w = (alpha * y) @ X
    on_margin = y - X @ w  # the b that would put each point on its margin line
    at_zero = alpha < C / 2
    is_lower = np.where(y > 0, at_zero, ~at_zero)
    return (on_margin[is_lower].max() + on_margin[~is_lower].min()) / 2


def _equally_good(
    b: np.ndarray, other: np.ndarray, alpha: np.ndarray, X: np.ndarray, y: np.ndarray, C: float
) -> bool:
    """Whether the two are equal, or both give the least total slack that any b can."""
    if b.size != 1:
        return False
    on_margin = _residuals(alpha, X, y)
    candidates = np.array([b.item(), other.item(), *on_margin])
    slack = np.maximum(0, y * (on_margin - candidates[:, None])).sum(axis=1)
    return abs(b.item() - other.item()) <= 1e-4 or slack[:2].max() <= slack.min() + 1e-4


NONE_FREE = Function(
    id="kkt-none-free",
    title="Finding b when no α is free",
    points=3,
    prompt=r"""
        When $C$ is small, every optimal multiplier may be $0$ or $C$, and then no point is known to
        lie on a margin line. Each point still gives an inequality for $b$. Write a function that
        returns a $b$ that meets them all. Any such $b$ will pass.
    """,
    solution=any_intercept,
    inputs=lambda draw: _solved(draw, free=False),
    edge_cases=[
        (
            np.array([0.1, 0.1, 0.0]),
            np.array([[3.0], [1.0], [4.0]]),
            np.array([1.0, -1.0, 1.0]),
            0.1,
        ),
        (np.full(4, 0.02), np.array([[1.0], [9], [0], [0]]), np.array([1.0, 1, -1, -1]), 0.02),
    ],
    same=_equally_good,
    mistakes=[
        Mistake(
            "The support vectors are not enough. A point with αᵢ = 0 must stay out of "
            "the street, and that limits b too.",
            lambda alpha, X, y, C: any_intercept(alpha[alpha > 0], X[alpha > 0], y[alpha > 0], C),
        ),
        Mistake(
            "No support vector need lie on a margin line here, so the mean of y − w·x proves "
            "nothing. Turn each point's condition into a lower or an upper limit for b.",
            lambda alpha, X, y, C: _residuals(alpha, X, y)[alpha > 0].mean(),
        ),
        Mistake(
            "Check the sign of b: a point is on its margin line when b = y − w·x.",
            lambda alpha, X, y, C: -any_intercept(alpha, X, y, C),
        ),
    ],
    steps=(
        "Recover w. Then find, for each point, the b that would put it on its margin line.",
        "By (4.5), each point needs b to be at least that value or at most that value. Work out "
        "which, for the four combinations of label and multiplier.",
        "Only the strictest limit on each side matters. Return a value between the two.",
    ),
    explanation=r"""
        Let $b_i = y_i - w \cdot x_i$, the value of $b$ that would put point $i$ on its margin line.
        A point with $\alpha_i = 0$ needs $y_i f(x_i) \ge 1$, which means $b \ge b_i$ in class $+1$
        and $b \le b_i$ in class $-1$. A point with $\alpha_i = C$ needs $y_i f(x_i) \le 1$, which
        reverses both. So each point sets a lower or an upper limit, and every $b$ between the
        largest lower limit and the smallest upper limit is optimal. We take the middle.
    """,
)


def _pair(draw: Draw) -> Numbers:
    step = np.array(draw.choice([(1, 2), (2, 1), (3, 1), (1, 3), (2, 4), (4, 2)]))
    x_minus, along = draw.array(0, 3, 2), step[::-1] * [1, -1]
    return Numbers(
        x_minus=x_minus,
        x_plus=x_minus + step,
        step=step,
        along=along,
        z=x_minus + step + along,
        alpha=2 / (step @ step),
    )


def _score(z: np.ndarray, v: Numbers) -> float:
    return round(v.alpha * v.step @ (z - v.x_minus) - 1, 9) + 0


IDLE = Construction(
    id="kkt-idle-point",
    title="On the margin, and idle",
    points=2,
    prompt=r"""
        It is often said that the support vectors are the points on the margin lines. Find a
        counterexample. To the hard-margin problem with $<<x_plus>>$ in class $+1$ and $<<x_minus>>$
        in class $-1$, add a point of class $+1$ that ends up on its margin line, yet must have
        $\alpha = 0$.
    """,
    numbers=_pair,
    shape=(2,),
    names=("x₁", "x₂"),
    solution=lambda v: v.z,
    report=lambda z, v: tr(
        "The SVM of the first two points gives it the score {score:.4g}.", score=_score(z, v)
    ),
    requirements=[
        Requirement(
            "Your point breaks its constraint, so the street must move, and it gets α > 0.",
            lambda z, v: _score(z, v) >= 0.995,
            broken_by=lambda v: v.x_plus - v.step / 4,
        ),
        Requirement(
            "Your point has α = 0, but it is beyond its margin line, which is f = 1.",
            lambda z, v: _score(z, v) <= 1.005,
            broken_by=lambda v: v.x_plus + v.step,
        ),
        Requirement(
            "A copy of a support vector can share its multiplier. Move well away from it.",
            lambda z, v: np.linalg.norm(z - v.x_plus) > 0.05,
            broken_by=lambda v: v.x_plus,
        ),
    ],
    steps=(
        "Solve the problem for the two given points. In which direction does w point?",
        "The margin line of class +1 passes through its point, at right angles to w.",
        "Swapping a vector's two coordinates and changing one sign turns it by a right angle.",
    ),
    explanation=r"""
        With two points, $w$ is parallel to their difference $<<step>>$, and both have
        $\alpha = <<alpha>>$. The margin line $f = 1$ runs through $<<x_plus>>$ at right angles to
        $w$, in the direction $<<along>>$, so $z = <<z>>$ is on it. Give $z$ the multiplier 0 and
        every KKT condition still holds. It can have no other, because any weight on $z$ would add
        to $w$ a part along $<<along>>$ that nothing cancels. Complementary slackness says that one
        of two factors is zero. It does not forbid both to be.
    """,
)

EXERCISES = [AT_THE_BOUND, LEAVE_ONE_OUT, DEDUCE, INTERCEPT, IDLE, NONE_FREE]
