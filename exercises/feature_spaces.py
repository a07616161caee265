"""Exercises on spaces of functions, the representer theorem and kernel ridge regression."""

import math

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

COVERED = Choice(
    id="feature-spaces-covered",
    title="Where the theorem stops",
    prompt=r"""
        You minimise $\sum_i (y_i - f(x_i))^2 + \lambda\|f\|^2$ over an RKHS, and then make one
        change. After which change may the best $f$ no longer be a sum of bumps at the training
        points?
    """,
    options=[
        Option(
            "Add a charge for $f(z)^2$, at one point $z$ that is not a training point.",
            "The objective now sees f at z, so the solution may need a bump there too.",
            correct=True,
        ),
        Option(
            "Cap each squared error at 1, so that the loss is not convex.",
            "The minimum is harder to find, but the proof never used convexity.",
        ),
        Option(
            r"Replace $\|f\|^2$ by $\|f\|^4$.",
            "That still rises with the norm, so dropping the perpendicular part still helps.",
        ),
        Option(
            "Replace the sum of the squared errors by the largest of them.",
            "That still depends only on the values of f at the training points.",
        ),
    ],
    steps=(
        "The proof removes a part h that is zero at every training point.",
        "After which change could removing h make the objective worse?",
    ),
    explanation=r"""
        The proof needs two things: that removing $h$ leaves the loss alone, and that it lowers the
        penalty. The part $h$ is zero at the training points, but not at $z$, so it can help with a
        charge there. Apply the theorem with $z$ as one more point, and you get $n + 1$ bumps.
    """,
)


def _two_bumps(draw: Draw) -> Numbers:
    a, b, k = draw.integer(2, 5), draw.integer(2, 5), draw.choice([0.25, 0.5, 0.75])
    return Numbers(a=a, b=b, k=k, answer=a**2 + b**2 - 2 * a * b * k)


NORM = Number(
    id="feature-spaces-norm",
    title="The norm of two bumps",
    prompt=r"""
        Two points have the RBF kernel value $K(x, z) = <<k>>$. What is $\|f\|^2$ for the function
        $f = <<a>>\,K_x - <<b>>\,K_z$?
    """,
    numbers=_two_bumps,
    solution=lambda v: v.answer,
    mistakes=[
        Mistake("That is c·c. The bumps overlap, so use c·Kc.", lambda v: v.a**2 + v.b**2),
        Mistake(
            "The cross term occurs twice, once on each side of the diagonal.",
            lambda v: v.answer + v.a * v.b * v.k,
        ),
        Mistake(
            "The heights have opposite signs, so the bumps partly cancel.",
            lambda v: v.answer + 4 * v.a * v.b * v.k,
        ),
    ],
    steps=(
        "Write down the 2 × 2 Gram matrix. What does the RBF kernel have on its diagonal?",
        "Multiply out the inner product of f with itself. There are four terms.",
    ),
    explanation=r"""
        By (15.3), $\|f\|^2 = <<a>>^2 + <<b>>^2 - 2 \cdot <<a>> \cdot <<b>> \cdot <<k>>$, which is
        $<<answer>>$. The reproducing property gives the same:
        $\langle f, f\rangle = <<a>>\,f(x) - <<b>>\,f(z)$.
    """,
)


def _close_pair(draw: Draw) -> Numbers:
    k = draw.choice([0.68, 0.82, 0.92, 0.98])
    distance = round(math.sqrt(2 - 2 * k), 9)
    return Numbers(k=k, distance=distance, answer=round(2 / distance, 3))


