"""Frames drawn at build time, which answer the sliders until Python has started."""

import itertools
import json
from collections.abc import Iterable
from typing import Any

from svmlib.figures.drawing import markup
from svmlib.figures.toolkit.controls import Slider, Switch
from svmlib.figures.toolkit.scene import Frame, Scene, State
from svmlib.language import current_language, speaking


def precompute(scene: Scene, start: State) -> dict[str, Any]:
    """Every combination of the controls' stops, with each distinct piece of markup stored once.

    ``frames`` runs through the combinations in order, the last control changing fastest. An entry
    is the index of a piece that holds the frame's JSON, which holds indices of further pieces.
    """
    return precompute_in([current_language()], scene, start)[current_language()]


def precompute_in(
    languages: Iterable[str], scene: Scene, start: State
) -> dict[str, dict[str, Any]]:
    """The same for several languages, with each model fitted only once."""
    stops = {
        control.name: _stops(control, start[control.name])
        for control in scene.controls
        if isinstance(control, Slider | Switch)
    }
    sliders = [control for control in scene.controls if isinstance(control, Slider)]
    drawn: dict[str, tuple[State, Frame]] = {}
    order = []
    for values in itertools.product(*stops.values()):
        state = start | dict(zip(stops, values, strict=True))
        state = scene.state(
            state | {s.name: start[s.name] for s in sliders if not s.applies(state)}
        )
        if (key := repr(state)) not in drawn:
            drawn[key] = state, scene.draw(**state)
        order.append(key)

    stored = {}
    for language in languages:
        pieces: dict[str, int] = {}
        with speaking(language):
            places = {key: _store(markup.render(scene, *drawn[key]), pieces) for key in drawn}
        stored[language] = {
            "stops": {name: list(map(markup.for_json, values)) for name, values in stops.items()},
            "pieces": list(pieces),
            "frames": [places[key] for key in order],
        }
    return stored


def _store(frame: dict[str, Any], pieces: dict[str, int]) -> int:
    def place(piece: str) -> int:
        return pieces.setdefault(piece, len(pieces))

    panels = [list(map(place, layers)) for layers in frame["panels"]]
    return place(json.dumps([frame["labels"], panels, place(frame["readout"]), frame["ends"]]))


def _stops(control: Slider | Switch, start: Any) -> list[Any]:
    if isinstance(control, Switch):
        return list(control.options)
    return sorted({*control.steps[:: control.stride], control.steps[-1], start})
