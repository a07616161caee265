"""`svmlib serve`: the built site, for this computer only."""

import contextlib
import errno
import socket
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from svmlib.site.commands.build import SITE, build_site
from svmlib.site.commands.folder import find_book, quoted
from svmlib.site.errors import BookError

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
    book = find_book(folder)
    # The port is taken first, so that a busy one is not found after a long build.
    with listen(port, book / SITE) as server:
        if rebuild:
            build_site(book, strict=False, only=language)
        elif not (book / SITE / "index.html").is_file():
            raise BookError(f"The site is not built yet. Run: svmlib build {quoted(folder)}")
        address = f"http://{HOST}:{server.server_address[1]}/"
        with contextlib.suppress(KeyboardInterrupt):
            print(f"The book is at {address} (Ctrl+C stops the server)", flush=True)
            server.serve_forever()
    return 0


def listen(port: int, directory: Path) -> ThreadingTCPServer:
    try:
        return _Server((HOST, port), partial(_Handler, directory=str(directory)))
    except OSError as error:
        state = "is in use" if error.errno == errno.EADDRINUSE else f"is closed to us ({error})"
        other = port + 1 if 1024 <= port < 65535 else 8000
        raise BookError(
            f"Port {port} {state}. Choose another: --port {other} (with make, PORT={other})"
        ) from None
