"""Exercises on what an SVM costs, and on what to use in its place."""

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


def _two_timings(draw: Draw) -> Numbers:
    first, factor = draw.choice([2, 3, 4]), draw.choice([3, 3.5, 5])
    doublings = draw.integer(5, 6)
    second = first * factor
    seconds = second * factor**doublings
    return Numbers(
        first=first,
        second=second,
        factor=factor,
        doublings=doublings,
        rows=f"{20_000 * 2**doublings:,}",
        power=np.log2(factor),
        seconds=seconds,
        hours=seconds / 3600,
    )


FORECAST = Number(
    id="when-to-use-forecast",
    title="Before you press Enter",
    prompt="""
        An RBF SVM takes <<first>> seconds to fit 10,000 of your rows, and <<second>> seconds to fit
        20,000. If the time keeps growing as the same power of $n$, how many *hours* will one fit
        take on all <<rows>> rows?
    """,
    numbers=_two_timings,
    units=("hours", "hour", "hrs", "hr", "h", "小时", "个小时"),
    solution=lambda v: v.hours,
    mistakes=[
        Mistake(
            "Twice the rows took more than twice the time, so it is not in proportion to n.",
            lambda v: v.second * 2**v.doublings / 3600,
        ),
        Mistake(
            "You have assumed n². That is a rule of thumb, and here you have a measurement.",
            lambda v: v.second * 4**v.doublings / 3600,
        ),
        Mistake("That is in seconds.", lambda v: v.seconds),
    ],
    steps=(
        "If the time is a power of n, every doubling of n multiplies it by the same factor. Read "
        "that factor from the two timings.",
        "How many doublings lead from 20,000 rows to all of them?",
        "Apply the factor that many times to the second timing, and convert the seconds to hours.",
    ),
    explanation=r"""
        Under a power law, each doubling of $n$ multiplies the time by the same factor. Here that is
        <<factor>>, so the power is $\log_2 <<factor>> = <<power>>$. From 20,000 rows there are
        <<doublings>> doublings to go, giving $<<second>> \times <<factor>>^{<<doublings>>}$
        seconds, or <<hours>> hours. A forecast from two points is rough, but it costs under a
        minute.
    """,
)

FIRST_TRY = Choice(
    id="when-to-use-first-try",
    title="What to try first",
    prompt="""
        You have two million product reviews to sort into favourable and unfavourable. Each is a
        TF-IDF vector over 200,000 words, nearly all of them absent. Which is the best first try?
    """,
    options=[
        Option(
            "A linear SVM or logistic regression, with a linear solver.",
            "A pass costs about as much as reading the data, and flat boundaries often suit text.",
            correct=True,
        ),
        Option(
            '`SVC(kernel="linear")`, since a linear kernel makes it fast.',
            "SVC still computes a Gram row of two million entries for each support vector.",
        ),
        Option(
            "An RBF SVM with a larger `cache_size`, since memory is the only obstacle.",
            "The cache limits the memory already. The obstacle is the time that Gram rows take.",
        ),
        Option(
            "Boosted trees, which are the best choice for any large data set.",
            "None is always best. A tree tests few words, and here very many carry evidence.",
        ),
    ],
    explanation="""
        Ask two questions. Need the boundary bend? With so many features, a flat one is usually
        flexible enough, as it was on the chapter's text. Can you afford (11.1)? Not at two million
        rows. Both answers point to a linear model, with a solver that stores $w$ and never computes
        a row of the Gram matrix. Such a solver may work on the primal or on the dual.
    """,
)


def _one_batch(draw: Draw) -> Numbers:
    t, lam = draw.choice([4, 5]), draw.choice([0.05, 0.1])
    safe, near = np.array([draw.integer(3, 5), 1]), draw.integer(1, 3) + np.array([0.5, 0])
    wrong = np.array([draw.integer(2, 4), draw.integer(0, 1)])
    last = np.array([0, draw.integer(2, 4)])
    kept, pull = (1 - 1 / t) * np.array([1, -1]), near - wrong
    batch = Numbers(safe=safe, near=near, wrong=wrong, last=last)
    rate = 1 / (4 * lam * t)
    return Numbers(
        **vars(batch),
        t=t,
        lam=lam,
        kept=kept,
        pull=pull,
        rate=rate,
        w=np.round(kept + rate * pull, 10),
    )


