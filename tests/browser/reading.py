"""Reads pages as a person would."""

import time


def listed(page, within="tbody"):
    """The ids of the titles linked in a list, in order."""
    return page.eval_on_selector_all(f"{within} a:has(.cover)", "links => links.map(a => a.href.split('/').at(-2))")


def becomes(read, expected):
    """Waits for `read()` to equal `expected`."""
    deadline = time.monotonic() + 10
    while read() != expected and time.monotonic() < deadline:
        time.sleep(0.03)
    assert read() == expected


def choose(page, label, text):
    box = page.get_by_role("combobox", name=label, exact=True)
    box.fill(text)
    box.press("Enter")
