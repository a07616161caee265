"""The `svmlib` command: argument parsing only."""

import argparse
import importlib
import io
import math
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from svmlib.grading.errors import GradingError
from svmlib.language.flag import add_language_flag
from svmlib.site.commands.environment import command_for_extra
from svmlib.site.errors import BookError
from svmlib.study import flags as study_flags


def main(argv: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(argv))
    module, _, function = options.pop("run").partition(":")
    if options.pop("list", False):
        function, options = "list_exercises", {"language": options["language"]}
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has Greek letters
    try:
        # Imported late, so that --help needs no extra.
        return getattr(importlib.import_module(module), function)(**options)
    except ModuleNotFoundError as error:
        problem = f"{error.name} is missing. Install the book extra: {command_for_extra()}"
    except BrokenPipeError:  # the output went to `head` or the like
        return 1
    except (BookError, GradingError, study_flags.CommandError) as error:
        problem = str(error)
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except KeyboardInterrupt:
        print("\nsvmlib: interrupted.", file=sys.stderr)
        return 130
    print(f"svmlib: {problem}", file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmlib", description="Tools of the SVM textbook.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: str, summary: str, more: str) -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        subparser = commands.add_parser(name, help=summary, description=description)
        subparser.set_defaults(run=run)
        return subparser

    init = command(
        "init",
        "svmlib.site.commands.folder:init",
        "write out the book and its exercises",
        "A file that is already there is never changed, so running it again restores only "
        "what is missing.",
    )
    init.add_argument("folder", metavar="DIR", type=Path, help="a folder, made if need be")
    spoken = "of the notebooks (en, or that of the book already in DIR)"
    add_language_flag(init, spoken)

    _add_lab(
        command(
            "lab",
            "svmlib.site.commands.lab:lab",
            "open the book's notebooks in JupyterLab",
            "They run in the Python that svmlib is installed in.",
        )
    )
    _add_build(
        command(
            "build",
            "svmlib.site.commands.build:build",
            "build the website",
            "The site goes in DIR/_build/html. The first build needs the internet and runs every "
            "chapter; later ones run only those that changed.",
        )
    )
    _add_serve(
        command(
            "serve",
            "svmlib.site.commands.serve:serve",
            "build the website and serve it",
            "Only this computer can reach it.",
        )
    )

    check = command(
        "check",
        "svmlib.grading.commands:check",
        "print the score of a chapter or a worksheet",
        "Save the notebook first. It is run afresh, and is not changed.",
    )
    check.add_argument("notebook", metavar="NOTEBOOK", type=Path, help="an .ipynb file")
    _add_limits(check)

    _add_assign(
        command(
            "assign",
            "svmlib.grading.commands:assign",
            "write worksheets, their solutions and a page for browsers",
            "Example: svmlib assign margin kkt-intercept --roster class.csv --out homework",
        )
    )
    _add_grade(
        command(
            "grade",
            "svmlib.grading.commands:grade",
            "grade a course system's zip, or a folder of notebooks",
            "This runs the students' code with your rights: it is not a sandbox.",
        )
    )
    _add_mark(
        command(
            "mark",
            "svmlib.grading.commands:mark",
            "mark written answers and change marks, on a local page",
            "Run `svmlib grade` first. Only this computer can reach the page.",
        )
    )
    study_flags.add_commands(command)
    return parser


def _add_book(parser: argparse.ArgumentParser) -> None:
    where = "the folder that `svmlib init` wrote, or the repository (the current folder)"
    parser.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=".", help=where)


def _add_lab(parser: argparse.ArgumentParser) -> None:
    _add_book(parser)
    add = parser.add_argument
    add("--port", metavar="N", type=_port, help="the port (the first free one from 8888)")
    add("--no-browser", dest="browser", action="store_false", help="only print the address")
    add("--allow-root", action="store_true", help="let JupyterLab run as root, as in a container")


def _add_build(parser: argparse.ArgumentParser) -> None:
    _add_book(parser)
    parser.add_argument("--strict", action="store_true", help="fail if there is a warning")
    printed = "also print the whole book to DIR/_build/html/book.pdf; needs Chrome or Chromium"
    parser.add_argument("--pdf", action="store_true", help=printed)
    _add_edition(parser)


