"""One spelling for what people write in many: other scripts, LaTeX, NumPy's printing, commas."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from svmlib.grading.kinds.typed import chinese
from svmlib.grading.kinds.typed.arithmetic import WORDS
from svmlib.language import ENGLISH, current_language, tr

Respelling = Callable[[str], str]

_CHARACTERS = str.maketrans(
    dict.fromkeys("−–—―‐‒", "-")
    | dict.fromkeys("【〔〖「『", "[")
    | dict.fromkeys("】〕〗」』", "]")
    | dict.fromkeys("⟨〈《", "(")
    | dict.fromkeys("⟩〉》", ")")
    | dict.fromkeys("×∗✕⋅∙", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≈≃≅≒", "=")
    | dict.fromkeys("“”‘’`", "'")
    | {"。": ".", "、": ", ", "π": "pi", "√": "sqrt", "≤": "<", "≥": ">", "⩽": "<", "⩾": ">"}
)
_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_REWRITES = [
    # LaTeX
    (rf"\\[dt]?frac ?(?:{_BRACED}|(\d)) ?(?:{_BRACED}|(\d))", r"((\1\2)/(\3\4))"),
    (r"\\(?:cdot|times)", "*"),
    (r"\\approx", "="),
    (r"\\leq?\b", "<"),
    (r"\\(?:left|right|text|mathrm|[,;! ])|\$", " "),
    (r"\\(?=[a-z%])", ""),
    # Python, and what it prints
    (r"#.*|\b(?:np|numpy|math)\.|, ?dtype=[\w.']+", ""),
    (r"(?<=\d)['_](?=\d{3}(?!\d))", ""),
    (r"['\"]", ""),
    (r"\b(?:array|matrix|tensor|float\d*|int\d+|decimal)(?=\()", ""),
    (r"\bfraction\((-?\d+), ?(\d+)\)", r"(\1/\2)"),
    (r"(?<=[)\]])(?:\^t|\.t|t|\^\(t\))(?!\w)", ""),
    (r"\*\*", "^"),
    # Prose
    ("!=", "≠"),
    (r"(?<=[\d)%]) ?[~〜] ?", ", "),  # a range
    ("~", "="),
    (r"(?<=\d) ?[x·] ?(?=10\^)", "*"),
    (r"\b(?:about|approx(?:imately|\.)?|roughly)(?!\w)|大约|约等于|约为|约|\bis\b|是|为|等于", "="),
    (r",? ?(?:\band\b|和|与)", ", "),
    (r" ?per ?cent\b", "%"),
    (r"([a-zα-ω\u4e00-\u9fff][\w\[\]]*) ?:=?", r"\1="),  # but not a ratio, such as 1:4
    (r"=[= ]*", "="),
    (r"([<>])=", r"\1"),
    (r"^ *=|[.,; ]+$", ""),
    (r"^([^<=]+)<[^<=]*[a-zα-ω][^<=]*<([^<=]+)$", r"\1, \2"),  # the two ends of 1 ≤ b ≤ 2
]

_THOUSANDS = r"(?<![\d.,])[1-9]\d{{0,2}}(?:{0}\d{{3}})+(?!,?\d)"


def plain(text: str) -> str:
    """The text in lower case, with ASCII in place of each character that stands for it."""
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    # Left to Unicode's normal form, 2² would become 22, 1½ would become 11/2, and 1₂ would be 12.
    text = re.sub(r"[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    text = re.sub(r"(\d+) ?([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = re.sub(r"[¼-¾⅐-⅞]", r"(\g<0>)", text)
    text = re.sub(r"(?<=\d)[₀-₉]", r"_\g<0>", text)
    return " ".join(unicodedata.normalize("NFKC", text).translate(_CHARACTERS).lower().split())


def tidy(text: str) -> str:
    """The text as arithmetic, names and units, without what only dresses them."""
    text = plain(chinese.as_arithmetic(text))
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text.replace("{", "(").replace("}", ")").strip()


def without_units(text: str, units: Sequence[str]) -> str:
    words = sorted(map(plain, [*units, "units", "unit"]), key=len, reverse=True)
    unit = "|".join(map(re.escape, words))
    return re.sub(rf"(?<=[\d.)\]千万亿]) *(?:\( *(?:{unit}) *\)|(?:{unit})(?!\w))", "", text)


def conventions(text: str) -> list[list[Respelling]]:
    """The ways to take commas, spaces and dots. Earlier groups are more literal."""
    times = partial(re.sub, "·", "*")
    raised_point = partial(re.sub, r"(?<![\d.])(\d+)·(?=\d)", r"\1.")

    def thousands(text: str) -> str:
        return re.sub(_THOUSANDS.format(","), lambda m: m[0].replace(",", ""), times(text))

    def decimal_commas(text: str) -> str:
        return re.sub(r"(?<=\d),(?=\d)", ".", times(text))

    def spaces_join(text: str) -> str:
        text = re.sub(r"(?<![\d./^])(\d+) ([1-9]/\d+)(?![\d.])", r"(\1+\2)", times(text))
        return re.sub(_THOUSANDS.format(" "), lambda m: m[0].replace(" ", ""), text)

    # Someone who writes a decimal point means no decimal by a comma, unless nothing else fits.
    has_point = re.search(r"\.\d", text)
    return [
        [times, lambda text: times(raised_point(text))],
        [thousands] if has_point else [thousands, decimal_commas],
        [decimal_commas],
        [spaces_join, lambda text: spaces_join(decimal_commas(text))],
    ]


def obstacle(text: str, units: Sequence[str]) -> str:
    """What keeps a tidied text from being read, if that can be named."""
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in WORDS]
    if any(map(chinese.UNCLEAR.fullmatch, words)) or "......" in text:  # The key ^ types ……
        return tr(
            "It could be taken in two ways. Use digits, and the half-width signs - . / ^ alone."
        )
    if words and re.search(r"\d", text):
        if units:
            return tr(
                'Leave out "{word}", and give the value alone, in {unit}.',
                word=words[0],
                unit=_spoken(units),
            )
        return tr('Leave out "{word}", and give the value alone.', word=words[0])
    if re.search(r"[<>±≠]", text):
        return tr("Give the value alone, with no inequality or range.")
    if len(re.findall(r"[(\[]", text)) != len(re.findall(r"[)\]]", text)):
        return tr("Its brackets do not pair up.")
    return ""


def _spoken(units: Sequence[str]) -> str:
    """The first spelling of the unit in the reader's script."""
    is_english = current_language() == ENGLISH
    return next((unit for unit in units if unit.isascii() == is_english), units[0])
