"""A figure alone on a page, with the website's own scripts. It opens in a tenth of a second."""

import json
from functools import cache
from urllib.parse import quote

from svmlib.figures.drawing import assets, markup
from svmlib.figures.scenes import SCENES
from svmlib.figures.toolkit.controls import Draggable, Slider, Words, as_data
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Panel, Scene
from svmlib.site.browser.frames import precompute
from svmlib.site.extensions import figures

VIEW = (0, 1, 0, 100)


def draw_trial(words, points, length):
    marks = [Label((0.5, 10 * k + 10), word[: int(length)]) for k, word in enumerate(words)]
    return Frame([Panel("Words and points", VIEW, [*marks, Dots(as_data(points)[0], "dot")])], {})


TRIAL = Scene(
    "trial",
    "Words, a count and points with no class",
    (
        Words("words", "Words", ("slit", "slip"), most=4, longest=20),
        Draggable("points", "Point", [(0.2, 50, 0)], VIEW, editable=True, moves="up", most=2),
        Slider("length", "length", 20, (1, 10, 20), whole=True),
    ),
    {},
    draw_trial,
)


def write_assets(folder):
    for source in figures.STATIC.glob("*.mjs"):
        (folder / source.name).write_bytes(source.read_bytes())
    (folder / "page.js").write_text(figures.page_script(), encoding="utf-8")


@cache
def page(name, stored, _language):
    scene = SCENES[name]
    start = scene.state({})
    frames = json.dumps({name: precompute(scene, start)} if stored else {})
    figure = markup.figure_html(scene, start, {"id": f"figure-{name}", "data-frames": name})
    return (
        '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f"<style>{assets.style()}</style>{figure}"
        f'<script>window.svmFrames = {frames}</script><script src="page.js"></script>'
    )


def fragment(name, state):
    return f"#figure-{name}={quote(state if isinstance(state, str) else json.dumps(state))}"
