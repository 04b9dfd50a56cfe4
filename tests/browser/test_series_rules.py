"""The browser's rules of series, run on the same shapes as Python's."""

import msgspec
import numpy as np
import pytest

from tests.catalogue.test_series import RANCE, RANCE_LINKS, make, sequels
from vnrank.site.data.series import line_data

# For each reader: their steps, and what is offered when the filters keep only `passing`.
RUN = """async (readers) => {
  const script = (name) => import(new URL(`../reader/${name}.js`, document.querySelector("[src$='site.js']").src));
  const { placesIn, progress, nextSteps, inNewLine } = await script("series");
  const { goingOn } = await script("going-on");
  return readers.map(({ lines, statuses, ids, passing }) => {
    const places = placesIn(lines);
    const entries = new Map(statuses.map(([id, status]) => [id, { status, vote: null }]));
    const reached = progress(places, entries);
    const { offered, blocked } = goingOn(places, entries, (id) => ({ id }), (id) => passing.includes(id));
    return {
      steps: nextSteps(reached, entries).map(({ kind, afterId, ids }) => [kind, afterId, ids]),
      offered: offered.map(({ title }) => title.id),
      blocked: blocked.map(({ ids }) => ids[0]),
      new: ids.filter(inNewLine(places, reached, entries)),
    };
  });
}"""
STATUSES = ["read", "dropped", "reading", "stalled", "blacklist", "wishlist"]


def reader(series, statuses, failing=(), is_ranked_only=False):
    lines = msgspec.json.decode(msgspec.json.encode(line_data(series, is_ranked_only)))
    ids = list(series.places)
    passing = [id for id in ids if id not in failing]
    return {"lines": lines, "statuses": [*map(list, statuses.items())], "ids": ids, "passing": passing}


def works(ids, links):
    """They came out a year apart, and each has fewer votes than the one before."""
    return make({id: (2000 + at, 1000 - at) for at, id in enumerate(ids)}, links)


def read(*ids):
    return dict.fromkeys(ids, "read")


CROSSOVERS = works(
    [94, 67, 93, 68, 92, 24, 2153, 21343, 26390],
    [*sequels(93, 92), *sequels(67, 68), *sequels(24, 2153)]
    + [(parent, "fan", disc) for parent, disc in [(93, 21343), (94, 21343), (67, 26390), (24, 26390)]],
)
GATE = works([2002, 6618, 23221, 17102], [*sequels(2002, 17102), (2002, "fan", 6618), (2002, "alt", 23221)])
ATTORNEY = works([711, 715, 716, 717, 18267], sequels(711, 715, 716, 717, 18267))
TRIGGER = make({23190: (2017, 9), 24938: (20190426, 9), 25280: (20190426, 9)}, sequels(23190, 25280, 24938))
# The series, the reader's labels, the titles that fail their filter, and what they are offered.
REAL_CASES = [
    (CROSSOVERS, read(93), [], {92, 21343}),
    (CROSSOVERS, read(67), [], {68, 26390}),
    (CROSSOVERS, read(24), [], {2153, 26390}),
    *(
        (works(ids, [(ids[0], "preq", ids[1])]), read(ids[0]), [], {ids[1]})
        for ids in [(34, 27747), (10, 70), (15538, 22020)]
    ),
    (GATE, read(2002), [], {17102, 6618}),
    (GATE, read(2002) | {23221: "blacklist"}, [], {17102, 6618}),
    (GATE, read(2002) | {23221: "stalled"}, [], {17102, 6618}),
    (make(RANCE, RANCE_LINKS), read(1414, 1427, 1829), [], {2040}),
    (make(RANCE, RANCE_LINKS), read(14022, 18970, 17642), [], {2040}),
    (make(RANCE, RANCE_LINKS), read(1414), [18970], {1427}),
    (ATTORNEY, read(715, 716), [], {717}),
    (ATTORNEY, read(711) | {18267: "blacklist"}, [], {715}),
    (works([382, 2002, 5883], [(382, "set", 2002), (2002, "set", 5883)]), read(382), [], {2002}),
    (works([7014, 7679, 18334], [*sequels(7014, 7679), (7679, "ser", 18334)]), read(7679), [], {18334}),
    (TRIGGER, read(23190), [], {25280}),
    (works([5154, 7723, 7724], sequels(5154, 7723, 7724)), read(5154), [7723], set()),
]


def test_the_real_cases(visit):
    results = visit("about/").evaluate(RUN, [reader(*case[:3]) for case in REAL_CASES])
    assert [set(result["offered"]) for result in results] == [case[3] for case in REAL_CASES]
    assert results[-1]["blocked"] == [7723]


@pytest.fixture(scope="module")
def tangles():
    """Series of random links, each with a reader's labels and the titles that fail their filter."""
    rng, kinds = np.random.default_rng(0), ["seq"] * 5 + ["preq", "alt", "alt", "fan", "side", "ser", "set"]

    def tangle():
        titles = {id: (int(rng.integers(2000, 2008)), int(rng.integers(id == 1, 4)) * 50) for id in range(1, 15)}
        series = make(titles, [(int(a), str(rng.choice(kinds)), int(b)) for a, b in rng.integers(1, 15, (12, 2))])
        for _ in range(10):
            labels = rng.choice([*STATUSES, "read", "read"], 4).tolist()
            yield (
                series,
                dict(zip(rng.integers(1, 15, 4).tolist(), labels, strict=True)),
                rng.integers(1, 15, 5).tolist(),
            )

    return [own for _ in range(60) for own in tangle()]


def labelled(statuses, *wanted):
    return [id for id, status in statuses.items() if status in wanted]


@pytest.mark.parametrize("is_ranked_only", [False, True])
def test_the_browser_takes_the_same_steps_as_python(visit, tangles, is_ranked_only):
    results = visit("about/").evaluate(RUN, [reader(*own, is_ranked_only) for own in tangles])
    kinds = set()
    for (series, statuses, _), result in zip(tangles, results, strict=True):
        groups = [["read"], ["dropped"], ["reading", "stalled"], ["blacklist"]]
        expected = series.next_steps(*(labelled(statuses, *group) for group in groups))
        steps = [(kind, after_id, tuple(ids)) for kind, after_id, ids in result["steps"]]
        if is_ranked_only:
            steps, expected = ({ids for *_, ids in own if ids[0] in series.votes} for own in (steps, expected))
        assert sorted(steps) == sorted(expected)
        kinds |= {step[0] for step in result["steps"]}
    assert kinds == {"part", "extra", "family"}


def test_no_filter_or_label_makes_a_part_appear_before_an_unread_one(visit, tangles):
    results = visit("about/").evaluate(RUN, [reader(*own) for own in tangles])
    later_parts = 0
    for (series, statuses, failing), result in zip(tangles, results, strict=True):
        finished = set(labelled(statuses, "read"))
        for id in result["offered"]:
            line, part = series.places[id]
            assert id not in failing and statuses.get(id, "wishlist") == "wishlist"
            assert part == 0 or finished & set(series.lines[line].parts[part - 1])
            later_parts += part > 0
        # Nor may a pick lead back into a line in which the reader stopped.
        stopped = labelled(statuses, "read", "dropped", "reading", "stalled")
        lines = {series.places[id].line for id in stopped if id in series.places}
        assert (
            not {series.places[id].line for id in result["new"] if len(series.lines[series.places[id].line].parts) > 1}
            & lines
        )
    assert later_parts > 100 and sum(len(result["blocked"]) for result in results) > 20