PEGASOS = Number(
    id="when-to-use-pegasos",
    title="One step of Pegasos",
    points=2,
    prompt=r"""
        Pegasos, with $\lambda = <<lam>>$ and no intercept, comes to step $t = <<t>>$ with
        $w = (1, -1)$. Its batch has class $+1$ at $<<safe>>$ and $<<near>>$, and class $-1$ at
        $<<wrong>>$ and $<<last>>$. What is $w$ after the step?
    """,
    numbers=_one_batch,
    names=("w₁", "w₂"),
    solution=lambda v: v.w,
    mistakes=[
        Mistake(
            "A point that is right, but inside the street, is still on the slope of the hinge.",
            lambda v: v.kept - v.rate * v.wrong,
        ),
        Mistake(
            "k is the size of the whole batch, counting the points that contribute nothing.",
            lambda v: v.kept + 2 * v.rate * v.pull,
        ),
        Mistake(
            "The penalty has a slope too, and it shrinks w by the factor 1 − 1/t.",
            lambda v: np.array([1, -1]) + v.rate * v.pull,
        ),
        Mistake(
            "You have lost y. A point of class −1 is subtracted from w.",
            lambda v: v.kept + v.rate * (v.near + v.wrong),
        ),
    ],
    steps=(
        "Compute y·(w·x) for each of the four points, with the old w. Which are below 1?",
        "Add up y·x over those points only.",
        "Put the sum into (11.2), with k the size of the batch. The old w is shrunk before the "
        "sum is added.",
    ),
    explanation=r"""
        Only two points have $y_i\, w \cdot x_i < 1$: $<<near>>$, which is in the street, and
        $<<wrong>>$, which is misclassified. Their $y_i x_i$ add up to $<<pull>>$. With $k = 4$,
        (11.2) adds $<<rate>>$ times this to the shrunken $w$, $<<kept>>$, and gives $<<w>>$.
    """,
)


def _three_samples(draw: Draw) -> Numbers:
    a, b, c = (draw.integer(2, 4) for _ in range(3))
    X = np.array([[1, a, 0, 0], [1, b, 1, 0], [1, c, 2, 1]])
    y = np.array(draw.choice([(1, -1, 1), (-1, 1, -1)]))
    return Numbers(X=X, first=X[0], second=X[1], third=X[2], y=y, w=y[0] * np.array([1, 0, -2, 4]))


ANY_LABELS = Construction(
    id="when-to-use-any-labels",
    title="No achievement",
    points=2,
    prompt="""
        Three samples have the activities $<<first>>$, $<<second>>$ and $<<third>>$ in four genes.
        Their labels, $<<y>>$, came from tossing a coin. Find a $w$ that, with $b = 0$, puts every
        sample exactly on its own margin line.
    """,
    numbers=_three_samples,
    shape=(4,),
    names=("w₁", "w₂", "w₃", "w₄"),
    solution=lambda v: v.w,
    report=lambda w, v: tr("The scores are {:.3g}, {:.3g} and {:.3g}.").format(*v.X @ w),
    requirements=[
        Requirement(
            "A sample is not on its own side. Settle the first, then use a gene that it lacks to "
            "settle the second.",
            lambda w, v: np.all(v.y * (v.X @ w) > 0),
            broken_by=lambda v: (1, 0, 0, 0),
        ),
        Requirement(
            "The signs are right. Now make each score equal to its label: three linear equations.",
            lambda w, v: np.allclose(v.X @ w, v.y, rtol=0, atol=0.05),
            broken_by=lambda v: 2 * v.w,
        ),
    ],
    steps=(
        "A sample is on its own margin line when its score equals its label. Write out the three "
        "equations.",
        "There are four unknowns, so you may choose one freely. Set one of the first two to 0.",
        "Solve the equations in order. Each brings in just one new unknown.",
    ),
    explanation=r"""
        We need $w \cdot x_i = y_i$, which is three equations in four unknowns. Set $w_2 = 0$. The
        first sample then fixes $w_1$, the second $w_3$ and the third $w_4$, giving $w = <<w>>$. Any
        other labels would have been as easy. With more features than points, such equations have a
        solution unless one sample is a combination of the others, so a perfect fit is no evidence
        that the genes have anything to do with the labels.
    """,
)


def squared_hinge_objective(
    w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, C: float
) -> float:
    """What scikit-learn's LinearSVC minimises by default."""
    slacks = np.maximum(0, 1 - y * (X @ w + b))
    return (w @ w + b**2) / 2 + C * np.sum(slacks**2)


