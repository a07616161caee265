"""Writing an assignment's folder: worksheets, solutions, the page for browsers, and the record."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from svmlib.grading.course.roster import Roster, Student
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import RECORD, Assignment
from svmlib.grading.homework.destination import require_writable
from svmlib.grading.homework.web_page import web_page
from svmlib.grading.homework.worksheet import worksheet
from svmlib.grading.kinds.exercise import Exercise, fresh_namespace
from svmlib.grading.kinds.function import describe_error
from svmlib.grading.kinds.numeric import Numeric
from svmlib.language import tr

PAGE = Path("browser", "index.html")
MAX_NAME_BYTES = 200


def write_assignment(
    assignment: Assignment,
    folder: Path,
    extras: Iterable[Callable[[Assignment, Path], None]] = (),
) -> None:
    """Fill `folder`, which must be new or empty. If anything fails, nothing is written."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise GradingError(
            tr(
                "{folder} exists already, and is left as it is. Choose another --out.",
                folder=folder,
            )
        )
    require_writable(folder, "--out")
    for exercise in assignment.exercises:
        _try_out(exercise, assignment.seed, assignment.secret)
    with tempfile.TemporaryDirectory() as name:
        draft = Path(name)
        assignment.write(draft)
        _write_handouts(assignment, list(assignment.sheets) or [""], draft)
        for add in extras:
            add(assignment, draft)
        folder.mkdir(parents=True, exist_ok=True)
        for entry in draft.iterdir():
            shutil.move(entry, folder)


def with_roster(assignment: Assignment, students: Sequence[Student]) -> Assignment:
    names = {student.id: student.name for student in students}
    return assignment.with_students(names, {student.id: student.other_ids for student in students})


def add_students(folder: Path, roster: Roster) -> list[str]:
    """Give a worksheet to each student who has none, and return their ids."""
    before = Assignment.read(folder)
    if not before.sheets:
        raise GradingError(
            tr(
                "{folder} was written without --roster: its worksheet serves everyone.",
                folder=folder,
            )
        )
    known = {roster.with_id(key) for key in before.sheets} - {None}
    if not known:
        raise GradingError(
            tr(
                "No id of this roster is among those of {folder}. Give the same kind of roster "
                "as before, with the whole class in it.",
                folder=folder,
            )
        )
    assignment = with_roster(before, [item for item in roster.students if item not in known])
    new = [key for key in assignment.sheets if key not in before.sheets]
    require_writable(folder, "--out")
    with tempfile.TemporaryDirectory(dir=folder) as name:
        draft = Path(name)
        _write_handouts(assignment, new, draft)
        modules = json.loads((folder / RECORD).read_bytes())["modules"]
        (draft / RECORD).write_text(assignment.record(modules), encoding="utf-8")
        notebooks = [path.relative_to(draft) for path in draft.rglob("*.ipynb")]
        fresh = [path for path in notebooks if not (folder / path).exists()]
        # The record goes last, so that an interrupted run can simply be repeated.
        for path in [*fresh, PAGE, Path(RECORD)] if new else []:
            (folder / path).parent.mkdir(exist_ok=True)
            (draft / path).replace(folder / path)
    return new


def filename(student: str) -> str:
    """Signs that some system refuses in a file's name are written as in an address."""
    unsafe = r'[\x00-\x1f<>:"/\\|?*%]|^\.'
    name = re.sub(unsafe, lambda sign: f"%{ord(sign[0]):02X}", student or "worksheet")
    if len(name.encode()) > MAX_NAME_BYTES:
        raise GradingError(
            tr(
                "The id {student}… is too long to name a file. Check the roster.",
                student=student[:30],
            )
        )
    return f"{name}.ipynb"


def _write_handouts(assignment: Assignment, students: list[str], folder: Path) -> None:
    for part in "student", "solution", PAGE.parent:
        (folder / part).mkdir()
    for student in students:
        # A function's answer is the same for everyone, but a fault can hide in some numbers.
        for exercise in assignment.exercises if student else ():
            if isinstance(exercise, Numeric):
                _try_out(exercise, assignment.sheets[student].seed, assignment.secret)
        for part in "student", "solution":
            solved = part == "solution"
            notebook = worksheet(assignment, assignment.title, solved=solved, student=student)
            text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
            (folder / part / filename(student)).write_text(text, encoding="utf-8")
    (folder / PAGE).write_text(web_page(assignment), encoding="utf-8")


def _try_out(exercise: Exercise, seed: int, secret: str) -> None:
    """Find a faulty definition now, not on the day of grading."""
    namespace = fresh_namespace()
    try:
        exec(exercise.solution_code(seed), namespace)
        result = exercise.judge_in(namespace, seed, secret)
        missed = [
            hint
            for answer, hint in exercise.wrong_answers(seed)
            if exercise.judge(answer, seed, secret).hint != hint
        ]
    except GradingError:
        raise
    except Exception as error:
        problem = describe_error(error, "")
        raise GradingError(
            tr("{id}: its definition raised {problem}", id=exercise.id, problem=problem)
        ) from error
    if not result.passed:
        raise GradingError(
            tr(
                "{id}: its solution fails when run by itself.\n{result}",
                id=exercise.id,
                result=result,
            )
        )
    if missed:
        raise GradingError(
            tr(
                "{id}: the mistake with the hint {missed!r} never gets it. It gives what the "
                "solution or an earlier mistake gives. Add an edge case, or choose numbers, on "
                "which they differ.",
                id=exercise.id,
                missed=missed[0],
            )
        )
