"""Exercises on scores, probabilities, costs and many classes."""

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


def _two_models(draw: Draw) -> Numbers:
    f = np.array([draw.integer(4, 7) / 2, draw.integer(3, 8) / 10])
    norm = np.array([draw.choice([8, 10, 20]), draw.choice([0.25, 0.4, 0.5])])
    return Numbers(f=f, m=2 / norm, norm=norm, distance=f / norm)


DISTANCE = Number(
    id="scores-distance",
    title="The higher score",
    prompt="""
        Two linear SVMs are trained on the same features with different values of $C$. Their streets
        have the widths $<<m>>$, and they give one applicant the scores $<<f>>$, in that order. How
        far is the applicant from each boundary?
    """,
    numbers=_two_models,
    names=("d₁", "d₂"),
    solution=lambda v: v.distance,
    mistakes=[
        Mistake("A score is not a distance until it is divided by ‖w‖.", lambda v: v.f),
        Mistake("A score of 1 is half a street from the boundary.", lambda v: v.f * v.m),
        Mistake("Divide by ‖w‖ = 2/m. You have multiplied by it.", lambda v: v.f * v.norm),
    ],
    steps=(
        "Each model has its own ‖w‖, which you can find from its street's width.",
        "A point with a score of 1 lies on a margin line. How far is that from the boundary? "
        "Distance is in proportion to score.",
    ),
    explanation=r"""
        A score counts half-widths of the street, so by (10.1) the distances are $<<distance>>$. The
        model with the higher score has the applicant nearer to its boundary. Its street is
        narrower, and its score is no sign that it is the surer of the two.
    """,
)

STILL_PAIRS = Choice(
    id="scores-still-pairs",
    title="What a setting changes",
    prompt="""
        You fit `SVC` to six classes twice, with `decision_function_shape="ovo"` and then with
        `"ovr"`. What is different the second time?
    """,
    options=[
        Option(
            "`decision_function` has 6 columns in place of 15. The same 15 models are trained.",
            "The setting only gathers the pairs' scores into one column for each class.",
            correct=True,
        ),
        Option(
            "It trains 6 models in place of 15, each on all the points.",
            "The name suggests so, but SVC always trains pairs. OneVsRestClassifier would do that.",
        ),
        Option(
            "`decision_function` gives the signed distance from each class's own boundary.",
            "No class has a boundary of its own. A column is a count of votes, plus a tie-breaker.",
        ),
        Option(
            "`decision_function` gives six probabilities.",
            "Its entries are near whole numbers from 0 to 5. Probabilities need Platt scaling.",
        ),
    ],
    explanation=r"""
        By (10.6), six classes make $6 \times 5 / 2 = 15$ pairs. Other classifiers report one score
        for each class, and `"ovr"` exists so that code written for them works with `SVC` too.
    """,
)


def _sigmoid_and_prices(draw: Draw) -> Numbers:
    A, B, cost = -draw.integer(12, 25) / 10, draw.integer(3, 8) / 10, draw.choice([3, 4, 9, 19])
    f = (np.log(cost) - B) / A
    return Numbers(A=A, B=B, cost=cost, total=cost + 1, half=-B / A, f=f)


CUT = Number(
    id="scores-cut",
    title="From prices to a score",
    points=2,
    prompt="""
        A fraud detector's Platt sigmoid has $A = <<A>>$ and $B = <<B>>$, and fraud is class $+1$.
        Missing a fraud costs <<cost>> times as much as a false alarm. Above which *score* should a
        payment be stopped?
    """,
    numbers=_sigmoid_and_prices,
    solution=lambda v: v.f,
    mistakes=[
        Mistake(
            "That is the threshold on the probability. Which score has it?", lambda v: 1 / v.total
        ),
        Mistake("There the probability is ½, which suits equal costs only.", lambda v: v.half),
        Mistake(
            "The costs are swapped. If a miss is dear, less evidence should stop a payment.",
            lambda v: (-np.log(v.cost) - v.B) / v.A,
        ),
        Mistake("The exponent is A·f + B. Check the sign of B.", lambda v: v.f - 2 * v.half),
    ],
    steps=(
        "First find the probability of fraud at which stopping a payment and passing it have the "
        "same expected cost, as in (10.4).",
        "Set the sigmoid (10.2) equal to that probability, and solve for exp(A·f + B).",
        "Take natural logarithms, and solve for f. Mind that A is negative.",
    ),
    explanation=r"""
        By (10.4), stop the payment when $p > 1/<<total>>$. In (10.2) that means
        $\exp(Af + B) < <<cost>>$. Take logarithms, and divide by $A$, which is negative and so
        turns the inequality round: $f > (\ln <<cost>> - B)/A = <<f>>$. We stop some payments that
        are on the honest side of the boundary.
    """,
)


def balanced_limits(y: np.ndarray, C: float) -> np.ndarray:
    """The largest value that each point's multiplier α may take, with balanced class weights."""
    class_size = np.where(y > 0, np.sum(y > 0), np.sum(y < 0))
    return C * len(y) / (2 * class_size)


