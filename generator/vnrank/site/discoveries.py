"""Chooses the titles of the Discover pages."""

from collections import defaultdict

import numpy as np

from vnrank.results import Results
from vnrank.site.pages.content import Developer, Discoveries, best_first
from vnrank.sources.vndb.catalogue import Title
from vnrank.support.arrays import Bools, Floats, Ints

LIST_LENGTH = 48
BEST_OF_YEAR = 6
RIVALRIES = 6
DEVELOPERS = 99
DEVELOPER_MIN_TITLES = 3


def discoveries(results: Results, titles: list[Title]) -> Discoveries:
    rankings, votes = results.rankings, results.ratings.vote_counts
    rank, vndb = rankings.ranks["strength"], rankings.ranks["vndb"]

    def first(by: Floats | Ints, among: Bools, count: int = LIST_LENGTH) -> list[int]:
        order = np.argsort(by, kind="stable")
        return order[among[order] & (rank[order] > 0)][:count].tolist()

    by_year, by_developer = defaultdict(list), defaultdict(list)
    for index in best_first(rank).tolist():
        if (year := titles[index].year) and year <= results.dump.date.year:
            by_year[year].append(index)
        for developer in titles[index].developers:
            by_developer[developer].append(index)

    def standing(entry: tuple[int, list[int]]) -> float:
        # The mean rank with two imaginary middling titles, so that a long good record beats a short one.
        return (rank[entry[1]].sum() + len(rank)) / (len(entry[1]) + 2)

    prolific = [entry for entry in by_developer.items() if len(entry[1]) >= DEVELOPER_MIN_TITLES]
    gem_votes = int(np.median(votes))
    # By ratio, as 300th against 30th is a larger quarrel than 5,300th against 5,030th.
    offset = len(rank) / 50
    gain = np.log((vndb + offset) / (rank + offset))
    hits = first(-votes, rank > 0, 2 * RIVALRIES)
    return Discoveries(
        rivals=list(zip(hits[::2], hits[1::2], strict=False)),
        years=[(year, by_year[year][:BEST_OF_YEAR]) for year in sorted(by_year, reverse=True)],
        # By the pessimistic end of the interval: a gem is good even if it has been lucky.
        gems=first(rankings.strength_rank_high, (votes <= gem_votes) & (results.facts.start == np.arange(len(rank)))),
        gem_votes=gem_votes,
        divisive=first(-results.votes.divisiveness, results.votes.spread > 0),
        above_vndb=first(-gain, vndb > rankings.strength_rank_high, LIST_LENGTH // 2),
        below_vndb=first(gain, (vndb > 0) & (vndb < rankings.strength_rank_low), LIST_LENGTH // 2),
        developers=[
            Developer(developer, own, round(np.median(rank[own])))
            for developer, own in sorted(prolific, key=standing)[:DEVELOPERS]
        ],
    )
