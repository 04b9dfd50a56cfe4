"""Every evaluation, in order."""

from math import ceil

from vnrank.evaluate.brigading import evaluate_brigading
from vnrank.evaluate.picks import evaluate_picks
from vnrank.evaluate.play_next import evaluate_next
from vnrank.evaluate.rankings import evaluate_rankings
from vnrank.evaluate.report import Evaluation
from vnrank.evaluate.similar import evaluate_similar
from vnrank.evaluate.split import split_voters
from vnrank.evaluate.table import mean_table
from vnrank.evaluate.vectors import evaluate_vectors
from vnrank.model.ratings import Ratings
from vnrank.model.traits import title_facts
from vnrank.settings import Settings
from vnrank.sources.vndb.load import Dump
from vnrank.support.progress import Stages

# A small dump is split again and again until about this many voters have been held out: fewer give noisy figures.
ENOUGH_VOTERS = 4000


def evaluate_all(dump: Dump, settings: Settings, stage: Stages) -> Evaluation:
    seed, tables = settings.evaluation.seed, {}
    ratings = Ratings.on_ranked_titles(dump.votes, settings.min_votes)
    with stage("Scoring the rankings"):
        tables["rankings"] = evaluate_rankings(dump.votes, settings.min_votes, settings.ranking, seed)
    with stage("Brigading the rankings"):
        tables["brigading"] = evaluate_brigading(dump.votes, settings.min_votes, settings.ranking, seed)

    facts, share = title_facts(dump.catalogue, ratings.ids), settings.evaluation.held_out
    count = min(ceil(ENOUGH_VOTERS / (share * ratings.n_voters)), settings.evaluation.max_splits)
    splits = [
        [Ratings.on_titles(side, ratings.ids) for side in split_voters(dump.votes, share, seed + offset)]
        for offset in range(count)
    ]
    with stage("Scoring similar titles"):
        tables["similar"] = mean_table([evaluate_similar(a, b, facts, settings.similar) for a, b in splits])
    with stage("Scoring what to play next"):
        tables["next"] = mean_table([evaluate_next(a, b, facts, settings.similar, settings.next) for a, b in splits])
    with stage("Scoring title vectors"):
        # Word2vec is slow to train, and one split tells the three kinds apart.
        tables["vectors"] = evaluate_vectors(splits[0][0], splits[0][1], facts, settings.vectors, seed)
    with stage("Scoring personal picks"):
        tables["picks"] = mean_table([evaluate_picks(a, b, settings.picks, seed) for a, b in splits])
    return Evaluation(date=dump.date, sample=dump.is_sample, settings=settings.evaluated(), tables=tables)
