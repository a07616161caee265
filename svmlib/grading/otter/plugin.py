"""Makes Otter grade as `svmlib grade` does.

Left to itself, Otter waits for ever on an endless loop. So this plugin marks the submission under
our limits, and gives Otter a notebook that holds nothing but the verdicts for its tests to read.
"""

from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from otter.plugins import AbstractOtterPlugin
from otter.run.run_autograder.utils import OtterRuntimeError
from otter.test_files import GradingResults

from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.marking.belongings import Belongings
from svmlib.grading.marking.kernel import Limits
from svmlib.grading.marking.marks import mark
from svmlib.grading.marking.statuses import glossed
from svmlib.grading.otter.export import ASSIGNMENT_FOLDER, LIBRARY_FOLDER
from svmlib.language import speaking, tr


class MarkWithLimits(AbstractOtterPlugin):
    def before_execution(self, submission: NotebookNode) -> NotebookNode:
        # Otter runs in submission/, beside the unpacked autograder in source/.
        assignment = Assignment.read(Path("..", "source", "files", ASSIGNMENT_FOLDER))
        with speaking(assignment.language):
            return self._verdicts(assignment)

    def _verdicts(self, assignment: Assignment) -> NotebookNode:
        notebook = Path(self.submission_path)
        owner = assignment.owner_of(notebook.read_text(encoding="utf-8", errors="replace"))
        if assignment.sheets and owner is None:
            raise OtterRuntimeError(
                tr("This is not a worksheet of this assignment. Hand in your own.")
            )
        whose = (
            [tr("Worksheet of {name} ({owner})", name=assignment.sheets[owner].name, owner=owner)]
            if owner
            else []
        )
        assignment = assignment.for_student(owner)
        # Otter has copied the autograder's files in among the student's.
        files = Belongings.beside(notebook, without={ASSIGNMENT_FOLDER, LIBRARY_FOLDER})
        marks = mark(notebook, assignment, Limits(**self.plugin_config), files)
        doubts = [f"{key}: {doubt}" for key, doubt in marks.doubts.items()]
        status = tr("Status: {status}", status=glossed([marks.status]))
        self._summary = "\n".join([status, *whose, *marks.notes, *doubts])
        if not marks.results:
            raise OtterRuntimeError(self._summary)
        verdicts = {key: (result.passed, str(result)) for key, result in marks.results.items()}
        return new_notebook(cells=[new_code_cell(f"verdicts = {verdicts!a}")])

    def after_grading(self, results: GradingResults) -> None:
        results.set_output(self._summary)
