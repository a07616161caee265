"""Chapter 1: a line of your own against the best one, and the points that hold the best one."""

import math

import numpy as np

from svmlib import SVC, data
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.contours import half_plane
from svmlib.figures.toolkit.controls import Draggable, Slider, Switch, as_data, as_rows, even_steps
from svmlib.figures.toolkit.logistic import logistic_line
from svmlib.figures.toolkit.scene import Dots, Frame, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

VIEW = (0, 9, 0, 9)


def draw_your_line(angle: float, grip: list, best: str) -> Frame:
    X, y = data.two_clusters()
    model = SVC(kernel="linear", C=math.inf).fit(X, y)
    through = as_data(grip)[0][0]
    normal = np.array([-math.sin(math.radians(angle)), math.cos(math.radians(angle))])
    if np.sum(y * ((X - through) @ normal) > 0) < len(y) / 2:
        normal = -normal
    distance = y * ((X - through) @ normal)
    room, errors = distance.min(), np.sum(distance <= fitted.ROUNDING)

    marks: list[Mark] = []
    if not errors:
        edges = [half_plane(normal, side - normal @ through, VIEW)[0] for side in (room, -room)]
        marks.append(Lines(edges, "band", closed=True))
    marks.append(Lines(half_plane(normal, -normal @ through, VIEW), "accent", closed=True))
    if best == "show":
        w, b = model.coef_[0], model.intercept_[0]
        marks.append(Lines(half_plane(w, b - 1, VIEW) + half_plane(w, b + 1, VIEW), "margin", True))
        marks.append(Lines(half_plane(w, b, VIEW), "boundary", closed=True))
    marks += fitted.points(X, y, model.support_ if best == "show" else None)

    scores = model.decision_function(X)
    of_best = fitted.readout(model, y, scores)
    return Frame(
        [
            Panel(
                Phrase("Two classes, your line and its street"),
                VIEW,
                [*marks, Dots([through], "grip")],
            )
        ],
        {
            Phrase("your width"): "—" if errors else fitted.number(2 * room),
            Phrase("your errors"): fitted.out_of(errors, len(y)),
            Phrase("best width"): of_best["margin width"],
            Phrase("support vectors"): of_best["support vectors"],
            Phrase("duality gap"): of_best["duality gap"],
        },
        problem=Phrase("Your line does not separate the classes, so it has no street.")
        if errors
        else "",
        note=""
        if errors
        else Phrase("You have {share:.0%} of the best width.", share=2 * room / model.margin_),
        scores=scores,
    )


def draw_widest_street(points: list, logistic: str) -> Frame:
    X, y = as_data(points)
    model = SVC(kernel="linear", C=math.inf)
    description = Phrase("Two classes and the widest street between them")
    if problem := fitted.try_fit(model, X, y):
        panel = Panel(description, VIEW, fitted.points(X, y))
        return Frame([panel], fitted.NO_READOUT, problem=problem)
    marks = fitted.street(model, VIEW)
    scores = model.decision_function(X)
    readout = fitted.readout(model, y, scores)
    if logistic == "show":
        w, b = logistic_line(X, y)
        marks.append(Lines(half_plane(w, b, VIEW), "rival", closed=True))
        readout |= {
            Phrase("SVM's b"): fitted.number(model.intercept_[0]),
            Phrase("logistic b"): fitted.number(b),
        }
    panel = Panel(description, VIEW, marks + fitted.points(X, y, model.support_))
    return Frame([panel], readout, scores=scores)


YOUR_LINE = Scene(
    "your-line",
    Phrase("How wide a street can you find?"),
    (
        Slider("angle", Phrase("angle"), -45, even_steps(-90, 90, 0.5), stride=2, unit="°"),
        Switch("best", Phrase("Best line"), "hide", (Phrase("hide"), Phrase("show"))),
        Draggable("grip", Phrase("Grip of your line"), [(4.5, 3.5, 0)], VIEW),
    ),
    {
        **fitted.LEGEND,
        "boundary": Phrase("best line"),
        "margin": Phrase("its street"),
        "accent": Phrase("your line"),
    },
    draw_your_line,
)

WIDEST_STREET = Scene(
    "widest-street",
    Phrase("Which points hold the street in place?"),
    (
        Draggable(
            "points",
            Phrase("Point ## of the plane"),
            as_rows(*data.two_clusters()),
            VIEW,
            editable=True,
        ),
        Switch("logistic", Phrase("Logistic regression"), "hide", (Phrase("hide"), Phrase("show"))),
    ),
    {**fitted.LEGEND, "rival": Phrase("logistic regression")},
    draw_widest_street,
)
