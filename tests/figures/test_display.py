"""A picture is shown in the current language, with a real glyph for every character."""

import logging
import re
import warnings

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

from svmlib.figures import display
from svmlib.figures.plots import reports
from svmlib.language import pictures, speaking


@pytest.fixture(autouse=True)
def no_missing_glyph(monkeypatch, caplog):
    monkeypatch.setattr(display, "INSTALLED_FONTS", ())
    with warnings.catch_warnings(action="error", category=UserWarning):
        yield
    plt.close("all")
    assert [r.message for r in caplog.get_records("call") if r.levelno >= logging.WARNING] == []


def words_in(svg):
    """Matplotlib puts each text in a comment before its outlines."""
    return {
        text for text in re.findall("<!-- (.*?) -->", svg) if not re.fullmatch(r"[−\d.]+", text)
    }


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("1,200 shoppers: m = 0.25", "1,200 位顾客：m = 0.25"),
        ("no weight above 1/4", "权重都不超过 1/4"),
        ("weight on $x_2$", "$x_2$ 的权重"),
        ("7 of my {own} {0}", "7 of my {own} {0}"),
    ],
)
def test_numbers_are_carried_over_and_unknown_words_stay(english, chinese):
    assert pictures.translated(english) == english
    with speaking("zh"):
        assert pictures.translated(english) == chinese


@pytest.mark.slow
def test_every_kind_of_text_is_translated_while_shown_and_then_put_back():
    with plt.rc_context({"font.family": display.families()}):
        figure, ax = plt.subplots()
        ax.bar(["logistic", "mine"], [1, 2], label="logistic")
        ax.set_yticks([1], ["trees"])
        ax.set_title("Contours of $D$")
        ax.set_xlabel("loss", weight="bold")
        ax.annotate("我的 $x$", (0, 1))
        ax.legend()
        with speaking("zh"):
            chinese = words_in(display.as_svg(figure))
        english = words_in(display.as_svg(figure))
    kept = {"mine", "我的 $x$"}
    assert chinese == kept | {"逻辑回归", "逻辑损失", "提升树", "$D$ 的等高线", "损失"}
    assert english == kept | {"logistic", "trees", "Contours of $D$", "loss"}


@pytest.mark.slow
def test_a_figure_placed_by_hand_is_not_laid_out_for_its_second_language():
    with plt.rc_context({"font.family": display.families(), "figure.constrained_layout.use": True}):
        figure = plt.figure(layout="none")
        figure.add_axes((0, 0, 1, 1)).text(0, 0, "Margin")
        _, metadata = display.in_every_language(figure)
    assert words_in(metadata["svmlib"]["zh"][display.SVG]) == {"间隔"}
    assert figure.axes[0].get_position().bounds == (0, 0, 1, 1)


@pytest.mark.slow
def test_a_users_classes_stay_as_typed_and_need_no_installed_font(tmp_path):
    classes = ["trees", "spam", "鸢尾"]
    with speaking("zh"):
        figure = reports.confusion(classes, classes).figure
        assert words_in(display.as_svg(figure)) == {*classes, "预测值", "真实值", "混淆矩阵"}
        figure.savefig(tmp_path / "saved.pdf")
        assert words_in(display.as_svg(reports.projection([[0], [1], [2]], classes).figure)) > {
            *classes
        }


@pytest.mark.slow
@pytest.mark.parametrize("for_the_build", [False, True])
def test_a_notebook_carries_other_languages_only_for_the_build(for_the_build, monkeypatch):
    monkeypatch.setenv(pictures.EVERY_LANGUAGE, "1" * for_the_build)
    start = "import svmlib.figures.plots as p, svmlib\np.use_style()"
    plot = "p.points([[0, 0], [1, 1]], [0, 1], title='Three points', labels=('', ''));"
    sources = [start, plot, "svmlib.use_language('zh')", plot]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    (english,), (chinese,) = notebook.cells[1].outputs, notebook.cells[3].outputs
    assert words_in(english.data[display.SVG]) == {"Three points"}
    assert words_in(chinese.data[display.SVG]) == {"三个点"}
    if for_the_build:
        forms = english.metadata.svmlib
        assert (forms.words, forms.zh.keys()) == (["Three points"], english.data.keys())
        assert words_in(forms.zh[display.SVG]) == {"三个点"}
    else:
        assert english.metadata == {}
