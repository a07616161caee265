"""Sphinx extension: give a translation's sections and rows the anchors that it carries."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from svmlib.site.translation.anchors import ANCHOR


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_transform(CarriedAnchors)
    return {"parallel_read_safe": True}


class CarriedAnchors(SphinxTransform):
    default_priority = 10  # Before anything notes an id.

    def apply(self, **_options: Any) -> None:
        for row in self.document.findall(nodes.row):
            for paragraph in row.children[0].findall(nodes.paragraph):
                if names := _take_anchors(paragraph, "entry"):
                    row["svm_anchor"] = names[0]
        sections = [
            (section, names)
            for section in self.document.findall(nodes.section)
            if (names := _take_anchors(section.children[0]))
        ]
        # One section's old id may be another's new one, so all let go first.
        for section, _ in sections:
            del self.document.ids[section["ids"][0]]
        slugs = getattr(self.document, "myst_slugs", {})
        for section, names in sections:
            anchor = names[-1]
            while anchor in self.document.ids:  # The reader has added a heading.
                anchor += "-again"
            section["ids"][0], self.document.ids[anchor] = anchor, section
            self.document.nameids.update(dict.fromkeys(section["names"], anchor))
            target = (section.line, anchor, section.children[0].astext())
            slugs.update(dict.fromkeys([section.get("slug", anchor), names[0]], target))


def _take_anchors(words: Any, prefix: str = "") -> list[str]:
    """Remove the empty links that end a heading or a table's cell, and give their ids."""
    names: list[str] = []
    while len(words) > 2 and all(isinstance(tag, nodes.raw) for tag in words[-2:]):
        found = ANCHOR.fullmatch(words[-2].astext() + words[-1].astext())
        if not found or not found[1].startswith(prefix):
            break
        names.insert(0, found[1])
        del words[-2:]
    return names
