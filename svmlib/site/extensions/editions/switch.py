"""Sphinx extension: on each page, a link to the same page in each other edition."""

import html
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from svmlib.language import LANGUAGES, current_language, language_tag, speaking, tr
from svmlib.site.translation.layout import folder_of, way_up


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("html-page-context", _add_switch, priority=900)
    return {"parallel_read_safe": True}


def _add_switch(app: Sphinx, page: str, _template: str, context: dict, _doctree: Any) -> None:
    if len(app.config.svm_editions) < 2:
        return
    context["svm_other_editions"] = []
    for language in app.config.svm_editions:
        path = folder_of(language) + app.builder.get_target_uri(page)
        # An edition that an earlier build left may lack a new page.
        if language in app.config.svm_being_built or Path(app.outdir, path).is_file():
            context["metatags"] = context.get("metatags", "") + _alternate(
                app, language, page, path
            )
        else:
            path = f"{folder_of(language)}index.html"
        if language != current_language():
            with speaking(language):
                link = {"name": LANGUAGES[language], "tip": tr("Read this page in English")}
            link |= {"tag": language_tag(language), "address": _from(page, path)}
            context["svm_other_editions"].append(link)
    header = context.get("theme_article_header_start", ())
    context["theme_article_header_start"] = [*header, "svm-switch.html"]
    app.add_js_file("svmlib/switch.js", loading_method="defer")


def _from(page: str, path: str) -> str:
    return "../" * page.count("/") + way_up() + path


def _alternate(app: Sphinx, language: str, page: str, path: str) -> str:
    site = app.config.html_baseurl.removesuffix(folder_of(current_language())).rstrip("/")
    address = html.escape(f"{site}/{path}" if site else _from(page, path))
    return f'\n<link rel="alternate" hreflang="{language_tag(language)}" href="{address}" />'
