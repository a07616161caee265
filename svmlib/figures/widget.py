"""A scene as an ipywidgets widget, with one trait per control."""

from collections.abc import Mapping
from typing import Any

import anywidget
import traitlets

from svmlib.figures import scenes
from svmlib.figures.drawing import assets, markup
from svmlib.figures.scenes import upload
from svmlib.figures.toolkit.scene import Scene, State
from svmlib.language import current_language, speaking
from svmlib.language.phrases import Phrase


class FigureWidget(anywidget.AnyWidget):
    _esm = assets.module()
    _css = assets.style()
    _html = traitlets.Unicode().tag(sync=True)
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: Scene, start: State) -> None:
        # Its controls are worded once, so its frames keep to the same language.
        self._scene, self._language = scene, current_language()
        super().__init__(_html=markup.figure_html(scene, start), **start)
        self._redraw()
        self.observe(self._redraw, names=list(start))
        self.on_msg(self._answer)

    def _state(self) -> State:
        return {control.name: getattr(self, control.name) for control in self._scene.controls}

    def _redraw(self, _change: object = None) -> None:
        state = self._state()
        # Several traits may change at once, and one drawing serves them all.
        if self._frame.get("state") != {name: markup.for_json(v) for name, v in state.items()}:
            with speaking(self._language):
                self._frame = markup.draw({"scene": self._scene.name, "state": state})

    def _answer(self, _widget: object, message: Mapping[str, Any], _buffers: object) -> None:
        reply = {"id": message["id"]}
        try:
            task = upload.read if message["task"] == "read" else self._move_to
            with speaking(self._language):
                reply["result"] = task(message["request"])
        except Exception as error:  # A callback's traceback is never shown; the figure's text is.
            reply["error"] = str(error)
        self.send(reply)

    def _move_to(self, state: Mapping[str, Any]) -> dict[str, Any]:
        with self.hold_trait_notifications():
            for name, value in self._scene.state(state).items():
                setattr(self, name, value)
        return self._frame

    def __repr__(self) -> str:
        return f"<interactive figure: {self._scene.title}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict, dict]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        with speaking(self._language):
            remedy = Phrase("Run its cell to use it.")
            figure = markup.figure_html(self._scene, self._state(), remedy=remedy)
        still = f"<style>{self._css}</style>{figure}"
        return {**data, "text/plain": repr(self), "text/html": still}, metadata


class _ControlTrait(traitlets.TraitType):
    def validate(self, widget: FigureWidget, value: Any) -> Any:
        return widget._scene.state({str(self.name): value})[str(self.name)]


def make_widget(name: str, changes: Mapping[str, Any]) -> FigureWidget:
    scene = scenes.find(name)
    start = scene.state(changes)
    traits = {name: _ControlTrait(value) for name, value in start.items()}
    return type("FigureWidget", (FigureWidget,), traits)(scene, start)
