"""A figure as HTML, and its frames as JSON. figure.mjs brings the one to life with the other."""

import json
import math
from collections.abc import Mapping
from html import escape
from typing import Any

from svmlib.figures import scenes
from svmlib.figures.drawing import assets, svg
from svmlib.figures.scenes import upload
from svmlib.figures.toolkit.controls import Control, Draggable, File, Slider, Switch, Words
from svmlib.figures.toolkit.scene import Frame, Scene, State, sentences
from svmlib.language import ENGLISH, current_language
from svmlib.language.phrases import Phrase, said

ADD_BUTTONS = {1: Phrase("add +1"), -1: Phrase("add −1"), 0: Phrase("add")}
PLAYER = (Phrase("rewind"), Phrase("back"), Phrase("play"), Phrase("step ## forward"))
UNUSED = Phrase("unused")
NO_SCRIPT = Phrase("Its controls need JavaScript.")
# Without this, JupyterLab takes the keys for its own shortcuts.
OWN_KEYS = 'data-lm-suppress-shortcuts="true"'
TEXT_BOX = f'type="text" autocomplete="off" autocapitalize="off" spellcheck="false" {OWN_KEYS}'


def draw(request: Mapping[str, Any]) -> dict[str, Any]:
    """Answer ``{"scene": name, "state": {...}}`` with a frame, for the browser and the widget."""
    scene = scenes.find(request["scene"])
    state = scene.state(request["state"])
    return render(scene, state, scene.draw(**state))


def render(scene: Scene, state: State, frame: Frame) -> dict[str, Any]:
    """The frame that this state gave, in the current language."""
    state = state | {name: min(state[name], float(end)) for name, end in frame.ends.items()}
    sliders = [control for control in scene.controls if isinstance(control, Slider)]
    return {
        "state": {name: for_json(value) for name, value in state.items()},
        "labels": {
            s.name: said(s.text(state[s.name])) if s.applies(state) else None for s in sliders
        },
        "ends": dict(frame.ends),
        "panels": [svg.layers(panel) for panel in frame.panels],
        "readout": _readout(frame),
        "scores": None if frame.scores is None else frame.scores.tolist(),
    }


def for_json(value: Any) -> Any:
    return "inf" if value == math.inf else value


def figure_html(
    scene: Scene,
    state: State,
    attributes: Mapping[str, str] | None = None,
    remedy: str = NO_SCRIPT,
) -> str:
    """The whole figure with its first frame. Controls are disabled until a script takes over."""
    more = "".join(f'{name}="{escape(value)}" ' for name, value in (attributes or {}).items())
    frame = draw({"scene": scene.name, "state": state})
    setup = {
        "start": frame["state"],
        "controls": [_describe(control) for control in scene.controls],
        "plot": svg.PLOT_AREA,
    }
    if current_language() != ENGLISH:
        setup["messages"] = assets.messages(current_language())
        more += f'lang="{current_language()}" '  # JupyterLab's page does not say.
    panels = "".join(
        f'<div class="svm-panel"><div class="svm-drawing">{"".join(layers)}</div></div>'
        for layers in frame["panels"]
    )
    legend = "".join(
        f"<span>{svg.swatch(style)}{_shown(meaning)}</span>"
        for style, meaning in scene.legend.items()
    )
    controls = "".join(_control(control, state, frame) for control in scene.controls)
    group = _shown(Phrase("Controls"))
    status = _shown(sentences(Phrase("This is a still picture."), remedy))
    return (
        f'<div {more}class="svm-figure" data-svm-figure="{scene.name}" data-state="static" '
        f'data-frame="0" data-setup="{escape(json.dumps(setup))}" '
        f'role="group" aria-label="{_shown(scene.title)}">'
        f'<div class="svm-title">{_shown(scene.title)}</div>'
        f'<div class="svm-panels">{panels}</div><div class="svm-legend">{legend}</div>'
        f'<fieldset class="svm-controls" aria-label="{group}" disabled>{controls}</fieldset>'
        f'<div class="svm-readout" aria-live="polite">{frame["readout"]}</div>'
        '<div class="svm-footer"><span class="svm-status" role="status">'
        f"{status}</span></div></div>"
    )


def _shown(text: str) -> str:
    return escape(said(text))


