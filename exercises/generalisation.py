"""Exercises on margins and generalisation."""

import itertools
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

RESCALE = Choice(
    id="generalisation-rescale",
    title="A wider street for nothing",
    prompt="""
        A colleague multiplies every feature by 10, and fits the linear hard margin again. The
        street is ten times as wide. What happens to the bound (14.6) on the leave-one-out errors?
    """,
    options=[
        Option(
            "It stays the same.",
            "The radius is ten times as large too, and only R/m matters.",
            correct=True,
        ),
        Option("It is 100 times smaller.", "‖w‖² shrinks so, but the bound has another factor."),
        Option("It is 100 times larger.", "R² grows so, but the bound has another factor."),
        Option(
            "It is 10 times smaller.",
            "The margin is squared in the bound, and it is not the only thing that has changed.",
        ),
    ],
    steps=(
        "The bound is a product of two factors. Follow each of them.",
        "Has any prediction changed?",
    ),
    explanation=r"""
        The same scores now come from $w/10$, while $R$ has become $10R$, so $R^2\|w\|^2$ is as it
        was. It has to be: no prediction has changed, and otherwise we could make the bound as small
        as we liked by a choice of units.
    """,
)


def _quadratic(draw: Draw) -> Numbers:
    r, m = draw.integer(2, 3), draw.choice([0.25, 0.5, 1.25])
    return Numbers(r=r, m=m, R=r**2 + 1, answer=round((2 * (r**2 + 1) / m) ** 2))


MISTAKES = Number(
    id="generalisation-mistakes",
    title="How many mistakes?",
    prompt=r"""
        A stream of points all have $\|x\| \le <<r>>$. In the feature space of the kernel
        $(x \cdot z + 1)^2$, a street of width $m = <<m>>$ through the origin separates the
        classes. What limit does (14.4) put on the mistakes of a perceptron with that kernel?
    """,
    numbers=_quadratic,
    solution=lambda v: v.answer,
    mistakes=[
        Mistake(
            "That uses the radius in the original space. R² is the largest K(x, x).",
            lambda v: (2 * v.r / v.m) ** 2,
        ),
        Mistake("m is the full width of the street, so ‖w‖ = 2/m.", lambda v: (v.R / v.m) ** 2),
        Mistake("That is R‖w‖. The bound is its square.", lambda v: 2 * v.R / v.m),
        Mistake("K(x, x) is already R². Do not square it again.", lambda v: v.answer * v.R**2),
    ],
    steps=(
        "The squared length of φ(x) is K(x, x). How large can that be?",
        "Get ‖w‖ from the width of the street, and put both into (14.4).",
    ),
    explanation=r"""
        $K(x, x) = (\|x\|^2 + 1)^2$ is at most $<<R>>^2$, so $R = <<R>>$. The bound is
        $(2R/m)^2 = <<answer>>$, however long the stream and however many features $x$ has.
    """,
)


def _multipliers(draw: Draw) -> Numbers:
    R = draw.choice([2, 4])
    large = [draw.choice([1.2, 1.6, 2.4, 3.2, 4.8]) / R**2 for _ in range(draw.integer(2, 4))]
    small = [draw.choice([0.16, 0.32, 0.8]) / R**2 for _ in range(draw.integer(2, 3))]
    alpha = np.array(draw.shuffled(large + small))
    listed = ", ".join(f"{value:g}" for value in alpha)
    return Numbers(R=R, alpha=alpha, listed=listed, cut=1 / R**2, answer=len(large))


SUSPECTS = Number(
    id="generalisation-suspects",
    title="Which tests could fail?",
    prompt=r"""
        A hard-margin SVM with no intercept is trained on 500 points within a radius $R = <<R>>$.
        The multipliers that are not zero are $<<listed>>$. You want its exact leave-one-out error.
        By this chapter's test on each multiplier, how many of the 500 refits must you really run?
    """,
    numbers=_multipliers,
    solution=lambda v: v.answer,
    mistakes=[
        Mistake(
            "That is every support vector, as in chapter 4. Those with small multipliers are safe.",
            lambda v: len(v.alpha),
        ),
        Mistake(
            "The threshold is 1/R², with the radius squared.", lambda v: np.sum(v.alpha >= 1 / v.R)
        ),
        Mistake(
            "That is R²‖w‖². Knowing each multiplier, you can do better than knowing their sum.",
            lambda v: v.R**2 * v.alpha.sum(),
        ),
    ],
    steps=(
        "Look at the step of the proof just before the multipliers are added up.",
        "Count the multipliers that are large enough for their point to fail.",
    ),
    explanation=r"""
        A point can fail only if $\alpha_i \ge 1/R^2 = <<cut>>$, and <<answer>> of the multipliers
        are that large. Every other point is certain to pass. This count is never above the number
        of support vectors, as in (4.9), nor above the bound $R^2\|w\|^2$ of (14.6).
    """,
)


