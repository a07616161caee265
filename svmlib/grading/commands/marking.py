"""`svmlib mark`."""

import signal
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from svmlib.grading.commands.stopping import when_told_to_stop
from svmlib.grading.errors import GradingError
from svmlib.grading.marking.decisions import Decisions
from svmlib.grading.marking.desk import Desk
from svmlib.grading.marking.record import Record
from svmlib.language import speaking, tr


def mark(table: Path, port: int, browser: bool) -> int:
    record = Record.read(table)
    with speaking(record.assignment.language):
        return _serve(record, table, port, browser)


def _serve(record: Record, table: Path, port: int, browser: bool) -> int:
    decisions = Decisions.read(record.folder, record.assignment)
    try:
        desk = Desk(table, port)
    except OSError as error:
        raise GradingError(
            tr("Port {port}: {strerror}. Leave --port out.", port=port, strerror=error.strerror)
        ) from None
    with desk, suppress(KeyboardInterrupt), when_told_to_stop(signal.default_int_handler):
        print(
            tr(
                "Each change is saved in {path}. Ctrl+C writes the marks and stops.",
                path=decisions.path,
            )
        )
        print(tr("Mark at {address}", address=desk.address), flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[desk.address], daemon=True).start()
        desk.serve_forever()
    with desk.lock:
        if desk.is_behind:
            print(desk.write_reports())
    return 0