def _shortfalls(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return 1 - y * (X @ w + b)


OTHER_PROBLEM = Function(
    id="when-to-use-other-problem",
    title="What LinearSVC solves",
    points=2,
    prompt="""
        The chapter names two ways in which the default problem of scikit-learn's `LinearSVC`
        differs from (2.4). Write its objective. The constant feature that stands in for the
        intercept has the value 1.
    """,
    solution=squared_hinge_objective,
    inputs=lambda draw: (*line_and_points(draw), draw.choice([0.1, 0.5, 2.0])),
    edge_cases=[(np.ones(1), -3.0, np.array([[9.0], [1], [3.5]]), np.array([1.0, 1, -1]), 2.0)],
    mistakes=[
        Mistake(
            "b is the weight of a constant feature, so it is penalised like any other weight.",
            lambda w, b, X, y, C: squared_hinge_objective(w, b, X, y, C) - b**2 / 2,
        ),
        Mistake(
            "By default, LinearSVC squares each hinge loss.",
            lambda w, b, X, y, C: (w @ w + b**2) / 2 + C * _shortfalls(w, b, X, y).clip(0).sum(),
        ),
        Mistake(
            "Take the maximum with 0 before you square, or safe points will pay for being safe.",
            lambda w, b, X, y, C: (w @ w + b**2) / 2 + C * np.sum(_shortfalls(w, b, X, y) ** 2),
        ),
    ],
    steps=(
        "Start from (2.4), with the slacks as one array.",
        "One difference is in what each slack costs.",
        "For the other, think of b as one more entry of w. What does the first term then include?",
    ),
    explanation=r"""
        It is $\tfrac12(\|w\|^2 + b^2) + C \sum_i \xi_i^2$. With the square, the slope of a point's
        loss grows with its slack, so badly wrong points count for more. The $b^2$ makes the origin
        matter. Shift all the data, and the boundary of a linear `SVC` moves along with them, while
        `LinearSVC` has to pay for the larger $b$. Centring the features usually shrinks that
        difference.
    """,
)


def nystroem_gram(K_xl: np.ndarray, K_ll: np.ndarray) -> np.ndarray:
    """The n × n Gram matrix of the points' Nyström features."""
    return K_xl @ np.linalg.solve(K_ll, K_xl.T)


def _landmarks(draw: Draw) -> tuple:
    x = np.array(draw.shuffled(range(7))[: draw.integer(3, 4)])
    K = 0.5 ** ((x[:, None] - x) ** 2 / 4)
    chosen = slice(draw.integer(2, len(x) - 1))
    return K[:, chosen], K[chosen, chosen]


NYSTROEM = Function(
    id="when-to-use-nystroem",
    title="The kernel that Nyström really uses",
    points=3,
    prompt=r"""
        Let $k(x)$ list the kernel values of $x$ with the landmarks. The Nyström method amounts to
        using $k(x) \cdot M\,k(z)$ in place of $K(x, z)$, for one fixed matrix $M$. Work out the $M$
        that makes this exact whenever $x$ and $z$ are both landmarks, and return the approximate
        Gram matrix of $n$ points.

        Row $i$ of `K_xl` is $k(x_i)$, and `K_ll` is the landmarks' own Gram matrix. It has an
        inverse, the matrix that undoes multiplication by it, which `np.linalg.inv` will find.
    """,
    solution=nystroem_gram,
    inputs=_landmarks,
    edge_cases=[(np.array([[4.0], [2], [-6]]), np.array([[4.0]]))],
    mistakes=[
        Mistake(
            "Without M, the landmarks would get K_ll @ K_ll in place of K_ll.",
            lambda K_xl, K_ll: K_xl @ K_xl.T,
        ),
        Mistake(
            "For the landmarks, K_xl is K_ll. So M must satisfy K_ll @ M @ K_ll = K_ll.",
            lambda K_xl, K_ll: K_xl @ K_ll @ K_xl.T,
        ),
        Mistake(
            "1 / K_ll inverts each entry. You need the inverse of the matrix.",
            lambda K_xl, K_ll: K_xl @ (1 / K_ll) @ K_xl.T,
        ),
        Mistake(
            "You have applied the inverse to both sides. It is needed only once.",
            lambda K_xl, K_ll: nystroem_gram(K_xl, K_ll @ K_ll),
        ),
    ],
    steps=(
        "Stack the k(x) of all the points as rows. Write the approximate Gram matrix as a "
        "product of three matrices.",
        "Now let the points be the landmarks themselves. What is K_xl then, and what must the "
        "product equal?",
        "Solve that equation for M, using the inverse. The result must have n rows and n columns.",
    ),
    explanation=r"""
        Call the landmarks' Gram matrix $G$. The $k$ of a landmark is its row of $G$, so among the
        landmarks the approximation is $GMG$. For that to equal $G$ we need its inverse,
        $M = G^{-1}$. The result is then exact even if only one of the two points is a landmark. But
        a point far from every landmark has $k(x) \approx 0$ under the RBF kernel, so all its
        approximate kernel values are near 0, even the one with itself, which should be 1. That is
        where the method loses accuracy.
    """,
)

EXERCISES = [FORECAST, FIRST_TRY, ANY_LABELS, PEGASOS, OTHER_PROBLEM, NYSTROEM]
