"""Exercises on scaling, cross-validation and the search for C and γ."""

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


def _two_units(draw: Draw) -> Numbers:
    cm, kg = draw.choice([6, 8, 9, 12]), draw.choice([15, 16, 18, 20])
    return Numbers(cm=cm, kg=kg, mm=10 * cm, share=_share(cm, kg), after=_share(10 * cm, kg))


def _share(mine: float, other: float, power: int = 2) -> float:
    return mine**power / (mine**power + other**power)


VOICE = Number(
    id="tuning-voice",
    title="A change of units",
    prompt="""
        Patients' heights have a standard deviation of <<cm>> cm, and their weights one of <<kg>>
        kg. These are the only two features. What fraction of the average squared distance between
        two patients comes from height? And what fraction if height is recorded in millimetres?
    """,
    numbers=_two_units,
    names=("cm", "mm"),
    solution=lambda v: (v.share, v.after),
    mistakes=[
        Mistake(
            "A feature's share goes by its variance, the square of its standard deviation.",
            lambda v: (_share(v.cm, v.kg, 1), _share(v.mm, v.kg, 1)),
        ),
        Mistake(
            "Numbers ten times as large have a hundred times the variance.",
            lambda v: (v.share, _share(v.cm * 10**0.5, v.kg)),
        ),
        Mistake("The kernel sees numbers, and knows nothing of units.", lambda v: (v.share,) * 2),
    ],
    steps=(
        "By (9.1), what does one feature add to the average squared distance?",
        "Divide height's term by the sum of both terms.",
        "Convert the standard deviation of height to millimetres, and do the same again.",
    ),
    explanation=r"""
        By (9.1), height's fraction is $<<cm>>^2 / (<<cm>>^2 + <<kg>>^2) = <<share>>$. In
        millimetres its standard deviation is <<mm>>, and the fraction is $<<after>>$. The same
        patients now give distances that hardly depend on weight. No $\gamma$ can undo this, because
        $\gamma$ multiplies both terms alike.
    """,
)

NO_END = Choice(
    id="tuning-no-end",
    title="A fit that never ends",
    prompt="""
        A colleague's SMO solver has been fitting a linear SVM with $C = 1$ to 2,000 customers for
        an hour. The features are age in years and income in pounds, and the classes overlap. What
        should they try first?
    """,
    options=[
        Option(
            "Standardise both features.",
            "Incomes that differ by 10,000 make η about 10⁸, and each step is divided by η.",
            correct=True,
        ),
        Option(
            "Raise $C$, so that the solver tries harder.",
            "C is no measure of effort. Each α would have further to go, in steps as short.",
        ),
        Option(
            "Subtract each feature's mean, so that the numbers are smaller.",
            "η is the squared distance between two points, and shifting both leaves it the same.",
        ),
        Option(
            "Remove the overlapping customers, since no solution exists until then.",
            "The soft margin always has a solution. The solver is only slow to reach it.",
        ),
    ],
    explanation=r"""
        The multipliers of the points in the street must travel from 0 to $C$, in steps of at most
        $(g_i - g_j)/\eta$. Seen another way, features $k$ times as large act as a price of $k^2 C$,
        so $C = 1$ on incomes is a price of about $10^8$ on standardised ones.
    """,
)


