"""Exercises that vary the XOR example."""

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

LABELS = np.array([1, 1, -1, -1])


def _three_corners(draw: Draw) -> Numbers:
    p, q, r = draw.integer(1, 6), draw.integer(1, 6), draw.integer(1, 6)
    return Numbers(p=p, q=q, r=r, fourth=p + q + r)


FOURTH_CORNER = Number(
    id="xor-fourth-corner",
    title="Three out of four",
    prompt=r"""
        A linear score $f(x) = w \cdot x + b$ gets three of the XOR points right:
        $f(1, 1) = <<p>>$, $f(3, 3) = <<q>>$ and $f(1, 3) = -<<r>>$. What is $f(3, 1)$?
    """,
    numbers=_three_corners,
    solution=lambda v: v.fourth,
    mistakes=[
        Mistake(
            "The label calls for a negative score, but a linear f has no freedom left to give one.",
            lambda v: -v.fourth,
        ),
        Mistake(
            "Mind the sign: f(1, 3) is negative, and it is subtracted.", lambda v: v.p + v.q - v.r
        ),
        Mistake(
            "That is the score at the centre, (2, 2). Go on along the other diagonal.",
            lambda v: (v.p + v.q) / 2,
        ),
    ],
    steps=(
        "Write out the scores of all four corners in terms of w₁, w₂ and b.",
        "Add the two scores on one diagonal, and then the two on the other. What do you notice?",
    ),
    explanation="""
        The two diagonals have the same midpoint, and a linear score at a midpoint is the mean of
        the scores at the ends. So $f(1, 1) + f(3, 3) = f(1, 3) + f(3, 1)$, and
        $f(3, 1) = <<p>> + <<q>> + <<r>> = <<fourth>>$. The more confidently a line gets three
        corners right, the more confidently it gets the fourth wrong.
    """,
)


def _rectangle(draw: Draw) -> Numbers:
    centre, half = draw.array(3, 6, 2), draw.array(1, 2, 2)
    X = centre + half * np.array([[-1, -1], [1, 1], [-1, 1], [1, -1]])
    c1, c2 = centre
    return Numbers(
        X=X,
        **{f"x{i + 1}": x for i, x in enumerate(X)},
        c1=c1,
        c2=c2,
        size=half.prod(),
        weights=(-c2, -c1, 1, c1 * c2),
    )


def _scores(weights: np.ndarray, v: Numbers) -> np.ndarray:
    return v.X @ weights[:2] + weights[2] * v.X.prod(axis=1) + weights[3]


ONE_FEATURE = Construction(
    id="xor-one-feature",
    title="One more feature is enough",
    points=2,
    prompt=r"""
        Class $+1$ is $<<x1>>$ and $<<x2>>$, and class $-1$ is $<<x3>>$ and $<<x4>>$. Find
        $(w_1, w_2, w_3, b)$ such that $f(x) = w_1 x_1 + w_2 x_2 + w_3 \, x_1 x_2 + b$ has
        $y f(x) \ge 1$ at all four points.
    """,
    numbers=_rectangle,
    shape=(4,),
    names=("w₁", "w₂", "w₃", "b"),
    solution=lambda v: v.weights,
    report=lambda weights, v: tr("The four scores are {:.4g}, {:.4g}, {:.4g}, {:.4g}.").format(
        *_scores(weights, v)
    ),
    requirements=[
        Requirement(
            "With w₃ = 0 the score is linear, and no line separates these points.",
            lambda weights, v: weights[2] != 0,
            broken_by=lambda v: (1, 1, 0, -4),
        ),
        Requirement(
            "Some point is on the wrong side. Measure x₁ and x₂ from the centre of the rectangle: "
            "what is the sign of their product at each corner?",
            lambda weights, v: np.all(LABELS * _scores(weights, v) > 0),
            broken_by=lambda v: (0, 0, 1, 0),
        ),
        Requirement(
            "The signs are right, but a point is inside the street. Scale your answer up.",
            lambda weights, v: np.all(LABELS * _scores(weights, v) >= 0.995),
            broken_by=lambda v: np.array(v.weights) / 10,
        ),
    ],
    steps=(
        "Find the centre of the rectangle, and write each corner as its offset from there.",
        "Which simple function of the two offsets is positive for class +1, and negative for "
        "class −1?",
        "Write that function in terms of x₁ and x₂, multiply it out, and read off the "
        "coefficients. Scale them if a score is too small.",
    ),
    explanation=r"""
        Seen from the centre $(<<c1>>, <<c2>>)$, the two coordinates have the same sign in class
        $+1$ and opposite signs in class $-1$. So $f(x) = (x_1 - <<c1>>)(x_2 - <<c2>>)$ has
        $y f(x) = <<size>>$ at every corner. Multiplying out gives
        $(w_1, w_2, w_3, b) = <<weights>>$. The score is linear in the three features $x_1$, $x_2$
        and $x_1 x_2$, all of which the kernel $(x \cdot z + 1)^2$ supplies.
    """,
)

