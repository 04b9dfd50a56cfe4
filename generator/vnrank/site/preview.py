"""Serves a site from memory. Pages are rendered when asked for, so an edit shows at once at any size."""

import html
import mimetypes
import threading
import traceback
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from watchfiles import Change, watch

from vnrank.site import addresses
from vnrank.site.assembly import Site
from vnrank.site.data.pack import Files
from vnrank.site.folders import STATIC, TEMPLATES
from vnrank.site.render.pages import Page
from vnrank.site.render.renderer import Renderer
from vnrank.support.errors import VnrankError

# The system's table may lack or mistake these.
TYPES = {".js": "text/javascript", ".css": "text/css", ".csv": "text/csv", ".svg": "image/svg+xml"}
RELOADER = b"""const seen = new URL(import.meta.url).search.slice(1);
setInterval(async () => {
  const now = await fetch("/_preview/version").then((reply) => reply.text(), () => seen);
  if (now !== seen) location.reload();
}, 300);
"""


class _Watched(NamedTuple):
    files: set[Path]
    whole_folders: set[Path]

    @property
    def folders(self) -> set[Path]:
        """A file is watched through its folder, since an editor may save it by replacing it."""
        return self.whole_folders | {path.parent for path in self.files if path.parent.is_dir()}

    def matters(self, _: Change, path: str) -> bool:
        return Path(path) in self.files or Path(path).parent in self.whole_folders


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        """Takes the port at once, so that a busy one is known before the computing starts."""
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise VnrankError(f"Cannot listen on port {port}: {error.strerror}. Choose another --port.") from error

    def show(self, prepare: Callable[[], Site], settings_file: Path, say: Callable[[str], None]) -> None:
        """Serve until Ctrl-C. The site is computed again when the settings change, and else only rendered again."""
        self._take(prepare())
        threading.Thread(target=self.serve_forever, daemon=True).start()
        say(f"Serving http://127.0.0.1:{self.server_port}{self.site.view.base_path} (Ctrl-C to stop)")
        settings_file = settings_file.resolve()
        with suppress(KeyboardInterrupt):
            for changed in self._changes(settings_file):
                if settings_file not in changed:
                    self._start_afresh()
                else:
                    try:
                        self._take(prepare())
                    except VnrankError as error:
                        say(f"Error: {error} The preview keeps the last settings.")
                        continue
                say("Reloaded.")
        self.shutdown()

    def _changes(self, settings_file: Path) -> Iterator[set[Path]]:
        """One watcher lasts as long as the folders do, so an edit that is saved during a reload is not lost."""
        while True:
            watched = self._watched(settings_file)
            for changes in watch(*watched.folders, watch_filter=watched.matters, recursive=False, debounce=400):
                yield {Path(path) for _, path in changes}
                if self._watched(settings_file) != watched:
                    break

    def _watched(self, settings_file: Path) -> _Watched:
        own = self.site.results.settings.site
        files = {path.resolve() for path in (settings_file, own.logo, own.stylesheet, own.pages) if path}
        trees = [folder.resolve() for folder in (TEMPLATES, STATIC, own.pages) if folder.is_dir()]
        return _Watched(files, {folder for tree in trees for folder in (tree, *tree.rglob("*")) if folder.is_dir()})

    def _take(self, site: Site) -> None:
        self.site = replace(site, script_data={name: cache(make) for name, make in site.script_data.items()})
        self._start_afresh()

    def _start_afresh(self) -> None:
        # Gathered inside a request, where a fault in a catalogue can be shown.
        self.files = cache(self._gather)
        self.version = uuid.uuid4().hex

    def _gather(self) -> Files:
        def rendering(page: Page, path: str) -> Callable[[], bytes]:
            return lambda: renderer.files(page)[path]

        resources, files = self.site.with_resources()
        renderer = Renderer(self.site.view, resources)
        return files | {
            path: rendering(page, path) for page in renderer.pages for path in renderer.paths(page).values()
        }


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
        files, base = self.server.files(), self.server.site.view.base_path
        name = addresses.file_of(path.removeprefix(unquote(base)))
        if name in files:
            return HTTPStatus.OK, name, files[name]()
        if addresses.file_of(f"{name}/") in files:
            return HTTPStatus.FOUND, urlsplit(self.path)._replace(path=f"{base}{name}/").geturl(), b""
        if unquote(base).startswith(path):
            return HTTPStatus.FOUND, base, b""
        return HTTPStatus.NOT_FOUND, addresses.MISSING, files[addresses.MISSING]()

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
