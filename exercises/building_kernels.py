"""Exercises on building kernels, and on kernel PCA."""

import math
from collections import Counter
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

SAFE = Choice(
    id="building-kernels-safe",
    title="Which is sure to be a kernel?",
    prompt=r"""
        $K_1$ and $K_2$ are kernels, and $g$ is a function whose values may be negative. Which of
        these is a kernel, whatever $K_1$, $K_2$ and $g$ are?
    """,
    options=[
        Option(
            r"$g(x)\,g(z)\,K_1(x, z) + K_2(x, z)^2$",
            "The first term rescales each point's features, and the second is a product.",
            correct=True,
        ),
        Option(
            r"$\bigl(g(x) + g(z)\bigr)\,K_1(x, z)$",
            "With g = −1 this is −2K₁. The rule needs g(x) times g(z).",
        ),
        Option(
            r"$\bigl(K_1(x, z) - K_2(x, z)\bigr)^2$",
            "Its values are never negative, but that is not the test. (x·z − 1)² is no kernel.",
        ),
        Option(
            r"$\exp\bigl(-K_1(x, z)\bigr)$",
            "The series has negative coefficients. Try K₁ = xz on the numbers 1 and −1.",
        ),
    ],
    steps=(
        "Try to build each one from sums, products and rescalings alone. Where do you get stuck?",
        "To rule one out, choose simple kernels and g, and find a negative squared distance.",
    ),
    explanation=r"""
        Rule (16.3) allows any real $g$, since a negative value only reverses that point's feature
        vector. $K_2^2$ is a product of kernels, and the sum of two kernels is a kernel. Each of the
        others hides a subtraction.
    """,
)


def _repeats(draw: Draw) -> Numbers:
    p, q = draw.integer(3, 5), draw.integer(1, 2)
    return Numbers(
        x="ba" + "na" * p,
        z="na" * q + "nny",
        p=p,
        q=q,
        shared=2 * p * q,
        xx=1 + 2 * p**2,
        zz=2 + 2 * q**2,
    )


PAIRS = Number(
    id="building-kernels-pairs",
    title="Count the pairs",
    prompt="""
        Let $x$ be `<<x>>` and $z$ be `<<z>>`. For the spectrum kernel of length 2, give $K(x, z)$
        and then its normalised value.
    """,
    numbers=_repeats,
    names=("K", "normalised"),
    solution=lambda v: (v.shared, v.shared / math.sqrt(v.xx * v.zz)),
    mistakes=[
        Mistake(
            "You counted each pair of letters once. A feature is how many times it occurs.",
            lambda v: (2, 2 / math.sqrt(12)),
        ),
        Mistake(
            "Divide by the lengths of the feature vectors, not by their squares.",
            lambda v: (v.shared, v.shared / (v.xx * v.zz)),
        ),
        Mistake(
            "K(x, x) is the sum of the squared counts, not the number of pairs in x.",
            lambda v: (v.shared, v.shared / math.sqrt((2 * v.p + 1) * (2 * v.q + 2))),
        ),
    ],
    steps=(
        "List the neighbouring pairs of letters in each word, with how often each occurs.",
        "Multiply matching counts and add. Do the same for each word with itself, and use (16.5).",
    ),
    explanation=r"""
        In $x$, *an* and *na* each have the count <<p>>, and *ba* has 1. In $z$ they each have the
        count <<q>>, and *nn* and *ny* have 1. So $K(x, z) = <<shared>>$, $K(x, x) = <<xx>>$ and
        $K(z, z) = <<zz>>$. The normalised value is $<<shared>>/\sqrt{<<xx>> \cdot <<zz>>}$.
    """,
)


def _graphs(draw: Draw) -> Numbers:
    path, ring = draw.integer(5, 7), draw.integer(3, 8)
    first, second, third = path * ring, (path - 2) * ring, (path - 4) * ring
    return Numbers(
        path=path, ring=ring, first=first, second=second, third=third, total=first + second + third
    )


