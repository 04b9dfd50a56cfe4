"""Swing and Surprise written straight from their definitions, and made-up facts to run the real ones on."""

from collections import defaultdict
from itertools import combinations, pairwise, permutations

import numpy as np
from scipy import sparse

from vnrank.model.traits import Facts
from vnrank.sources.vndb.votes import NO_DAY


def days_by_voter(ratings):
    """One dict a voter: title index -> day."""
    lists = [{} for _ in range(ratings.n_voters)]
    for voter, title, day in zip(ratings.voter.tolist(), ratings.title.tolist(), ratings.day.tolist(), strict=True):
        lists[voter][title] = day
    return lists


def naive_swing(ratings, alpha=1.0, list_power=0.5):
    swing = np.zeros((ratings.n_titles, ratings.n_titles))
    for u, v in combinations([set(days) for days in days_by_voter(ratings) if len(days) > 1], 2):
        both = list(u & v)
        if len(both) > 1:
            swing[np.ix_(both, both)] += (len(u) * len(v)) ** -list_power / (alpha + len(both))
    np.fill_diagonal(swing, 0)
    return swing


def naive_gaps(ratings, item_of):
    """(item a, item b) -> the days between, for each voter whose earliest day in b is after their earliest in a."""
    gaps = defaultdict(list)
    for days in days_by_voter(ratings):
        earliest = {}
        for title, day in days.items():
            if day != NO_DAY:
                earliest[item_of[title]] = min(day, earliest.get(item_of[title], day))
        for a, b in permutations(earliest, 2):
            if earliest[b] > earliest[a]:
                gaps[a, b].append(earliest[b] - earliest[a])
    return gaps


def naive_s1(ratings, item_of, power=0.5):
    voters = defaultdict(set)
    for voter, days in enumerate(days_by_voter(ratings)):
        for title in days:
            voters[item_of[title]].add(voter)
    s1 = np.zeros((max(item_of) + 1, max(item_of) + 1))
    for (a, b), gaps in naive_gaps(ratings, item_of).items():
        s1[a, b] = sum(1 / (1 + gap) for gap in gaps) / (len(voters[a]) * len(voters[b])) ** power
    return s1


def plain_facts(n_titles, series=(), tags=None, parents=None, technical=()):
    """`series` are lists of title indices in reading order; `tags` is a titles-by-tags table of scores."""
    start, part = np.arange(n_titles), np.zeros(n_titles, int)
    for titles in series:
        start[titles], part[titles] = titles[0], np.arange(len(titles))
    scores = sparse.csr_array(np.zeros((n_titles, 0)) if tags is None else np.array(tags, float))
    tag_ids = np.arange(scores.shape[1])
    return Facts(
        start=start,
        part=part,
        sequels=np.array([pair for titles in series for pair in pairwise(titles)], int).reshape(-1, 2),
        tags=scores,
        inherited_tags=scores,
        tag_ids=tag_ids,
        tag_parent=np.full(len(tag_ids), -1) if parents is None else np.array(parents),
        tag_is_content=~np.isin(tag_ids, technical),
    )


def entries(lists):
    """(title, slot, other title) of each filled slot."""
    title, slot = np.nonzero(lists.other >= 0)
    return title, slot, lists.other[title, slot]
