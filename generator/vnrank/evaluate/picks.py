"""Judges personal picks: part of a held-out voter's list is hidden, and the rest has to find it."""

from statistics import fmean

import numpy as np

from vnrank.evaluate.neighbours import reach
from vnrank.evaluate.readers import Reader, shown_lists
from vnrank.evaluate.table import Table
from vnrank.recommend.picks.ease import Weights
from vnrank.recommend.picks.readers import ReaderLists
from vnrank.recommend.picks.scoring import best_picks, interest, may_be_offered
from vnrank.recommend.suite import Recommenders
from vnrank.support.arrays import Ints
from vnrank.support.shortlists import PADDING, Shortlists, in_row_blocks, top_k
from vnrank.votes.ratings import Ratings

PICKS = 20
CANDIDATES = 10 * PICKS  # enough to leave PICKS once the rules of series have been applied


def evaluate_picks(trained: Recommenders, baselines: dict[str, Shortlists], readers: list[Reader]) -> Table:
    """The picks as shown; the same weights without taste or series rules; and the baselines' weights likewise."""
    training, lists = trained.ratings, shown_lists(readers)
    # Too small to outweigh any evidence, so it only orders the titles that have none.
    fame = 1e-12 * (1 + training.vote_counts)

    def by_interest(weights: Weights) -> list[Ints]:
        def best(rows: slice) -> Ints:
            return top_k(interest(weights, lists.only(rows)) + fame, PICKS, above=0)[0]

        blocks = in_row_blocks(best, len(readers), training.n_titles)
        return [row[row != PADDING] for block in blocks for row in block]

    picks = {
        "picks": picks_as_shown(trained, lists),
        "interest_alone": by_interest(trained.weights),
        "most_voted": by_interest(Weights(trained.weights.other, 0 * trained.weights.weight)),
        **{
            name: by_interest(Weights.rounded(baselines[name].other, baselines[name].score))
            for name in ("cosine", "centred_cosine")
        },
    }
    return {name: pick_quality(own, readers, training) for name, own in picks.items()}


def picks_as_shown(trained: Recommenders, lists: ReaderLists) -> list[Ints]:
    """The best PICKS of what the page offers: one way in to each new series, and what continues the reader's own."""
    series, shown = trained.traits.series, []
    for reader, best in enumerate(best_picks(trained.weights, trained.taste, lists, CANDIDATES).title):
        own = slice(lists.starts[reader], lists.starts[reader + 1])
        is_new, continues = may_be_offered(series, lists.title[own], lists.vote[own])
        best = best[(best != PADDING) & (is_new | continues)[best]]
        _, firsts = np.unique(np.where(continues[best], -1 - best, series.standings.series[best]), return_index=True)
        shown.append(best[np.sort(firsts)][:PICKS])
    return shown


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