LEAST_NORM = Number(
    id="feature-spaces-least-norm",
    title="The price of a sharp change",
    points=2,
    prompt=r"""
        Two points are so close that their RBF kernel value is $<<k>>$. A function must be $+1$ at
        one of them and $-1$ at the other. What is the least that its norm $\|f\|$ can be?
    """,
    numbers=_close_pair,
    solution=lambda v: 2 / v.distance,
    mistakes=[
        Mistake("From −1 to +1 is a change of 2.", lambda v: 1 / v.distance),
        Mistake("That is the squared norm.", lambda v: 4 / v.distance**2),
        Mistake(
            "2 − 2K is the squared distance between the bumps. Take its root.",
            lambda v: 2 / v.distance**2,
        ),
    ],
    steps=(
        "Inequality (15.5) relates a change of value to the norm.",
        "Find the distance between the two bumps from the three kernel values.",
    ),
    explanation=r"""
        The bumps are $\sqrt{2 - 2 \cdot <<k>>} = <<distance>>$ apart, so (15.5) gives
        $\|f\| \ge 2/<<distance>> = <<answer>>$. A multiple of $K_x - K_z$ reaches that limit. Near
        neighbours with opposite labels force a large norm, and so a narrow hard margin.
    """,
)


def _ridge_pair(draw: Draw) -> Numbers:
    k, lam, a = draw.choice([0.25, 0.5, 0.75]), draw.choice([0.25, 0.5, 2]), draw.integer(2, 6)
    c = a / (1 - k + lam)
    return Numbers(k=k, lam=lam, a=a, stretch=1 - k, c=round(c, 3), value=round((1 - k) * c, 3))


BY_HAND = Number(
    id="feature-spaces-by-hand",
    title="Ridge regression on two points",
    points=2,
    prompt=r"""
        Two points have the targets $<<a>>$ and $-<<a>>$, and the RBF kernel value $<<k>>$. Fit
        kernel ridge regression (15.10) with $\lambda = <<lam>>$. Give the height $c$ of the first
        point's bump, and then the fitted value $f$ at that point.
    """,
    numbers=_ridge_pair,
    names=("c", "f"),
    solution=lambda v: np.array([1, v.stretch]) * v.a / (v.stretch + v.lam),
    mistakes=[
        Mistake(
            "You have left out the other bump, which reaches this point too.",
            lambda v: np.array([1, 1]) * v.a / (1 + v.lam),
        ),
        Mistake(
            "That curve passes through the targets. Add λ to the diagonal.",
            lambda v: (v.a / v.stretch, v.a),
        ),
        Mistake(
            "The other bump has the opposite sign, so it lowers the value here.",
            lambda v: np.array([1, 1 + v.k]) * v.a / (1 + v.k + v.lam),
        ),
        Mistake(
            "The height is right, but the curve misses the target. Its values are Kc, without λ.",
            lambda v: (v.a / (v.stretch + v.lam), v.a),
        ),
    ],
    steps=(
        "By symmetry, the two heights are c and −c. Write out the first row of (15.11).",
        "The fitted value is the first entry of K times the heights, with no λ in it.",
    ),
    explanation=r"""
        Here $Ky = <<stretch>>\,y$, so (15.12) applies with $\kappa = <<stretch>>$. The height is
        $<<a>>/(<<stretch>> + <<lam>>) = <<c>>$, and the fitted value is $\kappa$ times that,
        $<<value>>$. As a check, the residual is $\lambda c$.
    """,
)


def ridge_predict(
    x: np.ndarray, targets: np.ndarray, new: np.ndarray, gamma: float, lam: float
) -> np.ndarray:
    """Kernel ridge regression's value at each number in `new`."""
    K = np.exp(-gamma * (x[:, None] - x) ** 2)
    c = np.linalg.solve(K + lam * np.eye(len(x)), targets)
    return np.exp(-gamma * (new[:, None] - x) ** 2) @ c


def _rbf(a: np.ndarray, b: np.ndarray, gamma: float) -> np.ndarray:
    return np.exp(-gamma * (a[:, None] - b) ** 2)


def _curve(draw: Draw) -> tuple[np.ndarray, np.ndarray]:
    n = draw.integer(2, 4)
    return np.sort(draw.shuffled([-2.0, -1.0, 0.0, 1.0, 2.0])[:n]), draw.array(-3, 3, n)


