"""Exercises on slack, the hinge loss and C."""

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
from svmlib.language.phrases import Phrase

from ._inputs import line_and_points


def _three_scores(draw: Draw) -> Numbers:
    margins = np.array([draw.integer(12, 29), draw.integer(1, 8), -draw.integer(2, 18)]) / 10
    y = np.array([1, -1, draw.choice([1, -1])])
    return Numbers(y=y, f=y * margins, margins=margins, slack=np.maximum(0, 1 - margins))


SLACK = Number(
    id="soft-margin-slack",
    title="Three points, three slacks",
    prompt=r"""
        Three points have the labels $y = <<y>>$, and a classifier gives them the scores
        $f = <<f>>$. What are the smallest slacks $(\xi_1, \xi_2, \xi_3)$ that meet the soft-margin
        constraints?
    """,
    numbers=_three_scores,
    names=("ξ₁", "ξ₂", "ξ₃"),
    solution=lambda v: v.slack,
    mistakes=[
        Mistake(
            "No slack is negative, even far on the right side: ξ ≥ 0 is a constraint too.",
            lambda v: 1 - v.margins,
        ),
        Mistake(
            "You have lost y. For a point of class −1, a negative score is the good kind.",
            lambda v: np.maximum(0, 1 - v.f),
        ),
        Mistake(
            "Slack is counted from the point's own margin line, y·f = 1, not from the boundary.",
            lambda v: np.maximum(0, -v.margins),
        ),
    ],
    steps=(
        "For each point, multiply the score by the label.",
        "Each slack has two lower limits in (2.1). Write both down for each point, and take the "
        "least value that meets both.",
    ),
    explanation=r"""
        The constraints are $\xi_i \ge 1 - y_i f(x_i)$ and $\xi_i \ge 0$, so the smallest slack is
        the larger of the two bounds. The products $y_i f(x_i)$ are $<<margins>>$, which gives
        $\xi = <<slack>>$. The first point is outside the street and pays nothing. The second is
        classified correctly, but pays for standing in the street. The third is misclassified, and
        that is what a slack above 1 means.
    """,
)


def primal_objective(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, C: float) -> float:
    """The soft-margin objective P of the line (w, b)."""
    slacks = np.maximum(0, 1 - y * (X @ w + b))
    return w @ w / 2 + C * slacks.sum()


