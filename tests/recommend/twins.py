"""The recommenders written straight from their definitions, and made-up traits to run the real ones on."""

from collections import defaultdict
from itertools import combinations, pairwise, permutations

import numpy as np
import polars as pl
from scipy import sparse

from vnrank.catalogue.series import find_series
from vnrank.catalogue.tags import TitleTags
from vnrank.catalogue.traits import Traits
from vnrank.sources.vndb.relations import official_relations
from vnrank.votes.counted import NO_DAY


def days_by_voter(ratings):
    """One dict a voter: title index -> day."""
    lists = [{} for _ in range(ratings.n_voters)]
    for voter, title, day in zip(ratings.voter.tolist(), ratings.title.tolist(), ratings.day.tolist(), strict=True):
        lists[voter][title] = day
    return lists


def naive_swing(ratings, alpha=1.0, list_power=0.5, trusted=False):
    swing = np.zeros((ratings.n_titles, ratings.n_titles))
    burst = ratings.matrix(ratings.burst_weight**2).toarray()
    lists = [(voter, set(days)) for voter, days in enumerate(days_by_voter(ratings)) if len(days) > 1]
    for (u, of_u), (v, of_v) in combinations(lists, 2):
        both = list(of_u & of_v)
        if len(both) > 1:
            term = (len(of_u) * len(of_v)) ** -list_power / (alpha + len(both))
            if trusted:
                kept = burst[u, both] * burst[v, both]
                term = term * ratings.weight[u] * ratings.weight[v] * np.outer(kept, kept)
            swing[np.ix_(both, both)] += term
    np.fill_diagonal(swing, 0)
    return swing


def naive_votes(ratings):
    """The voters-by-titles matrix that is regressed."""
    votes = ratings.matrix(ratings.vote).toarray()
    liking = votes - votes.sum(axis=1, keepdims=True) / ratings.list_lengths[:, None]
    burst = ratings.matrix(ratings.burst_weight**2).toarray()
    return np.sqrt(ratings.weight)[:, None] * burst * np.clip(1 + 0.1 * liking, 0, 2)


def naive_correlations(ratings, ridge):
    gram = naive_votes(ratings).T @ naive_votes(ratings)
    inverse = np.linalg.inv(gram + np.diag(ridge + gram.diagonal() / 3))
    return np.eye(len(gram)) - inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))


def with_random_weights(ratings, seed):
    rng = np.random.default_rng(seed)
    ratings.trust[:] = rng.uniform(0.5, 1, ratings.n_voters)
    vars(ratings)["burst_weight"] = rng.uniform(0.5, 1, len(ratings.vote))
    return ratings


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


def plain_traits(n_titles, series=(), tags=None, parents=None, technical=()):
    """Title i has the id i. `series` are lines in reading order; `tags` is a titles-by-tags table of scores."""
    links = [(first, "seq", sequel) for line in series for first, sequel in pairwise(line)]
    years = {title: 2000 + part for line in series for part, title in enumerate(line)}
    scores = sparse.csr_array(np.zeros((n_titles, 0)) if tags is None else np.array(tags, float))
    ids = np.arange(scores.shape[1])
    parent = np.full(len(ids), -1) if parents is None else np.array(parents)
    title_tags = TitleTags(ids, parent, ~np.isin(ids, technical), scores, scores, scores < 0)
    return Traits(title_tags, series_of(years, links, dict.fromkeys(range(n_titles), 100)))


def series_of(years, links, votes):
    """`links` are (id, relation, other id), and `votes` are those of the ranked titles. All are by id."""
    titles = pl.DataFrame({"id": list(years), "released": [year * 10000 + 101 for year in years.values()]})
    rows = pl.DataFrame(links, {"id": pl.Int32, "relation": pl.String, "vid": pl.Int32}, orient="row")
    relations = official_relations(rows.with_columns(official=True), titles.cast(pl.Int32))
    return find_series(relations, np.array(sorted(votes)), np.array([votes[id] for id in sorted(votes)]))


def entries(lists):
    """(title, slot, other title) of each filled slot."""
    title, slot = np.nonzero(lists.other >= 0)
    return title, slot, lists.other[title, slot]