def _add_edition(parser: argparse.ArgumentParser) -> None:
    only = "make only this edition (all; the Chinese goes in DIR/_build/html/zh)"
    add_language_flag(parser, only)


def _add_serve(parser: argparse.ArgumentParser) -> None:
    _add_book(parser)
    add = parser.add_argument
    add("--port", metavar="N", type=_port, default=8000, help="the port (8000); 0 picks a free one")
    add("--no-build", dest="rebuild", action="store_false", help="serve the last build as it is")
    _add_edition(parser)


def _add_assign(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    what = "a chapter's name or number, an exercise's id, or a .py file of your own exercises"
    add("names", metavar="CHAPTER", nargs="*", help=what)
    add("--seed", metavar="N", type=int, default=1, help="picks the numbers (1; the book has 0)")
    add("--out", metavar="DIR", type=Path, default="assignment", help="a new folder (assignment)")
    add("--title", default="Support vector machines", help="the worksheet's heading")
    spoken = "the language of the worksheets, and of all that grading writes (en)"
    add_language_flag(parser, spoken)
    add("--roster", metavar="FILE", type=Path, help="a class list: each student gets own numbers")
    add("--written", action="store_true", help="also set each chapter's written question")
    add("--exam", action="store_true", help="no check cells, and numbers from a secret seed")
    add(
        "--with-python",
        dest="run",
        action="store_const",
        const="svmlib.site.commands.homework:assign_with_python",
        help="put Python beside the browser's page, so that it runs code on any web server",
    )
    add("--add", action="store_true", help="add the roster's new students to the folder --out")
    add("--otter", action="store_true", help="also write an Otter autograder, for Gradescope")
    seconds, megabytes = "with --otter: seconds a cell (10)", "with --otter: for a notebook (500)"
    add("--timeout", metavar="S", type=_positive(float), default=argparse.SUPPRESS, help=seconds)
    add("--memory", metavar="MB", type=_positive(int), default=argparse.SUPPRESS, help=megabytes)
    add("--list", action="store_true", help="list the book's exercises, and write nothing")


def _add_grade(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="the folder that `svmlib assign` wrote")
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a zip, a folder or one notebook")
    where = "the table of marks (grades.csv); the other reports go beside it"
    add("--csv", dest="table", metavar="FILE", type=Path, default="grades.csv", help=where)
    add("--jobs", metavar="N", type=_positive(int), help="notebooks at a time (one per core)")
    add("--roster", metavar="FILE", type=Path, help="the course system's export, or id and name")
    add("--column", metavar="NAME", help="the gradebook's column to fill (the assignment's title)")
    extra = "one more submission, which counts as that student's latest; may be repeated"
    add("--also", metavar="FILE", type=Path, action="append", help=extra)
    credit = "give partial credit; this and the next two are remembered in DIR/decisions.csv"
    add("--partial", action=argparse.BooleanOptionalAction, help=credit)
    add("--late-penalty", metavar="P", help="percent of the mark: 10 (once) or 10/day")
    add("--due", metavar="TIME", help="the deadline, for Blackboard: 2026-10-05T23:59")
    add("--fresh", action="store_true", help="run even the notebooks that have not changed")
    _add_limits(parser)


def _add_mark(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("table", metavar="CSV", type=Path, help="the table that `svmlib grade` wrote")
    add("--port", metavar="N", type=_port, default=0, help="the port (a free one)")
    add("--no-browser", dest="browser", action="store_false", help="only print the address")


def _add_limits(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--timeout", metavar="S", type=_positive(float), default=10, help="seconds a cell (10)")
    add("--memory", metavar="MB", type=_positive(int), default=2048, help="for a notebook (2048)")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to 65535, not {text}")
    return int(text)


def _positive(kind: type) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not 0 < kind(text) < math.inf:
            raise argparse.ArgumentTypeError(f"must be positive and finite, not {text}")
        return kind(text)

    return number
