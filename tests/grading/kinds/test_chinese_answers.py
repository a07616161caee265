"""What a Chinese input method types, and that no verdict depends on the language."""

import re

import numpy as np
import pytest

from svmlib.grading import Choice, Function, Number, catalogue, check
from svmlib.grading.kinds.exercise import fresh_namespace
from svmlib.grading.kinds.reading import UnreadableError, read
from svmlib.grading.kinds.typed.chinese import full_width_advice
from svmlib.grading.practice.page import check_typed
from svmlib.language import speaking

ROOT_2 = 2**0.5
READINGS = {
    12.5: "１２．５ | 12。5 | 12。5。 | 十二点五 | 答案是12.5 | 答：“12.5” | 25÷2 | 2。5×5",
    -3: "－6除以2 | －３ | —3 | ——3 | 负三 | 【－3】 | 1减4",
    2 * ROOT_2: "2根号2 | 根号8 | 根号下8 | ２√２ | 二根号二 | 2乘以根号2",
    ROOT_2 / 2: "二分之根号二 | 根号2分之1 | （根号2）／2",
    0.05: "百分之五 | ５％ | 二十分之一 | 零点零五",
    1005: "一千零五 | 1千加5",
    (1, -2, 3): "1，－2，3 | 1、——2、3 | 1；-2；3 | （１，－２，３）。 | 1\u3000-2\u30003 "
    "| 一、负二、三 | b为3，w为（1，－2）",
}
NOT_PROSE = re.compile(r"```.*?```|`[^`]+`|\$\$.+?\$\$|\$[^$]+\$|（[A-Za-z -]+）", re.DOTALL)
ENGLISH_WORDS = re.compile(r"(?i)\b(the|and|is|of|with|your|years|feet)\b|([a-z]{3,} ){3}")


@pytest.mark.parametrize(("value", "spellings"), READINGS.items())
def test_a_chinese_spelling_is_understood(value, spellings):
    for text in spellings.split(" | "):
        assert read(text, np.shape(value), ("w₁", "w₂", "b")) == pytest.approx(value), text


@pytest.mark.parametrize("text", ["一百二", "4除2", "根号三分之二", "一3", "2……3", "4的平方根"])
def test_what_may_mean_two_things_is_not_guessed_at(text):
    with pytest.raises(UnreadableError, match="two ways"):
        read(text, ())


@pytest.mark.parametrize("form", ["（{}）", "选{}。", "答案：{}", "“{}”", "【{}】", "{}选项"])
def test_a_letter_may_be_dressed_in_chinese(form):
    exercise = catalogue.find("margin-who-matters")
    letter = exercise.solution_code(0)[-2]
    assert exercise.judge(form.format(chr(ord(letter) + 0xFEE0))).passed


@pytest.mark.slow
def test_full_width_code_is_refused_with_the_characters_and_their_line():
    code = (
        'def empty_street(w, b, X, y):\n    "宽，窄"  # 好。\n    return max（1，2）\n\u3000x = 1'
    )
    with speaking("zh"):
        reply = check_typed({"id": "margin-any-line", "answer": code})
    assert reply["status"] == "unreadable"
    for words in "第 3 行", "“（”改成“(”", "“，”改成“,”", "半角", "第 4 行":
        assert words in reply["hint"]
    assert "“。”" not in reply["hint"]
    assert full_width_advice('x = "（1，2）"  # ，\nx +') == ""


def test_check_explains_a_cell_that_full_width_signs_kept_from_running(capsys):
    _ih = ["", "margin_width = ...", "margin_width ＝ 3。8"]
    check("margin-width")
    assert "change “＝” to “=”, “。” to “.”." in capsys.readouterr().out


def english_in(text):
    text = re.sub(r"Error.*", "", text)  # Python words its own errors.
    return ENGLISH_WORDS.search(NOT_PROSE.sub("□", text))


def verdicts(exercise, seed):
    exec(exercise.solution_code(seed), namespace := fresh_namespace())
    others = [lambda *_: None] if isinstance(exercise, Function) else [1234.5, "?", (1, 2, 3)]
    wrong = [answer for answer, _ in exercise.wrong_answers(seed)]
    return [exercise.judge_in(namespace, seed), *(exercise.judge(a, seed) for a in wrong + others)]


@pytest.mark.slow
@pytest.mark.parametrize("key", catalogue.book())
def test_an_exercise_is_the_same_in_chinese_but_for_its_words(key, seed=3):
    original = catalogue.find(key)
    english = verdicts(original, seed)
    with speaking("zh"):
        exercise = catalogue.find(key)
        chinese = verdicts(exercise, seed)
        comments = re.findall(r'(?:# |""")(.+)', exercise.solution_code(seed) + exercise.starter())
        texts = [exercise.title, exercise.question(seed), exercise.worked_solution(seed)]
        texts += [*comments, *map(str, chinese)]
    assert chinese[0].passed
    assert [(r.status, r.credit) for r in chinese] == [(r.status, r.credit) for r in english]
    hints = [hint for _, hint in exercise.wrong_answers(seed)]
    assert [result.hint for result in chinese[1 : len(hints) + 1]] == hints
    assert len(set(hints)) == len({hint for _, hint in original.wrong_answers(seed)})
    assert [text for text in texts if english_in(text)] == []
    if isinstance(exercise, Choice):
        assert exercise.solution_code(seed) == original.solution_code(seed)


@pytest.mark.slow
def test_written_questions_have_no_english_left():
    with speaking("zh"):
        questions = [item for own in catalogue.written().values() for item in own]
        texts = [
            text
            for item in questions
            for text in (item.question(0), item.worked_solution(0), item.marking_scheme(0))
        ]
    assert [text for text in texts if english_in(text)] == []


@pytest.mark.slow
def test_the_chinese_names_of_entries_are_read_in_any_order_and_either_language():
    with speaking("zh"):
        named = [
            item
            for item in catalogue.book().values()
            if isinstance(item, Number) and item.names != item.original.names
        ]
    assert len(named) > 5
    for exercise in named:
        pairs = zip(exercise.names, exercise.solution(exercise.variant(0)), strict=True)
        text = "，".join(f"{name}＝{float(value)}" for name, value in reversed(list(pairs)))
        assert exercise.judge(text).passed, text
        assert exercise.original.judge(text).passed, text
