"""What a translation must share with its English, and how its Markdown and punctuation can fail."""

import re
from collections.abc import Iterator
from decimal import Decimal

from svmlib.site.translation.passages import PARSER

CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
FORMULA = re.compile(r"\$\$.+?\$\$|(?<!\\)\$[^$]+\$", re.DOTALL)
LINK = re.compile(r"(?<=\]\()[^)\s]+(?=\))|https?://[!-(*-~]+(?<![.,])")
FIELD = re.compile(r"<<\w+>>|\{(?a:\w*)(?:[!:.\[][^{}]*)?\}")
TAG = re.compile(r"</?[a-z]+(?: [^<>]*)?>")
NUMBER = re.compile(r"(\d+(?:,\d{3}(?!\d))*(?:\.\d+)?)(?: ?(million|billion|万|亿))?")
SCALES = {"": 1, "million": 10**6, "billion": 10**9, "万": 10**4, "亿": 10**8}
MONTHS = ("Jan", "Feb", "March", "April", "May", "June", "July", "Aug", "Sep", "Oct", "Nov", "Dec")
HAN = "[\u4e00-\u9fff]"
WESTERN_PUNCTUATION = re.compile(rf"{HAN}[,;:?!(\"]|{HAN}\.(?![a-z.])|[,;?!)\"]{HAN}|\({HAN}")


def faults(english: str, translation: str) -> Iterator[str]:
    """Sets are compared, not counts, because one language repeats what another calls "it"."""
    (theirs, _), (ours, prose) = _parts(english), _parts(translation)
    months = {str(k) for k, month in enumerate(MONTHS, start=1) if month in english}
    ours["number"] -= months - theirs["number"]  # Chinese numbers its months.
    for kind in theirs:
        if lost := theirs[kind] - ours[kind]:
            yield f"lacks the {kind} {', '.join(sorted(lost))}"
        if added := ours[kind] - theirs[kind]:
            yield f"adds the {kind} {', '.join(sorted(added))}"
    if english.startswith("|") and english.count("|") != translation.count("|"):
        yield "has another number of columns"
    if _stray_stars(translation) > _stray_stars(english):
        yield "has * that Markdown shows as it is: put punctuation outside it, or a space after it"
    if ("**" in english) != ("**" in translation):
        yield "differs in having bold type"
    if found := WESTERN_PUNCTUATION.search(prose):
        yield f"has Western punctuation in {found[0]}"


def _parts(text: str) -> tuple[dict[str, set[str]], str]:
    """The parts that are not to be translated, by kind, and the prose between them."""
    parts = {"field": set(re.findall(r"<<\w+>>", text))}
    text = text.replace("!r}", "}")  # A language may put its own quotation marks around a field.
    text = re.sub(r"\\text\{[^{}]*\}", r"\\text", text)
    patterns = {"code": CODE, "formula": FORMULA, "link": LINK, "field": FIELD, "tag": TAG}
    for kind, pattern in patterns.items():
        found = {_bare(part) if kind == "formula" else part for part in pattern.findall(text)}
        parts[kind] = parts.get(kind, set()) | {" ".join(part.split()) for part in found}
        text = pattern.sub("□", text)
    parts["number"] = {_value(digits, scale) for digits, scale in NUMBER.findall(text)}
    return parts, text.replace("](□)", "]")


def _bare(formula: str) -> str:
    """A displayed formula may end with its sentence's punctuation."""
    return re.sub(r"[\s.,]*\$\$$", "$$", formula.replace("$$\n", "$$"))


def _value(digits: str, scale: str) -> str:
    plain = digits.replace(",", "")
    return f"{(Decimal(plain) * SCALES[scale]).normalize():f}" if scale else plain


def _stray_stars(markdown: str) -> int:
    spans = [span for block in PARSER.parse(markdown) for span in block.children or ()]
    return sum(span.content.count("*") for span in spans if span.type == "text")
