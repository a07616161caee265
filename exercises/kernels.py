"""Exercises on kernels and feature maps."""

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

from ._inputs import multipliers_and_points

THE_TRICK = Choice(
    id="kernels-the-trick",
    title="Why the trick works",
    prompt=r"""
        The feature map $\varphi$ of the RBF kernel has infinitely many coordinates. How can an SVM
        train and predict in that space in a finite time?
    """,
    options=[
        Option(
            r"It needs $\varphi$ only inside inner products, which the kernel supplies.",
            "Training needs the n × n values K(xᵢ, xⱼ), and a prediction one per support vector.",
            correct=True,
        ),
        Option(
            r"It keeps only the largest few coordinates of $\varphi(x)$, as an approximation.",
            "Nothing is cut off. K(x, z) is the exact sum of the whole infinite series.",
        ),
        Option(
            r"It computes $\varphi(x)$ only for the support vectors, which are few.",
            "Even one φ(x) has infinitely many coordinates. None is ever computed.",
        ),
        Option(
            "It finds $w$ in the original space, and then applies the kernel to $w$ and $x$.",
            "w lives in the feature space, and is in general not φ of any single point.",
        ),
    ],
    explanation=r"""
        The dual has one unknown per point, however many features there are, and the data enter it
        only as $\varphi(x_i) \cdot \varphi(x_j)$. We cannot store
        $w = \sum_i \alpha_i y_i \varphi(x_i)$, but we need it only inside a score, and
        $w \cdot \varphi(x) = \sum_i \alpha_i y_i K(x_i, x)$. So a formula for $K$ is enough,
        provided that it is the inner product of some feature map, which is to say that all its Gram
        matrices are positive semidefinite.
    """,
)

GAMMA = Choice(
    id="kernels-gamma",
    title="A very large γ",
    prompt=r"""
        You train an RBF SVM with $C = 10$ and a $\gamma$ so large that $K(x, z)$ is nearly 0 for
        any two different points, in the training set or out of it. What do you get?
    """,
    options=[
        Option(
            "No training errors, and one prediction for nearly all new points.",
            "Each training point is fitted by its own narrow bump. Everywhere else, f(x) is b.",
            correct=True,
        ),
        Option(
            "A smooth, almost straight boundary, much as with the linear kernel.",
            "That is the other extreme: with a small γ, every bump is wider than the data.",
        ),
        Option(
            "Very few support vectors, since each one is so sharp.",
            "No point's bump reaches another point, so each must be a support vector itself.",
        ),
        Option(
            "Many training errors, since the kernel sees no similarity anywhere.",
            "K(x, x) is still 1, so each point can set its own score with its own multiplier.",
        ),
    ],
    explanation=r"""
        The Gram matrix is nearly the identity, so a training point has the score
        $\alpha_i y_i + b$, which its own multiplier can set to $y_i$. At a new point every kernel
        value vanishes, and the score is $b$. The model has memorised the data. A small $\gamma$ can
        err the other way, with a boundary too smooth to follow the classes. A large $\gamma$ and a
        large $C$ both make overfitting more likely, which is why the two are tuned together.
    """,
)


def _change_of_units(draw: Draw) -> Numbers:
    old, new, factor = draw.choice(
        [
            (Phrase("years"), Phrase("quarters"), 4),
            (Phrase("feet"), Phrase("inches"), 12),
            (Phrase("yards"), Phrase("feet"), 3),
        ]
    )
    gamma = draw.choice([0.18, 0.36, 0.72, 1.8, 3.6])
    return Numbers(old=old, new=new, factor=factor, gamma=gamma, answer=gamma / factor**2)