def _curve_and_settings(draw: Draw) -> tuple:
    new = draw.array(-2, 2, draw.integer(2, 3), step=0.5)
    return *_curve(draw), new, draw.choice([0.5, 1.0]), draw.choice([0.1, 0.5, 2.0])


RIDGE = Function(
    id="feature-spaces-ridge",
    title="Kernel ridge regression",
    points=3,
    prompt=r"""
        Write the whole method (15.10), for points with one feature and the RBF kernel. The arrays
        `x` and `targets` hold the training data, and `lam` is $\lambda$. There is no intercept.
    """,
    solution=ridge_predict,
    inputs=_curve_and_settings,
    edge_cases=[
        (np.array([1.0, 1.0]), np.array([1.0, 3.0]), np.array([1.0, 50.0]), 1.0, 2.0),
        (np.array([0.0, 1.0]), np.array([2.0, -1.0]), np.array([0.0, 0.5, 1.0]), 0.5, 0.25),
    ],
    mistakes=[
        Mistake(
            "λ goes on the diagonal only. K + lam adds it to every entry.",
            lambda x, t, new, gamma, lam: (
                _rbf(new, x, gamma) @ np.linalg.solve(_rbf(x, x, gamma) + lam, t)
            ),
        ),
        Mistake(
            "The loss is summed here, not averaged, so λ is not multiplied by n.",
            lambda x, t, new, gamma, lam: ridge_predict(x, t, new, gamma, len(x) * lam),
        ),
        Mistake(
            "The heights are not the targets. Bumps overlap, so solve (15.11) for them.",
            lambda x, t, new, gamma, lam: _rbf(new, x, gamma) @ t,
        ),
        Mistake(
            "Those are the values at the training points. Evaluate the bumps at `new`.",
            lambda x, t, new, gamma, lam: ridge_predict(x, t, x, gamma, lam),
        ),
        Mistake(
            "Those are the heights c. Use them to evaluate f at the new points.",
            lambda x, t, new, gamma, lam: np.linalg.solve(
                _rbf(x, x, gamma) + lam * np.eye(len(x)), t
            ),
        ),
    ],
    steps=(
        "x[:, None] - x is the table of all differences. Make the Gram matrix from it.",
        "np.linalg.solve(A, b) solves the equations A c = b.",
        "To predict, you need a second table: each new point against each training point.",
    ),
    explanation=r"""
        Solve (15.11) for the heights, and add up the bumps (15.8) at each new point. Because of
        $\lambda$, this works even when two training points coincide and $K$ has no inverse. Far
        from all the points every bump has faded, and the prediction is 0.
    """,
)


def split_norm(K: np.ndarray, c: np.ndarray, n: int) -> tuple[float, float]:
    """‖g‖² and ‖h‖², where the first n centres are the training points."""
    values = (K @ c)[:n]
    heights = np.linalg.solve(K[:n, :n], values)
    return heights @ values, c @ K @ c - heights @ values


def _more_bumps_than_points(draw: Draw) -> tuple:
    size = draw.integer(3, 4)
    centres = np.array(draw.shuffled(range(5))[:size])
    return 0.5 ** np.abs(centres[:, None] - centres), draw.array(-2, 2, size), draw.integer(1, 2)


def _dropping_the_rest(K: np.ndarray, c: np.ndarray, n: int) -> tuple[float, float]:
    return c[:n] @ K[:n, :n] @ c[:n], c[n:] @ K[n:, n:] @ c[n:]


