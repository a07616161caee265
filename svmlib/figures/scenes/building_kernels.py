"""Chapter 16: the spectrum kernel on a few words, and their map by kernel PCA."""

import unicodedata

import numpy as np

from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Slider, Switch, Words
from svmlib.figures.toolkit.scene import Cell, Dots, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.kernels import Normalised, Spectrum
from svmlib.language.phrases import Phrase

NUDGE = 1e-8  # Splits tied eigenvalues, so that rounding does not choose the axes.
TINY = 1e-6
LETTER = 0.024  # About the width of a letter, as a share of a panel.


def principal_map(K: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvalues of HKH, largest first and at least three, and each item's two coordinates."""
    n = len(K)
    H = np.eye(n) - 1 / n
    nudge = NUDGE * K.max(initial=0) * np.diag(np.arange(n, 0, -1))
    values, vectors = np.linalg.eigh(H @ (K + nudge) @ H)
    values = np.pad(values[::-1] * (values[::-1] > TINY * K.max()), (0, 2))
    axes = np.pad(vectors[:, ::-1], ((0, 0), (0, 1)))[:, :2]
    signs = np.sign(axes[(np.abs(axes) > 1e-3).argmax(axis=0), [0, 1]])
    return values, axes * signs * np.sqrt(values[:2])


def draw(length: int, scale: str, words: list[str]) -> Frame:
    if not words:
        panels = [Panel(Phrase("No words yet"), (0, 1, 0, 1), [], None)] * 2
        return Frame(
            panels, _readout(np.zeros(3)), problem=Phrase("Type some words, or press Reset.")
        )
    spectrum = Spectrum(int(length))
    K = (spectrum if scale == "counts" else Normalised(spectrum))(words, words)
    values, coordinates = principal_map(K)
    note = ""
    if not values.any():
        note = Phrase("The kernel cannot tell these words apart, so they all share one place.")
    elif values[2] > 0 and values[1] - values[2] < TINY * K.max():
        note = Phrase(
            "The second and third eigenvalues tie, so other maps are as good as this one."
        )
    return Frame([_table(K, words), _map(coordinates, words)], _readout(values), note=note)


def _readout(values: np.ndarray) -> dict[str, str]:
    return {
        Phrase("largest eigenvalues"): ", ".join(fitted.number(value, 2) for value in values[:3]),
        Phrase("variance on the map"): f"{values[:2].sum() / values.sum():.0%}"
        if values.any()
        else "—",
    }


def _letters(word: str) -> float:
    """A word's width, in Latin letters."""
    return sum(1.7 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in word)


def _table(K: np.ndarray, words: list[str]) -> Panel:
    left = LETTER * (max(map(_letters, words)) + 4)
    side = (1 - left) / len(words)
    top = 1 - left / 2
    marks: list[Mark] = []
    for i, word in enumerate(words):
        middle = top - (i + 0.5) * side
        marks.append(Label((left, middle), f"{word} {i + 1}", (-5, 0), "end"))
        marks.append(Label((left + (i + 0.5) * side, top), f"{i + 1}", (0, 9)))
        for j, value in enumerate(K[i]):
            x, text = left + j * side, f"{round(value, 2):g}".replace("0.", ".")
            area = (x, x + side, middle - side / 2, middle + side / 2)
            marks.append(Cell(area, 0.05 + 0.5 * value / max(K.max(), 1)))
            marks.append(Label((x + side / 2, middle), text, style="plain middle"))
    return Panel(Phrase("The Gram matrix of the words"), (0, 1, 0, 1), marks, None)


def _map(coordinates: np.ndarray, words: list[str]) -> Panel:
    reach = max(1.0, np.ceil(2.6 * np.abs(coordinates).max()) / 2)
    marks: list[Mark] = [
        Lines([[(-reach, 0), (reach, 0)], [(0, -reach), (0, reach)]], "guide"),
        Dots(coordinates, "dot"),
    ]
    taken: list[tuple[float, float, float]]  # Places, and widths in letters.
    taken = [(x, y, 1) for x, y in coordinates / (2 * reach)]
    for word, at in zip(words, coordinates, strict=True):
        x, y = at / (2 * reach)
        rise = 0.05
        while any(
            abs(x - u) < LETTER * (_letters(word) + size) / 2 and abs(y + rise - v) < 0.045
            for u, v, size in taken
        ):
            rise = -rise if rise > 0 else 0.05 - rise  # Above and below in turn, ever further.
        taken.append((x, y + rise, _letters(word)))
        lift = np.array([0, 2 * reach * rise])
        if abs(rise) > 0.05:
            marks.insert(0, Lines([[at, at + lift]], "guide"))
        marks.append(Label(at + lift, word))
    return Panel(
        Phrase("The words on their first two principal components"),
        (-reach, reach, -reach, reach),
        marks,
        (Phrase("first component"), Phrase("second component")),
    )


WORD_MAP = Scene(
    "word-map",
    Phrase("Which words does the kernel find alike?"),
    (
        Slider("length", Phrase("substring length"), 2, (1, 2, 3, 4, 5), whole=True),
        Switch("scale", Phrase("Kernel"), "counts", (Phrase("counts"), Phrase("normalised"))),
        Words("words", Phrase("Words"), ("slit", "slip", "grit", "grip", "lips", "girt")),
    ),
    {"dot": Phrase("a word")},
    draw,
)
