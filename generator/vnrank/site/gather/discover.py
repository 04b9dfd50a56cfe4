"""Chooses the titles of the Discover pages. Each page states its rule, with the numbers in `Discover.rules`."""

from collections import defaultdict

import numpy as np

from vnrank.ranking import trending
from vnrank.ranking.vote_summary import SPREAD_PRIOR_VOTES
from vnrank.site import addresses
from vnrank.site.charts import histogram_path
from vnrank.site.gather import arrivals, movers
from vnrank.site.gather.numbers import texts, whole_numbers
from vnrank.site.gather.topic_pages import MIDDLING_TITLES
from vnrank.site.gather.topics import STRONG_TAG, TITLES_FOR_A_PAGE, Topics
from vnrank.site.results import Results
from vnrank.site.views.lists import Discover, Shelf
from vnrank.support.arrays import Bools, Floats, Ints

LONG_LIST, SHELF = 48, 6
SUGGESTED_PAIRS, WELL_KNOWN = 6, 24
# Newcomers are shown titles from the most-voted quarter, and from no more than this many.
WIDELY_READ = 800
# The length classes of each shelf for newcomers.
LENGTH_GROUPS = {"short": (1, 2), "medium": (3,), "long": (4, 5)}


def discover(results: Results, topics: Topics) -> Discover:
    ids, rank, votes, rankings = results.ids, results.rank, results.votes, results.rankings
    vndb, low, high = rankings.ranks["vndb"], rankings.strength_rank_low, rankings.strength_rank_high
    standings, best_first = results.traits.series.standings, results.best_first
    is_out = ~results.titles["is_expected"].to_numpy()

    def ordered(by: Floats | Ints, among: Bools) -> Ints:
        """Ties go by Strength."""
        titles = best_first[(among & (rank > 0))[best_first]]
        return titles[np.argsort(by[titles], kind="stable")]

    def shelf(titles: Ints | list[int], limit: int, **figures: list[str]) -> Shelf:
        return Shelf(ids[titles].tolist(), limit, figures)

    gem_votes = int(np.median(votes.count))
    start_votes = int(np.quantile(votes.count, max(0.75, 1 - WIDELY_READ / len(ids))))
    gems = ordered(high, (votes.count <= gem_votes) & ~standings.has_earlier_part)
    divisive = ordered(-votes.spread, np.count_nonzero(votes.histogram, axis=1) > 1)
    bars = list(map(histogram_path, votes.histogram[divisive].tolist()))

    # By ratio, as 300th against 30th is a larger quarrel than 5,300th against 5,030th.
    offset = max(len(rank) // 50, 1)
    ratio = (vndb + offset) / (rank + offset)

    def differences(titles: Ints) -> Shelf:
        shown = results.titles["vndb_rank"].fill_null(0).to_numpy()
        return shelf(titles, LONG_LIST // 2, rank=whole_numbers(shown[titles]))

    by_year, years = defaultdict(list), results.titles["year"].fill_null(0).to_numpy()
    for title in ordered(rank, is_out & (years > 0)).tolist():
        by_year[int(years[title])].append(title)

    is_mild = ~results.titles["mainly_adult"].to_numpy()
    is_finished = (results.titles["status"] == "finished").to_numpy()
    for_newcomers = ~standings.has_earlier_part & is_mild & is_out & is_finished & (votes.count >= start_votes)
    for_newcomers &= rank <= max(len(rank) // 4, SHELF)

    def starts(among: Bools) -> Shelf:
        """The best of each series come first. The others stand by, in case a filter excludes that one."""
        titles = ordered(rank, for_newcomers & among).tolist()
        firsts = results.one_a_series(titles)
        return shelf(list(dict.fromkeys([*firsts, *titles])), min(SHELF, len(firsts)))

    tags = results.traits.tags
    is_in_genre = tags.inherited[:, np.searchsorted(tags.ids, topics.genre_ids)].toarray().T >= STRONG_TAG

    rising, lengths, periods = results.trending, results.titles["length"].to_numpy(), movers.periods(results)
    readers, usual = rising.readers[rising.titles], np.rint(rising.usual[rising.titles]).astype(int)
    well_known = ordered(-votes.count, standings.is_way_in & is_mild)
    hits = ids[well_known][: 2 * SUGGESTED_PAIRS].tolist()
    shelves = {
        addresses.YEARS: {str(year): shelf(by_year[year], SHELF) for year in sorted(by_year, reverse=True)},
        addresses.GEMS: {"all": shelf(gems, LONG_LIST, rank=whole_numbers(high[gems]))},
        addresses.DIVISIVE: {"all": shelf(divisive, LONG_LIST, spread=texts(votes.spread[divisive]), bars=bars)},
        addresses.DIFFERENCES: {
            "above": differences(ordered(-ratio, vndb > high)),
            "below": differences(ordered(ratio, (vndb > 0) & (vndb < low))),
        },
        addresses.TRENDING: {
            "all": shelf(rising.titles, LONG_LIST, readers=whole_numbers(readers), usual=whole_numbers(usual, "0"))
        },
        addresses.START: {name: starts(np.isin(lengths, group)) for name, group in LENGTH_GROUPS.items()}
        | {str(id): starts(among) for id, among in zip(topics.genre_ids, is_in_genre, strict=True)},
        addresses.MOVERS: {f"{key}-{own.since}": moves for own in periods or [] for key, moves in own.shelves.items()},
    }
    return Discover(
        shelves=shelves,
        released=arrivals.just_released(results),
        translated=arrivals.just_translated(results),
        movers=periods,
        news=movers.news(results),
        well_known_ids=ids[results.one_a_series(well_known.tolist())[:WELL_KNOWN]].tolist(),
        pair_ids=list(zip(hits[::2], hits[1::2], strict=False)),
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
