"""Checking an answer from inside a notebook."""

import re
import sys
from dataclasses import replace

from svmlib.grading.catalogue import find
from svmlib.grading.errors import GradingError
from svmlib.grading.kinds.exercise import Result
from svmlib.grading.kinds.typed.chinese import full_width_advice
from svmlib.language import tr


def check(exercise: str, *, seed: int = 0, step: int = 0) -> None:
    """Print feedback on your answer to the exercise with this id.

    The answer is the variable or function that the exercise's starter code names. A worksheet
    passes its `seed`, because its numbers differ from the book's. With `step=2`, the first two
    steps towards the solution are printed too.
    """
    caller = sys._getframe(1)
    try:
        print(_feedback(exercise, {**caller.f_globals, **caller.f_locals}, seed, step))
    except GradingError as error:
        print(error)


def _feedback(exercise_id: str, namespace: dict[str, object], seed: int, step: int) -> str:
    if not isinstance(step, int) or step < 0:
        raise GradingError(
            tr("step must be a whole number, such as step=1. It is {step!r}.", step=step)
        )
    exercise = find(exercise_id)
    result = exercise.judge_in(namespace, seed)
    if result.passed:
        return str(result)
    if advice := full_width_advice(_last_cell_with(exercise.name, namespace)):
        return str(Result("unreadable", tr("Your answer's cell did not run."), advice))
    shown = max(step, 1) if result.steps else step
    lines = [str(replace(result, steps=exercise.steps[:shown]))]
    if shown < len(exercise.steps) and (shown or result.status == "wrong"):
        options = f"seed={seed}, step={shown + 1}" if seed else f"step={shown + 1}"
        call = f'check("{exercise.id}", {options})'
        if shown:
            lines.append(tr("For the next step, run {call}.", call=call))
        else:
            lines.append(tr("For a first step, run {call}.", call=call))
    elif step > len(exercise.steps):
        lines.append(tr("There are no more steps."))
    return "\n".join(lines)


def _last_cell_with(name: str, namespace: dict[str, object]) -> str:
    """From IPython's history, which also holds the cells that it could not run."""
    history = namespace.get("_ih")
    sets_it = re.compile(rf"(?m)^(def\s+)?{name}\b").search
    return next(filter(sets_it, reversed(history)), "") if isinstance(history, list) else ""