LIMITS = Function(
    id="scores-limits",
    title="A box for each class",
    prompt=r"""
        A solver needs just one change to support `class_weight="balanced"`. Given the labels
        $\pm 1$ and $C$, return the upper limit on each $\alpha_i$.
    """,
    solution=balanced_limits,
    inputs=lambda draw: (draw.labels(draw.integer(3, 8)), draw.choice([0.5, 2.0, 10.0])),
    edge_cases=[(np.array([1.0, -1]), 3.0), (np.array([-1.0, -1, 1, -1, -1]), 2.0)],
    mistakes=[
        Mistake(
            "Classes of equal size should keep the limit C. The weight has a 2 in it.",
            lambda y, C: 2 * balanced_limits(y, C),
        ),
        Mistake("Those are the weights, which multiply C.", lambda y, C: balanced_limits(y, 1)),
        Mistake(
            "It is the rarer class that needs the larger limit.",
            lambda y, C: C**2 / balanced_limits(y, C),
        ),
        Mistake(
            "A multiplier α is never negative, whatever its label.",
            lambda y, C: y * balanced_limits(y, C),
        ),
    ],
    steps=(
        "Count the points of each class.",
        "Balanced weights give the two classes the same total weight, and all the weights add up "
        "to n. What is one point's weight?",
        "A point's weight multiplies its C, as in (10.5). Return one limit for each point, in "
        "the order of y.",
    ),
    explanation=r"""
        The limit is $C n / (2 n_\text{class})$, so the limits of either class add up to $Cn/2$. The
        two classes' multipliers must have equal sums. Without weights, that sum is at most $C$
        times the size of the rare class. So every rare point may be at its limit, and free to take
        slack, while most common points are not.
    """,
)


def _off_centre(draw: Draw) -> Numbers:
    f, percent = draw.choice([0.25, 0.5, 0.8]), draw.choice([10, 20, 25])
    return Numbers(f=f, percent=percent, odds=100 / percent - 1, B=3 + 5 * f, at_two=5 * f - 7)


def _chance(sigmoid: np.ndarray, f: float) -> float:
    return 1 / (1 + np.exp(sigmoid[0] * f + sigmoid[1]))


CONTRADICTION = Construction(
    id="scores-contradiction",
    title="Yes, but probably not",
    points=2,
    prompt="""
        An SVM gives a patient the score $<<f>>$, and so predicts class $+1$. Find a Platt sigmoid
        $(A, B)$ that rises with the score, gives this patient a probability below <<percent>>%, and
        yet gives more than 90% at a score of 2.
    """,
    numbers=_off_centre,
    shape=(2,),
    names=("A", "B"),
    solution=lambda v: (-5, v.B),
    report=lambda s, v: tr(
        "It gives {near:.1%} at {f:g} and {far:.1%} at 2.",
        near=_chance(s, v.f),
        f=v.f,
        far=_chance(s, 2),
    ),
    requirements=[
        Requirement(
            "In (10.2), the probability rises with the score only if A is negative.",
            lambda s, v: s[0] < 0,
            broken_by=lambda v: (1, 3),
        ),
        Requirement(
            "The patient's probability is too high. The halfway score, −B/A, must be above theirs.",
            lambda s, v: _chance(s, v.f) < v.percent / 100,
            broken_by=lambda v: (-2, 0),
        ),
        Requirement(
            "At a score of 2 it is too low. Put −B/A between the two scores, and make it steep.",
            lambda s, v: _chance(s, 2) > 0.9,
            broken_by=lambda v: (-1, 4),
        ),
    ],
    steps=(
        "In (10.2), which value of the exponent A·f + B gives the patient's limit? Which gives "
        "90%?",
        "You now need the exponent above one value at the patient's score, and below another at "
        "a score of 2.",
        "Choose an exponent for each of the two scores, with room to spare, and solve the two "
        "equations for A and B.",
    ),
    explanation=r"""
        The exponent $Af + B$ must be above $\ln <<odds>>$ at $f = <<f>>$, and below $-\ln 9$ at
        $f = 2$. One way is $A = -5$ and $B = <<B>>$, which make it 3 and $<<at_two>>$. Sigmoids
        this far off centre can arise when class weights have pushed the boundary away from a rare
        class. The sign then answers "is it worth acting?", and the probability answers "is it
        likely?". They can differ, with neither at fault.
    """,
)


def elected(S: np.ndarray) -> int:
    """The class that one against one predicts, counting from 0."""
    votes, totals = (S > 0).sum(axis=1), S.sum(axis=1)
    return int(np.argmax(np.where(votes == votes.max(), totals, -np.inf)))


def _contests(*scores: float) -> tuple:
    k = round(np.sqrt(2 * len(scores) + 0.25) + 0.5)
    S = np.zeros((k, k))
    S[np.triu_indices(k, 1)] = scores
    return (S - S.T,)


def _election(draw: Draw) -> tuple:
    while True:
        pairs = draw.choice([3, 6, 10])
        (S,) = _contests(*draw.array(0.25, 3, pairs, step=0.25) * draw.labels(pairs))
        if len(set(S.sum(axis=1))) == len(S):
            return (S,)


