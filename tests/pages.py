"""Reads built pages as a person without scripts would."""

import re

from bs4 import BeautifulSoup


class Page:
    def __init__(self, site, address=""):
        path = site / address if address.endswith(".html") else site / address / "index.html"
        self.main = BeautifulSoup(path.read_text("utf-8"), "html5lib").main

    def texts(self, selector):
        """A space stands between any two elements."""
        return [re.sub("[ \xa0]+", " ", found.get_text(" ")).strip() for found in self.main.select(selector)]

    def text(self, selector):
        [only] = self.texts(selector)
        return only

    def links(self, selector):
        return [link["href"] for link in self.main.select(selector)]

    def listed(self, within):
        """The names of the titles that head the entries of a list."""
        return self.texts(f"{within} > li > a cite")

    def facts(self, selector=".facts"):
        return dict(zip(self.texts(f"{selector} dt"), self.texts(f"{selector} dd"), strict=True))
