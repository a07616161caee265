"""Matplotlib's ways to choose fonts, colour maps and formats. The page's style sheet decides."""

from types import SimpleNamespace

__all__ = [
    "FontEntry",
    "LinearSegmentedColormap",
    "fontManager",
    "get_font_names",
    "set_matplotlib_formats",
    "withStroke",
]


def ignored(*_arguments: object, **_options: object) -> None:
    """Takes a setting that changes only how a picture looks."""


def get_font_names() -> list[str]:
    return []


class LinearSegmentedColormap:
    from_list = staticmethod(ignored)


FontEntry = set_matplotlib_formats = withStroke = ignored
fontManager = SimpleNamespace(ttflist=[])