UNITS = Number(
    id="kernels-units",
    title="γ has units",
    prompt=r"""
        An RBF SVM works well with $\gamma = <<gamma>>$ on features that are all measured in
        <<old>>. A colleague converts the data to <<new>>, which multiplies every value by
        <<factor>>. Which $\gamma$ gives exactly the same predictions, with the same $C$?
    """,
    numbers=_change_of_units,
    solution=lambda v: v.answer,
    mistakes=[
        Mistake(
            "The distance is not squared in your kernel. It is exp(−γ‖x − z‖²).",
            lambda v: v.gamma / v.factor,
        ),
        Mistake(
            "The distances have grown, so γ must shrink to make up for it.",
            lambda v: v.gamma * v.factor**2,
        ),
        Mistake("With the old γ, every point would look far from every other.", lambda v: v.gamma),
    ],
    steps=(
        "The predictions stay the same if every kernel value does. Look at the exponent in (5.8).",
        "When every coordinate is multiplied by one factor, what happens to ‖x − z‖²?",
    ),
    explanation=r"""
        The SVM sees the data only through the kernel, so it is enough to keep every
        $\gamma \|x - z\|^2$ as it was. Squared distances have grown by $<<factor>>^2$, so $\gamma$
        must become $<<gamma>>/<<factor>>^2 = <<answer>>$. A value of $\gamma$ means nothing until
        you know the scale of the data.
    """,
)


def rbf_matrix(A: np.ndarray, B: np.ndarray, gamma: float) -> np.ndarray:
    """Entry [i, j] is the RBF kernel of the rows A[i] and B[j]."""
    differences = A[:, None, :] - B[None, :, :]
    return np.exp(-gamma * (differences**2).sum(axis=2))


def _two_sets(draw: Draw) -> tuple:
    d = draw.integer(2, 3)
    A, B = (draw.array(-1, 2, draw.integer(2, 4), d) for _ in range(2))
    return A, B, draw.choice([0.1, 0.25, 0.5])


GRAM = Function(
    id="kernels-gram",
    title="A Gram matrix",
    points=2,
    prompt="""
        Write a function that evaluates the RBF kernel between every row of `A` and every row of
        `B`. With `A = B = X` it gives the Gram matrix for training, and with new points in `B` it
        gives what prediction needs. Loops are fine.
    """,
    solution=rbf_matrix,
    inputs=_two_sets,
    edge_cases=[
        (np.array([[1.0, 2.0]]), np.array([[1.0, 2.0]]), 3.0),
        (np.array([[0.0], [2.0]]), np.array([[0.0], [1.0], [100.0]]), 0.25),
    ],
    mistakes=[
        Mistake(
            "The distance is not squared: the exponent is −γ‖x − z‖².",
            lambda A, B, gamma: np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2)),
        ),
        Mistake(
            "The exponent has lost its minus sign. The kernel must fall with distance.",
            lambda A, B, gamma: rbf_matrix(A, B, -gamma),
        ),
        Mistake(
            "You have used γ as a width σ. It multiplies the squared distance: γ = 1/(2σ²).",
            lambda A, B, gamma: rbf_matrix(A, B, 1 / (2 * gamma**2)),
        ),
        Mistake(
            "Your matrix is transposed. It needs one row for each row of A.",
            lambda A, B, gamma: rbf_matrix(B, A, gamma),
        ),
    ],
    steps=(
        "Start with one entry: (5.8) for the rows A[i] and B[j].",
        "The result has len(A) rows and len(B) columns. Make it with np.zeros, and fill it in "
        "two loops.",
        "A squared distance is a sum over the coordinates. Take that sum before the exponential.",
    ),
    explanation=r"""
        Each entry is $\exp(-\gamma \|a_i - b_j\|^2)$. Two loops would do. Below, `None` adds an
        axis to each array, so that NumPy subtracts every row of `B` from every row of `A` at once,
        and the sum runs over the coordinates.
    """,
)


def kernel_score(z: np.ndarray, alpha: np.ndarray, X: np.ndarray, y: np.ndarray, b: float) -> float:
    """The score f(z) of an SVM with the kernel K(x, z) = (x·z + 1)³."""
    return (alpha * y) @ (X @ z + 1) ** 3 + b


def _new_point(draw: Draw) -> tuple:
    alpha, X, y = multipliers_and_points(draw)
    return draw.array(-1, 1, X.shape[1], step=0.5), alpha, X, y, draw.choice([-2, -0.5, 1, 1.5])


