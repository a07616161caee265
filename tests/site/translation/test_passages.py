"""Splitting Markdown into passages, and comparing a passage with its translation."""

import pytest

from svmlib.site.translation.comparison import faults
from svmlib.site.translation.passages import translate_markdown

MARKDOWN = r"""## A title

One paragraph
on two lines.

> A note.

1. An item

$$
x \quad \text{with} \quad n_\text{SV} \tag{1.1}
$$

| Head | $x$ |
|---|---|
| `code` | 3 |

```python
print("code stays")
```

<details class="answer"><summary>What happens</summary>"""


def test_each_passage_is_replaced_where_it_stands_and_nothing_else_changes():
    known = {
        "A title": "标题",
        "One paragraph on two lines.": "一段话。",
        "A note.": "注。",
        "An item": "一项",
        r"\text{with}": r"\text{其中}",
        "| Head | $x$ |": "| 表头 | $x$ |",
        "What happens": "现象",
    }
    expected = MARKDOWN.replace("paragraph\non", "paragraph on")
    for english, chinese in known.items():
        expected = expected.replace(english, chinese)
    assert translate_markdown(MARKDOWN, known.__getitem__) == expected


def test_markdown_without_translations_is_left_as_it_was():
    assert translate_markdown(MARKDOWN, lambda passage: passage) == MARKDOWN


ENGLISH = "By (2.1), $w$ of the **margin** has 3,000 or 1.5 million `rows`: [see](a.md#b) {n}."
CHINESE = "由式（2.1），**间隔**（margin）的 $w$ 有 3000 或 150 万个 `rows`，[见此](a.md#b) {n}。"


def test_a_true_translation_has_no_faults():
    assert list(faults(ENGLISH, CHINESE)) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("2.1", "2.2", "lacks the number 2.1"),
        ("150 万", "15 万", "adds the number 150000"),
        ("$w$", "$b$", "lacks the formula $w$"),
        ("`rows`", "行", "lacks the code `rows`"),
        ("#b", "#c", "adds the link a.md#c"),
        ("{n}", "{m}", "lacks the field {n}"),
        ("**间隔**（margin）", "**间隔（margin）**", "has * that Markdown shows"),
        ("**间隔**", "间隔", "bold"),
        ("万个", "万个,", "Western punctuation"),
    ],
)
def test_each_kind_of_slip_is_named(old, new, fault):
    assert fault in "\n".join(faults(ENGLISH, CHINESE.replace(old, new)))


def test_a_month_may_become_its_number():
    assert list(faults("on 31 December", "12 月 31 日")) == []
    assert list(faults("on 31 December", "11 月 31 日")) == ["adds the number 11"]
