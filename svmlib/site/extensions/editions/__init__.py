"""Sphinx extension: one site for all editions, each built by a run in its own language.

`app.outdir` is the whole site's folder in every run, so all that goes to `_static` is shared.
`app.builder.outdir` is the edition's folder, with its pages, pictures and downloads.
"""

import html
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config

from svmlib.language import ENGLISH, current_language
from svmlib.site.extensions.editions import anchors, chinese, switch, theme, translated
from svmlib.site.translation.layout import folder_of, way_up

# Where an address that leads to `_static` begins, alone or in a tag.
STATIC = re.compile(r'(?:^|(?<= src=")|(?<= href="))(?=(?:\.\./)*_static/)')


def setup(app: Sphinx) -> dict[str, Any]:
    # `svmlib build` sets these: the editions that the site will hold, and those that it makes now.
    app.add_config_value("svm_editions", [ENGLISH], "html", list)
    app.add_config_value("svm_being_built", [ENGLISH], "", list)
    app.add_config_value("svm_written_in", ENGLISH, "env", str)  # `svmlib init --lang` sets it.
    for extension in (anchors, switch):
        app.setup_extension(extension.__name__)
    if current_language() == "zh":
        app.setup_extension(chinese.__name__)
    if current_language() != ENGLISH:
        app.setup_extension(theme.__name__)
        if app.config.svm_written_in == ENGLISH:
            app.setup_extension(translated.__name__)
        app.add_builder(TranslationBuilder, override=True)
        app.connect("config-inited", _configure, priority=100)
        app.connect("html-page-context", _share_static, priority=100)
        app.connect("build-finished", _move_stray_static, priority=800)
    app.connect("build-finished", _write_entrances, priority=400)
    return {"parallel_read_safe": True}


class TranslationBuilder(StandaloneHTMLBuilder):
    def init(self) -> None:
        self.outdir = self.app.outdir / folder_of(current_language())
        (self.outdir / "_static").mkdir(parents=True, exist_ok=True)
        super().init()

    def copy_static_files(self) -> None:
        """To the shared folder, and just as the English run writes them."""
        own = self.outdir, self.globalcontext
        self.outdir, self.globalcontext = self.app.outdir, own[1] | {"language": ENGLISH}
        try:
            super().copy_static_files()
        finally:
            self.outdir, self.globalcontext = own

    def index_page(self, pagename: str, doctree: nodes.document, title: str) -> None:
        """Titles alone: every page loads Sphinx's index, which our search does not use."""
        super().index_page(pagename, doctree.copy(), title)


def _configure(_app: Sphinx, config: Config) -> None:
    config.html_search_language = ENGLISH  # Our search needs its stemmer, for English terms.
    if config.html_baseurl:
        config.html_baseurl = f"{config.html_baseurl.rstrip('/')}/{folder_of(current_language())}"


def _share_static(_app: Sphinx, _page: str, _template: str, context: dict, _doctree: Any) -> None:
    def shared(write: Callable[..., str]) -> Callable[..., str]:
        return lambda *given, **options: STATIC.sub(way_up(), write(*given, **options), count=1)

    context.update({name: shared(context[name]) for name in ("pathto", "css_tag", "js_tag")})


def _move_stray_static(app: Sphinx, _error: Exception | None) -> None:
    """A few extensions write to the builder's `_static`."""
    if (stray := Path(app.builder.outdir, "_static")).is_dir():
        shutil.copytree(stray, Path(app.outdir, "_static"), dirs_exist_ok=True)
        shutil.rmtree(stray)


def _write_entrances(app: Sphinx, error: Exception | None) -> None:
    """An edition's folder leads to its front page, and the site's to the first edition's."""
    if error or app.builder.format != "html":
        return
    front, language = app.builder.get_target_uri(app.config.root_doc), current_language()
    entrances = {Path(app.builder.outdir): front}
    if language == app.config.svm_editions[0]:
        entrances[Path(app.outdir)] = folder_of(language) + front
    for folder, address in entrances.items():
        is_page = folder == app.builder.outdir and "index" in app.env.found_docs
        if not is_page:
            redirect = f'<meta http-equiv="Refresh" content="0; url={html.escape(address)}" />\n'
            (folder / "index.html").write_text(redirect, encoding="utf-8")
