"""Exercises on the maximum margin."""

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

from ._inputs import line_and_points

# Vectors of whole length, so that the arithmetic stays out of the way.
PYTHAGOREAN = [(3, 4), (4, 3), (3, -4), (4, -3), (6, 8), (8, -6), (5, 12), (12, -5)]


def _point_and_line(draw: Draw) -> Numbers:
    w, x = np.array(draw.choice(PYTHAGOREAN)), draw.array(1, 5, 2)
    score, norm = -draw.integer(6, 24), np.linalg.norm(w)
    return Numbers(w=w, x=x, wx=w @ x, b=score - w @ x, score=score, norm=norm, d=-score / norm)


DISTANCE = Number(
    id="margin-distance",
    title="From a score to a distance",
    prompt=r"""
        A classifier has $w = <<w>>$ and $b = <<b>>$. How far is the point $x = <<x>>$ from its
        boundary $w \cdot x + b = 0$?
    """,
    numbers=_point_and_line,
    solution=lambda v: v.d,
    mistakes=[
        Mistake(
            "That is the size of the score. Doubling w and b doubles the score and moves nothing, "
            "so a distance must also depend on ‖w‖.",
            lambda v: -v.score,
        ),
        Mistake("The sign tells you the side. A distance is never negative.", lambda v: -v.d),
        Mistake("Divide by ‖w‖, not by its square.", lambda v: v.d / v.norm),
        Mistake(
            "Without b you have measured to the parallel line through the origin.",
            lambda v: abs(v.wx) / v.norm,
        ),
    ],
    steps=(
        "Start with the point's score, f(x) = w·x + b.",
        "The shortest way to the boundary runs along w. By how much does the score change when "
        "you move one unit of length that way?",
        "How many such units bring the score to 0? Compare (1.3), and remember that a distance "
        "has no sign.",
    ),
    explanation=r"""
        Here $w \cdot x = <<wx>>$, so the score is $f(x) = <<score>>$. The shortest way to the
        boundary runs along $w$, and each unit of length in that direction changes the score by
        $\|w\| = <<norm>>$. The distance is therefore $|f(x)| / \|w\| = <<d>>$.
    """,
)

WHY_WIDEST = Choice(
    id="margin-why-widest",
    title="Why the widest street?",
    prompt="""
        Two lines both classify every training point correctly. Line 1 runs down the middle of the
        widest street, and line 2 passes very close to one of the points. What can you say for
        certain in favour of line 1?
    """,
    options=[
        Option(
            "The training points can move further before one is misclassified.",
            "No point can reach the boundary without moving at least half the street's width.",
            correct=True,
        ),
        Option(
            "It will make fewer errors on whatever test set we try it on.",
            "That is the hope, but no guarantee: a test set may happen to favour either line.",
        ),
        Option(
            "The average distance from the training points to it is larger.",
            "The margin is about the nearest points. An average can be won with far-away ones.",
        ),
        Option(
            "It gives the training points scores $|f(x)|$ of a larger size.",
            "Multiply w and b of line 2 by 1000: its scores are huge, and the line has not moved.",
        ),
    ],
    explanation="""
        Training error cannot tell the two lines apart, so we ask what happens when the data are
        slightly different, as new data will be. A new point that lies within $m/2$ of a training
        point of its own class is sure to be classified correctly, and the widest street makes that
        radius as large as it can be.
    """,
)


def _two_kerbs(draw: Draw) -> Numbers:
    u, x_minus = np.array(draw.choice(PYTHAGOREAN[:4])), draw.array(0, 4, 2)
    step = draw.array(1, 5, 2) * np.sign(u)
    across = u @ step
    return Numbers(
        u=u, x_minus=x_minus, x_plus=x_minus + step, step=step, across=across, m=across / 5
    )


