"""The marking page: one question at a time, served to this computer only."""

import json
import secrets
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from svmlib.grading.course.tables import as_number
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.markup import mathjax
from svmlib.grading.marking.decisions import LATE, TOTAL, Decisions
from svmlib.grading.marking.publishing import publish
from svmlib.grading.marking.record import Record
from svmlib.grading.marking.scores import CHANGED, Score, scored
from svmlib.grading.marking.templates import TEMPLATES
from svmlib.language import catalogues, tr
from svmlib.language.joining import sentences

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 100_000
POLICY = (
    "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self'"
)


class Desk(ThreadingHTTPServer):
    """Both files are read for each request, so a hand edit or a new grading is never undone."""

    def __init__(self, table: Path, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.table, self.lock = table, threading.Lock()
        # Without it, any page in the browser, or any user of this computer, could change marks.
        self.token = secrets.token_urlsafe(16)
        self.is_behind = False
        """Whether a decision was made since the reports were written."""

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.server_port}/{self.token}/"

    def page(self, item: str) -> str | None:
        record, decisions = self._read()
        assignment = record.assignment
        questions = {question.id: question for question in assignment.questions}
        item = item or (assignment.written or assignment.exercises)[0].id
        if item not in (*questions, TOTAL, LATE):
            return None
        cards = [
            (score, run.answers.get(item), "" if item == LATE else run.fingerprint(item))
            for score, run in scored(record, decisions)
        ]
        scores = [score for score, _, _ in cards]
        return TEMPLATES.get_template("desk.html").render(
            assignment=assignment,
            item=item,
            question=questions.get(item),
            cards=[card for card in cards if card[0].entry.file or item == TOTAL],
            waiting={
                key: sum(_waits(score, key) for score in scores) for key in (*questions, TOTAL)
            },
            waits=_waits,
            words=catalogues.read(assignment.language, "code/grading.marking.pages"),
            policy=decisions.policy,
            mathjax=mathjax() if item in questions else "",
        )

    def decide(self, sent: dict[str, str]) -> str:
        record, decisions = self._read()
        keys = [entry.key for entry in record.entries]
        if sent["student"] not in keys:
            raise GradingError(tr("That student is no longer in the table. Reload the page."))
        more = {key: sent[key].strip() for key in ("comment", "rubric", "answer")}
        decisions.put(sent["item"], sent["value"].strip(), sent["student"], keys, **more)
        decisions.save()
        self.is_behind = True
        record.entries = [record.entries[keys.index(sent["student"])]]
        score, _ = next(scored(record, decisions))
        if score.total is None:
            return tr("Saved.")
        return tr("Saved. Total: {total}", total=as_number(score.total))

    def write_reports(self) -> str:
        scores = publish(*self._read(), replacing=True)
        self.is_behind = False
        left = sum(bool(score.to_mark) for score in scores)
        still = tr("{left} student(s) have answers still to mark, and no total.", left=left)
        changed = sum(CHANGED in score.statuses for score in scores)
        again = tr("{changed} changed an answer since you marked it.", changed=changed)
        wrote = tr("Wrote {name} and the files beside it.", name=self.table.name)
        return sentences(wrote, still * bool(left), again * bool(changed))

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab closed in mid-download.
            super().handle_error(request, client_address)

    def _read(self) -> tuple[Record, Decisions]:
        record = Record.read(self.table)
        return record, Decisions.read(record.folder, record.assignment)


def _waits(score: Score, item: str) -> bool:
    has_no_mark = item == TOTAL and bool(score.entry.file) and score.total is None
    needs_total = has_no_mark and not score.to_mark
    return needs_total or item in (*score.to_mark, *score.doubts, *score.changed)


class _Handler(BaseHTTPRequestHandler):
    server: Desk

    def do_GET(self) -> None:
        self._answer()

    def do_POST(self) -> None:
        self._answer()

    def _answer(self) -> None:
        token, slash, name = urlsplit(self.path).path[1:].partition("/")
        if not (slash and secrets.compare_digest(token.encode(), self.server.token.encode())):
            self._send(
                HTTPStatus.FORBIDDEN, tr("Open the whole address that `svmlib mark` printed.")
            )
            return
        try:
            sent = self._body()
            with self.server.lock:
                self._send(*self._act(name, sent))
        except (GradingError, OSError) as error:
            self._send(HTTPStatus.CONFLICT, str(error))
        except (ValueError, LookupError, TypeError, AttributeError):
            self._send(HTTPStatus.BAD_REQUEST, tr("The request is not one that the page makes."))

    def _body(self) -> Any:
        length = int(self.headers.get("Content-Length") or 0)
        if not 0 <= length <= MAX_REQUEST_BYTES:
            raise GradingError(tr("That comment is too long. Shorten it."))
        return json.loads(self.rfile.read(length) or "{}")

    def _act(self, name: str, sent: Any) -> tuple[HTTPStatus, str, str]:
        if (self.command, name) == ("POST", "decide"):
            return HTTPStatus.OK, self.server.decide(sent), "plain"
        if (self.command, name) == ("POST", "write"):
            return HTTPStatus.OK, self.server.write_reports(), "plain"
        if name == "desk.js":
            script = Path(__file__).with_name("pages") / name
            return HTTPStatus.OK, script.read_text(encoding="utf-8"), "javascript"
        if page := self.server.page(name):
            return HTTPStatus.OK, page, "html"
        return HTTPStatus.NOT_FOUND, tr("The assignment has no such question."), "plain"

    def _send(self, status: HTTPStatus, text: str, kind: str = "plain") -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("Referrer-Policy", "no-referrer")
        self.end_headers()
        self.wfile.write(text.encode(errors="backslashreplace"))

    def log_message(self, format: str, *args: Any) -> None:
        """Each tick is a request, and none is news."""
