"""Loopback servers."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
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
        return self._reply(status, server.body if status == 200 else b"", cut=fault == "cut", ETag=tag)

    def _reply(self, status, body, cut=False, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if cut else body)

    def log_message(self, *args):
        pass