ROUNDS = Number(
    id="building-kernels-rounds",
    title="A path and a ring",
    points=2,
    prompt="""
        One graph is a path of <<path>> nodes, each joined to the next. The other is a ring of
        <<ring>> nodes, in which the last is also joined to the first. All the nodes start with the
        same label. What is their Weisfeiler–Lehman kernel with two rounds of relabelling?
    """,
    numbers=_graphs,
    solution=lambda v: v.total,
    mistakes=[
        Mistake("The starting labels count too, as round 0.", lambda v: v.second + v.third),
        Mistake("That is rounds 0 and 1. Relabel once more.", lambda v: v.first + v.second),
        Mistake(
            "In round 2, a node next to an end of the path sees that its neighbour is an end.",
            lambda v: v.first + 2 * v.second,
        ),
        Mistake(
            "Count pairs of nodes, one from each graph: multiply the two counts of each label.",
            lambda v: v.total / v.ring,
        ),
    ],
    steps=(
        "In every round, all the nodes of the ring share one label. Why?",
        "Draw the path. In rounds 0, 1 and 2, how many of its nodes still have the ring's label?",
    ),
    explanation="""
        The ring's nodes are always alike. A node of the path keeps the same label as theirs until
        the news of an end reaches it, so each round removes one node from each side. Rounds 0, 1
        and 2 give $<<first>> + <<second>> + <<third>> = <<total>>$.
    """,
)


def spectrum(x: str, z: str, k: int) -> int:
    """The spectrum kernel of the strings x and z, with substrings of length k."""
    in_x = [x[i : i + k] for i in range(len(x) - k + 1)]
    in_z = [z[i : i + k] for i in range(len(z) - k + 1)]
    return sum(in_z.count(piece) for piece in in_x)


def _pieces(text: str, k: int) -> Counter:
    return Counter(text[i : i + k] for i in range(len(text) - k + 1))


def _two_strings(draw: Draw) -> tuple[str, str, int]:
    x, z = ("".join(draw.choice(list("AACG")) for _ in range(draw.integer(4, 9))) for _ in "xz")
    return x, z, draw.integer(1, 3)


SPECTRUM = Function(
    id="building-kernels-spectrum",
    title="Write the spectrum kernel",
    points=2,
    prompt="""
        Compute (16.6) for two strings. Occurrences may overlap, and a string may be shorter
        than $k$.
    """,
    solution=spectrum,
    inputs=_two_strings,
    edge_cases=[("AAAA", "AAA", 2), ("slit", "grit", 2), ("at", "at", 3)],
    mistakes=[
        Mistake(
            "A substring that occurs twice in x and three times in z adds 6, not 1.",
            lambda x, z, k: len(_pieces(x, k).keys() & _pieces(z, k).keys()),
        ),
        Mistake(
            "The last substring is missing. A string of n letters has n − k + 1 of them.",
            lambda x, z, k: spectrum(x[:-1], z[:-1], k),
        ),
        Mistake(
            "Multiply a substring's two counts. You have taken the smaller of them.",
            lambda x, z, k: (_pieces(x, k) & _pieces(z, k)).total(),
        ),
        Mistake(
            "Slices that run off the end are shorter than k. Stop at the last full one.",
            lambda x, z, k: sum(
                x[i : i + k] == z[j : j + k] for i in range(len(x)) for j in range(len(z))
            ),
        ),
        Mistake(
            "A string's count method skips overlaps: it finds AA only once in AAA.",
            lambda x, z, k: sum(n * z.count(piece) for piece, n in _pieces(x, k).items()),
        ),
    ],
    steps=(
        "First list every slice of k letters in each string.",
        "The kernel is the number of ways to pick one slice from each list so that they are equal.",
    ),
    explanation="""
        Each occurrence in $x$ adds that substring's count in $z$, which multiplies the two counts.
        For long texts, keep the counts in a dictionary, such as `collections.Counter`. The time
        then grows with the sum of the two lengths instead of their product.
    """,
)


def centre_new(k: np.ndarray, K: np.ndarray) -> np.ndarray:
    """The centred kernel values of a new item with the n training items."""
    return k - k.mean() - K.mean(axis=1) + K.mean()