VOTE = Function(
    id="scores-vote",
    title="Count the votes",
    points=2,
    prompt="""
        For one new point, `S[a, b]` is the score of the model for classes `a` and `b`, and is
        positive if it favours `a`. So `S[b, a]` is its negative, and the diagonal is 0. Return the
        class with most votes. Among classes that tie, choose the one with the largest total score.
    """,
    solution=elected,
    inputs=_election,
    edge_cases=[_contests(0.25, 0.25, 3), _contests(1, -3, 2), _contests(1, 1, -1, 2, 1, 9)],
    mistakes=[
        Mistake(
            "Votes come first. One large win does not outweigh two narrow wins.",
            lambda S: S.sum(axis=1).argmax(),
        ),
        Mistake(
            "When votes tie, argmax takes the first class. Use the total scores to decide.",
            lambda S: (S > 0).sum(axis=1).argmax(),
        ),
        Mistake("You have counted defeats. Row a holds a's contests.", lambda S: elected(-S)),
    ],
    steps=(
        "Row a holds all the contests of class a. Count the wins in each row.",
        "Find every class that has the largest count. There may be several.",
        "Compare the row sums of those classes only, and return the winner's index among all the "
        "classes.",
    ),
    explanation="""
        A class's votes are the positive entries of its row. Only the classes with most votes go on
        to the tie-break, however large another's total may be. Scores from different models are not
        really comparable, which is a good reason to consult them only as a last resort. This is
        `svmlib`'s rule. scikit-learn's `SVC` follows it only with `break_ties=True`, and otherwise
        takes the first of the tied classes.
    """,
)


def lowest_cost(f: np.ndarray, y: np.ndarray, miss: float, alarm: float) -> float:
    """The lowest total cost of any rule that refuses the applicants with f above a threshold."""
    cuts = np.append(-np.inf, f)
    return min(miss * np.sum(y[f <= cut] > 0) + alarm * np.sum(y[f > cut] < 0) for cut in cuts)


def _cost(refused: np.ndarray, y: np.ndarray, miss: float, alarm: float) -> float:
    return miss * np.sum(y[~refused] > 0) + alarm * np.sum(y[refused] < 0)


def _applicants(draw: Draw) -> tuple:
    y = draw.labels(draw.integer(4, 8))
    f = draw.array(-2, 2, len(y), step=0.5) + y / 2
    return f, y, draw.integer(3, 6), draw.integer(1, 2)


CHEAPEST = Function(
    id="scores-cheapest",
    title="A threshold without probabilities",
    points=3,
    prompt="""
        You can also choose a threshold by trying them all. Given held-back scores `f` and true
        labels `y`, return the lowest total cost that any threshold achieves. Applicants above it
        are refused. Accepting a bad risk (class $+1$) costs `miss`, and refusing a good one costs
        `alarm`. The threshold may be any number at all.
    """,
    solution=lowest_cost,
    inputs=_applicants,
    edge_cases=[
        (np.array([-1.0, 0.5, 2]), np.array([1.0, -1, 1]), 5, 1),
        (np.array([-1.0, 0.5, 2]), np.array([-1.0, 1, -1]), 1, 4),
        (np.array([-2.0, -1, -1, 1]), np.array([-1.0, -1, 1, 1]), 5, 2),
        (np.array([0.0, 1, 2]), np.array([1.0, 1, -1]), 4, 3),
    ],
    mistakes=[
        Mistake(
            "That is the cost at a threshold of 0. Try the others too.",
            lambda f, y, *costs: _cost(f > 0, y, *costs),
        ),
        Mistake(
            "The costs are swapped: a miss is a point of class +1 that is not above the threshold.",
            lambda f, y, miss, alarm: lowest_cost(f, y, alarm, miss),
        ),
        Mistake(
            "A threshold below every score refuses everyone, and that can be the cheapest rule.",
            lambda f, y, *costs: min(_cost(f > cut, y, *costs) for cut in f),
        ),
        Mistake(
            "A threshold above every score accepts everyone, and that can be the cheapest rule.",
            lambda f, y, *costs: min(_cost(f >= cut, y, *costs) for cut in f),
        ),
        Mistake(
            "No threshold can part two applicants who have the same score.",
            lambda f, y, *costs: lowest_cost(f.argsort(kind="stable").argsort(), y, *costs),
        ),
    ],
    steps=(
        "First write the cost of one given threshold: count the misses and the false alarms.",
        "As the threshold rises, the cost changes only at certain values. Which?",
        "Try one threshold for each different outcome, from refusing everyone to refusing nobody.",
    ),
    explanation="""
        The cost changes only when the threshold passes a score. So it is enough to try each score,
        and one value below them all. This needs no calibration, only the order of the scores. But
        the threshold has now been fitted to these applicants, so its cost tends to be too low, just
        as the best cell of a grid tends to score too high. A fair figure needs applicants who
        played no part in the choice.
    """,
)

EXERCISES = [DISTANCE, STILL_PAIRS, LIMITS, CUT, CONTRADICTION, VOTE, CHEAPEST]
