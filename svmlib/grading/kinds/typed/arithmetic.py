"""Arithmetic as it is written on paper. It is done in floats, so nothing typed can take long."""

import functools
import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

Value = Any
"""A float, or a list of values."""

_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "abs": abs,
}
_CONSTANTS = {"pi": math.pi, "e": math.e}
_SUFFIXES = {"%": 0.01, "千": 1e3, "万": 1e4, "亿": 1e8}
_BRACKETS = {"(": ")", "[": "]"}
WORDS = {*_FUNCTIONS, *_CONSTANTS, *_SUFFIXES}

# No number starts 00 or 05, so that the comma of 5,000 or 0,05 never parts two numbers.
_NUMBER = r"(?!0\d)(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_TOKEN = re.compile(rf"( *)(?:({_NUMBER})|(log(?:2|10)(?=\()|[a-z]+|\S))")


class _Token(NamedTuple):
    is_spaced: bool
    number: str
    symbol: str


@functools.lru_cache(maxsize=64)  # Most conventions leave most texts as they are.
def evaluate(text: str, spaces_separate: bool, tight: bool) -> Value | None:
    """The value of `text`, or None if it has none.

    If `spaces_separate`, "6 -2" is two numbers. If `tight`, 1/2√2 is 1/(2√2).
    """
    if not spaces_separate and text.lstrip().startswith("[") and "," not in text:
        return None  # NumPy printed it, and [6. -2.] is never 4.
    try:
        return _Parser(text, spaces_separate, tight).items("")
    except (ArithmeticError, ValueError, TypeError, RecursionError):
        return None


def flat(value: Value) -> list:
    """The numbers in a value, in reading order."""
    if isinstance(value, np.ndarray):
        return list(value.flat)
    if isinstance(value, list | tuple):
        return [number for item in value for number in flat(item)]
    return flat(np.asarray(value)) if np.ndim(value) else [value]


def _times(left: Value, right: Value) -> Value:
    if isinstance(left, list):
        return [_times(item, float(right)) for item in left]
    return _times(right, left) if isinstance(right, list) else left * right


def _over(left: Value, right: float) -> Value:
    return [_over(item, right) for item in left] if isinstance(left, list) else left / right


class _Parser:
    """Recursive descent, from the loosest bond to the tightest."""

    def __init__(self, text: str, spaces_separate: bool, tight: bool) -> None:
        found = [_Token(bool(space), *rest) for space, *rest in _TOKEN.findall(text)]
        self.tokens = [*found, _Token(False, "", ""), _Token(False, "", "")]
        self.spaces_separate, self.tight = spaces_separate, tight

    def take(self, *symbols: str) -> str:
        return self.tokens.pop(0).symbol if self.tokens[0].symbol in symbols else ""

    def at(self, symbol: str) -> bool:
        return self.tokens[0][1:] == ("", symbol)

    def items(self, closer: str) -> Value:
        """Values up to `closer`, in rows if semicolons part them. One value stands for itself."""
        rows = [[self.sum()]]
        while not self.at(closer):
            next_token, is_list = self.tokens[0], isinstance(rows[-1][-1], list)
            if self.take(";"):
                rows.append([])
            elif self.take(","):
                if self.at(closer):
                    break
            elif not (self.spaces_separate and next_token.is_spaced) and not (
                is_list and next_token.symbol in _BRACKETS
            ):
                raise ValueError("nothing parts two values")
            rows[-1].append(self.sum())
        self.tokens.pop(0)
        values = [row[0] if len(row) == 1 else row for row in rows]
        return values[0] if len(values) == 1 else values

    def sum(self) -> Value:
        value = self.product()
        while not self.starts_a_signed_item() and (sign := self.take("+", "-")):
            value = float(value) + float(self.product()) * (1 if sign == "+" else -1)
        return value

    def starts_a_signed_item(self) -> bool:
        return self.spaces_separate and self.tokens[0].is_spaced and not self.tokens[1].is_spaced

    def product(self) -> Value:
        value = self.signed()
        while True:
            if self.take("*") or self.multiplies(value):
                value = _times(value, self.signed())
            elif self.take("/"):
                divisor = self.signed()
                while self.tight and self.multiplies(divisor):
                    divisor = _times(divisor, self.signed())
                value = _over(value, float(divisor))
            else:
                return value

    def multiplies(self, left: Value) -> bool:
        """Whether a factor follows with no sign, as in 2√2."""
        is_spaced, _, symbol = self.tokens[0]
        is_factor = symbol in _FUNCTIONS or symbol in _CONSTANTS or symbol in _BRACKETS
        return is_factor and not isinstance(left, list) and not (is_spaced and self.spaces_separate)

    def signed(self) -> Value:
        if sign := self.take("+", "-"):
            return _times(self.signed(), 1.0 if sign == "+" else -1.0)
        value = self.atom()
        if suffix := self.take(*_SUFFIXES):
            value = _times(value, _SUFFIXES[suffix])
        return math.pow(value, self.signed()) if self.take("^") else value

    def atom(self) -> Value:
        if self.at(""):
            raise ValueError("it ends too soon")
        _, number, symbol = self.tokens.pop(0)
        if number:
            return float(number)
        if symbol in _BRACKETS:
            return self.items(_BRACKETS[symbol])
        if symbol in _FUNCTIONS:
            is_bracketed = self.tokens[0].symbol in _BRACKETS
            return _FUNCTIONS[symbol](self.atom() if is_bracketed else self.signed())
        if symbol in _CONSTANTS:
            return _CONSTANTS[symbol]
        raise ValueError("not arithmetic")
