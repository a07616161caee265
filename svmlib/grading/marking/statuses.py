"""Statuses for people to read. In the table and in the record they are always English."""

from collections.abc import Iterable

from svmlib.language import ENGLISH, current_language, tr, translatable
from svmlib.language.joining import listed

MEANINGS = {
    "ok": translatable("graded as usual"),
    "late": translatable("handed in late"),
    "to mark": translatable("still to be marked"),
    "changed since marked": translatable("changed since it was marked"),
    "needs review": translatable("needs a second look"),
    "not graded": translatable("not graded yet"),
    "nothing handed in": translatable("nothing was handed in"),
    "not a notebook": translatable("the file is not a notebook"),
    "handed in twice": translatable("handed in more than once"),
    "not on the roster": translatable("the sender is not on the roster"),
    "someone else's": translatable("someone else's worksheet"),
    "other worksheet": translatable("another assignment's worksheet"),
    "other seed": translatable("a worksheet with other numbers"),
    "unreadable": translatable("the file cannot be read"),
    "no answers": translatable("none of the answers was found"),
    "untouched": translatable("nothing is answered"),
    "imports solutions": translatable("it imports the solutions"),
    "kernel died": translatable("the kernel died"),
    "timed out": translatable("it took too long"),
    "grader error": translatable("the grader failed"),
}


def glossed(statuses: Iterable[str]) -> str:
    """As in the table, and in another language with their meanings."""
    if current_language() == ENGLISH:
        return "; ".join(statuses)
    return listed(
        tr("{meaning} ({status})", meaning=tr(MEANINGS.get(status, status)), status=status)
        for status in statuses
    )
