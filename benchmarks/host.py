"""Serves a built site on this machine, as GitHub Pages would."""

import gzip
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar


@cache
def _body(path: Path) -> bytes:
    return path.read_bytes() if path.suffix == ".bin" else gzip.compress(path.read_bytes(), 6)


class Handler(SimpleHTTPRequestHandler):
    """Compresses as Pages does. Chromium opens only six connections to it, so it is slower than Pages' HTTP/2."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    sent: ClassVar[list[int]] = []

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        body = _body(path)
        self.sent.append(len(body))
        self.send_response(200)
        headers = {"Content-Type": self.guess_type(path), "Content-Length": len(body), "Cache-Control": "max-age=600"}
        for name, value in (headers | ({} if path.suffix == ".bin" else {"Content-Encoding": "gzip"})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args: object) -> None:
        pass


def serve(site: Path) -> str:
    """Returns its address."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
    server.handle_error = lambda *_: None  # The browser hangs up without a word.
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"