WIDTH = Number(
    id="margin-width",
    title="Two distances make one width",
    points=2,
    prompt=r"""
        The point $x_+ = <<x_plus>>$ lies on the margin line $f = 1$, and $x_- = <<x_minus>>$ on the
        margin line $f = -1$. You know that $w$ points in the direction $<<u>>$, but not how long it
        is. Write the width $m$ as the sum of the two points' distances to the boundary, in terms of
        $\|w\|$. Then find $\|w\|$, by subtracting one point's score from the other's. How wide is
        the street?
    """,
    numbers=_two_kerbs,
    solution=lambda v: v.m,
    mistakes=[
        Mistake(
            "That is half the margin, from the boundary to one margin line. m is the full width.",
            lambda v: v.m / 2,
        ),
        Mistake(
            "That is the distance between the two points, which do not face each other squarely. "
            "Only the part of x₊ − x₋ along w crosses the street.",
            lambda v: np.linalg.norm(v.step),
        ),
        Mistake("To project on a direction, first give it length 1.", lambda v: v.across),
        Mistake("That is ‖w‖. One step remains.", lambda v: 2 / v.m),
    ],
    steps=(
        "Each point has a score of size 1. Use (1.3) to write its distance from the boundary in "
        "terms of ‖w‖.",
        "Write out f(x₊) = 1 and f(x₋) = −1, and subtract one from the other. What happens to b?",
        "w is ‖w‖ times the given direction, once that is scaled to length 1. Put this into your "
        "equation, and solve for ‖w‖.",
    ),
    explanation=r"""
        Both points have $|f| = 1$, so each is $1/\|w\|$ from the boundary. They are on opposite
        sides, so the distances add: $m = 1/\|w\| + 1/\|w\| = 2/\|w\|$.

        To find $\|w\|$, subtract $w \cdot x_- + b = -1$ from $w \cdot x_+ + b = 1$. The intercept
        cancels and leaves $w \cdot (x_+ - x_-) = 2$. The direction $<<u>>$ has length 5, so
        $w = \|w\| \, <<u>> / 5$, and

        $$m = \frac{2}{\|w\|} = \frac{<<u>> \cdot <<step>>}{5} = <<m>>.$$
    """,
)


