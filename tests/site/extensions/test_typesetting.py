"""Mentions, captions and spaces, in both languages."""

import pytest
from docutils import nodes

from svmlib.site.extensions import mentions, prose
from svmlib.site.extensions.editions.chinese import close_up


def paragraph(*parts):
    return nodes.paragraph("", "", *(nodes.Text(p) if type(p) is str else p for p in parts))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("由式（2.1）和图 12.3 可知", ["（2.1）", "图 12.3"]),
        ("By (A.2), as in Figure 0.1.", ["(A.2)", "Figure 0.1"]),
        ("（0.5）, (2.1, 3), Figure 2.1.4 and 2.1", []),
    ],
)
def test_mentions_are_found(text, found):
    assert [mention[0] for mention in mentions.MENTION.finditer(text)] == found


def test_a_paragraph_that_begins_with_a_mention_is_no_caption():
    assert mentions.caption_number(paragraph("", nodes.strong("", "图 12.10"), " 说明")) == "12.10"
    assert mentions.caption_number(paragraph(nodes.strong("", "Figure 2.1."), " Words")) == "2.1"
    assert mentions.caption_number(paragraph("图 2.1 说明了这一点")) == ""
    assert mentions.caption_number(paragraph("Figure 2.1 shows it")) == ""


def test_only_the_spaces_that_markdown_wanted_are_dropped():
    words = paragraph(
        nodes.strong("", "为什么？"), " 因为 C", "\n", "很大，", "\n", "间隔", "\n", "很窄 "
    )
    words += nodes.literal("", "a ， b")
    close_up(words)
    assert words.astext() == "为什么？因为 C\n很大，间隔很窄 a ， b"


def test_punctuation_stays_with_its_formula():
    words = paragraph("取（", formula := nodes.math("", "C"), "）。然后")
    prose._keep_with_punctuation(formula)
    assert [part.astext() for part in words] == ["取", "（C）。", "然后"]


def test_a_hyphen_stays_with_its_formula():
    words = paragraph("就是 ", formula := nodes.math("", "ε"), "-不敏感损失")
    prose._keep_with_punctuation(formula)
    assert [part.astext() for part in words] == ["就是 ", "ε-", "不敏感损失"]
