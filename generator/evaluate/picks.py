"""Judges personal picks: part of a held-out voter's list is hidden, and the rest has to find it."""

from typing import NamedTuple

import numpy as np

from generator.arrays import Floats, Ints
from generator.evaluate.baselines import SHRINKAGE
from generator.evaluate.neighbours import MOST_VOTED_SHARE
from generator.evaluate.table import Table
from generator.ratings import Ratings
from generator.recommend.cooccurrence import cooccurrence, most_voted_first
from generator.recommend.ease import PickSettings, Weights, pick_weights, rounded_weights
from generator.recommend.lists import best_others
from generator.recommend.picks import Entry, pick_order

PICKS = 20
HIDE_ONE_IN = 5
MAX_READERS = 2000
BASELINE_NEIGHBOURS = 50


class Reader(NamedTuple):
    shown: list[Entry]
    hidden: Ints


def evaluate_picks(training: Ratings, held_out: Ratings, settings: PickSettings, seed: int) -> Table:
    """The shipped weights and the baselines', all through the browser's scoring rule with the readers' votes."""
    readers = held_out_readers(held_out, seed)
    no_weights = np.zeros((training.n_titles, 1))
    models = {
        "picks": pick_weights(training, settings),
        "most_voted": rounded_weights(no_weights.astype(np.int32), no_weights),
        "cosine": _cosine_weights(training, centred=False),
        "centred_cosine": _cosine_weights(training, centred=True),
    }
    return {name: pick_quality(weights, training, readers) for name, weights in models.items()}


def held_out_readers(held_out: Ratings, seed: int) -> list[Reader]:
    """Voters with a random fifth of their list hidden, rounded down. Those with nothing to hide are left out."""
    rng = np.random.default_rng(seed)
    readers = []
    for voter in rng.permutation(np.flatnonzero(held_out.list_lengths >= HIDE_ONE_IN))[:MAX_READERS].tolist():
        votes = rng.permutation(np.arange(held_out.starts[voter], held_out.starts[voter + 1]))
        hidden, shown = np.split(votes, [len(votes) // HIDE_ONE_IN])
        entries = map(Entry, held_out.title[shown].tolist(), held_out.vote[shown].tolist())
        readers.append(Reader(list(entries), held_out.title[hidden]))
    return readers


def pick_quality(weights: Weights, training: Ratings, readers: list[Reader]) -> dict[str, float | None]:
    """Recall is the mean over readers of (hidden titles among the PICKS) / min(PICKS, hidden titles)."""
    if not readers:
        return dict.fromkeys(["recall", "coverage", "top_share"])
    tops = [pick_order(weights, training.vote_counts, reader.shown).order[:PICKS].copy() for reader in readers]
    recalls = [
        np.isin(top, reader.hidden).sum() / min(PICKS, len(reader.hidden))
        for top, reader in zip(tops, readers, strict=True)
    ]
    picked = np.concatenate(tops)
    most_voted = most_voted_first(training)[: max(1, round(MOST_VOTED_SHARE * training.n_titles))]
    return {
        "recall": float(np.mean(recalls)),
        "coverage": len(np.unique(picked)) / training.n_titles,
        "top_share": float(np.isin(picked, most_voted).mean()),
    }


def _cosine_weights(ratings: Ratings, centred: bool) -> Weights:
    """The cosine and centred cosine of `baseline_lists`, with their scores."""
    titles, every_voter = np.arange(ratings.n_titles), np.ones(ratings.n_voters)
    means = np.bincount(ratings.voter, ratings.vote) / ratings.list_lengths
    values = ratings.vote - means[ratings.voter] if centred else every_voter[ratings.voter]
    lengths = np.sqrt(np.bincount(ratings.title, values**2, ratings.n_titles))
    units = ratings.matrix(values / np.where(lengths > 0, lengths, 1)[ratings.title])
    by_title = units.T.tocsr()

    def scores(rows: slice) -> Floats:
        cosines = (by_title[rows] @ units).toarray()
        if centred:
            common = cooccurrence(ratings, titles[rows], titles, every_voter)
            cosines *= common / (common + SHRINKAGE)
        return cosines

    nearest = best_others(scores, ratings.n_titles, BASELINE_NEIGHBOURS, above=0)
    return rounded_weights(nearest.other, nearest.score)