SHAPE = Choice(
    id="xor-shape",
    title="The shape of the boundary",
    prompt=r"""
        For the XOR points, with class $+1$ at $(1, 1)$ and $(3, 3)$, the RBF kernel, $\gamma = 0.5$
        and $C = 1$, the intercept $b = -0.1$ is optimal. What does that classifier look like?
    """,
    options=[
        Option(
            "One connected region of class $+1$, with an island around each point of class $-1$.",
            "That is the picture for b = 0.1. Work out the score at the centre.",
        ),
        Option(
            "Four quadrants, divided by the lines $x_1 = 2$ and $x_2 = 2$.",
            "That is the picture for b = 0. On those lines the bumps cancel, and f is now −0.1.",
        ),
        Option(
            "One connected region of class $-1$, with an island around each point of class $+1$.",
            "The bumps cancel at the centre and fade far away, so in both places f is b < 0.",
            correct=True,
        ),
        Option(
            "Two curves that run off to infinity, like a hyperbola.",
            "A quadratic kernel can do that. RBF bumps fade, so far from the data f tends to b.",
        ),
    ],
    explanation="""
        The score is $b$ plus four bumps of equal height, two up and two down. On the lines
        $x_1 = 2$ and $x_2 = 2$ the bumps cancel in pairs, and far from the data they all vanish.
        There the score is $b$, so a negative $b$ gives all that ground to class $-1$. The score is
        positive only where an upward bump is higher than $0.1$, which is a closed region around
        each point of class $+1$.
    """,
)


def _square(draw: Draw) -> Numbers:
    side, gamma = draw.choice([(2, 0.1), (2, 0.2), (2, 0.25), (2, 0.3), (3, 0.1), (3, 0.15)])
    q = np.exp(-gamma * side**2)
    C = draw.choice([0.5, 0.8, 1])
    kappa = (1 - q) ** 2
    return Numbers(
        side=side,
        gamma=gamma,
        exponent=gamma * side**2,
        q=q,
        kappa=kappa,
        hard=1 / kappa,
        C=C,
        room=1 - C * kappa,
    )


INTERCEPT = Number(
    id="xor-intercept",
    title="Other settings",
    points=2,
    prompt=r"""
        Put XOR on the corners of a square of side <<side>>, and use the RBF kernel with
        $\gamma = <<gamma>>$. Find the common value of the four multipliers for a hard margin. Then
        take $C = <<C>>$, and find the largest optimal intercept $b$. Give those two numbers.
    """,
    numbers=_square,
    names=("α", "b"),
    solution=lambda v: (v.hard, v.room),
    mistakes=[
        Mistake(
            "The distance is not squared in your kernel. Neighbours have K = exp(−γ · side²).",
            lambda v: (
                (1 - np.exp(-v.gamma * v.side)) ** -2,
                1 - v.C * (1 - np.exp(-v.gamma * v.side)) ** 2,
            ),
        ),
        Mistake(
            "You have left out the opposite corner, which has the same label and helps a little.",
            lambda v: (1 / (1 - 2 * v.q), 1 - v.C * (1 - 2 * v.q)),
        ),
        Mistake(
            "The first is right. But that α does not fit in the box, and once every α is C, no "
            "point is pinned to its margin line.",
            lambda v: (v.hard, 0),
        ),
    ],
    steps=(
        "Find the kernel value of a corner with itself, with a neighbour and with the opposite "
        "corner.",
        "With one common α, write out y·f(x) for a corner, as in (7.3). A hard margin makes it 1 "
        "in both classes.",
        "Is that α within the box for the given C? If not, every α is C, and (4.5) gives an "
        "inequality for b from each class.",
    ),
    explanation=r"""
        Neighbouring corners have the kernel value $q = e^{-<<exponent>>} = <<q>>$, and opposite
        ones $q^2$. Each point has two neighbours of the other class and one opposite of its own, so
        with $\kappa = 1 - 2q + q^2 = <<kappa>>$ and a common $\alpha$,

        $$y_i f(x_i) = \alpha \kappa + y_i b.$$

        A hard margin makes this 1 in both classes, so $b = 0$ and $\alpha = 1/\kappa = <<hard>>$.
        That exceeds $C = <<C>>$, so in the soft problem $\alpha = C$, and the KKT conditions ask
        only that $y_i f(x_i) \le 1$. This holds for $|b| \le 1 - C \kappa = <<room>>$.
    """,
)


def _centred_square(draw: Draw) -> Numbers:
    a, z = draw.choice([2, 3]), draw.array(1, 6, 2) * [1, -1]
    return Numbers(
        a=a,
        z=z,
        itself=(2 * a**2 + 1) ** 2,
        opposite=(2 * a**2 - 1) ** 2,
        total=8 * a**4,
        cross=8 * a**2,
        squared=a**2,
        score=Fraction(int(z.prod()), a**2),
    )


