"""Every evaluation, in order."""

from math import ceil

from vnrank.catalogue.traits import Traits
from vnrank.evaluate.baselines import baseline_lists
from vnrank.evaluate.judgements import Judgements, evaluate_judged
from vnrank.evaluate.picks import evaluate_picks
from vnrank.evaluate.planting import evaluate_planting
from vnrank.evaluate.play_next import evaluate_next
from vnrank.evaluate.rank_attacks import evaluate_rank_attacks
from vnrank.evaluate.rankings import evaluate_rankings
from vnrank.evaluate.readers import held_out_readers
from vnrank.evaluate.similar import evaluate_similar
from vnrank.evaluate.split import split_voters
from vnrank.evaluate.table import Table, mean_table
from vnrank.evaluate.taste import evaluate_taste
from vnrank.evaluate.vectors import evaluate_vectors
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.support.progress import Stages
from vnrank.votes.counted import Votes
from vnrank.votes.ratings import Ratings

# A small dump is split again and again until about this many voters have been held out: fewer give noisy figures.
ENOUGH_VOTERS = 4000


def evaluate_all(
    votes: Votes,
    ratings: Ratings,
    traits: Traits,
    settings: Settings,
    stage: Stages,
    with_word2vec: bool = False,
    judgements: Judgements | None = None,
) -> dict[str, Table]:
    """The tables by name. `ratings` and `traits` are of the titles that all the `votes` rank."""
    seed, share, tables = settings.evaluation.seed, settings.evaluation.held_out, {}
    if judgements is not None:
        with stage("Holding similar titles against people's judgements"):
            tables["judged"] = evaluate_judged(Recommenders(ratings, traits, settings), judgements)
    with stage("Scoring the rankings"):
        tables["rankings"] = evaluate_rankings(votes, settings.min_votes, settings.ranking, seed)
    with stage("Attacking the ranking"):
        tables["brigading"] = evaluate_rank_attacks(votes, settings.min_votes, settings.ranking.strength, seed)
    with stage("Planting recommendations"):
        tables["planting"] = evaluate_planting(votes, ratings, traits, settings, seed)

    trials: list[dict[str, Table]] = []
    with stage("Scoring the recommenders"):
        for split in range(min(ceil(ENOUGH_VOTERS / (share * ratings.n_voters)), settings.evaluation.max_splits)):
            training, held_out = (
                Ratings.on_titles(side, ratings.ids) for side in split_voters(votes, share, seed + split)
            )
            trained = Recommenders(training, traits, settings)
            trials.append(_recommender_tables(trained, held_out, seed))
            if split == 0:  # Word2vec is slow to train, and one split tells the kinds of vector apart.
                vectors = evaluate_vectors(trained, held_out, with_word2vec, seed)
    return tables | {name: mean_table([trial[name] for trial in trials]) for name in trials[0]} | {"vectors": vectors}


def _recommender_tables(trained: Recommenders, held_out: Ratings, seed: int) -> dict[str, Table]:
    baselines, readers = baseline_lists(trained.ratings), held_out_readers(held_out, seed)
    return {
        "similar": evaluate_similar(trained, baselines, held_out),
        "next": evaluate_next(trained, baselines, held_out),
        "picks": evaluate_picks(trained, baselines, readers),
        "taste": evaluate_taste(trained, readers),
    }