def _target(draw: Draw) -> Numbers:
    B, target = draw.integer(3, 9), draw.choice([0.02, 0.05, 0.1])
    return Numbers(B=B, target=target, answer=round((2 * B / target) ** 2))


ROWS = Number(
    id="generalisation-rows",
    title="How much data would it take?",
    prompt=r"""
        You use the RBF kernel, and fix the limit $B = <<B>>$. At what number of training points
        does the complexity term of (14.9) come down to $<<target>>$?
    """,
    numbers=_target,
    units=("training points", "points", "rows", "个训练点", "个点", "个", "行"),
    solution=lambda v: v.answer,
    mistakes=[
        Mistake("That is √n. The term falls only as the square root.", lambda v: v.answer**0.5),
        Mistake("The term is twice the complexity.", lambda v: v.answer / 4),
    ],
    steps=("What is K(x, x) for the RBF kernel? That gives R.", "Solve for √n, and then for n."),
    explanation=r"""
        For the RBF kernel $R = 1$, so we need $2 \cdot <<B>>/\sqrt n = <<target>>$, or
        $n = <<answer>>$. Halving the term takes four times the data. That slow fall is one reason
        why the bound says so little about a few hundred tumours.
    """,
)


def perceptron_weights(X: np.ndarray, y: np.ndarray, passes: int) -> np.ndarray:
    """u, after going through the rows in order `passes` times."""
    u = np.zeros(X.shape[1])
    for _ in range(passes):
        for x, label in zip(X, y, strict=True):
            if label * (u @ x) <= 0:
                u = u + label * x
    return u


def _updating_when(is_mistake: Callable[[float], bool]) -> Callable:
    def mistaken(X: np.ndarray, y: np.ndarray, passes: int) -> np.ndarray:
        u = np.zeros(X.shape[1])
        for signed in np.tile(y[:, None] * X, (passes, 1)):
            u = u + signed * is_mistake(u @ signed)
        return u

    return mistaken


def _whole_passes(X: np.ndarray, y: np.ndarray, passes: int) -> np.ndarray:
    u = np.zeros(X.shape[1])
    for _ in range(passes):
        u = u + (y * (y * (X @ u) <= 0)) @ X
    return u


PERCEPTRON = Function(
    id="generalisation-perceptron",
    title="The perceptron",
    points=2,
    prompt=r"""
        The chapter's perceptron works on a Gram matrix. Write one that keeps the vector $u$ itself,
        for $\varphi(x) = x$. It makes the given number of passes, whether or not the classes can
        be separated.
    """,
    solution=perceptron_weights,
    inputs=lambda draw: (*points(draw), draw.integer(1, 3)),
    edge_cases=[
        (np.array([[0.5, 0.0], [-1.0, -1.0]]), np.array([1.0, -1.0]), 2),
        (np.array([[1.0, 2.0], [1.0, 1.0]]), np.array([1.0, -1.0]), 4),
    ],
    mistakes=[
        Mistake(
            "u never leaves zero. A score of exactly 0 counts as a mistake.",
            _updating_when(lambda t: t < 0),
        ),
        Mistake(
            "You update inside the street too. The perceptron asks only for the right sign.",
            _updating_when(lambda t: t < 1),
        ),
        Mistake(
            "Every row changes u. Update it only after a mistake.", _updating_when(lambda t: True)
        ),
        Mistake("Update u at once after each mistake, before scoring the next row.", _whole_passes),
        Mistake(
            "That is one pass. Go round again, keeping u.",
            lambda X, y, passes: perceptron_weights(X, y, 1),
        ),
    ],
    steps=(
        "Use two loops: one over the passes, and inside it one over the rows.",
        "For each row, test its label times its score, and apply (14.3) if that is not positive.",
    ),
    explanation=r"""
        An update raises that point's $y\,u \cdot x$ by $\|x\|^2$, though it may spoil other points.
        On separable data (14.4) says that the updates come to an end. On other data they never do,
        which is why this version counts its passes.
    """,
)


def complexity(K: np.ndarray, B: float) -> float:
    """The Rademacher complexity of the functions with ‖w‖ ≤ B."""
    patterns = 2 * np.array(list(np.ndindex((2,) * len(K)))) - 1
    lengths = [np.sqrt(signs @ K @ signs) for signs in patterns]
    return B * np.mean(lengths) / len(K)


def _gram_and_limit(draw: Draw) -> tuple:
    X = draw.array(-2, 2, draw.integer(2, 4), 2)
    return X @ X.T + 1, draw.choice([0.5, 2.0, 3.0])


def _longest(K: np.ndarray, B: float) -> float:
    patterns = np.array(list(itertools.product([1, -1], repeat=len(K))))
    return B * math.sqrt(max(signs @ K @ signs for signs in patterns)) / len(K)


