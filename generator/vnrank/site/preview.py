"""Serves a site from memory. Pages are rendered when asked for, so an edit shows at once at any size."""

import html
import mimetypes
import threading
import traceback
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from watchfiles import watch

from vnrank.site.assemble import Site
from vnrank.site.files.assets import collect_assets
from vnrank.site.files.exports import Files
from vnrank.site.folders import STATIC, TEMPLATES
from vnrank.site.pages.every_page import all_pages
from vnrank.support.errors import VnrankError

# The system's table may lack or mistake these.
TYPES = {".js": "text/javascript", ".css": "text/css", ".csv": "text/csv", ".svg": "image/svg+xml"}
RELOADER = b"""const seen = new URL(import.meta.url).search.slice(1);
setInterval(async () => {
  const now = await fetch("/_preview/version").then((reply) => reply.text(), () => seen);
  if (now !== seen) location.reload();
}, 300);
"""


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        """Takes the port at once, so that a busy one is known before the computing starts."""
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise VnrankError(f"Cannot listen on port {port}: {error.strerror}. Choose another --port.") from error

    def show(self, site: Site, say: Callable[[str], None]) -> None:
        """Serve until Ctrl-C."""
        self.site = site
        self._data_files: Files = {path: cache(make) for path, make in site.data_files.items()}
        self._start_afresh()
        threading.Thread(target=self.serve_forever, daemon=True).start()
        say(f"Serving http://127.0.0.1:{self.server_port}{site.content.base_path} (Ctrl-C to stop)")
        with suppress(KeyboardInterrupt):
            for _ in watch(TEMPLATES, STATIC, debounce=400):
                self._start_afresh()
                say("Reloaded.")
        self.shutdown()

    def _start_afresh(self) -> None:
        # Gathered inside a request, where a fault in a catalogue can be shown.
        self.files = cache(self._gather)
        self.version = uuid.uuid4().hex

    def _gather(self) -> Files:
        def encoded(render: Callable[[], str]) -> Callable[[], bytes]:
            return lambda: render().encode()

        assets = collect_assets()
        pages = {path: encoded(render) for path, render in all_pages(self.site.content, assets.folder).items()}
        return self._data_files | pages | {path: body.__bytes__ for path, body in assets.files.items()}


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        version = self.server.version
        try:
            status, name, body = self._answer(unquote(urlsplit(self.path).path))
        except Exception as error:
            status, name, body = HTTPStatus.INTERNAL_SERVER_ERROR, ".html", _error_page(error)
        if name.endswith(".html"):
            body += f'<script type="module" src="/_preview/reload.js?{version}"></script>'.encode()
        kind = TYPES.get(name[name.rfind(".") :]) or mimetypes.guess_type("file" + name)[0] or "text/plain"
        with suppress(ConnectionError):
            self.send_response(status)
            if status == HTTPStatus.FOUND:
                self.send_header("Location", name)
            self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(body)

    def _answer(self, path: str) -> tuple[HTTPStatus, str, bytes]:
        """(status, the file's name or a redirect's target, body)"""
        if path.startswith("/_preview/"):
            return HTTPStatus.OK, path, RELOADER if path.endswith(".js") else self.server.version.encode()
        files, base = self.server.files(), self.server.site.content.base_path
        name = path.removeprefix(unquote(base)) + ("index.html" if path.endswith("/") else "")
        if name in files:
            return HTTPStatus.OK, name, files[name]()
        if f"{name}/index.html" in files:
            return HTTPStatus.FOUND, urlsplit(self.path)._replace(path=f"{base}{name}/").geturl(), b""
        if unquote(base).startswith(path):
            return HTTPStatus.FOUND, base, b""
        return HTTPStatus.NOT_FOUND, "404.html", files["404.html"]()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not news."""


def _error_page(error: Exception) -> bytes:
    frames = traceback.extract_tb(error.__traceback__)
    in_templates = [frame for frame in frames if frame.filename.startswith(str(TEMPLATES))]
    report = "".join([*traceback.format_list(in_templates or frames), f"{type(error).__name__}: {error}"])
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Template error</title><main>'
        f"<h1>Template error</h1><pre>{html.escape(report)}</pre><p>The page reloads when you save a fix.</p></main>"
    ).encode()
