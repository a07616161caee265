"""The three projects of the appendix. Each solution imports what it needs, to stand by itself."""

from typing import Any

import numpy as np

from svmlib.data.sets.projects import Columns, bank_calls, bike_hires, film_reviews
from svmlib.grading.kinds.project import Project
from svmlib.language import translatable

_RULES = """

    The appendix "Three projects" has a notebook to start from, with a baseline and a check.
    `train` and `new` are dicts of columns, and `new` lacks the label. Your function is called
    with the training rows and <<rows>> held-back rows. The target is <<target>>.
"""


def hit_rate(truth: np.ndarray, scores: np.ndarray) -> float:
    """The share of subscribers among the tenth of the clients with the highest scores."""
    called = np.argsort(-scores, kind="stable")[: len(scores) // 10]
    return float(np.mean(truth[called] == 1))


def rank_clients(train: Columns, new: Columns) -> Any:
    """A score for each new client: the higher, the likelier to subscribe."""
    from svmlib import SVC

    def features(rows: dict) -> np.ndarray:
        blocks = []
        for name in new:
            known = train[name]
            if known.dtype == object:
                blocks.append(rows[name][:, None] == np.unique(known))
            else:
                blocks.append((rows[name] - known.mean()) / known.std())
        return np.column_stack(blocks)

    model = SVC(C=1, gamma=0.03, class_weight="balanced")
    return model.fit(features(train), train["subscribed"]).decision_function(features(new))


CALLS = Project(
    id="project-calls",
    title="Whom should the bank call?",
    points=10,
    prompt="""
    A bank can telephone one client in ten. Give each new client a score, so that as many as
    possible of the tenth with the highest scores subscribe to its offer. That share is the hit
    rate. The training rows are `svmlib.data.sets.projects.bank_calls()`, and their label is
    `"subscribed"`."""
    + _RULES,
    table=bank_calls,
    label="subscribed",
    measure=hit_rate,
    wording=translatable("a hit rate of {:.1%}"),
    target=0.42,
    solution=rank_clients,
    steps=(
        "Most of the columns hold words. Encode them one-hot, with the words of the training rows.",
        "Return decision_function, not predict: classes alone cannot put the clients in order.",
        "Standardise the numbers with the training rows' means and spreads, and leave the one-hot "
        "features at 0 and 1.",
    ),
    explanation="""
        Nearly all the gain comes from the columns of words. Since only the order of the scores
        counts, the classes' weights and the kernel matter far less here than they would for a
        yes or a no.
    """,
)


def accuracy(truth: np.ndarray, scores: np.ndarray) -> float:
    """A score above 0 says +1."""
    return float(np.mean((scores > 0) == (truth == 1)))


def judge_reviews(train: Columns, new: Columns) -> Any:
    """For each new review, +1 if its writer liked the film, and otherwise −1."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    from svmlib import LinearSVC

    words = TfidfVectorizer(min_df=2, sublinear_tf=True)
    model = LinearSVC(C=0.3).fit(words.fit_transform(train["review"]), train["liked"])
    return model.predict(words.transform(new["review"]))


REVIEWS = Project(
    id="project-reviews",
    title="Did they like the film?",
    points=10,
    prompt="""
    Tell from the text of a review whether its writer liked the film. The training rows are
    `svmlib.data.sets.projects.film_reviews()`, and their label is `"liked"`."""
    + _RULES,
    table=film_reviews,
    label="liked",
    measure=accuracy,
    wording=translatable("an accuracy of {:.2%}"),
    target=0.86,
    solution=judge_reviews,
    steps=(
        "The commonest words say least about the film. Keep the rarer ones too.",
        "With raw counts, common words and long reviews dominate the inner products. Weight the "
        "words by tf-idf, and scale each review to length 1.",
        "Rows of length 1 need a larger C than counts do. Cross-validate C from 0.01 to 10.",
    ),
    explanation="""
        The words that tell, such as "awful", are rare beside "the". Tf-idf weights them up, and
        taking the logarithm of a count keeps one repeated word from deciding a review. With far
        more words than reviews, a linear model is enough.
    """,
)


def mean_error(truth: np.ndarray, predicted: np.ndarray) -> float:
    return float(np.mean(np.abs(truth - predicted)))


def forecast_hires(train: Columns, new: Columns) -> Any:
    """For each new hour, the number of bicycles that will be hired."""
    from svmlib import SVR

    def features(rows: dict) -> np.ndarray:
        numbers = ["day", "workingday", "temp", "hum", "windspeed"]
        scaled = [(rows[n] - train[n].mean()) / train[n].std() for n in numbers]
        one_hot = [rows[n][:, None] == np.unique(train[n]) for n in ["hr", "weathersit"]]
        return np.column_stack(scaled + one_hot)

    model = SVR(C=60, gamma=0.05, epsilon=0.6).fit(features(train), np.sqrt(train["bikers"]))
    return model.predict(features(new)).clip(0) ** 2


BIKES = Project(
    id="project-bikes",
    title="How many bicycles?",
    points=10,
    prompt="""
    Predict from the calendar and the weather how many bicycles a city's scheme will hire out in
    an hour. The training rows are `svmlib.data.sets.projects.bike_hires()`, and their label is
    `"bikers"`. The score is the mean size of the error."""
    + _RULES,
    table=bike_hires,
    label="bikers",
    measure=mean_error,
    wording=translatable("a mean error of {:.2f}"),
    target=30,
    lower_is_better=True,
    solution=forecast_hires,
    steps=(
        "C and epsilon are in the units of the label. With counts in the hundreds, C = 1 gives "
        "an almost constant model.",
        "Demand changes sharply from one hour to the next. Encode the hour one-hot, and let an "
        "RBF kernel combine it with the kind of day.",
        "The errors grow with the count. Fit its square root, and square the predictions.",
    ),
    explanation="""
        The shape of a day depends on whether it is a working day, and its height on the weather.
        A linear model can only add these effects, while the RBF kernel combines them. As one
        standardised number, the hour would put 7 and 8 o'clock too close together to tell apart.
    """,
)

EXERCISES = [CALLS, REVIEWS, BIKES]
