"""What the homework page asks of Python. This runs in the browser's worker, and sets no mark."""

from typing import Any

from svmlib.grading.kinds.exercise import show
from svmlib.grading.kinds.reading import UnreadableError, read
from svmlib.grading.practice import page
from svmlib.language import tr


def attempt(request: dict[str, Any]) -> dict[str, Any]:
    """Check the answer if the request has a seed. If not, only read it or run it."""
    if "seed" in request:
        return page.check_typed(request)
    if form := request.get("form"):
        if not request["answer"].strip():
            return {"status": "unanswered"}
        try:
            given = read(request["answer"], tuple(form["shape"]), form["names"], form["units"])
        except UnreadableError as error:
            return {"status": "unreadable", "detail": str(error)}
        return {"status": "ran", "detail": tr("Your answer reads as {given}.", given=show(given))}
    return page.run_typed(request["answer"], list(request.get("others", {}).values()))