COMPLEXITY = Function(
    id="generalisation-complexity",
    title="Fit every pattern of noise",
    points=3,
    prompt=r"""
        Compute (14.7) exactly, by going through all $2^n$ patterns of signs. `K` is the Gram matrix
        of at most four points.
    """,
    solution=complexity,
    inputs=_gram_and_limit,
    edge_cases=[(np.ones((2, 2)), 2.0), (np.eye(3), 1.0), (np.array([[4.0]]), 3.0)],
    mistakes=[
        Mistake(
            "That is the bound (14.8). Take each pattern's square root before you average.",
            lambda K, B: B * math.sqrt(K.trace()) / len(K),
        ),
        Mistake(
            "You have averaged the squared length of v. The best agreement uses its length.",
            lambda K, B: B * K.trace() / len(K),
        ),
        Mistake("The definition divides by n.", lambda K, B: complexity(K, B) * len(K)),
        Mistake("The maximum is over w. Over the patterns, take the average.", _longest),
        Mistake(
            "That is the sum over the patterns. Each has the probability 1/2ⁿ.",
            lambda K, B: complexity(K, B) * 2 ** len(K),
        ),
        Mistake("The best w has the length B, not 1.", lambda K, B: complexity(K, 1)),
    ],
    steps=(
        "After `import itertools`, itertools.product([1, -1], repeat=n) lists the patterns.",
        "For one pattern, the best w lies along v = Σ σᵢφ(xᵢ). Get the length of v from K.",
    ),
    explanation=r"""
        For each pattern, the best agreement is $B\|v\|/n$ with $\|v\|^2 = \sigma \cdot K\sigma$.
        When $K$ is the identity, every pattern gives the same length, and (14.8) is exact. When the
        points coincide, opposite signs cancel, and the complexity is smaller.
    """,
)


def _mistakes_on(signed: np.ndarray) -> int:
    """The mistakes in one pass over points of class +1, which may have been rounded."""
    u, count = np.zeros(signed.shape[1]), 0
    for x in signed:
        if u @ x <= 0.005 * np.linalg.norm(u) * np.linalg.norm(x):
            u, count = u + x, count + 1
    return count


def _bound(X: np.ndarray) -> float:
    """R²‖w‖² for three points of class +1, by trying each set of support vectors."""
    best = math.inf
    for size in (1, 2, 3):
        for rows in itertools.combinations(X, size):
            w = np.linalg.lstsq(np.array(rows), np.ones(size), rcond=None)[0]
            if (X @ w).min() >= 1 - 1e-9:
                best = min(best, w @ w * (X**2).sum(axis=1).max())
    return best


TIGHT = Construction(
    id="generalisation-tight",
    title="The bound cannot be improved",
    points=3,
    prompt=r"""
        Give three points in three dimensions, one to a row and all of class $+1$, for which (14.4)
        is an equality: with $\varphi(x) = x$, the perceptron makes a mistake on each in its first
        pass, and $R^2\|w\|^2 = 3$.
    """,
    shape=(3, 3),
    solution=lambda v: np.eye(3),
    report=lambda X, v: tr(
        "The first pass has {count} of 3 mistakes, and R²‖w‖² is {bound:.4g}.",
        count=_mistakes_on(X),
        bound=_bound(X),
    ),
    requirements=[
        Requirement(
            "Each point must score zero or less under the sum of the points before it.",
            lambda X, v: _mistakes_on(X) == 3,
            broken_by=lambda v: np.ones((3, 3)),
        ),
        Requirement(
            "No street through the origin has all three points on its positive side.",
            lambda X, v: _bound(X) < math.inf,
            broken_by=lambda v: [(1, 0, 0), (-1, 0, 0), (0, 1, 0)],
        ),
        Requirement(
            "The bound is above 3. In the proof, each update must add exactly R² to ‖u‖².",
            lambda X, v: _bound(X) < 3.02,
            broken_by=lambda v: np.diag([1, 2, 3]),
        ),
    ],
    steps=(
        "Go through the proof, and ask when each of its inequalities is an equality.",
        "What must each point's length be? And its inner product with the u that it meets?",
    ),
    explanation=r"""
        Take three perpendicular points of equal length, such as $(1, 0, 0)$, $(0, 1, 0)$ and
        $(0, 0, 1)$. Each scores 0 when it arrives. The shortest $w$ is $(1, 1, 1)$, and $R = 1$.
        The same works for $n$ points in $n$ dimensions, with any labels, so no learner can
        promise fewer mistakes: the earlier points say nothing about the next.
    """,
)

EXERCISES = [RESCALE, MISTAKES, SUSPECTS, ROWS, PERCEPTRON, COMPLEXITY, TIGHT]
