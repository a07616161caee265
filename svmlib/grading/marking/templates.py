"""The pages' Jinja2 templates, which escape all that they are given."""

import html
import re

import jinja2
from markupsafe import Markup

from svmlib.grading.course.tables import as_number
from svmlib.grading.homework.markup import to_html, tr_html
from svmlib.grading.wording import worth
from svmlib.language import language_tag
from svmlib.language.joining import sentences


def typeset(markdown: str) -> Markup:
    """For an exercise's own text. With MathML, a page needs no two megabytes of MathJax."""
    from docutils.utils.math.latex2mathml import tex2mathml

    def formula(match: re.Match[str]) -> str:
        # docutils would take the 12 of \frac12 for one argument.
        tex = re.sub(r"(?<=frac)(\d)(\d)", r"{\1}{\2}", html.unescape(match[1]))
        try:
            return tex2mathml(tex.replace(r"\dots", r"\ldots"))
        except Exception:  # On TeX that it does not know, docutils raises all sorts.
            return f"<code>{match[1]}</code>"

    return Markup(re.sub(r"\\[(\[](.+?)\\[)\]]", formula, str(to_html(markdown)), flags=re.DOTALL))


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__, "pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.globals |= {"tr": tr_html, "language_tag": language_tag, "sentences": sentences}
TEMPLATES.filters |= {
    "points": as_number,
    "worth": worth,
    "typeset": typeset,
    "markdown": to_html,
}
