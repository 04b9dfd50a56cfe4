"""A loopback stand-in for Bangumi's lists of games, after its specification and its server's code."""

import json
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from tests.servers import serving
from vnrank.site.addresses import BANGUMI_API


def game(name, rate=0, kind=2, name_cn="", date=None, tags=()):
    subject = {"name": name, "name_cn": name_cn, "date": date, "tags": [{"name": tag, "count": 9} for tag in tags]}
    return {"rate": rate, "type": kind, "updated_at": "2025-03-04T11:56:11+08:00", "subject": subject}


@contextmanager
def bangumi(page, lists):
    """`lists`: user name -> games, with None for a deleted one. `server.faults`: offset -> a status or a reply."""
    with serving(_Handler) as server:
        server.lists, server.faults, server.offsets = lists, {}, []

        def forward(route):
            connection = HTTPConnection("127.0.0.1", server.server_port)
            connection.request("GET", route.request.url.removeprefix(BANGUMI_API))
            reply = connection.getresponse()
            route.fulfill(status=reply.status, headers=dict(reply.headers), body=reply.read())
            connection.close()

        page.route(f"{BANGUMI_API}/**", forward)
        yield server


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = {key: int(value) for key, value in parse_qsl(address.query)}
        games = self.server.lists.get(address.path.removeprefix("/v0/users/").removesuffix("/collections"))
        limit, offset = query["limit"], query["offset"]
        self.server.offsets.append(offset)
        if fault := self.server.faults.get(offset):
            return self._reply(*((fault, {}) if isinstance(fault, int) else (200, fault)))
        if games is None:
            return self._reply(404, {"title": "Not Found"})
        if limit > 50 or offset > len(games) or query["subject_type"] != 4:
            return self._reply(400, {"title": "Bad Request"})
        data = [own for own in games[offset : offset + limit] if own]
        return self._reply(200, {"data": data, "total": len(games), "limit": limit, "offset": offset})

    def _reply(self, status, answer):
        self.send_response(status)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *args):
        pass
