"""Scores the similar lists and the baselines on held-out voters."""

from vnrank.evaluate.neighbours import list_quality
from vnrank.evaluate.table import Table
from vnrank.recommend.suite import Recommenders
from vnrank.support.shortlists import Shortlists
from vnrank.votes.ratings import Ratings


def evaluate_similar(trained: Recommenders, baselines: dict[str, Shortlists], held_out: Ratings) -> Table:
    return {
        name: list_quality(own.other, trained.ratings, held_out)
        for name, own in ({"similar": trained.similar.lists} | baselines).items()
    }
