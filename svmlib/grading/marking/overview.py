"""What the class got wrong, as one page. It holds counts and the exercises' own words only."""

import functools
import importlib
import math
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from svmlib.grading import catalogue
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.kinds.choice import Choice
from svmlib.grading.kinds.exercise import Exercise
from svmlib.grading.kinds.written import Written
from svmlib.grading.marking.decisions import TOTAL
from svmlib.grading.marking.scores import Score
from svmlib.grading.marking.templates import TEMPLATES
from svmlib.language import catalogues, current_language, tr

MOST_BARS = 13


@dataclass(frozen=True)
class Slip:
    count: int
    text: str = ""
    quoted: str = ""
    """Markdown: the option that was chosen, or the line of the rubric that was missed."""


@dataclass(frozen=True)
class Difficulty:
    question: Exercise
    number: int
    share: float
    """Of the points that could have been earned."""
    marked: int
    full: int
    known: list[Slip]
    others: int
    blank: int
    section: str


def as_page(assignment: Assignment, scores: Sequence[Score]) -> str:
    is_marking = bool(assignment.exercises) and any(score.to_mark for score in scores)
    counted = assignment.exercises if is_marking else assignment.questions
    marks = [_mark(score, counted) for score in scores]
    totals = [mark for mark in marks if mark is not None]
    possible = sum(item.points for item in counted)
    found = (_difficulty(assignment, item, scores) for item in assignment.questions)
    return TEMPLATES.get_template("class.html").render(
        title=assignment.title,
        totals=totals,
        possible=possible,
        is_marking=is_marking,
        left_out=len(scores) - len(totals),
        median=statistics.median(totals) if totals else None,
        bars=_bars(totals, possible),
        difficulties=sorted(filter(None, found), key=lambda item: item.share),
    )


def section_of(question: Exercise) -> str:
    """Where the book teaches it, by its id, which an instructor's edited copy may keep."""
    if question.section:
        return question.section
    headings = importlib.import_module(f"{catalogue.PACKAGE}._sections").SECTIONS
    for number, chapter in enumerate(catalogue.chapters(), start=1):
        if any(item.id == question.id for item in catalogue.select(chapter, True)):
            if not (heading := headings.get(question.id)):
                return tr("Chapter {number}", number=number)
            heading = _headings(chapter, current_language()).get(heading, heading)
            return tr("Chapter {number}, “{heading}”", number=number, heading=heading)
    return ""


@functools.cache
def _headings(chapter: str, language: str) -> dict[str, str]:
    """Among the chapter's other passages."""
    return catalogues.read(language, f"chapters/{chapter}")


def _mark(score: Score, counted: Sequence[Exercise]) -> float | None:
    """A total that was set by hand cannot be split, so it counts only when all questions do."""
    if len(counted) == len(score.assignment.questions) and score.by_hand(TOTAL) is not None:
        return score.by_hand(TOTAL)
    points = list(map(score.earned, counted))
    return None if None in points else sum(filter(None, points))


def _bars(totals: list[float], possible: int) -> list[tuple[str, int]]:
    top = int(max([possible, *totals]))  # A total may hold a bonus.
    width = math.ceil((top + 1) / MOST_BARS)
    counts = Counter(int(total // width) for total in totals)
    bars = []
    for low in range(0, top + 1, width):
        high = min(low + width - 1, top)
        bars.append((f"{low}–{high}" if high > low else str(low), counts[low // width]))
    return bars


def _difficulty(
    assignment: Assignment, question: Exercise, scores: Sequence[Score]
) -> Difficulty | None:
    marked = [score for score in scores if score.earned(question) is not None]
    if not marked:
        return None
    short = [score for score in marked if score.earned(question) != question.points]
    blank = [score for score in short if _is_blank(score, question)]
    tried = [score for score in short if not _is_blank(score, question)]
    if isinstance(question, Written):
        ticks = [s.decided[question.id].rubric for s in tried if question.id in s.decided]
        known = [
            Slip(sum(row[place : place + 1] == (False,) for row in ticks), quoted=line.text)
            for place, line in enumerate(question.rubric)
        ]
        others = len(tried) - sum(False in row for row in ticks)
    else:
        results = (score.marks.results.get(question.id) for score in tried)
        counts = Counter(result.hint for result in results if result)
        options = question.options if isinstance(question, Choice) else ()
        texts = {option.reason: re.sub(r"<<\w+>>", "…", option.text) for option in options}
        # Any other hint is made from the answer, and might show whose it is.
        hints = dict.fromkeys(hint for _, hint in question.wrong_answers(assignment.seed))
        known = [Slip(counts[hint], hint, texts.get(hint, "")) for hint in hints]
        others = len(tried) - sum(slip.count for slip in known)
    return Difficulty(
        question,
        number=assignment.questions.index(question) + 1,
        share=statistics.mean(score.earned(question) or 0 for score in marked) / question.points,
        marked=len(marked),
        full=len(marked) - len(short),
        known=sorted((slip for slip in known if slip.count), key=lambda slip: -slip.count),
        others=others,
        blank=len(blank),
        section=section_of(question),
    )


def _is_blank(score: Score, question: Exercise) -> bool:
    result = score.marks.results.get(question.id)
    return result.status == "unanswered" if result else score.has_written.get(question.id) is False
