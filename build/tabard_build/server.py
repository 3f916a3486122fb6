"""A web server for trying the built app on this computer."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

from tabard_build.tools import BuildError


class Handler(SimpleHTTPRequestHandler):
    # Browsers refuse modules of another type, and the system's table of types may be wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def send_head(self) -> BinaryIO | None:
        """A file with any other date than the browser's copy has changed, even an earlier one."""
        path = Path(self.translate_path(self.path))
        with suppress(OSError):
            modified = (path / "index.html" if path.is_dir() else path).stat().st_mtime
            if self.headers["If-Modified-Since"] != self.date_time_string(modified):
                del self.headers["If-Modified-Since"]
        return super().send_head()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed in mid-download
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path, port: int, handler: type[Handler] = Handler) -> None:
        try:
            super().__init__(("127.0.0.1", port), partial(handler, directory=str(folder)))
        except (OSError, OverflowError) as error:
            raise BuildError(
                f"Cannot serve on port {port} ({error}). Try another --port."
            ) from None

    @property
    def url(self) -> str:
        return f"http://localhost:{self.server_port}/"
