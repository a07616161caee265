"""Every exercise of the book, over many seeds."""

import inspect
import re
from itertools import combinations

import numpy as np
import pytest

from svmlib.grading import Choice, Construction, Function, Number
from svmlib.grading.catalogue import book, chapters
from svmlib.grading.kinds.exercise import fresh_namespace, show
from svmlib.grading.kinds.function import TRIALS, _call

SEEDS = range(25)


def each(*kinds):
    chosen = [exercise for exercise in book().values() if isinstance(exercise, kinds or object)]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.id)


def run(code):
    namespace = fresh_namespace()
    exec(code, namespace)
    return namespace


@each()
def test_the_solution_passes_and_the_starter_is_unanswered(exercise):
    for seed in SEEDS:
        result = exercise.judge_in(run(exercise.solution_code(seed)), seed, secret=str(seed))
        assert result.passed, f"seed {seed}: {result}"
    assert exercise.judge_in(run(exercise.starter()), 0).status == "unanswered"


@each()
@pytest.mark.slow
def test_every_known_mistake_draws_its_own_hint(exercise):
    for seed in SEEDS:
        wrong_answers = exercise.wrong_answers(seed)
        assert len({hint for _, hint in wrong_answers}) == len(wrong_answers) >= 2
        for answer, hint in wrong_answers:
            result = exercise.judge(answer, seed)
            assert (result.status, result.hint) == ("wrong", hint), f"seed {seed}"


@each(Function)
def test_no_secret_is_likely_to_hide_a_mistake(exercise):
    def differ(one, other, case):
        return not exercise._matches(_call(one, case), _call(other, case), case)

    drawn = [case for seed in range(5) for case in exercise.cases(seed, "")[:TRIALS]]
    functions = [exercise.solution, *(mistake.solution for mistake in exercise.mistakes)]
    for earlier, later in combinations(functions, 2):
        if not any(differ(later, earlier, case) for case in exercise.edge_cases):
            alike = np.mean([not differ(later, earlier, case) for case in drawn])
            assert alike**TRIALS < 1e-6


@each()
def test_the_text_is_complete(exercise):
    for seed in SEEDS:
        for text in exercise.question(seed), exercise.worked_solution(seed):
            assert text.count("$") % 2 == 0
            prose = text.partition("```")[0]
            assert not re.search(r"<<|\bnan\b|\de-\d|[-+] -\d|--\d|[\t\f\b\r\a\v]", prose), prose


@each()
def test_nonsense_is_never_right_and_never_raises(exercise):
    ragged = [[1, 2], [3]]
    for answer in "banana", float("nan"), {}, [], ragged, [None], 1j, print, 10**400, np.eye(9):
        assert not exercise.judge(answer).passed


@each(Function)
def test_no_constant_passes(exercise):
    for case in exercise.cases(0, "")[::4]:
        value = exercise.solution(*case)
        assert exercise.judge(lambda *inputs, value=value: value).status == "wrong"


@each(Function)
def test_labels_always_hold_both_classes(exercise):
    names = list(inspect.signature(exercise.solution).parameters)
    for case in [case for seed in range(5) for case in exercise.cases(seed, "")]:
        assert set(dict(zip(names, case, strict=True)).get("y", [1, -1])) == {1, -1}


@each(Function)
def test_grading_tries_other_inputs(exercise):
    again = exercise.cases.afresh(exercise, 3)
    assert repr(exercise.cases(3, "")) == repr(again) != repr(exercise.cases(3, "3"))


@each(Number, Construction)
def test_three_significant_figures_pass(exercise):
    for seed in SEEDS:
        typed = show(exercise.solution(exercise.variant(seed)), digits=3)
        assert exercise.judge(typed, seed).passed, f"seed {seed}: {typed}"


@each(Number, Function, Construction)
def test_there_are_steps_in_plain_text(exercise):
    """A choice needs none, since each of its options has a reason."""
    assert len(set(exercise.steps)) == len(exercise.steps) >= 2
    for step in exercise.steps:
        assert not re.search(r"<<|\$|\\[a-z]|\n", step), step


@each(Number, Construction)
def test_named_entries_pass_in_any_order(exercise):
    values = np.ravel(exercise.solution(exercise.variant(0)))
    assert len(exercise.names) in (0, len(values))
    entries = [f"{name} = {show(x, 10)}" for name, x in zip(exercise.names, values, strict=False)]
    if entries:
        assert exercise.judge(", ".join(reversed(entries))).passed


@each(Number, Choice)
def test_the_seed_varies_the_answer(exercise):
    assert len({exercise.solution_code(seed) for seed in SEEDS}) > 1


def test_each_chapter_has_five_or_more_and_no_name_is_used_twice():
    exercises = [exercise for chapter in chapters().values() for exercise in chapter]
    assert min(map(len, chapters().values())) >= 5
    assert len({exercise.name for exercise in exercises}) == len(book()) == len(exercises)
