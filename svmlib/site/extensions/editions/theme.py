"""Sphinx extension: the theme's own words, where its catalogues lack them or it never asks."""

import re
from collections.abc import Callable
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.locale import get_translation

from svmlib.language import tr, translatable

WORDS = frozenset(
    {
        translatable("Back to top"),
        translatable("By"),
        translatable("Click to hide"),
        translatable("Click to show"),
        translatable("Color mode"),
        translatable("Contents"),
        translatable("Dark"),
        translatable("Download source file"),
        translatable("Download notebook file"),
        translatable("Download this page"),
        translatable("Fullscreen mode"),
        translatable("Launch interactive content"),
        translatable("Light"),
        translatable("Link to this definition"),
        translatable("Link to this heading"),
        translatable("Main"),
        translatable("Page"),
        translatable("Print to PDF"),
        translatable("Search this book..."),
        translatable("Skip to main content"),
        translatable("System Settings"),
        translatable("Toggle primary sidebar"),
        translatable("Toggle secondary sidebar"),
        translatable("Version warning"),
        translatable("© Copyright %(copyright)s."),
    }
)
LABEL = re.compile(r'\b(title|aria-label|placeholder)="([^"]+)"')


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", _word_the_folds)
    app.connect("builder-inited", _word_the_labels)
    app.connect("html-page-context", _ask_us_first, priority=900)
    return {"parallel_read_safe": True}


def _worded(text: str) -> str:
    return tr(text) if text in WORDS else text


def _word_the_folds(_app: Sphinx, config: Config) -> None:
    config.togglebutton_hint = _worded(config.togglebutton_hint)
    config.togglebutton_hint_hide = _worded(config.togglebutton_hint_hide)


def _ask_us_first(app: Sphinx, _page: str, _template: str, context: dict, _doctree: Any) -> None:
    def before(theirs: Callable[..., str]) -> Callable[..., str]:
        return lambda text: tr(text) if text in WORDS else theirs(text)

    known = app.builder.templates.environment.globals | context
    context.update(
        {name: before(known[name]) for name in ("translate", "gettext") if name in known}
    )


def _word_the_labels(app: Sphinx) -> None:
    """Some are written into the theme's templates, and some it has worded before they get there."""
    theirs = get_translation("booktheme")
    ours = {form: tr(text) for text in WORDS for form in (text, str(theirs(text)))}
    templates: Any = app.builder.templates
    render = templates.render
    templates.render = lambda *page: LABEL.sub(
        lambda label: f'{label[1]}="{ours.get(label[2], label[2])}"', render(*page)
    )