SCORE = Function(
    id="kernels-score",
    title="Predicting without w",
    points=2,
    prompt=r"""
        An SVM has been trained on `X` and `y` with the kernel $K(x, z) = (x \cdot z + 1)^3$, and
        you have its multipliers and its intercept. Write a function that gives the score of one new
        point `z`, without building a feature map.
    """,
    solution=kernel_score,
    inputs=_new_point,
    edge_cases=[
        (np.zeros(2), np.ones(2), np.eye(2), np.array([1.0, -1.0]), 0.5),
        (np.array([2.0]), np.ones(2), np.array([[1.0], [-1.0]]), np.array([1.0, -1.0]), -1.0),
    ],
    mistakes=[
        Mistake(
            "You have lost y. Each support vector's term is multiplied by its label.",
            lambda z, alpha, X, y, b: kernel_score(z, alpha, X, np.abs(y), b),
        ),
        Mistake(
            "K(w, z) is not w·φ(z). Apply the kernel to each training point, and then add up.",
            lambda z, alpha, X, y, b: ((alpha * y) @ X @ z + 1) ** 3 + b,
        ),
        Mistake(
            "The intercept is missing.", lambda z, alpha, X, y, b: kernel_score(z, alpha, X, y, 0)
        ),
        Mistake(
            "Check the sign of b: it is added.",
            lambda z, alpha, X, y, b: kernel_score(z, alpha, X, y, -b),
        ),
        Mistake(
            "That is the predicted class. Return the score itself.",
            lambda z, alpha, X, y, b: np.sign(kernel_score(z, alpha, X, y, b)),
        ),
    ],
    steps=(
        "By (5.5), the score needs the kernel value of z with every training point.",
        "X @ z gives all the inner products at once. Turn each into a kernel value.",
        "Only then weight the values and add them up. One term of the score belongs to no point.",
    ),
    explanation=r"""
        In the feature space $w = \sum_i \alpha_i y_i \varphi(x_i)$, so
        $f(z) = \sum_i \alpha_i y_i K(x_i, z) + b$. The sum cannot be moved inside $K$, because $K$
        is not linear. That is why a kernel SVM must keep its support vectors, where a linear one
        need keep only $w$.
    """,
)


def quadratic_features(X: np.ndarray, c: float) -> np.ndarray:
    """A row φ(x) for each row of X, with φ(x)·φ(z) = (x·z + c)²."""
    x1, x2 = X[:, 0], X[:, 1]
    quadratic = [x1**2, x2**2, np.sqrt(2) * x1 * x2]
    linear = [np.sqrt(2 * c) * x1, np.sqrt(2 * c) * x2]
    return np.column_stack([*quadratic, *linear, np.full(len(X), c)])


def _same_inner_products(F: np.ndarray, G: np.ndarray, X: np.ndarray, c: float) -> bool:
    return F.ndim == 2 and len(F) == len(G) and np.allclose(F @ F.T, G @ G.T, rtol=1e-3, atol=1e-3)


