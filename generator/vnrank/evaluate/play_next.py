"""Scores the play-next lists, plain s1 and the baselines by what held-out voters went on to."""

from functools import partial

import numpy as np

from vnrank.evaluate.neighbours import count_found, list_spread, mean_over_voters
from vnrank.evaluate.table import Table
from vnrank.recommend.next.surprise import s1_rows
from vnrank.recommend.next.timeline import Timeline
from vnrank.recommend.suite import Recommenders
from vnrank.support.arrays import Ints
from vnrank.support.shortlists import TOP, Shortlists, best_others
from vnrank.votes.counted import NO_DAY
from vnrank.votes.ratings import Ratings


def evaluate_next(trained: Recommenders, baselines: dict[str, Shortlists], held_out: Ratings) -> Table:
    training = trained.ratings
    s1 = partial(s1_rows, Timeline.of(training, np.arange(training.n_titles)), trained.settings.next.power)
    lists = {"next": trained.next, "s1": best_others(s1, training.n_titles, TOP, above=0), **baselines}
    return {name: next_quality(own.other, training, held_out) for name, own in lists.items()}


def next_quality(other: Ints, training: Ratings, held_out: Ratings) -> dict[str, float | None]:
    """Each vote of a held-out voter asks its title's list for the titles of that voter's next voting day.

    The hit rate is the share of them that is listed, out of at most TOP. It is None if no voter has two voting days.
    """
    # Voting days are numbered by voter and then date. A voter's undated votes get a number before all dates.
    dated = held_out.day != NO_DAY
    keys = (held_out.voter.astype(np.int64) << 32) + np.where(dated, held_out.day.astype(np.int64) + 2**31, 0)
    days, voting_day, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    has_next = np.diff(days >> 32, append=-1) == 0
    asking = np.flatnonzero(dated & has_next[voting_day])
    next_day, voter = voting_day[asking] + 1, held_out.voter[asking]
    found = count_found(other, held_out, asking, voting_day, next_day)
    return {
        "hit_rate": mean_over_voters(found / np.minimum(sizes[next_day], TOP), voter),
        **list_spread(other, training),
    }
