"""Answers typed with a Chinese input method: their words as arithmetic, and their punctuation."""

import re
import unicodedata
import warnings

from svmlib.language import tr
from svmlib.language.joining import listed, sentences

NAMES = {
    "最小值?|下限": "min",
    "最大值?|上限": "max",
    "召回率|查全率": "recall",
    "精确率|查准率": "precision",
    "平方合页(?:损失)?": "squaredhinge",
    "合页(?:损失)?": "hinge",
    "逻辑(?:损失)?": "logistic",
    "归一化后?": "normalised",
    "厘米": "cm",
    "毫米": "mm",
    "年龄": "age",
    "收入": "income",
    "线性核?": "linear",
    "rbf ?核": "rbf",
}
"""What the book's Chinese calls the entries of an answer. They are read in every edition."""

_DIGITS = dict(zip("零〇一二两三四五六七八九", "001223456789", strict=True))
_TENS = {"十": 10, "百": 100, "千": 1000}
_NUMERAL = "".join([*_DIGITS, *_TENS])
_SIGNS = {
    "——": "-",  # what the key for a dash types
    "根号下?": "√",
    "负的?|减去?": "-",
    "加上?": "+",
    "乘以?": "*",
    "除以": "/",
    "的?平方(?![根合])": "^2",
    "(?:约等于|等于|约为|大约|约|是|为)(?=[{}])": "=",
    "[和与](?=[{}])": ", ",
}
UNCLEAR = re.compile(rf"(?:分之|除|点|的?平方根|sqrt|[{_NUMERAL}])+")
"""Words that are still there after `as_arithmetic`, since they can be taken in two ways."""
_TERM = r"(?:[\d.]*√[\d.]+|[\d.]+|\([^()]*\))"

_LOOKALIKES = dict(zip("。、【】《》“”‘’—−×÷", ".,[]<>\"\"''--*/", strict=True))
_NOT_CODE = re.compile(
    r"""#[^\n]*|(?s:'''.*?'''|\"\"\".*?\"\"\")|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
)


def as_arithmetic(text: str) -> str:
    """负二分之根号三 becomes -(√3/2). A text with no Chinese stays as it is."""
    for words, sign in _SIGNS.items():
        text = re.sub(words.format(_NUMERAL), sign, text)
    text = text.replace("百分之", "100分之")
    # Not inside a word, such as 归一化, nor after a digit, where 一 may be meant for a minus.
    numeral = rf"(?:(?<![\d\u4e00-\u9fff])|(?<=分之))([{_NUMERAL}]+)(?:点([{''.join(_DIGITS)}]+))?"
    text = re.sub(rf"{numeral}(?![\d.{_NUMERAL}])", _in_digits, text)
    return re.sub(rf"({_TERM}) ?分之 ?({_TERM})", _as_fraction, text)


def _as_fraction(match: re.Match[str]) -> str:
    """根号三分之二 may be 2/√3 or √(2/3), and is left as it is."""
    below, above = match.groups()
    return match[0] if below.startswith("√") and above != "1" else f"(({above})/({below}))"


def _in_digits(match: re.Match[str]) -> str:
    """Only a numeral in its full form. 一百二 is 120 to some, and 102 to others."""
    digit = "([一二两三四五六七八九])"
    form = rf"(?:{digit}千)?零?(?:{digit}百)?零?(?:{digit}?(十))?(?:(?<![百千]){digit})?"
    if not (parts := re.fullmatch(form, match[1].replace("〇", "零"))):
        return match[0]
    thousands, hundreds, tens, ten, ones = parts.groups()
    places = thousands, hundreds, tens or (ten and "一"), ones
    whole = int("".join(_DIGITS[place or "零"] for place in places))
    return f"{whole}.{''.join(map(_DIGITS.__getitem__, match[2]))}" if match[2] else str(whole)


def full_width_advice(source: str) -> str:
    """Names the full-width signs outside the strings of `source`, if Python refuses it."""
    code = _NOT_CODE.sub(lambda match: "\n" * match[0].count("\n"), source)
    lines = enumerate(code.split("\n"), start=1)
    found = {n: signs for n, line in lines if (signs := [c for c in line if _half_width(c)])}
    if not found or _compiles(source):
        return ""
    first, *others = found
    changes = [
        tr("the wide space to an ordinary one")
        if sign.isspace()
        else tr("“{sign}” to “{half_width}”", sign=sign, half_width=_half_width(sign))
        for sign in dict.fromkeys(found[first])
    ]
    advice = tr(
        "Line {line} has full-width characters, which Python cannot read. Switch your input "
        "method to English (half-width), and change {changes}.",
        line=first,
        changes=listed(changes),
    )
    more = tr("The same goes for line(s) {lines}.", lines=listed(others[:10]))
    return sentences(advice, more if others else "")


def _half_width(sign: str) -> str:
    # Python reads full-width letters as it does ours.
    if unicodedata.east_asian_width(sign) == "F" and not sign.isalpha():
        return unicodedata.normalize("NFKC", sign)
    return _LOOKALIKES.get(sign, "")


def _compiles(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