def _total_slack(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
    return np.maximum(0, 1 - y * (X @ w + b)).sum()


OBJECTIVE = Function(
    id="soft-margin-objective",
    title="The price of a line",
    points=2,
    prompt=r"""
        Write the function that a soft-margin SVM minimises. It is given a line $(w, b)$, the points
        as the rows of `X`, their labels $\pm 1$ in `y`, and $C$. It is not given the slacks: you
        must work out the best ones.
    """,
    solution=primal_objective,
    inputs=lambda draw: (*line_and_points(draw), draw.choice([0.1, 0.5, 2.0, 10.0])),
    edge_cases=[
        (np.array([3.0]), 0.0, np.array([[2.0], [-1.0]]), np.array([1.0, -1.0]), 5.0),
        (np.zeros(2), 0.5, np.eye(3, 2), np.array([1.0, 1.0, -1.0]), 2.0),
    ],
    mistakes=[
        Mistake(
            "The first term is ½‖w‖². You have left out the ½.",
            lambda w, b, X, y, C: w @ w + C * _total_slack(w, b, X, y),
        ),
        Mistake(
            "The norm is not squared: the first term is ½‖w‖².",
            lambda w, b, X, y, C: np.linalg.norm(w) / 2 + C * _total_slack(w, b, X, y),
        ),
        Mistake(
            "In this book C multiplies the sum of the slacks, not their mean.",
            lambda w, b, X, y, C: w @ w / 2 + C * _total_slack(w, b, X, y) / len(y),
        ),
        Mistake(
            "Points outside the street are getting negative slacks. Take the maximum with 0.",
            lambda w, b, X, y, C: w @ w / 2 + C * (1 - y * (X @ w + b)).sum(),
        ),
        Mistake(
            "You have lost y: the slack depends on y·f(x), not on f(x).",
            lambda w, b, X, y, C: primal_objective(w, b, X, np.abs(y), C),
        ),
        Mistake(
            "C is the price of slack. It does not multiply ½‖w‖².",
            lambda w, b, X, y, C: C * (w @ w) / 2 + _total_slack(w, b, X, y),
        ),
    ],
    steps=(
        "Compute every point's y·f(x) as one array, starting from X @ w + b.",
        "The best slack is how far that value falls short of 1, if it does. np.maximum works "
        "entry by entry.",
        "Combine the slacks with the term for the street's width, as in (2.2).",
    ),
    explanation=r"""
        Once the line is fixed, each slack appears in one term and in no other point's constraints,
        so we can make each as small as it is allowed to be: $\xi_i = \max(0, 1 - y_i f(x_i))$, the
        hinge loss. The constraints have then disappeared into the objective.
    """,
)

WHICH_WAY = Choice(
    id="soft-margin-which-way",
    title="Which way to turn C",
    prompt="""
        With $C = 1000$, an SVM on a small, noisy data set has a very narrow street. It is right on
        every training point, but on only 70% of new ones. What is the sensible next step?
    """,
    options=[
        Option(
            "Lower $C$, and accept some slack for a wider street.",
            "With a lower C, a few odd points can take slack, and the street need not avoid them.",
            correct=True,
        ),
        Option(
            "Raise $C$, to regularise more strongly.",
            "C multiplies the loss, not the penalty on w. A larger C regularises less.",
        ),
        Option(
            "Raise $C$, so that errors on new points cost more.",
            "C prices only the training points' slack, and they have no errors left to remove.",
        ),
        Option(
            "Lower $C$ as far as possible, since a wider street is always better.",
            "As C approaches 0, w shrinks to 0 and the data hardly count. That is underfitting.",
        ),
    ],
    explanation=r"""
        A perfect training accuracy with a poor one on new data is overfitting. A large $C$ makes
        slack so dear that a single noisy point can decide where the boundary goes. Lowering $C$
        never narrows the street and never reduces the total slack: it trades fit for width. Taken
        too far, it underfits. So try a range of values, say powers of ten, and judge each on data
        that it was not trained on.
    """,
)


def _two_offers(draw: Draw) -> Numbers:
    wide, narrow = draw.choice([(2, 0.5), (1, 0.5), (2, 0.4), (4, 1), (1, 0.25), (2, 0.25)])
    more, less = draw.integer(4, 9), draw.integer(1, 2)
    first, second = 2 / wide**2, 2 / narrow**2
    C = (second - first) / (more - less)
    return Numbers(wide=wide, narrow=narrow, more=more, less=less, first=first, second=second, C=C)


BREAK_EVEN = Number(
    id="soft-margin-break-even",
    title="What C buys",
    points=2,
    prompt="""
        Line 1 has a street of width <<wide>> and a total slack of <<more>>. Line 2 has a street of
        width <<narrow>> and a total slack of <<less>>. At which value of $C$ does the objective
        stop preferring one and start preferring the other?
    """,
    numbers=_two_offers,
    solution=lambda v: v.C,
    mistakes=[
        Mistake(
            "You have used 1/‖w‖, half the street, for its width. With m = 2/‖w‖, ½‖w‖² is 2/m².",
            lambda v: v.C / 4,
        ),
        Mistake("The first term of the objective is ½‖w‖², with the ½.", lambda v: 2 * v.C),
        Mistake("That is 1/C. C multiplies the slack.", lambda v: 1 / v.C),
    ],
    steps=(
        "A street's width tells you ‖w‖, by (1.5). Find ½‖w‖² for each line.",
        "Write each line's objective with C left as an unknown.",
        "The preference changes where the two objectives are equal.",
    ),
    explanation=r"""
        Since $m = 2/\|w\|$, the first term of the objective is $\tfrac12 \|w\|^2 = 2/m^2$. The two
        lines cost $<<first>> + <<more>> \, C$ and $<<second>> + <<less>> \, C$, and these are equal
        at $C = <<C>>$. Below that value slack is cheap and the wide street wins. Above it, the
        narrow one does. $C$ says how much of $\tfrac12 \|w\|^2$ one unit of slack is worth.
    """,
)


def _another_book(draw: Draw) -> Numbers:
    n, lam = draw.choice([100, 200, 250, 400, 500, 2000]), draw.choice([0.001, 0.002, 0.01, 0.05])
    return Numbers(n=n, lam=lam, C=1 / (2 * n * lam))


LAMBDA = Number(
    id="soft-margin-lambda",
    title="Another book's notation",
    points=2,
    prompt=r"""
        A paper trains on $n = <<n>>$ points by minimising

        $$\frac{1}{n} \sum_{i=1}^n \max(0, 1 - y_i f(x_i)) + \lambda \|w\|^2$$

        with $\lambda = <<lam>>$. Which $C$ gives the same classifier in our notation?
    """,
    numbers=_another_book,
    solution=lambda v: v.C,
    mistakes=[
        Mistake("Their penalty is λ‖w‖², and ours has a ½ in it.", lambda v: 2 * v.C),
        Mistake("They average the hinge losses, and we add them up.", lambda v: v.n * v.C),
        Mistake("That is 1/C. A larger λ must mean a smaller C.", lambda v: 1 / v.C),
    ],
    steps=(
        "Write our objective (2.4) under theirs, and compare the coefficients of the two terms.",
        "Multiplying a whole objective by a positive number does not move its minimum.",
        "Choose the multiplier that gives their ‖w‖² our coefficient. What then stands before "
        "the sum?",
    ),
    explanation=r"""
        Multiplying an objective by a positive number does not move its minimum. Divide theirs by
        $2\lambda$, so that $\|w\|^2$ has our coefficient $\tfrac12$. The sum of the hinge losses
        then has the coefficient $C = 1/(2 n \lambda) = <<C>>$. Notice the $n$: to keep the same
        balance on twice as many points, you halve $C$.
    """,
)


def _one_outlier(draw: Draw) -> Numbers:
    centre, reach = draw.integer(5, 9), draw.choice([2, 4])
    x = centre + np.array([-reach - 1, -reach, reach - 0.5, reach, reach + 0.5, reach + 1])
    w, slack = 1 / reach, 2 - 0.5 / reach
    return Numbers(
        x=x,
        y=np.array([-1, -1, -1, 1, 1, 1]),
        negatives=Phrase("{x[0]:g}, {x[1]:g} and {x[2]:g}", x=x[:3]),
        positives=Phrase("{x[0]:g}, {x[1]:g} and {x[2]:g}", x=x[3:]),
        outlier=x[2],
        centre=centre,
        w=w,
        b=-centre * w,
        hard_b=1 - 4 * x[3],
        slack=slack,
        P=w**2 / 2 + slack,
    )


def _price(line: np.ndarray, v: Numbers) -> float:
    return primal_objective(line[:1], line[1], v.x[:, None], v.y, 1)


def _errors(line: np.ndarray, v: Numbers) -> int:
    return int(np.sum(v.y * (line[0] * v.x + line[1]) <= 0))


WORTH_AN_ERROR = Construction(
    id="soft-margin-worth-an-error",
    title="Worth an error",
    points=3,
    prompt="""
        There is one feature, so $w$ is a number and the boundary is a point. Class $-1$ is at
        <<negatives>>, and class $+1$ at <<positives>>. The hard margin, $w = 4$ and
        $b = <<hard_b>>$, has the objective $P = 8$. With $C = 1$ and slack allowed, no $(w, b)$
        that classifies every point correctly gets $P$ below 2. Show that it pays to be wrong: find
        $(w, b)$ with $P < 2$.
    """,
    numbers=_one_outlier,
    shape=(2,),
    names=("w", "b"),
    solution=lambda v: (v.w, v.b),
    report=lambda line, v: tr(
        "It has P = {price:.4g} and {count} error(s).",
        price=_price(line, v),
        count=_errors(line, v),
    ),
    requirements=[
        Requirement(
            "Your line classifies everything correctly. Which point would you give up?",
            lambda line, v: _errors(line, v) > 0,
            broken_by=lambda v: (4, v.hard_b),
        ),
        Requirement(
            "That costs too much. Leave out the awkward point, find the hard margin of the other "
            "five, and then see what the awkward one has to pay.",
            lambda line, v: _price(line, v) < 2,
            broken_by=lambda v: (1, -v.centre),
        ),
    ],
    steps=(
        "Mark the six points on a number line. Which one makes the street so narrow?",
        "Leave it out, and put the boundary midway between the nearest remaining points of the "
        "two classes.",
        "Scale w so that those two have the scores −1 and 1, and find b. Then work out P with "
        "all six.",
    ),
    explanation=r"""
        The point at $<<outlier>>$ is what makes the street so narrow. Without it the boundary would
        be at $<<centre>>$, with $w = <<w>>$ and $b = <<b>>$, and the other five points would need
        no slack. Put it back and keep that boundary: the point is misclassified, with slack
        $<<slack>>$, and $P = \tfrac12 w^2 + <<slack>> = <<P>>$. The objective does not count
        errors. It weighs slack against width, and here one large slack costs less than a narrow
        street.
    """,
)

EXERCISES = [SLACK, WHICH_WAY, OBJECTIVE, BREAK_EVEN, LAMBDA, WORTH_AN_ERROR]
