"""Chooses the titles of the Discover pages. Each page states its rule, with the numbers in `Discover.rules`."""

from collections import defaultdict

import numpy as np

from vnrank.ranking import trending
from vnrank.ranking.vote_summary import SPREAD_PRIOR_VOTES
from vnrank.site import addresses
from vnrank.site.gather import arrivals, movers
from vnrank.site.gather.numbers import texts
from vnrank.site.gather.shelves import Shelves, one_a_series, plain
from vnrank.site.gather.topic_pages import MIDDLING_TITLES
from vnrank.site.gather.topics import TITLES_FOR_A_PAGE, Topics
from vnrank.site.material import Material
from vnrank.site.pages.charts import histogram_path
from vnrank.site.pages.views import Difference, Discover, Divisive, Gem, Pair, Shelf, Trend
from vnrank.support.arrays import Bools, Floats, Ints

LONG_LIST, SHELF = 48, 6
SUGGESTED_PAIRS, WELL_KNOWN = 6, 24
# Newcomers are shown titles from the most-voted quarter, and from no more than this many.
WIDELY_READ = 800
# The length classes of each shelf for newcomers.
LENGTH_GROUPS = {"short": (1, 2), "medium": (3,), "long": (4, 5)}


def discover(material: Material, topics: Topics, shelves: Shelves) -> Discover:
    ids, rank, votes, rankings = material.ids, material.rank, material.votes, material.rankings
    vndb, low, high = rankings.ranks["vndb"], rankings.strength_rank_low, rankings.strength_rank_high
    standings, best_first = material.traits.series.standings, material.best_first
    is_out = ~material.titles["is_expected"].to_numpy()

    def ordered(by: Floats | Ints, among: Bools) -> Ints:
        """Ties go by Strength."""
        titles = best_first[(among & (rank > 0))[best_first]]
        return titles[np.argsort(by[titles], kind="stable")]

    gem_votes = int(np.median(votes.count))
    start_votes = int(np.quantile(votes.count, max(0.75, 1 - WIDELY_READ / len(ids))))
    gems = ordered(high, (votes.count <= gem_votes) & standings.is_way_in)
    divisive = ordered(-votes.spread, np.count_nonzero(votes.histogram, axis=1) > 1)
    bars = map(histogram_path, votes.histogram[divisive].tolist())

    # By ratio, as 300th against 30th is a larger quarrel than 5,300th against 5,030th.
    offset = max(len(rank) // 50, 1)
    ratio = (vndb + offset) / (rank + offset)

    def differences(key: str, titles: Ints) -> Shelf:
        entries = list(map(Difference, ids[titles].tolist(), vndb[titles].tolist()))
        return shelves.add(addresses.DIFFERENCES, key, entries, LONG_LIST // 2)

    by_year, years = defaultdict(list), material.titles["year"].fill_null(0).to_numpy()
    for title in ordered(rank, is_out & (years > 0)).tolist():
        by_year[int(years[title])].append(title)

    is_mild = ~material.titles["mainly_adult"].to_numpy()
    for_newcomers = standings.is_way_in & ~standings.is_extra & is_mild & is_out & (votes.count >= start_votes)
    for_newcomers &= rank <= max(len(rank) // 4, SHELF)

    def starts(key: object, among: Bools) -> Shelf:
        titles = one_a_series(material, ordered(rank, for_newcomers & among).tolist())
        return shelves.add(addresses.START, key, plain(material, titles), SHELF)

    rising, lengths = material.trending, material.titles["length"].to_numpy()
    usual = np.rint(rising.usual).astype(int)
    trends = list(map(Trend, *(values[rising.titles].tolist() for values in (ids, rising.readers, usual))))
    well_known = ordered(-votes.count, standings.is_way_in & is_mild)
    hits = ids[well_known][: 2 * SUGGESTED_PAIRS].tolist()
    return Discover(
        years={
            year: shelves.add(addresses.YEARS, year, plain(material, by_year[year]), SHELF)
            for year in sorted(by_year, reverse=True)
        },
        gems=shelves.add(addresses.GEMS, "gems", list(map(Gem, ids[gems].tolist(), high[gems].tolist())), LONG_LIST),
        divisive=shelves.add(
            addresses.DIVISIVE,
            "divisive",
            list(map(Divisive, ids[divisive].tolist(), texts(votes.spread[divisive]), bars)),
            LONG_LIST,
        ),
        above_vndb=differences("above", ordered(-ratio, vndb > high)),
        below_vndb=differences("below", ordered(ratio, (vndb > 0) & (vndb < low))),
        trending=shelves.add(addresses.TRENDING, "trending", trends, LONG_LIST),
        start_by_genre={id: starts(id, topics.main_genre == id) for id in topics.genre_ids},
        start_by_length={name: starts(name, np.isin(lengths, group)) for name, group in LENGTH_GROUPS.items()},
        released=arrivals.just_released(material),
        translated=arrivals.just_translated(material),
        movers=movers.periods(material, shelves),
        news=movers.news(material),
        well_known_ids=ids[one_a_series(material, well_known.tolist())[:WELL_KNOWN]].tolist(),
        pairs=list(map(Pair, hits[::2], hits[1::2])),
        rules={
            "gem_votes": gem_votes,
            "start_votes": start_votes,
            "spread_votes": SPREAD_PRIOR_VOTES,
            "difference_offset": offset,
            "middling_titles": MIDDLING_TITLES,
            "recent_days": trending.RECENT_DAYS,
            "least_readers": trending.MIN_READERS,
            "released_days": arrivals.RELEASED_DAYS,
            "translated_days": arrivals.TRANSLATED_DAYS,
            "top": movers.TOP,
            **TITLES_FOR_A_PAGE,
        },
    )
