"""Every evaluation, in order."""

from generator.dump.load import Dump
from generator.evaluate.brigading import evaluate_brigading
from generator.evaluate.picks import evaluate_picks
from generator.evaluate.play_next import evaluate_next
from generator.evaluate.rankings import evaluate_rankings
from generator.evaluate.report import Evaluation
from generator.evaluate.similar import evaluate_similar
from generator.evaluate.split import split_voters
from generator.evaluate.vectors import evaluate_vectors
from generator.facts import title_facts
from generator.progress import Stages
from generator.ratings import Ratings
from generator.settings import Settings


def evaluate_all(dump: Dump, settings: Settings, stage: Stages) -> Evaluation:
    seed, tables = settings.evaluation.seed, {}
    ids = Ratings.on_ranked_titles(dump.votes, settings.min_votes).ids
    with stage("Scoring the rankings"):
        tables["rankings"] = evaluate_rankings(dump.votes, settings.min_votes, settings.ranking, seed)
    with stage("Brigading the rankings"):
        tables["brigading"] = evaluate_brigading(dump.votes, settings.min_votes, settings.ranking, seed)

    facts = title_facts(dump.catalogue, ids)
    sides = split_voters(dump.votes, settings.evaluation.held_out, seed)
    training, held_out = (Ratings.on_titles(votes, ids) for votes in sides)
    with stage("Scoring similar titles"):
        tables["similar"] = evaluate_similar(training, held_out, facts, settings.similar)
    with stage("Scoring what to play next"):
        tables["next"] = evaluate_next(training, held_out, facts, settings.similar, settings.next)
    with stage("Scoring title vectors"):
        tables["vectors"] = evaluate_vectors(training, held_out, facts, settings.vectors, seed)
    with stage("Scoring personal picks"):
        tables["picks"] = evaluate_picks(training, held_out, settings.picks, seed)
    return Evaluation(date=dump.date, sample=dump.is_sample, tables=tables)
