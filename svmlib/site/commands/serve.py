"""`svmlib serve`: the built site, for this computer only."""

import contextlib
import errno
import itertools
import socket
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from svmlib.language import ENGLISH, LANGUAGES, speaking, tr
from svmlib.site.commands.build import SITE, build_site
from svmlib.site.commands.folder import find_book, language_of, quoted
from svmlib.site.errors import BookError
from svmlib.site.translation.layout import folder_of

HOST = "127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    # On Windows the registry decides these otherwise, and browsers refuse a mistyped module.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".html": "text/html",
        ".ipynb": "application/x-ipynb+json",
        ".js": "text/javascript",
        ".json": "application/json",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
        ".zip": "application/zip",
    }

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        if code == HTTPStatus.NOT_FOUND and (address := self._in_another_edition()):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", address)
            self.send_header("Content-Length", "0")
            self.end_headers()
        else:
            super().send_error(code, message, explain)

    def _in_another_edition(self) -> str | None:
        """A report links to the edition in its own language, which this site may not have."""
        for asked, other in itertools.permutations(map(folder_of, LANGUAGES), 2):
            if self.path.startswith(f"/{asked}chapters/"):
                address = self.path.replace(f"/{asked}", f"/{other}", 1)
                if Path(self.translate_path(address)).is_file():
                    return address
        return None

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A reload shows the latest build.
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """A page makes dozens of requests, and none is news."""


class _Server(ThreadingTCPServer):
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"
    daemon_threads = True
    request_queue_size = socket.SOMAXCONN

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab closed in mid-download.
            super().handle_error(request, client_address)


def serve(folder: Path, port: int, rebuild: bool, language: str | None = None) -> int:
    with speaking(language or language_of(folder)):
        book = find_book(folder)
        # The port is taken first, so that a busy one is not found after a long build.
        with listen(port, book / SITE) as server:
            if rebuild:
                build_site(book, strict=False, only=language)
            edition = folder_of(language or ENGLISH)
            if not (book / SITE / edition / "index.html").is_file():
                problem = tr("The site is not built yet. Run: svmlib build {folder}")
                raise BookError(problem.format(folder=quoted(folder)))
            address = f"http://{HOST}:{server.server_address[1]}/{edition}"
            with contextlib.suppress(KeyboardInterrupt):
                said = tr("The book is at {address} (Ctrl+C stops the server)", address=address)
                print(said, flush=True)
                server.serve_forever()
    return 0


def listen(port: int, directory: Path) -> ThreadingTCPServer:
    try:
        return _Server((HOST, port), partial(_Handler, directory=str(directory)))
    except OSError as error:
        other = port + 1 if 1024 <= port < 65535 else 8000
        problem = (
            tr("Port {port} is in use. Choose another: --port {other} (with make, PORT={other})")
            if error.errno == errno.EADDRINUSE
            else tr(
                "Port {port} is closed to us ({error}). "
                "Choose another: --port {other} (with make, PORT={other})"
            )
        )
        raise BookError(problem.format(port=port, error=error, other=other)) from None
