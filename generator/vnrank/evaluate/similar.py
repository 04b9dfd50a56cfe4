"""Scores the similar lists, raw Swing and the baselines on held-out voters."""

from vnrank.evaluate.baselines import baseline_lists
from vnrank.evaluate.neighbours import list_quality
from vnrank.evaluate.table import Table
from vnrank.model.ratings import Ratings
from vnrank.model.traits import Facts
from vnrank.recommend.shortlists import TOP, best_others
from vnrank.recommend.similar.blend import SimilarSettings, similar_from
from vnrank.recommend.similar.swing import swing_scores


def evaluate_similar(training: Ratings, held_out: Ratings, facts: Facts, settings: SimilarSettings) -> Table:
    swing = swing_scores(training, settings)
    lists = {
        "similar": similar_from(swing, training, facts, settings).lists.other,
        "raw_swing": best_others(swing.rows, training.n_titles, TOP, above=0).other,
        **{name: baseline.other for name, baseline in baseline_lists(training).items()},
    }
    return {name: list_quality(other, training, held_out, facts) for name, other in lists.items()}