def _features(draw: Draw) -> np.ndarray:
    return draw.array(0, 3, draw.integer(4, 5), 3)


def _new_item(draw: Draw) -> tuple[np.ndarray, np.ndarray]:
    phi = _features(draw)
    return phi @ draw.array(0, 3, 3), phi @ phi.T


CENTRE = Function(
    id="building-kernels-centre",
    title="Centre a new item",
    points=2,
    prompt=r"""
        `K` is the Gram matrix of the training items, not centred, and `k[i]` is $K(x, x_i)$ for a
        new item $x$. Return the $n$ inner products that you would get if the mean of the training
        items' feature vectors were subtracted from every feature vector.
    """,
    solution=centre_new,
    inputs=_new_item,
    edge_cases=[(np.array([4.0, 8, 24]), np.outer([1.0, 2, 6], [1.0, 2, 6]))],
    mistakes=[
        Mistake(
            "That centres the training items, but the new item must be shifted too.",
            lambda k, K: k - k.mean(),
        ),
        Mistake(
            "That shifts the new item, but the training items must be centred too.",
            lambda k, K: k - K.mean(axis=1),
        ),
        Mistake(
            "One term is missing: the inner product of the mean with itself.",
            lambda k, K: k - k.mean() - K.mean(axis=1),
        ),
        Mistake(
            "The mean's inner product with itself has two minus signs, so it is added.",
            lambda k, K: k - k.mean() - K.mean(axis=1) - K.mean(),
        ),
    ],
    steps=(
        "Multiply out the inner product of two differences. It has four terms.",
        "An inner product with the mean is an average of kernel values. Which, for each term?",
    ),
    explanation="""
        This is (16.8), with the new item as $x$ and each training item as $z$. The result sums to
        zero, since the centred training vectors do. If `k` is a row of `K`, it is that row of
        $HKH$.
    """,
)


def first_component(K: np.ndarray) -> np.ndarray:
    """Each training item's coordinate on the first principal component, from the Gram matrix."""
    H = np.eye(len(K)) - 1 / len(K)
    values, vectors = np.linalg.eigh(H @ K @ H)
    return np.sqrt(values[-1]) * vectors[:, -1]


def _stretched(draw: Draw) -> tuple[np.ndarray]:
    phi = _features(draw)
    phi[0, 0] += 9  # So that the largest eigenvalue has no tie.
    return (phi @ phi.T,)


