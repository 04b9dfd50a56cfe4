"""Scores the similar lists, raw Swing and the baselines on held-out voters."""

from generator.evaluate.baselines import baseline_lists
from generator.evaluate.neighbours import list_quality
from generator.evaluate.table import Table
from generator.facts import Facts
from generator.ratings import Ratings
from generator.recommend.lists import TOP, best_others
from generator.recommend.similar import SimilarSettings, similar_from
from generator.recommend.swing import swing_scores


def evaluate_similar(training: Ratings, held_out: Ratings, facts: Facts, settings: SimilarSettings) -> Table:
    swing = swing_scores(training, settings)
    lists = {
        "similar": similar_from(swing, training, facts, settings).lists.other,
        "raw_swing": best_others(swing.rows, training.n_titles, TOP, above=0).other,
        **{name: baseline.other for name, baseline in baseline_lists(training).items()},
    }
    return {name: list_quality(other, training, held_out, facts) for name, other in lists.items()}