SPLIT = Function(
    id="feature-spaces-split",
    title="Drop the perpendicular",
    points=3,
    prompt=r"""
        A function $f$ is a sum of bumps with the heights `c`, and `K` is the Gram matrix of their
        centres, with no zero eigenvalue. Only the first `n` centres are training points. Split $f$
        into $g + h$ as in the proof of the representer theorem, and return $\|g\|^2$ and $\|h\|^2$.
    """,
    solution=split_norm,
    inputs=_more_bumps_than_points,
    edge_cases=[
        (np.array([[1.0, 0.5], [0.5, 1.0]]), np.array([0.0, 4.0]), 1),
        (np.array([[1.0, 0.5], [0.5, 1.0]]), np.array([1.0, 2.0]), 2),
    ],
    mistakes=[
        Mistake(
            "The other bumps are not perpendicular to the first n. Part of them belongs in g.",
            _dropping_the_rest,
        ),
        Mistake(
            "g does not keep the first n heights. It needs new ones, to match the values of f.",
            lambda K, c, n: (g := _dropping_the_rest(K, c, n)[0], c @ K @ c - g),
        ),
        Mistake(
            "Those are the norms. Return their squares.",
            lambda K, c, n: np.sqrt(np.abs(split_norm(K, c, n))),
        ),
        Mistake(
            "Your second number is the squared norm of the whole of f. Take away that of g.",
            lambda K, c, n: (split_norm(K, c, n)[0], c @ K @ c),
        ),
    ],
    steps=(
        "g has the same values as f at the training points. Work out those values.",
        "Solve for the heights of n bumps that give those values.",
        "Use (15.3) for g and for f. Pythagoras gives the rest.",
    ),
    explanation=r"""
        Since $h$ is zero at the training points, $g$ is the sum of $n$ bumps that matches $f$
        there, and $n$ linear equations give its heights. Then (15.9) gives $\|h\|^2$. Chapter 19
        uses the same projection to replace many bumps by a few.
    """,
)


def _two_points(draw: Draw) -> Numbers:
    a, b = draw.integer(1, 2), draw.integer(3, 4)
    return Numbers(a=a, b=b, product=a * b, total=a + b)


def _polynomial(p: np.ndarray, v: Numbers) -> np.ndarray:
    return np.polyval(p[::-1], [v.a, v.b])


def _vanishes(p: np.ndarray, v: Numbers) -> np.ndarray:
    """At each training point, whether the terms cancel as well as rounded ones can."""
    return abs(_polynomial(p, v)) <= 0.002 * _polynomial(abs(p), v)


UNSEEN = Construction(
    id="feature-spaces-unseen",
    title="A function that the data cannot see",
    points=2,
    prompt=r"""
        For numbers $x$ and $z$, the RKHS of the kernel $(xz + 1)^2$ holds the functions
        $h(x) = p + qx + rx^2$. The training points are $<<a>>$ and $<<b>>$. Give $(p, q, r)$ for a
        function, other than zero, that is perpendicular to both their bumps.
    """,
    numbers=_two_points,
    shape=(3,),
    names=("p", "q", "r"),
    solution=lambda v: (v.product, -v.total, 1),
    report=lambda p, v: tr("At the training points it is {:.4g} and {:.4g}.").format(
        *_polynomial(p, v)
    ),
    requirements=[
        Requirement(
            "The zero function is perpendicular to everything. Find another.",
            lambda p, v: p.any(),
            broken_by=lambda v: (0, 0, 0),
        ),
        Requirement(
            "It is perpendicular to neither bump. What does (15.4) say that inner product is?",
            lambda p, v: _vanishes(p, v).any(),
            broken_by=lambda v: (1, 1, 1),
        ),
        Requirement(
            "It is perpendicular to one bump, but not to the other.",
            lambda p, v: _vanishes(p, v).all(),
            broken_by=lambda v: (-v.a, 1, 0),
        ),
    ],
    steps=(
        "You need no feature map. Use the reproducing property.",
        "Which quadratic is zero at two given numbers? Multiply it out.",
    ),
    explanation=r"""
        By (15.4), the inner product of $h$ with a bump is the value of $h$ at its centre. So $h$
        must be zero at both points: $(x - <<a>>)(x - <<b>>) = <<product>> - <<total>>x + x^2$, or a
        multiple of it. The space has three dimensions, and the two bumps span two. This is the
        third, of which a fitted model contains nothing.
    """,
)

EXERCISES = [COVERED, NORM, LEAST_NORM, BY_HAND, UNSEEN, RIDGE, SPLIT]