def standardise_new(X_train: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """The rows of X_new, as a model trained on the standardised X_train must be given them."""
    spread = X_train.std(axis=0)
    return (X_new - X_train.mean(axis=0)) / np.where(spread > 0, spread, 1)


def _scaled(X: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    return (X - centre) / np.where(spread > 0, spread, 1)


def _old_and_new(draw: Draw) -> tuple:
    d = draw.integer(2, 3)
    units = np.array([1, 10, 100])[:d]
    old = np.vstack([draw.array(0, 4, draw.integer(1, 3), d), draw.array(5, 9, 1, d)])
    return old * units, draw.array(0, 9, draw.integer(2, 3), d) * units


STANDARDISE = Function(
    id="tuning-standardise",
    title="Scaling without a leak",
    points=2,
    prompt="""
        Do the work of `StandardScaler` inside a fold. A model has been trained on `X_train`, after
        standardising it. Prepare the held-back rows `X_new` for that model. Use the standard
        deviation of `np.std`. If a feature is constant in training, only subtract its mean.
    """,
    solution=standardise_new,
    inputs=_old_and_new,
    edge_cases=[(np.array([[1.0, 7], [5, 7]]), np.array([[4.0, 9]]))],
    mistakes=[
        Mistake(
            "You have used the new rows' own mean and spread. The model knows only the training's.",
            lambda old, new: standardise_new(new, new),
        ),
        Mistake(
            "The new rows have entered the mean and the spread. That is leakage.",
            lambda old, new: standardise_new(np.vstack([old, new]), new),
        ),
        Mistake(
            "Each feature needs its own mean and spread: use axis=0.",
            lambda old, new: (new - old.mean()) / old.std(),
        ),
        Mistake(
            "Divide by the standard deviation, not by the variance.",
            lambda old, new: _scaled(new, old.mean(axis=0), old.var(axis=0)),
        ),
        Mistake(
            "A constant feature has a spread of 0. Divide that one by 1 instead.",
            lambda old, new: (new - old.mean(axis=0)) / old.std(axis=0),
        ),
    ],
    steps=(
        "Which of the two arrays was available when the model was trained? Take every statistic "
        "from that one.",
        "You need a mean and a standard deviation for each column.",
        "Before you divide, deal with the columns whose standard deviation is 0. np.where can "
        "replace those entries.",
    ),
    explanation="""
        The means and spreads are part of the model: they are learnt from the training rows, and
        then applied unchanged. So the new rows need not come out with mean 0. If they were scaled
        by their own statistics, a row's class would depend on which rows arrived with it, and a
        row that arrived alone would always become the origin.
    """,
)


def _enough_points(draw: Draw) -> Numbers:
    percent, noise = draw.choice([70, 75, 80]), draw.choice([0.25, 0.5, 1])
    p, sd = percent / 100, noise / 100
    return Numbers(percent=percent, noise=noise, p=p, q=1 - p, sd=sd, n=round(p * (1 - p) / sd**2))


ENOUGH = Number(
    id="tuning-enough-points",
    title="The price of a decimal place",
    prompt="""
        A model is right about <<percent>>% of the time. On how many points must you test it for the
        measured accuracy to have a standard deviation, in percentage points, of <<noise>>?
    """,
    numbers=_enough_points,
    units=("points", "rows", "samples", "个点", "个"),
    solution=lambda v: v.n,
    mistakes=[
        Mistake("The noise falls as the square root of n, so square it.", lambda v: v.n * v.sd),
        Mistake("Write both the accuracy and the noise as fractions.", lambda v: v.n / 1e4),
        Mistake("One toss has the variance p(1 − p), not p.", lambda v: v.n / v.q),
    ],
    steps=(
        "(9.3) gives the standard deviation of an accuracy measured on n points.",
        "Write the accuracy and the wanted standard deviation as fractions: one percentage point "
        "is 0.01.",
        "Set (9.3) equal to the wanted value, and solve for n.",
    ),
    explanation=r"""
        Square (9.3) and solve for $n$, which gives $<<p>> \times <<q>> / <<sd>>^2 = <<n>>$. Halving
        the noise takes four times the points. On a few hundred, the digit after the decimal point
        of a percentage says almost nothing about new data. This is the noise of one accuracy. Two
        models tested on the same rows share much of it, so compare them on the rows where only one
        of them is right.
    """,
)


def _on_the_ridge(draw: Draw) -> Numbers:
    C, gamma = draw.choice([500, 1000, 2000, 4000]), draw.choice([0.00001, 0.00002, 0.00005])
    k = draw.choice([4, 5, 10])
    return Numbers(C=C, gamma=gamma, k=k, wider=gamma / k, price=k * C, linear=2 * gamma * C)


RIDGE = Number(
    id="tuning-ridge",
    title="Along the ridge",
    points=2,
    prompt=r"""
        On five standardised features, a search picks $C = <<C>>$ and $\gamma = <<gamma>>$, the
        smallest $\gamma$ in its grid. Which $C$ gives nearly the same model at
        $\gamma = <<wider>>$? And which $C$ gives nearly the same model with the linear kernel?
    """,
    numbers=_on_the_ridge,
    names=("RBF", "linear"),
    solution=lambda v: (v.price, v.linear),
    mistakes=[
        Mistake("To keep the model, C must rise as γ falls.", lambda v: (v.C / v.k, v.linear)),
        Mistake(
            "Multiplying out −γ‖x − z‖² gives 2γ x·z, with a 2.", lambda v: (v.price, v.linear / 2)
        ),
        Mistake(
            "The features are scaled by √(2γ), and the price goes as the square of the scale.",
            lambda v: (v.price, v.C * np.sqrt(2 * v.gamma)),
        ),
    ],
    steps=(
        "With γ this small, (9.4) applies. Which of its terms involves both x and z?",
        "That term is a multiple of the linear kernel. Multiplying a kernel by a constant has "
        "the same effect as multiplying C by it.",
        "So find the linear kernel's C first. Then choose the C that gives the same value at the "
        "new γ.",
    ),
    explanation=r"""
        A typical squared distance is $2d = 10$, so $\gamma\|x - z\|^2$ is tiny, and (9.4) applies.
        The model is nearly a linear SVM with the price $2\gamma C = <<linear>>$. To keep that
        product when $\gamma$ is divided by <<k>>, take $C = <<price>>$. The scores agree, but not
        the intercepts: the RBF model's $b$ also has to cancel a constant that the terms
        $-\gamma\|x_i\|^2$ leave in its score. Extending this grid would only find the same model
        again, so try a linear kernel.
    """,
)


def _two_customers(draw: Draw) -> Numbers:
    low = np.array([draw.integer(20, 30), 100 * draw.integer(10, 20)])
    gap = np.array([10 * draw.integer(2, 4), 100 * draw.choice([4, 8, 12])])
    example = low + gap * [1, 0.25]
    return Numbers(low=low, high=low + gap, gap=gap, spread=gap / 2, example=example)


def _leaning(z: np.ndarray, v: Numbers, unit: np.ndarray | float) -> float:
    """Positive where z is nearer to the positive customer, measuring in the given units."""
    return float(np.sum(((z - v.low) / unit) ** 2 - ((z - v.high) / unit) ** 2))


FLIP = Construction(
    id="tuning-flip",
    title="Scaling changes the answer",
    points=2,
    prompt="""
        An RBF SVM is trained on just two customers, described by age and monthly income: class
        $-1$ at $<<low>>$ and class $+1$ at $<<high>>$. By symmetry, it gives a new customer the
        class of the nearer one. Find a customer, with age and income within the range of those two,
        who is classed $-1$ on the raw features but $+1$ if they are standardised first.
    """,
    numbers=_two_customers,
    shape=(2,),
    names=("age", "income"),
    units=("years", "岁", "年"),
    solution=lambda v: v.example,
    requirements=[
        Requirement(
            "Give the age and then the income, in raw units, each between those of the two.",
            lambda z, v: np.all((v.low <= z) & (z <= v.high)),
            broken_by=lambda v: (1, -0.5),
        ),
        Requirement(
            "On the raw features this one is not nearer to −1. Which feature decides there?",
            lambda z, v: _leaning(z, v, 1) < 0,
            broken_by=lambda v: v.high,
        ),
        Requirement(
            "After standardising, this one is not nearer to +1. The two are then at (−1, −1) and "
            "(1, 1), and age counts as much as income.",
            lambda z, v: _leaning(z, v, v.spread) > 1e-9,
            broken_by=lambda v: v.low,
        ),
    ],
    steps=(
        "On the raw features, compare the gap in age with the gap in income. Which one decides "
        "who is nearer?",
        "After standardising, the two gaps are equal. Think of each feature as a fraction of the "
        "way from one customer to the other.",
        "Go a little less than halfway in the feature that decides on the raw data. What can you "
        "do with the other?",
    ),
    explanation=r"""
        On the raw features income all but decides, so choose an income below the midpoint. The
        standard deviations are $<<spread>>$, and standardising puts the two customers at
        $(-1, -1)$ and $(1, 1)$. Now the class is the sign of the sum of the coordinates, and a high
        age can outweigh a lowish income. The customer $<<example>>$ becomes $(1, -0.5)$.
    """,
)


def nested_accuracy(inner: np.ndarray, outer: np.ndarray) -> float:
    """The accuracy to report for the whole procedure of searching and then fitting."""
    chosen = inner.argmax(axis=1)
    return outer[np.arange(len(outer)), chosen].mean()


def _searches(draw: Draw) -> tuple:
    folds, settings = draw.integer(2, 4), draw.integer(2, 4)
    inner = [draw.shuffled(range(70, 96))[:settings] for _ in range(folds)]
    return np.array(inner) / 100, draw.array(0.6, 0.95, folds, settings, step=0.05)


NESTED = Function(
    id="tuning-nested",
    title="The number to report",
    points=3,
    prompt="""
        Both tables have a row for each outer fold, and a column for each setting of a grid. With
        fold `k` held back, `inner[k, s]` is the accuracy of setting `s` cross-validated on the
        other folds, and `outer[k, s]` is its accuracy on fold `k` after training on the others.
        Return the nested cross-validated accuracy. The folds are of equal size, and no row of
        `inner` has a tie.
    """,
    solution=nested_accuracy,
    inputs=_searches,
    edge_cases=[
        (
            np.array([[0.9, 0.7, 0.6], [0.8, 0.85, 0.6]]),
            np.array([[0.7, 0.6, 0.8], [0.9, 0.5, 0.85]]),
        )
    ],
    mistakes=[
        Mistake(
            "That is the best cell of an ordinary search, chosen by the folds that score it.",
            lambda inner, outer: outer.mean(axis=0).max(),
        ),
        Mistake(
            "Each held-back fold has chosen its own setting. It must play no part in the choice.",
            lambda inner, outer: outer.max(axis=1).mean(),
        ),
        Mistake(
            "Those are the winners' own scores, luck included. Choose by inner, and test by outer.",
            lambda inner, outer: inner.max(axis=1).mean(),
        ),
        Mistake(
            "The other rows of inner were computed with fold k among their data, so averaging "
            "them leaks. Each row makes its own choice.",
            lambda inner, outer: outer[:, inner.mean(axis=0).argmax()].mean(),
        ),
    ],
    steps=(
        "Treat each outer fold by itself. Which numbers were computed without any use of fold k?",
        "Choose fold k's setting from those numbers alone. argmax gives the place of the largest.",
        "Look up how that setting did on fold k, and combine the results of all the folds.",
    ),
    explanation="""
        Only row `k` of `inner` knows nothing of fold `k`, so it alone may choose the setting that
        is tested there. The rows may well choose differently. That does no harm, for we are testing
        the procedure, not a setting. The rest of `outer` is never used, and a real nested search
        does not compute it.
    """,
)

EXERCISES = [VOICE, NO_END, ENOUGH, STANDARDISE, RIDGE, FLIP, NESTED]