def _describe(control: Control) -> dict[str, Any]:
    details: dict[str, Any]
    if isinstance(control, Slider):
        details = {"kind": "slider", "steps": [for_json(step) for step in control.steps]}
        details |= {"play": control.play, "unit": control.unit}
        details["names"] = {
            words: for_json(value)
            for value, text in control.names.items()
            for words in (text, said(text))
        }
    elif isinstance(control, Switch):
        details = {"kind": "choice", "options": control.options}
    elif isinstance(control, Draggable):
        details = {"kind": "points", "view": control.view, "editable": control.editable}
        details |= {"most": control.most, "classes": control.classes, "moves": control.moves}
    elif isinstance(control, Words):
        details = {"kind": "words", "most": control.most, "longest": control.longest}
    else:
        details = {"kind": "file" if isinstance(control, File) else "given"}
    return {"name": control.name, "label": said(control.label), **details}


def _control(control: Control, state: State, frame: Mapping[str, Any]) -> str:
    if isinstance(control, Draggable):
        adding = {str(label): ADD_BUTTONS[label] for label in control.classes}
        tools = {"move": Phrase("move"), **adding, "delete": Phrase("delete")}
        return (
            _buttons("tool", Phrase("Points ## of the plane"), tools, "move")
            if control.editable
            else ""
        )
    value = state[control.name]
    if isinstance(control, Switch):
        return _buttons(control.name, control.label, {o: o for o in control.options}, value)
    if isinstance(control, Slider):
        return _slider(control, frame) + (_player() if control.play else "")
    if isinstance(control, Words):
        return _words(control, value)
    return _file_picker(control) if isinstance(control, File) else ""


def _slider(control: Slider, frame: Mapping[str, Any]) -> str:
    label, text = _shown(control.label), _shown(frame["labels"][control.name] or UNUSED)
    unused = " disabled" * (frame["labels"][control.name] is None)
    prompt = _shown(Phrase("Type a value: {label}", label=control.label))
    value, end = float(frame["state"][control.name]), frame["ends"].get(control.name, math.inf)
    position = sum(step < value for step in control.steps)
    last = sum(step <= end for step in control.steps) - 1
    return (
        f'<div class="svm-slider"><span>{label}</span>'
        f'<input type="range" name="{control.name}" min="0" max="{last}" '
        f'value="{position}" aria-label="{label}" aria-valuetext="{text}" autocomplete="off" '
        f'{OWN_KEYS}><input class="svm-value" {TEXT_BOX} value="{text}" '
        f'aria-label="{prompt}"{unused}></div>'
    )


def _words(control: Words, words: list[str]) -> str:
    return (
        f'<div class="svm-words"><label><span>{_shown(control.label)}</span>'
        f'<input {TEXT_BOX} name="{control.name}" value="{escape(" ".join(words))}"></label>'
        '<p role="status"></p></div>'
    )


def _player() -> str:
    buttons = "".join(map(_button, PLAYER))
    return f'<div class="svm-choice svm-player"><div>{buttons}</div></div>'


def _file_picker(control: File) -> str:
    selects = "".join(
        f'<label>{_shown(text)} <select name="{name}" {OWN_KEYS}></select></label>'
        for name, text in upload.CHOICES.items()
    )
    return (
        f'<div class="svm-file"><div class="svm-choice"><label>{_shown(control.label)} <input '
        f'type="file" accept=".csv,.tsv,.txt" data-limit="{upload.MAX_BYTES}"></label>'
        f'{_button(Phrase("clear all"))}</div><div class="svm-columns" hidden>{selects}</div>'
        '<p role="status"></p></div>'
    )


def _button(text: str, attributes: str = "") -> str:
    return f'<button type="button" {attributes} {OWN_KEYS}>{_shown(text)}</button>'


def _buttons(name: str, label: str, options: Mapping[str, str], chosen: str) -> str:
    pressed = {value: json.dumps(value == chosen) for value in options}
    buttons = "".join(
        _button(text, f'name="{name}" value="{escape(value)}" aria-pressed="{pressed[value]}"')
        for value, text in options.items()
    )
    return (
        f'<div class="svm-choice" role="group" aria-label="{_shown(label)}">'
        f"<span>{_shown(label)}</span><div>{buttons}</div></div>"
    )


def _readout(frame: Frame) -> str:
    html = '<div class="svm-numbers">'
    for name, value in frame.readout.items():
        html += f"<div><span>{_shown(name)}</span> <b>{_shown(value)}</b></div>"
    html += "</div>"
    if frame.problem:
        html += f'<p class="svm-problem">{_shown(frame.problem)}</p>'
    if frame.note:
        html += f'<p class="svm-note">{_shown(frame.note)}</p>'
    if frame.table:
        head, *body = frame.table
        html += '<table aria-live="off"><tr>'
        html += "".join(f'<th scope="col">{_shown(cell)}</th>' for cell in head) + "</tr>"
        for row in body:
            html += "<tr>" + "".join(f"<td>{_shown(cell)}</td>" for cell in row) + "</tr>"
        html += "</table>"
    return html