def _uncentred(K: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(K)
    return np.sqrt(values[-1]) * vectors[:, -1]


def _from_a_row(K: np.ndarray) -> np.ndarray:
    H = np.eye(len(K)) - 1 / len(K)
    values, vectors = np.linalg.eigh(H @ K @ H)
    return np.sqrt(values[-1]) * vectors[-1]


def _entry_by_entry(K: np.ndarray) -> np.ndarray:
    H = np.eye(len(K)) - 1 / len(K)
    return _uncentred(H * K * H)


def _same_but_for_sign(value: np.ndarray, expected: np.ndarray, K: np.ndarray) -> bool:
    value = np.ravel(value)
    return value.shape == expected.shape and any(
        np.allclose(sign * value, expected, rtol=1e-4, atol=1e-4) for sign in (1, -1)
    )


KERNEL_PCA = Function(
    id="building-kernels-pca",
    title="Kernel PCA",
    points=3,
    prompt="""
        Given a Gram matrix that has not been centred, return each item's coordinate on the first
        principal component. Either sign will pass. `np.linalg.eigh` returns the eigenvalues in
        rising order, and a matrix whose columns are the eigenvectors, each of length 1.
    """,
    solution=first_component,
    inputs=_stretched,
    edge_cases=[(np.array([[3.0, 2, 1, 0], [2, 3, 0, 1], [1, 0, 3, 2], [0, 1, 2, 3]]),)],
    same=_same_but_for_sign,
    mistakes=[
        Mistake("Centre the Gram matrix first, or the component points at the mean.", _uncentred),
        Mistake("HKH is a matrix product. Use @, since * goes entry by entry.", _entry_by_entry),
        Mistake("That is a row of the eigenvectors. Take a column: vectors[:, -1].", _from_a_row),
        Mistake(
            "That is the eigenvector, of length 1. Scale it to the spread of the items.",
            lambda K: first_component(K) / np.linalg.norm(first_component(K)),
        ),
        Mistake(
            "The eigenvalue is the sum of the squared coordinates, so take its square root.",
            lambda K: first_component(K) * np.linalg.norm(first_component(K)),
        ),
    ],
    steps=(
        "Build H, and use matrix products to centre K.",
        "Take the largest eigenvalue and its column of the eigenvectors, then look at (16.11).",
    ),
    explanation=r"""
        The coordinates are $\sqrt\lambda\,u$, for the largest eigenvalue $\lambda$ of $HKH$ and its
        eigenvector $u$. They sum to zero and their squares sum to $\lambda$. Since $-u$ is an
        eigenvector too, two programs may give mirror images of one map.
    """,
)


def _double_sum(answer: np.ndarray, c: int) -> float:
    """In exact arithmetic, so that rounding cannot make a zero negative."""
    x1, x2, v1, v2 = map(Fraction, answer.tolist())
    return float((v1 * x1**2 + v2 * x2**2) ** 2 - c * (v1 * x1 + v2 * x2) ** 2)


DIFFERENCE = Construction(
    id="building-kernels-difference",
    title="A difference that fails",
    points=3,
    prompt=r"""
        On numbers, $(xz)^2$ and $<<c>>\,xz$ are kernels. Allow only numbers of at least <<c>>, so
        that their difference $S(x, z) = (xz)^2 - <<c>>\,xz$ is always positive. Show that it is
        still no kernel. Give two such numbers $x_1$, $x_2$ and two weights $v_1$, $v_2$ for which
        $\sum_{i,j} v_i v_j S(x_i, x_j)$ is negative.
    """,
    numbers=lambda draw: Numbers(c=draw.integer(2, 9)),
    shape=(4,),
    names=("x₁", "x₂", "v₁", "v₂"),
    solution=lambda v: (v.c, 2 * v.c, 4, -1),
    report=lambda answer, v: tr("The sum is {total:.4g}.", total=_double_sum(answer, v.c)),
    requirements=[
        Requirement(
            "One of your numbers is below the least that is allowed.",
            lambda answer, v: answer[:2].min() >= v.c,
            broken_by=lambda v: (1, 1, 1, 0),
        ),
        Requirement(
            "With one number twice, the sum is S(x, x) times a square. Take two different ones.",
            lambda answer, v: answer[0] != answer[1],
            broken_by=lambda v: (v.c, v.c, 1, -1),
        ),
        Requirement(
            "Every value of S is positive, so the weights need opposite signs.",
            lambda answer, v: answer[2] * answer[3] < 0,
            broken_by=lambda v: (v.c, 2 * v.c, 1, 1),
        ),
        Requirement(
            "The sum is one square less a multiple of another. Make the first square zero.",
            lambda answer, v: _double_sum(answer, v.c) < 0,
            broken_by=lambda v: (v.c, 2 * v.c, 1, -1),
        ),
    ],
    steps=(
        "Each of the two kernels has a single feature. Write its part of the sum as a square.",
        "Choose two different numbers, and then weights that cancel the first kernel's feature.",
    ),
    explanation=r"""
        The sum is $(v_1 x_1^2 + v_2 x_2^2)^2 - <<c>>\,(v_1 x_1 + v_2 x_2)^2$. Take $x_2 = 2x_1$ and
        $v = (4, -1)$. The first bracket is then zero and the second is $2x_1$, so the sum is
        negative. One kernel can exceed another at every pair of points and yet be smaller along
        some $v$.
    """,
)

EXERCISES = [SAFE, PAIRS, SPECTRUM, ROUNDS, CENTRE, KERNEL_PCA, DIFFERENCE]