FEATURE_MAP = Function(
    id="kernels-feature-map",
    title="The map behind a kernel",
    points=2,
    prompt=r"""
        Show that $(x \cdot z + c)^2$ is a kernel on the plane for every $c \ge 0$, by writing a
        feature map for it. Your function returns a matrix with one row $\varphi(x)$ per point. Any
        map with the right inner products will pass, whatever the order of its columns.
    """,
    solution=quadratic_features,
    inputs=lambda draw: (draw.array(-3, 3, draw.integer(2, 4), 2), draw.choice([0.5, 2.0, 3.0])),
    edge_cases=[(np.array([[1.0, 2.0], [3.0, -1.0]]), 0.0), (np.array([[0.0, 0], [1, 1]]), 4.0)],
    same=_same_inner_products,
    mistakes=[
        Mistake(
            "The product x₁x₂z₁z₂ occurs twice in the square, so its feature needs a factor √2.",
            lambda X, c: quadratic_features(X, c) / [1, 1, np.sqrt(2), 1, 1, 1],
        ),
        Mistake(
            "That is the map for (x·z)². Expand the square with c in it: three more terms appear.",
            lambda X, c: quadratic_features(X, 0),
        ),
        Mistake(
            "That is the map for c = 1. Where does c appear when you expand the square?",
            lambda X, c: quadratic_features(X, 1),
        ),
        Mistake(
            "The term c² needs a feature of its own: a constant one.",
            lambda X, c: quadratic_features(X, c)[:, :5],
        ),
    ],
    steps=(
        "Multiply out (x₁z₁ + x₂z₂ + c)² on paper, and collect equal terms.",
        "Write each term as something made from x, times the same thing made from z. How must "
        "the two share its coefficient?",
        "Each of those things is one column. np.column_stack joins columns, which must all have "
        "length len(X).",
    ),
    explanation=r"""
        Multiplied out, $(x_1 z_1 + x_2 z_2 + c)^2$ is

        $$
        \begin{aligned}
        & x_1^2 z_1^2 + x_2^2 z_2^2 + 2 \, x_1 x_2 z_1 z_2 \\
        & \quad + 2c \, x_1 z_1 + 2c \, x_2 z_2 + c^2.
        \end{aligned}
        $$

        Each term is a function of $x$ times the same function of $z$, once we give each side the
        square root of the coefficient. So $c$ sets the weight of the linear features against the
        quadratic ones, and $\sqrt{2c}$ shows why it must not be negative.
    """,
)


def _reach(draw: Draw) -> Numbers:
    r = draw.integer(2, 9)
    return Numbers(r=r, step=0.75 * r, end=1.5 * r)


def _least_eigenvalue(X: np.ndarray, v: Numbers) -> float:
    neighbours = np.linalg.norm(X[:, None] - X, axis=2) <= v.r + 1e-9
    return round(np.linalg.eigvalsh(neighbours.astype(float))[0], 9) + 0


NO_KERNEL = Construction(
    id="kernels-no-kernel",
    title="A similarity that is no kernel",
    points=3,
    prompt=r"""
        Here is a plausible, cheap substitute for the RBF kernel: $S(x, z) = 1$ if
        $\|x - z\| \le <<r>>$, and $0$ otherwise. It is symmetric and never negative. Show that it
        is not a kernel: list some points of the plane on which its matrix is not positive
        semidefinite.
    """,
    numbers=_reach,
    shape=(None, 2),
    solution=lambda v: [(0, 0), (v.step, 0), (v.end, 0)],
    report=lambda X, v: tr(
        "The smallest eigenvalue of its matrix is {least:.4g}.", least=_least_eigenvalue(X, v)
    ),
    requirements=[
        Requirement(
            "With one or two points the matrix is the identity or all ones. You need more.",
            lambda X, v: len(X) > 2,
            broken_by=lambda v: [(0, 0), (1, 0)],
        ),
        Requirement(
            "No eigenvalue is negative. Must a neighbour of my neighbour be my neighbour?",
            lambda X, v: _least_eigenvalue(X, v) < 0,
            broken_by=lambda v: [(0, 0), (1, 0), (0, 1)],
        ),
    ],
    steps=(
        "With a true kernel, K(x, x) = K(z, z) = K(x, z) = 1 would force φ(x) = φ(z).",
        "So under a true kernel, two points that both have the value 1 with a third would have "
        "the value 1 with each other.",
        "Place three points so that S breaks this rule.",
    ),
    explanation=r"""
        Take a chain: $(0, 0)$, $(<<step>>, 0)$ and $(<<end>>, 0)$. The middle point is near both
        ends, which are not near each other, so

        $$S = \begin{pmatrix} 1 & 1 & 0 \\ 1 & 1 & 1 \\ 0 & 1 & 1 \end{pmatrix},$$

        and $v = (1, -1, 1)$ gives $v \cdot S v = -1$. You can also see it without the matrix. A
        feature map would send all three points to unit vectors, and unit vectors with inner product
        1 are equal. So the two ends would be the same vector, and yet be perpendicular.
    """,
)

EXERCISES = [THE_TRICK, GAMMA, UNITS, GRAM, SCORE, FEATURE_MAP, NO_KERNEL]
