"""Judges personal picks: part of a held-out voter's list is hidden, and the rest has to find it."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

import numpy as np

from vnrank.evaluate.neighbours import reach
from vnrank.evaluate.readers import Reader
from vnrank.evaluate.table import Table
from vnrank.recommend.picks.ease import Weights, rounded_weights
from vnrank.recommend.picks.scoring import interest, may_be_offered, pick_scores
from vnrank.recommend.picks.taste import predict_votes
from vnrank.recommend.suite import Recommenders
from vnrank.support.arrays import Floats, Ints
from vnrank.support.shortlists import PADDING, Shortlists, top_k
from vnrank.votes.ratings import Ratings

PICKS = 20


def evaluate_picks(trained: Recommenders, baselines: dict[str, Shortlists], readers: list[Reader]) -> Table:
    """The picks as shown; the same weights without taste or series rules; and the baselines' weights likewise."""
    training = trained.ratings
    # Too small to outweigh any evidence, so it only orders the titles that have none.
    fame = 1e-12 * (1 + training.vote_counts)

    def by_interest(weights: Weights | None, reader: Reader) -> Ints:
        scores = fame + (interest(weights, reader.titles, reader.votes) if weights else 0)
        scores[reader.titles] = 0
        return _best(scores, PICKS)

    methods: dict[str, Callable[[Reader], Ints]] = {
        "picks": lambda reader: picks_as_shown(trained, reader.titles, reader.votes),
        "interest_alone": partial(by_interest, trained.weights),
        "most_voted": partial(by_interest, None),
        **{
            name: partial(by_interest, rounded_weights(baselines[name].other, baselines[name].score))
            for name in ("cosine", "centred_cosine")
        },
    }
    return {name: pick_quality(list(map(pick, readers)), readers, training) for name, pick in methods.items()}


def picks_as_shown(trained: Recommenders, titles: Ints, votes: Floats) -> Ints:
    """The best PICKS of what the page offers: one way in to each new series, and what continues the reader's own."""
    series = trained.traits.series
    scores = pick_scores(trained.weights, titles, votes, predict_votes(trained.taste, titles, votes).chance)
    is_new, continues = may_be_offered(series, titles, votes)
    best = _best(scores * (is_new | continues), 2 * PICKS)
    _, firsts = np.unique(np.where(continues[best], -1 - best, series.standings.series[best]), return_index=True)
    return best[np.sort(firsts)][:PICKS]


def pick_quality(picks: list[Ints], readers: list[Reader], training: Ratings) -> dict[str, float | None]:
    """Recall is the mean over readers of (wanted titles among the PICKS) / min(PICKS, wanted titles).

    Wanted are all hidden titles; those above the reader's mean vote; and those over a point below it.
    """
    recalls: dict[str, list[float]] = {"recall": [], "recall_liked": [], "recall_disliked": []}
    for own, reader in zip(picks, readers, strict=True):
        found = (reader.hidden_titles[:, None] == own).any(axis=1)
        lead = reader.hidden_votes - np.concatenate([reader.votes, reader.hidden_votes]).mean()
        for values, wanted in zip(recalls.values(), (found, found[lead > 1e-9], found[lead < -1 - 1e-9]), strict=True):
            if len(wanted):
                values.append(wanted.sum() / min(PICKS, len(wanted)))
    spread = reach(np.concatenate(picks), training) if picks else dict.fromkeys(["coverage", "top_share"])
    return {name: fmean(values) if values else None for name, values in recalls.items()} | spread


def _best(scores: Floats, count: int) -> Ints:
    [best], _ = top_k(scores[None], count, above=0)
    return best[best != PADDING]
