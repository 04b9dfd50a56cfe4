"""Judges personal picks: part of a held-out voter's list is hidden, and the rest has to find it."""

from typing import NamedTuple

import numpy as np

from vnrank.evaluate.baselines import baseline_lists
from vnrank.evaluate.neighbours import reach
from vnrank.evaluate.table import Table
from vnrank.model.ratings import Ratings
from vnrank.recommend.picks.ease import PickSettings, Weights, pick_weights, rounded_weights
from vnrank.recommend.picks.scoring import Entry, pick_order
from vnrank.support.arrays import Ints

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
    baselines = baseline_lists(training, BASELINE_NEIGHBOURS)
    no_weights = np.zeros((training.n_titles, 1))
    models = {
        "picks": pick_weights(training, settings),
        "most_voted": rounded_weights(no_weights.astype(np.int32), no_weights),
        **{
            name: rounded_weights(baselines[name].other, baselines[name].score) for name in ("cosine", "centred_cosine")
        },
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
    return {"recall": float(np.mean(recalls)), **reach(np.concatenate(tops), training)}
