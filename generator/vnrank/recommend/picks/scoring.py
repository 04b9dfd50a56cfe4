"""Scores the titles for readers. static/js/reader/scoring.js is the same rule: change both together."""

from typing import NamedTuple

import numpy as np

from vnrank.catalogue.series import Series
from vnrank.recommend.picks.ease import Weights
from vnrank.recommend.picks.readers import ReaderLists
from vnrank.recommend.picks.taste import Prediction, ReaderTerms, Taste, TitleTerms, predict, predictions, reader_terms
from vnrank.support.arrays import Bools, Floats, Ints
from vnrank.support.parallel import in_threads, kernel
from vnrank.support.shortlists import PADDING

LOWEST_LIKED_VOTE = 6  # "decent" on VNDB's scale
LIKING_ORIGIN = 2  # so that a 10 pulls twice as hard as a 6
# What a title without evidence has, where the best has 1. Under a narrow filter, the predicted vote then decides.
LEAST_INTEREST = 0.01
READERS_A_TASK = 500


class Picks(NamedTuple):
    """Readers by slots, best first. A reader with too few unread titles ends in PADDING."""

    title: Ints
    score: Floats
    because: Ints  # the reader's title that adds most to the pick's interest, or PADDING if it has none
    prediction: Prediction


def best_picks(weights: Weights, taste: Taste, lists: ReaderLists, count: int) -> Picks:
    """Each reader's best unread titles, by (interest + LEAST_INTEREST) × √(the chance of a vote above their mean)."""
    links, titles, width = _links(weights), taste.terms, min(count, len(weights.other))

    def picks_of(first: int) -> tuple[Ints | Floats, ...]:
        own = lists.only(slice(first, first + READERS_A_TASK))
        readers, shape = reader_terms(taste, own), (own.n_readers, width)
        title, score, because = np.full(shape, PADDING, np.int32), np.zeros(shape), np.full(shape, PADDING, np.int32)
        if width:
            _pick(links, titles, readers, own, (title, score, because))
        order = np.lexsort((title, -score))
        reader = np.arange(own.n_readers)[:, None]
        best = title[reader, order]
        return best, score[reader, order], because[reader, order], *predictions(titles, readers, reader, best)

    blocks = in_threads(picks_of, range(0, max(lists.n_readers, 1), READERS_A_TASK))
    title, score, because, *prediction = map(np.concatenate, zip(*blocks, strict=True))
    return Picks(title, score, because, Prediction(*prediction))


def interest(weights: Weights, lists: ReaderLists) -> Floats:
    """Readers by titles: how likely they are to take up title j, Σ over their titles i of liking(i) × weight(i, j).

    It is scaled so that the best unread title has 1. It is -1 for their own titles, and never negative for others.
    """
    links, lists, sums = _links(weights), lists.only(slice(None)), np.empty((lists.n_readers, len(weights.other)))
    for reader, row in enumerate(sums):
        _sum_interest(links, lists, reader, row)
    return sums


def pick_scores(weights: Weights, titles: Ints, votes: Floats, chance: Floats) -> Floats:
    return (interest(weights, ReaderLists.of([titles], [votes]))[0] + LEAST_INTEREST).clip(0) * np.sqrt(chance)


def may_be_offered(series: Series, titles: Ints, votes: Floats) -> tuple[Bools, Bools]:
    """(the ways in to lines that the reader has not begun, the titles that continue what they liked)"""
    read_ids, standings = series.ids[titles], series.standings
    is_new = standings.is_way_in & ~np.isin(standings.line, standings.line[titles])
    parts, extras = series.continuations(read_ids.tolist(), read_ids[votes < LOWEST_LIKED_VOTE].tolist())
    continues = np.zeros(len(is_new), bool)
    continues[np.searchsorted(series.ids, [*parts, *extras])] = True
    return is_new & ~continues, continues


def _links(weights: Weights) -> tuple[Ints, Floats]:
    root = weights.weight.astype(np.float32)
    return weights.other, root * np.abs(root)


@kernel
def _part(vote: float, weight: float) -> float:
    """liking × weight. A dislike times a negative weight would be a recommendation, so it is nothing."""
    if vote >= LOWEST_LIKED_VOTE:
        return (vote - LIKING_ORIGIN) * weight
    return (vote - LOWEST_LIKED_VOTE) * max(weight, 0)


@kernel
def _sum_interest(links: tuple[Ints, Floats], lists: ReaderLists, reader: int, sums: Floats) -> None:
    other, weight = links
    sums[:] = 0
    for entry in range(lists.starts[reader], lists.starts[reader + 1]):
        title, vote = lists.title[entry], lists.vote[entry]
        for slot in range(other.shape[1]):
            sums[other[title, slot]] += _part(vote, weight[title, slot])
    for entry in range(lists.starts[reader], lists.starts[reader + 1]):
        sums[lists.title[entry]] = 0
    best = 1e-300
    for value in sums:
        if value > best:
            best = value
    for title in range(len(sums)):
        sums[title] = max(sums[title], 0) / best
    for entry in range(lists.starts[reader], lists.starts[reader + 1]):
        sums[lists.title[entry]] = -1


@kernel
def _pick(
    links: tuple[Ints, Floats],
    titles: TitleTerms,
    readers: ReaderTerms,
    lists: ReaderLists,
    picks: tuple[Ints, Floats, Ints],
) -> None:
    """Fills the first three fields of `Picks`, in no order."""
    other, weight = links
    sums, strongest = np.empty(len(other)), np.empty(picks[0].shape[1])
    slot_of = np.full(len(other), PADDING)
    for reader in range(len(readers.noise)):
        chosen, scores, because = picks[0][reader], picks[1][reader], picks[2][reader]
        _sum_interest(links, lists, reader, sums)
        # A chance is under 1, so a title whose interest alone cannot beat the worst pick needs no predicted vote.
        # Taking the high interests first leaves few that do.
        for low, high in ((0.5, 2.0), (0.2, 0.5), (0.0, 0.2)):
            if high + LEAST_INTEREST > scores[0]:
                for title in range(len(sums)):
                    if sums[title] + LEAST_INTEREST > scores[0] and low <= sums[title] < high:
                        score = (sums[title] + LEAST_INTEREST) * np.sqrt(predict(titles, readers, reader, title)[2])
                        if score > scores[0]:
                            _replace_worst(chosen, scores, title, score)

        for slot, title in enumerate(chosen):
            strongest[slot] = 0
            if title != PADDING and sums[title] > 0:
                slot_of[title] = slot
        for entry in range(lists.starts[reader], lists.starts[reader + 1]):
            own = lists.title[entry]
            for link in range(other.shape[1]):
                slot = slot_of[other[own, link]]
                if slot != PADDING:
                    part = _part(lists.vote[entry], weight[own, link])
                    if part > strongest[slot]:
                        strongest[slot], because[slot] = part, own
        for title in chosen:
            slot_of[title] = PADDING


@kernel
def _replace_worst(titles: Ints, scores: Floats, title: int, score: float) -> None:
    """The two arrays are a binary heap with the worst first. Of equal scores, the later title is the worse."""
    at = 0
    while 2 * at + 1 < len(scores):
        child = 2 * at + 1
        if child + 1 < len(scores) and (scores[child + 1], -titles[child + 1]) < (scores[child], -titles[child]):
            child += 1
        if scores[child] >= score:
            break
        titles[at], scores[at], at = titles[child], scores[child], child
    titles[at], scores[at] = title, score
