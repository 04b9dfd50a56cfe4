"""VNDB's API for public lists, as documented, answered inside the browser test."""

from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import Error

CORS = {"Access-Control-Allow-Origin": "*"}
FIELDS = {"vote", "voted", "finished", "labels.id"}


def _result(id, vote, labels, finished=None, voted=None):
    return {"id": id, "vote": vote, "labels": [{"id": n} for n in labels], "finished": finished, "voted": voted}


class VndbMock:
    def __init__(self, page, lists, faults=None):
        """`lists`: user name -> [(id, vote, labels[, finished[, voted]])]; a deleted account's name is None.

        `faults`: the number of a page -> a status, a reply, "offline" or "held".
        """
        self.users = {f"u{number}": name for number, name in enumerate(lists, 1)}
        self.lists, self.faults, self.requests = lists, faults or {}, 0
        self.held, self.pages = [], []
        page.route("https://api.vndb.org/kana/**", self._answer)

    def _answer(self, route):
        self.requests += 1
        request, address = route.request, urlsplit(route.request.url)
        if (request.method, address.path) == ("GET", "/kana/user"):
            [query] = parse_qs(address.query)["q"]
            found = (
                {"id": id, "username": name}
                for id, name in self.users.items()
                if query.lower() in (id, str(name).lower())
            )
            return route.fulfill(json={query: next(found, None)}, headers=CORS)
        if (request.method, address.path) != ("POST", "/kana/ulist"):
            return route.fulfill(status=404, body="Not found", headers=CORS)

        body = request.post_data_json
        size, fields = body.get("results", 10), body["fields"].split(",")
        *test, last = body.get("filters", ["id", ">", "v0"])
        valid = size <= 100 and body["user"] in self.users and set(fields) <= FIELDS and test == ["id", ">"]
        entries = sorted(self.lists[self.users[body["user"]]], key=lambda entry: int(entry[0][1:]))
        rest = [entry for entry in entries if int(entry[0][1:]) > int(last[1:])]
        page = 1 + -(-(len(entries) - len(rest)) // size)
        self.pages.append(page)
        if self.faults.get(page) == "held":
            return self.held.append(route)
        if isinstance(self.faults.get(page), dict):
            return route.fulfill(json=self.faults[page], headers=CORS)
        if self.faults.get(page) == "offline":
            return route.abort()
        if status := self.faults.get(page, 0 if valid else 400):
            return route.fulfill(status=status, body="<html>Error</html>", headers=CORS)
        results = [_result(*entry) for entry in rest[:size]]
        return route.fulfill(json={"results": results, "more": len(rest) > size}, headers=CORS)

    def release(self):
        """Answers the requests that were held."""
        self.faults = {}
        for route in self.held:
            with suppress(Error):
                self._answer(route)
