"""The part of Matplotlib's Axes that surrounds the marks: limits, ticks, names and the legend."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

from svmlib.language import pictures, tr
from svmlib.site.browser.cells.stand_ins.absent import AbsentError
from svmlib.site.browser.cells.stand_ins.picture import Layer, Scale, plain, plot_html
from svmlib.site.browser.cells.stand_ins.styles import ignored


class Decoration:
    """A part of a plot whose look is fixed here, so that all its methods do nothing."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return ignored

    def __getitem__(self, _key: object) -> Self:
        return self


class Frame:
    spines = Decoration()
    grid = tick_params = minorticks_off = set_axis_off = staticmethod(ignored)

    def __init__(self, figure: Any) -> None:
        self.figure, self.x, self.y = figure, Scale(), Scale()
        self.layers: list[Layer] = []
        self.is_equal, self._title = False, ""
        self._legend: list[Layer] = []

    def html(self) -> str:
        return plot_html(self.layers, self.x, self.y, self._title, self.is_equal, self._legend)

    def __repr__(self) -> str:
        return "<Axes>"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise AbsentError(tr("Matplotlib's {name}", name=f"Axes.{name}"))

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            getattr(self, f"set_{name}")(value)

    def legend(self, *given: Any, **_style: Any) -> Decoration:
        self._legend = [layer for layer in self.layers if layer.label]
        if given:
            pairs = zip(given[0] if len(given) == 2 else self.layers, given[-1], strict=False)
            self._legend = [replace(layer, label=str(label)) for layer, label in pairs]
        return Decoration()

    def set_title(self, title: str, **_style: Any) -> None:
        self._title = title

    def set_xlabel(self, name: str, **_style: Any) -> None:
        self.x.name = name

    def set_ylabel(self, name: str, **_style: Any) -> None:
        self.y.name = name

    def set_xlim(self, left: Any = None, right: Any = None) -> None:
        _limit(self.x, left, right)

    def set_ylim(self, bottom: Any = None, top: Any = None) -> None:
        _limit(self.y, bottom, top)

    def get_xlim(self) -> tuple[float, ...]:
        return _limits(self.x)

    def get_ylim(self) -> tuple[float, ...]:
        return _limits(self.y)

    def set_xscale(self, kind: str, **_style: Any) -> None:
        self.x.is_log = _is_log(kind)

    def set_yscale(self, kind: str, **_style: Any) -> None:
        self.y.is_log = _is_log(kind)

    def set_xticks(self, ticks: Iterable[float], labels: Any = None, **style: Any) -> None:
        self.x.ticks = _ticks(list(ticks), labels, style)

    def set_yticks(self, ticks: Iterable[float], labels: Any = None, **style: Any) -> None:
        self.y.ticks = _ticks(list(ticks), labels, style)

    def set_aspect(self, aspect: object, **_style: Any) -> None:
        self.is_equal = aspect in ("equal", 1)

    def axis(self, setting: Any) -> None:
        if isinstance(setting, str):
            self.is_equal |= setting in ("equal", "scaled", "square")
        else:
            self.set(xlim=setting[:2], ylim=setting[2:])

    def invert_yaxis(self) -> None:
        self.y.is_inverted = not self.y.is_inverted


def _limit(scale: Scale, low: Any, high: Any) -> None:
    low, high = low if isinstance(low, Iterable) else (low, high)
    scale.low = scale.low if low is None else low
    scale.high = scale.high if high is None else high


def _limits(scale: Scale) -> tuple[float, ...]:
    return tuple(10**end if scale.is_log else end for end in scale.span())


def _is_log(kind: str) -> bool:
    if kind not in ("linear", "log"):
        raise AbsentError(tr("Matplotlib's {kind} scale", kind=kind))
    return kind == "log"


def _ticks(places: list[float], labels: Any, style: dict[str, Any]) -> dict[float, str]:
    labels = [f"{at:g}" for at in places] if labels is None else labels
    is_typed = not style.get("parse_math", True)
    texts = [str(label) if is_typed else plain(label, pictures.TICK) for label in labels]
    return dict(zip(places, texts, strict=True))
