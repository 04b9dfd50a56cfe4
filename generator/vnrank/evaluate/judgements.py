"""Judges similar titles by what people recommended to the readers of a title."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from vnrank.evaluate.neighbours import MOST_OPENED
from vnrank.evaluate.table import Table
from vnrank.recommend.similar.blend import similar_titles
from vnrank.recommend.similar.shared_tags import tag_profiles
from vnrank.recommend.suite import Recommenders
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.shortlists import PADDING, TOP, best_others
from vnrank.votes.cooccurrence import Cooccurrence, most_voted_first
from vnrank.votes.ratings import Ratings

BASELINE_TAG_WEIGHT = 1.5  # the best for cosine, on AniList's recommendations


class Judgements(NamedTuple):
    """A row says that `votes` people recommended `other_id` to the readers of `title_id`."""

    title_id: Ints
    other_id: Ints
    votes: Floats


def evaluate_judged(trained: Recommenders, judgements: Judgements) -> Table:
    """Ours, ours without tags, and baselines that keep to the same rule: the ways in to other series."""
    ratings, standings = trained.ratings, trained.traits.series.standings
    gains = judged_gains(judgements, ratings.ids, standings.series)
    shared, profiles = Cooccurrence.of(ratings, np.ones(len(ratings.vote))), tag_profiles(trained.traits.tags)
    places, norms = np.argsort(shared.titles), np.sqrt(np.maximum(ratings.vote_counts, 1))

    def cosine(rows: slice) -> Floats:
        return shared.rows(places[rows])[:, places] / norms / norms[rows, None]

    def with_tags(rows: slice) -> Floats:
        return cosine(rows) * (1 + BASELINE_TAG_WEIGHT * (profiles[rows] @ profiles.T).toarray())

    def best(scores_of: Callable[[slice], Floats]) -> Ints:
        def allowed(rows: slice) -> Floats:
            return scores_of(rows) * (standings.is_way_in & (standings.series != standings.series[rows, None]))

        return best_others(allowed, ratings.n_titles, 2 * TOP, above=0).other

    untagged = trained.settings.similar.model_copy(update={"tag_weight": 0})
    lists = {
        "similar": trained.similar.lists.other,
        "votes_alone": similar_titles(ratings, trained.traits.tags, trained.links.related, untagged).lists.other,
        "cosine_tags": best(with_tags),
        "cosine": best(cosine),
        "most_voted": best(lambda _: norms),
    }
    return {name: judged_quality(other, gains, ratings, standings.series) for name, other in lists.items()}


def judged_gains(judgements: Judgements, ids: Ints, series: Ints) -> dict[int, dict[int, float]]:
    """By title and recommended series, log(1 + votes). Pairs that no list could hold are left out."""
    index = {id: title for title, id in enumerate(ids.tolist())}
    votes: dict[int, dict[int, float]] = {}
    for id, other_id, count in zip(*(column.tolist() for column in judgements), strict=True):
        if count > 0 and id in index and other_id in index and series[index[id]] != series[index[other_id]]:
            own, other = votes.setdefault(index[id], {}), int(series[index[other_id]])
            own[other] = own.get(other, 0) + count
    if not votes:
        raise VnrankError("No judgement joins two ranked titles of different series. Check its ids, and min_votes.")
    return {title: {other: np.log1p(count) for other, count in own.items()} for title, own in votes.items()}


def judged_quality(
    other: Ints, gains: dict[int, dict[int, float]], ratings: Ratings, series: Ints
) -> dict[str, float | None]:
    """nDCG of the first TOP series of the judged titles' lists, and of the less-voted half of those titles.

    The hub and the coverage are over one list a series: that of its most-voted title.
    """
    listed = [list(dict.fromkeys(series[row[row != PADDING]].tolist()))[:TOP] for row in other]
    discount = 1 / np.log2(np.arange(TOP) + 2)
    ndcg, recommended = [], []
    for title, gain in gains.items():
        got, ideal = [gain.get(own, 0) for own in listed[title]], sorted(gain.values(), reverse=True)[:TOP]
        ndcg.append(discount[: len(got)] @ got / (discount[: len(ideal)] @ ideal))
        recommended.append(np.count_nonzero(got))
    votes, by_votes = ratings.vote_counts[list(gains)], most_voted_first(ratings)
    heads = by_votes[np.sort(np.unique(series[by_votes], return_index=True)[1])]
    on_most_opened = np.array([own for title in heads[:MOST_OPENED] for own in listed[title]], int)
    return {
        "ndcg": float(np.mean(ndcg)),
        "ndcg_thin": float(np.mean(ndcg, where=votes <= np.median(votes))),
        "recommended": float(np.mean(recommended)),
        "hub": float(np.bincount(on_most_opened).max(initial=0)),
        "coverage": len({own for title in heads for own in listed[title]}) / len(heads),
    }