def empty_street(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
    """The width of the widest empty street centred on the line."""
    distances = y * (X @ w + b) / np.linalg.norm(w)
    return max(0.0, 2 * distances.min())


def _separated(draw: Draw) -> tuple:
    """A line with points on both sides of it, labelled by their side."""
    while True:
        w, b, X, _ = line_and_points(draw)
        y = np.sign(X @ w + b)
        if set(y) == {1, -1}:
            return w, b, X, y


ANY_LINE = Function(
    id="margin-any-line",
    title="Measure any line",
    points=2,
    prompt="""
        Someone proposes a line, with $w$ and $b$ on no particular scale. Write a function that
        gives the full width of the widest empty street centred on it. The rows of `X` are the
        points, and `y` holds their labels $\\pm 1$. If any point is on the wrong side, return 0.
    """,
    solution=empty_street,
    inputs=_separated,
    edge_cases=[
        (np.array([3.0, 4.0]), -5.0, np.array([[3.0, 4.0], [-1.0, -2.0]]), np.array([1.0, -1.0])),
        (np.array([2.0, 0.0]), -2.0, np.array([[3.0, 0.0], [2.0, 1.0]]), np.array([1.0, -1.0])),
        (np.array([-2.0]), 4.0, np.array([[0.0], [2.0], [5.0]]), np.array([1.0, 1.0, -1.0])),
    ],
    mistakes=[
        Mistake(
            "That is half the margin. The street extends equally far on both sides of the line.",
            lambda w, b, X, y: empty_street(w, b, X, y) / 2,
        ),
        Mistake(
            "2/‖w‖ is the width only once w and b are scaled so that the nearest point has "
            "|f| = 1. Here you have to look at the points.",
            lambda w, b, X, y: 2 / np.linalg.norm(w),
        ),
        Mistake(
            "An absolute value cannot tell the right side from the wrong one. Multiply by y.",
            lambda w, b, X, y: 2 * np.abs(X @ w + b).min() / np.linalg.norm(w),
        ),
        Mistake(
            "You are measuring in units of score. Divide by ‖w‖ to get a length.",
            lambda w, b, X, y: empty_street(w, b, X, y) * np.linalg.norm(w),
        ),
        Mistake(
            "A negative distance means that a point is on the wrong side. Return 0 then.",
            lambda w, b, X, y: 2 * (y * (X @ w + b)).min() / np.linalg.norm(w),
        ),
        Mistake(
            "Check the sign of b: the score is w·x + b.",
            lambda w, b, X, y: empty_street(w, -b, X, y),
        ),
    ],
    steps=(
        "X @ w + b gives the scores of all the points at once.",
        "Turn each score into a distance that is positive on the point's own side and negative "
        "on the other.",
        "Which point stops the street from growing? It grows on both sides of the line at once.",
    ),
    explanation=r"""
        The quantity $y_i f(x_i) / \|w\|$ is the distance of point $i$ from the line, counted as
        negative on the wrong side. The street can grow until it meets the nearest point, and it
        grows on both sides at once, so its width is twice the smallest of these. If we rescale $w$
        and $b$ so that the smallest $y_i f(x_i)$ is 1, this becomes $2/\|w\|$. That is all that the
        1 in the constraint is for.
    """,
)

WHO_MATTERS = Choice(
    id="margin-who-matters",
    title="Which points matter?",
    prompt="""
        You fit a hard-margin SVM and a logistic regression to the same data. Then you add 500
        points of class $+1$, all well beyond the street on the $+1$ side, and fit both again. What
        should you expect?
    """,
    options=[
        Option(
            "The SVM's boundary stays where it was, and the other one moves.",
            "The new points meet their constraints already, but each adds to the logistic loss.",
            correct=True,
        ),
        Option(
            "Both boundaries move, away from the class that has grown.",
            "The SVM does not count points. Is its old w still allowed? Could a shorter one be?",
        ),
        Option(
            "Neither moves, because the new points were classified correctly already.",
            "The logistic loss of a point is small far from the boundary, but it is never zero.",
        ),
        Option(
            "The SVM's boundary stays, but its street becomes narrower.",
            "The width is 2/‖w‖, and only a point that breaks its constraint can change w.",
        ),
    ],
    explanation="""
        More points mean more constraints, so no new choice of $(w, b)$ becomes possible. The old
        optimum meets the new constraints, so it is still the best. In logistic regression every
        point adds a little to the loss, so 500 more change where its minimum is. The change is
        slight if they are very far away.
    """,
)


def _two_points(draw: Draw) -> Numbers:
    step = np.array(draw.choice([(1, 2), (2, -1), (3, 1), (-1, 3), (2, 4), (4, -2)]))
    x_minus = draw.array(1, 4, 2)
    w, middle = 2 * step / (step @ step), x_minus + step / 2
    return Numbers(
        x_minus=x_minus,
        x_plus=x_minus + step,
        step=step,
        squared=step @ step,
        w=w,
        middle=middle,
        b=round(-w @ middle, 10),
    )


TWO_POINTS = Number(
    id="margin-two-points",
    title="The smallest SVM",
    points=2,
    prompt="""
        The whole training set is $x_+ = <<x_plus>>$ with label $+1$ and $x_- = <<x_minus>>$ with
        label $-1$. Solve the hard-margin problem with a sketch and a little algebra. Give
        $(w_1, w_2, b)$.
    """,
    numbers=_two_points,
    names=("w₁", "w₂", "b"),
    solution=lambda v: (*v.w, v.b),
    mistakes=[
        Mistake(
            "w is right. Check the sign of b: w·x + b must vanish at the midpoint.",
            lambda v: (*v.w, -v.b),
        ),
        Mistake(
            "The line is right, but the labels are swapped: w points towards class +1.",
            lambda v: (*-v.w, -v.b),
        ),
        Mistake(
            "The line is right, but not its scale. The scores of the two points must be ±1.",
            lambda v: (*v.step, -v.step @ v.middle),
        ),
        Mistake(
            "Your scores at the two points are ±½. From one to the other, f must rise by 2.",
            lambda v: (*v.w / 2, v.b / 2),
        ),
    ],
    steps=(
        "Sketch the two points and the widest street between them. In which direction does w "
        "point?",
        "Write w = t(x₊ − x₋). Both points are on their margin lines, so subtracting their "
        "scores gives an equation for t.",
        "With w known, the score of either point gives b. Check it on the other.",
    ),
    explanation=r"""
        No street between two points is wider than the distance between them, and the street at
        right angles to $x_+ - x_- = <<step>>$ is exactly that wide. So $w = t \, <<step>>$ for some
        $t > 0$. The score must rise from $-1$ to $1$ between the points, so
        $w \cdot (x_+ - x_-) = <<squared>> \, t = 2$ and $w = <<w>>$. The boundary passes through
        the midpoint $<<middle>>$, which gives $b = -w \cdot <<middle>> = <<b>>$.
    """,
)


def _facing_pair(draw: Draw) -> Numbers:
    x_minus, m = draw.array(0, 3, 2), draw.choice([4, 6, 8])
    return Numbers(
        x_minus=x_minus,
        x_plus=x_minus + np.array([m, 0]),
        m=m,
        boundary=x_minus[0] + m / 2,
        z=x_minus + m * np.array([0.6, 0.45]),
    )


def _tilt(z: np.ndarray, v: Numbers) -> float:
    """The new w points from x₋ to the nearest point of the segment from x₊ to z."""
    edge, across = z - v.x_plus, v.x_plus - v.x_minus
    w = across + np.clip(-across @ edge / max(edge @ edge, 1e-12), 0, 1) * edge
    return abs(np.degrees(np.arctan2(w[1], w[0])))


TILT = Construction(
    id="margin-tilt",
    title="Right, and still in the way",
    points=3,
    prompt="""
        With only $x_+ = <<x_plus>>$ and $x_- = <<x_minus>>$, the best boundary is the vertical line
        $x_1 = <<boundary>>$. Find a third point, of class $+1$, that this line already classifies
        correctly, and that nevertheless turns the best boundary by at least 30 degrees.
    """,
    numbers=_facing_pair,
    shape=(2,),
    names=("x₁", "x₂"),
    solution=lambda v: v.z,
    report=lambda z, v: (
        tr("The boundary turns by {angle:.1f}°.", angle=_tilt(z, v)) if z[0] > v.boundary else ""
    ),
    requirements=[
        Requirement(
            "The present boundary must put your point strictly on the +1 side.",
            lambda z, v: z[0] > v.boundary,
            broken_by=lambda v: v.x_minus + 1,
        ),
        Requirement(
            "A point outside the street meets its constraint already, so it changes nothing.",
            lambda z, v: z[0] < v.x_plus[0],
            broken_by=lambda v: v.x_plus + 1,
        ),
        Requirement(
            "Not far enough. Sketch the segment from x₊ to your point: the new street must keep "
            "clear of all of it. Which point of that segment is nearest to x₋?",
            lambda z, v: _tilt(z, v) >= 30 - 1e-6,
            broken_by=lambda v: v.x_plus - [1, 0],
        ),
    ],
    steps=(
        "Sketch the present street. Where must a new point of class +1 lie for the old solution "
        "to break a constraint?",
        "If your point and x₋ were the only support vectors, w would point from x₋ to your point.",
        "So look just right of the old boundary, and far enough above or below x₊ to make the "
        "angle.",
    ),
    explanation="""
        The point must be inside the street, or its constraint is met and nothing changes. It must
        also be off the line through $x_-$ and $x_+$, or the street narrows without turning. Take
        $z = <<z>>$. It is right of the old boundary. The widest street for $x_-$ and $z$ alone lies
        squarely between them, and $x_+$ is not inside it, so $x_+$ changes nothing. The new $w$ is
        along $z - x_-$, which has slope $3/4$: a turn of 36.9 degrees. Being classified correctly
        does not make a point irrelevant. With a hard margin, being beyond its own margin line does.
    """,
)

EXERCISES = [DISTANCE, WHY_WIDEST, WIDTH, ANY_LINE, WHO_MATTERS, TWO_POINTS, TILT]
