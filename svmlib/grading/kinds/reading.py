"""The numbers in an answer, which is typed text or a Python value, in the shape that was asked."""

from collections.abc import Iterator, Sequence

import numpy as np

from svmlib.grading.kinds.typed import arithmetic, naming, spelling
from svmlib.language import tr
from svmlib.language.joining import listed, sentences

Shape = tuple[int | None, ...]
"""The shape of an answer. None stands for any length."""

MAX_CHARACTERS = 1000


class UnreadableError(ValueError):
    """The answer is not made of numbers, or not of as many as were asked for."""


def as_floats(value: object) -> np.ndarray | None:
    """`value` as an array of floats, or None if it is not made of real numbers."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":  # Fractions and Decimals; astype would turn None into NaN.
            return np.reshape([float(item) for item in array.flat], array.shape)
        return array.astype(float) if array.dtype.kind in "biuf" else None
    except (TypeError, ValueError, OverflowError):
        return None


def read(
    answer: object, shape: Shape, names: Sequence[str] = (), units: Sequence[str] = ()
) -> np.ndarray:
    """The finite numbers in `answer`, in the given shape. The right answer plays no part."""
    if isinstance(answer, str):
        array = _read_text(answer, shape, names, units)
    else:
        array = _read_value(answer, shape)
    if not np.isfinite(array).all():
        raise UnreadableError(tr("The answer holds an infinity or a NaN."))
    return array


def refuse_thousands(value: object) -> None:
    """Python takes 7,500 for (7, 500) and 30,000 for (30, 0), which `read` takes for decimals."""
    match value:
        case tuple([int(), int(rest)]) if rest == 0 or 100 <= rest <= 999:
            raise UnreadableError(
                tr(
                    "Python takes a comma for a pair. Use a decimal point, "
                    "and no comma for thousands."
                )
            )


def describe(shape: Shape) -> str:
    if shape in [(), (1,)]:
        return tr("one number")
    if len(shape) == 1:
        return tr("{count} numbers", count=shape[0]) if shape[0] else tr("a list of numbers")
    if shape[0]:
        return tr("{rows} rows of {count} numbers", rows=shape[0], count=shape[1])
    return tr("a list of rows of {count} numbers", count=shape[1])


def _misfit(value: object, shape: Shape, problem: str = "") -> UnreadableError:
    row = "(1, -2.5)" if shape == (2,) else "(1, -2.5, 1/4)"
    forms = [tr("2.5, 1/4 or 2*sqrt(2)"), row, "[(0, 1), (2, 3.5)]"]
    numbers = _in_one_row(value)
    if numbers is None or not numbers.size:
        found = sentences(tr("That cannot be read as {wanted}.", wanted=describe(shape)), problem)
    else:
        found = tr(
            "This asks for {wanted}; you gave {given}.",
            wanted=describe(shape),
            given=describe(numbers.shape),
        )
    remedy = tr("Write it in a form such as {form}.", form=forms[len(shape)])
    return UnreadableError(sentences(found, remedy))


def _in_one_row(value: object) -> np.ndarray | None:
    try:
        return as_floats(arithmetic.flat(value))
    except (ValueError, RecursionError):  # It is ragged and no list, or it holds itself.
        return None


def _fit(value: object, shape: Shape) -> np.ndarray | None:
    """`value` in the shape. A row may be grouped, as in ((w₁, w₂), b), and rows may run on."""
    array = _in_one_row(value) if len(shape) == 1 and shape[0] else as_floats(value)
    if array is None or not array.size:
        return None
    array = array.squeeze()
    if len(shape) == 2 and array.ndim == 1 and shape[1] and array.size % shape[1] == 0:
        array = array.reshape(-1, shape[1])
    array = array.reshape((1,) * (len(shape) - array.ndim) + array.shape)
    sizes_agree = all(want in (None, got) for want, got in zip(shape, array.shape, strict=False))
    return array if array.ndim == len(shape) and sizes_agree else None


def _read_value(value: object, shape: Shape) -> np.ndarray:
    match value:
        # Python takes 2,83 for a pair. It takes 0,5 and -0,5 for the same pair.
        case tuple([int(whole), int(decimals)]) if shape == () and decimals >= 0:
            if whole == 0:
                raise UnreadableError(tr("Python takes a comma for a pair. Use a decimal point."))
            value = float(f"{whole}.{decimals}")
    if (array := _fit(value, shape)) is None:
        raise _misfit(value, shape)
    return array


def _read_text(text: str, shape: Shape, names: Sequence[str], units: Sequence[str]) -> np.ndarray:
    """The most literal reading that fits. Two that fit, and are as literal, are not guessed at."""
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(
            tr("An answer may have at most {count} characters.", count=MAX_CHARACTERS)
        )
    pieces = naming.split(spelling.tidy(text))
    texts = [spelling.without_units(piece.text, units) for piece in pieces]
    misfit = None
    for readings in _readings(texts):
        misfit = misfit or next(iter(readings), None)
        fits = {
            tuple(array.flat): (values, array)
            for values in readings
            if (array := _fit(_joined(values), shape)) is not None
        }
        if len(fits) > 1:
            raise _ambiguous(text, sorted(fits), shape)
        for values, array in fits.values():
            return _in_order(pieces, values, array, names) if shape and shape[0] else array
    raise _misfit(misfit, shape, spelling.obstacle(" ".join(texts), units))


def _ambiguous(text: str, meanings: list[tuple[float, ...]], shape: Shape) -> UnreadableError:
    rows = [", ".join(f"{x:.10g}" for x in meaning) for meaning in meanings]
    either = tr("{this} or {that}", this="", that="").join(f"({r})" if shape else r for r in rows)
    return UnreadableError(
        tr("{text} could mean {meanings}. Write one of those.", text=text.strip(), meanings=either)
    )


def _readings(texts: list[str]) -> Iterator[list[list[arithmetic.Value]]]:
    """Groups of equally literal readings, the most literal first. A reading has a value a text."""
    for conventions in spelling.conventions(" ".join(texts)):
        for spaces_separate in True, False:
            readings = [
                [arithmetic.evaluate(respell(text), spaces_separate, tight) for text in texts]
                for respell in conventions
                for tight in (False, True)
            ]
            yield [values for values in readings if None not in values]


def _joined(values: list[arithmetic.Value]) -> arithmetic.Value:
    return values[0] if len(values) == 1 else values


def _in_order(
    pieces: list[naming.Piece], values: list, array: np.ndarray, names: Sequence[str]
) -> np.ndarray:
    counts = [len(arithmetic.flat(value)) for value in values]
    places = naming.places(pieces, counts, names)
    if places is None:
        remedy = tr("Give the numbers alone, in the order that the question asks for.")
        if names:
            remedy = tr("Give the numbers alone, in the order {order}.", order=listed(names))
        doubt = tr("The names leave it unclear which number is which.")
        raise UnreadableError(sentences(doubt, remedy))
    return array.ravel()[np.argsort(places)].reshape(array.shape)