QUADRATIC = Number(
    id="xor-quadratic",
    title="The quadratic kernel by hand",
    points=3,
    prompt=r"""
        Class $+1$ is $(<<a>>, <<a>>)$ and $(-<<a>>, -<<a>>)$, and class $-1$ is $(<<a>>, -<<a>>)$
        and $(-<<a>>, <<a>>)$. Solve the hard-margin problem with the kernel
        $K(x, z) = (x \cdot z + 1)^2$. What score does the solution give to the point $<<z>>$?
    """,
    numbers=_centred_square,
    solution=lambda v: float(v.score),
    mistakes=[
        Mistake(
            "Check the labels: class +1 is where the two coordinates have the same sign.",
            lambda v: -float(v.score),
        ),
        Mistake(
            "The score is a multiple of x₁x₂. Choose the multiple that gives ±1 at the corners.",
            lambda v: v.z.prod(),
        ),
        Mistake(
            "That is Σ yᵢK(xᵢ, z). Each term must also be multiplied by αᵢ.",
            lambda v: v.cross * v.z.prod(),
        ),
    ],
    steps=(
        "By symmetry, the four multipliers are equal and b = 0. Find the kernel values of one "
        "corner with all four.",
        "That corner lies on its margin line, which gives one equation for α.",
        "Now use (5.5) at the new point: four kernel values, each with its label and its α.",
    ),
    explanation=r"""
        By symmetry the four multipliers are equal and $b = 0$. The kernel of a corner is <<itself>>
        with itself, <<opposite>> with the opposite corner and 1 with each neighbour, so
        $y_i f(x_i) = \alpha (<<itself>> + <<opposite>> - 2) = 1$ and $\alpha = 1/<<total>>$. When
        you expand $\sum_i y_i (x_i \cdot z + 1)^2$, everything cancels except
        $<<cross>> \, z_1 z_2$. So $f(z) = z_1 z_2 / <<squared>>$, which is $<<score>>$ at $<<z>>$.
        Of the kernel's six features, the SVM has used only the one that helps.
    """,
)


def parity_multiplier(d: int, gamma: float, C: float) -> float:
    """The common optimal α for parity in d dimensions."""
    q = np.exp(-4 * gamma)
    return min(C, 1 / (1 - q) ** d)


PARITY = Function(
    id="xor-parity",
    title="XOR in d dimensions",
    points=3,
    prompt=r"""
        Take the $2^d$ points whose $d$ coordinates are each 1 or 3. Label a point $+1$ if it has an
        even number of 3s, and $-1$ if not; this rule is called *parity*, and $d = 2$ is XOR. With
        the RBF kernel, symmetry again makes all the multipliers equal. Write a function that
        returns their value, by a formula: it will be tried with $d = 40$, which is a million
        million points. `C` may be infinite.
    """,
    solution=parity_multiplier,
    inputs=lambda draw: (
        draw.integer(2, 6),
        draw.choice([0.1, 0.2, 0.3, 0.5]),
        draw.choice([2.0, 10.0, 1000.0]),
    ),
    edge_cases=[(1, 0.25, np.inf), (3, 0.5, 1.0), (40, 0.75, np.inf)],
    mistakes=[
        Mistake(
            "There is no box in your answer. No multiplier may exceed C.",
            lambda d, gamma, C: parity_multiplier(d, gamma, np.inf),
        ),
        Mistake(
            "The distance is not squared: neighbours are 2 apart, so their kernel is exp(−4γ).",
            lambda d, gamma, C: parity_multiplier(d, gamma / 2, C),
        ),
        Mistake(
            "That is the answer for the square. How many corners differ from a given one in "
            "exactly k coordinates, and what are their labels?",
            lambda d, gamma, C: parity_multiplier(2, gamma, C),
        ),
        Mistake(
            "You have lost y. Corners that differ in an odd number of places count negatively.",
            lambda d, gamma, C: min(C, (1 + np.exp(-4 * gamma)) ** -d),
        ),
    ],
    steps=(
        "Two corners differ in k coordinates. What is their kernel value, and what is the "
        "product of their labels?",
        "Add up yᵢyⱼK(xᵢ, xⱼ) over all j, for d = 1, 2 and 3. Factorise each sum, and look for "
        "the pattern.",
        "That sum takes the place of κ in (7.3). Go on as the chapter does for the square.",
    ),
    explanation=r"""
        Let $q = e^{-4\gamma}$. Go from a corner $x_i$ to any corner $x_j$. Each coordinate that
        changes multiplies the kernel by $q$ and flips the label, so it gives $y_i y_j K(x_i, x_j)$
        a factor $-q$. Each that stays gives a factor 1. Multiplying out $d$ brackets $(1 - q)$
        makes every such choice once, so

        $$\sum_j y_i y_j K(x_i, x_j) = (1 - q)^d.$$

        So $D = 2^d \big(\alpha - \tfrac12 (1 - q)^d \alpha^2\big)$, a parabola with its top at
        $\alpha = (1 - q)^{-d}$. That is the optimum, unless the box stops $\alpha$ short of it.
        Every point is a support vector, so the leave-one-out bound (4.9) promises nothing.
    """,
)

EXERCISES = [FOURTH_CORNER, ONE_FEATURE, SHAPE, INTERCEPT, QUADRATIC, PARITY]
