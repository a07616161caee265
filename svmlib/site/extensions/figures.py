"""Sphinx extension: make the widgets in a notebook's output work on the static page."""

import hashlib
import html
import json
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from svmlib.figures import scenes
from svmlib.figures.drawing import assets, markup
from svmlib.figures.toolkit.scene import Scene, State
from svmlib.language import LANGUAGES, catalogues, current_language
from svmlib.site.browser import downloads, frames, messages, runtime
from svmlib.site.extensions import outputs

STATIC = Path(__file__).parents[1] / "static"
FIGURE_ROOT = re.compile(r'data-svm-figure="([^"]+)"[^>]*data-setup="([^"]+)"')


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension(outputs.__name__)
    app.connect("builder-inited", _install_assets)
    app.connect("html-page-context", _add_scripts)
    app.connect("doctree-resolved", _prepare_figures)
    app.connect("build-finished", _drop_unused_frames)
    app.add_css_file("svmlib/figure.css")
    return {"parallel_read_safe": True}


def _assets(app: Sphinx) -> Path:
    return Path(app.outdir) / "_static" / "svmlib"


def _install_assets(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    folder = _assets(app)
    try:
        runtime.install(folder)
    except downloads.DownloadError as error:
        raise ExtensionError(str(error)) from None
    for source in [*STATIC.iterdir(), assets.STATIC / "figure.css"]:
        (folder / source.name).write_bytes(source.read_bytes())
    (folder / "page.js").write_text(page_script(), encoding="utf-8")


def page_script() -> str:
    # A page opened from a file may not fetch modules, so the module travels as a string.
    script = messages.classic_script((STATIC / "page.js").read_text(encoding="utf-8"))
    return f"const SVM_FIGURE_MODULE = {json.dumps(assets.module())};\n{script}"


def _prepare_figures(app: Sphinx, doctree: nodes.document, _docname: str) -> None:
    scripts: list[tuple[str, str]] = []
    for node in list(doctree.findall(nodes.raw)):
        if found := FIGURE_ROOT.search(node.astext()):
            scene = scenes.find(found[1])
            start = scene.state(json.loads(html.unescape(found[2]))["start"])
            stored = _stored_frames(app, scene, start)
            key = f"{scene.name}-{hashlib.sha256(stored.encode()).hexdigest()[:12]}"
            (_assets(app) / "frames").mkdir(exist_ok=True)
            script = f'(window.svmFrames ??= {{}})["{key}"] = {stored};\n'
            (_assets(app) / "frames" / f"{key}.js").write_text(script, encoding="utf-8")
            repeats = sum(name == scene.name for name, _ in scripts)
            anchor = f"figure-{scene.name}" + (f"-{repeats + 1}" if repeats else "")
            figure = markup.figure_html(scene, start, {"id": anchor, "data-frames": key})
            node.replace_self(nodes.raw("", figure, format="html"))
            scripts.append((scene.name, key))
    doctree["svm_frames"] = [key for _, key in scripts]


def _stored_frames(app: Sphinx, scene: Scene, start: State) -> str:
    """The figure's frames as JSON, drawn only if no earlier build has kept them."""
    cache = Path(app.config.nb_execution_cache_path)
    paths = {language: cache / _frames_name(scene, start, language) for language in LANGUAGES}
    if not paths[current_language()].exists():
        missing = [language for language, path in paths.items() if not path.exists()]
        for language, stored in frames.precompute_in(missing, scene, start).items():
            draft = paths[language].with_suffix(".draft")
            draft.write_text(json.dumps(stored, separators=(",", ":")))
            draft.replace(paths[language])
    return paths[current_language()].read_text()


def _frames_name(scene: Scene, start: State, language: str) -> str:
    """It changes with the figures' words, so that a new translation is drawn afresh."""
    words = sorted((catalogues.FOLDER / language).glob("code/figures*.po"))
    digest = hashlib.sha256(b"".join([repr(start).encode(), *map(Path.read_bytes, words)]))
    return f"{scene.name}-{digest.hexdigest()[:12]}.json"


def _add_scripts(app: Sphinx, _page: str, _template: str, _context: dict, doctree: Any) -> None:
    if doctree is not None and doctree.get("svm_frames"):
        # Ahead of MathJax, so that the sliders do not wait for it to download.
        for key in doctree["svm_frames"]:
            app.add_js_file(f"svmlib/frames/{key}.js", priority=100, loading_method="defer")
        app.add_js_file("svmlib/page.js", priority=110, loading_method="defer")


def _drop_unused_frames(app: Sphinx, _error: Exception | None) -> None:
    pages = "".join(path.read_text("utf-8") for path in Path(app.outdir).rglob("*.html"))
    for path in (_assets(app) / "frames").glob("*.js"):
        if path.stem not in pages:
            path.unlink()
