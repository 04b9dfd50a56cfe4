"""Loopback servers."""

import hashlib
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # A browser opens six connections at once, and one that is turned away waits a second.


@contextmanager
def serving(handler):
    with _Server(("127.0.0.1", 0), handler) as server:
        server.handle_error = lambda *_: None  # A browser may hang up at any time.
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def dump_server(body):
    """Serves `server.body` at /latest, by a redirect. Each of `server.faults` spoils one answer."""
    with serving(_DumpHandler) as server:
        server.body, server.faults, server.statuses = body, [], []
        server.url += "latest"
        yield server


class _DumpHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        if self.path == "/latest":
            return self._reply(302, b"", Location="/dated.tar.zst")
        tag = hashlib.sha256(server.body).hexdigest()
        fault = server.faults.pop(0) if server.faults else None
        status = fault if isinstance(fault, int) else 304 if self.headers["If-None-Match"] == tag else 200
        server.statuses.append(status)
        return self._reply(status, server.body if status == 200 else b"", fault, ETag=tag)

    def _reply(self, status, body, fault=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        if fault == "repeated length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if fault != "drip":
            self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)
        with suppress(OSError):
            for byte in body[:300] if fault == "drip" else ():
                self.wfile.write(bytes([byte]))
                time.sleep(0.01)

    def log_message(self, *args):
        pass


@contextmanager
def static_host(folder, base_path, handler=None):
    """Serves `folder` under `base_path`, as Pages does. Gives the address of its home page."""
    with serving(partial(handler or StaticHandler, directory=folder)) as server:
        server.base_path = base_path
        yield server.url + base_path[1:]


class StaticHandler(SimpleHTTPRequestHandler):
    def end_headers(self):
        if "/assets/" in self.path:
            self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def translate_path(self, path):
        base_path = self.server.base_path
        return super().translate_path(path.removeprefix(base_path[:-1]) if path.startswith(base_path) else "/outside")

    def send_error(self, code, *_):
        page = Path(self.directory, "404.html")
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.read_bytes() if page.exists() else b"")

    def log_message(self, *args):
        pass
