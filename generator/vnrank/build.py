"""The stages of a build, in order."""

from dataclasses import dataclass
from pathlib import Path

from vnrank.catalogue.traits import Traits, title_traits
from vnrank.evaluate.judgements import Judgements
from vnrank.evaluate.report import Evaluation, read_evaluation
from vnrank.history import guard
from vnrank.history.days import Day, read_days
from vnrank.history.files import Snapshot, record
from vnrank.history.movement import find_movement
from vnrank.map.layout import map_layout
from vnrank.map.regions import map_regions
from vnrank.ranking.agreement import agreement
from vnrank.ranking.audit_sample import audit_games
from vnrank.ranking.keys import HEADLINE_KEYS, MAIN_KEY, REVISIONS
from vnrank.ranking.registry import METHODS, Rankings, rank_titles
from vnrank.ranking.rivals import close_rivals
from vnrank.ranking.strength import out_of_ten
from vnrank.ranking.trending import find_trending
from vnrank.ranking.vote_summary import summarise_votes, tally_votes
from vnrank.recommend.suite import Recommenders
from vnrank.settings.load import Settings
from vnrank.site.assembly import Site
from vnrank.site.exports.vector_file import read_vectors
from vnrank.site.own_pages import read_own_pages
from vnrank.site.results import Results
from vnrank.site.staging import staged
from vnrank.site.write import write_site
from vnrank.sources.dump import Dump
from vnrank.sources.sample.write import load_sample
from vnrank.sources.vndb.load import load_dump
from vnrank.summary import Summary, open_summary
from vnrank.support.background import in_background
from vnrank.support.memory import return_freed_memory
from vnrank.support.parallel import both
from vnrank.support.progress import Stages
from vnrank.votes.counted import day_number
from vnrank.votes.ratings import Ratings

RIVALS = 4


@dataclass(frozen=True)
class BuildOptions:
    settings: Settings
    dump: str | None = None
    sample: bool = False
    history: Path | None = None
    accept_vote_loss: bool = False
    accept_dump: bool = False
    evaluate: bool = False
    evaluation: Path | None = None
    previous_vectors: Path | None = None


@dataclass(frozen=True)
class ComputedDay:
    site: Site
    snapshot: Snapshot  # today's part of the history
    skipped_rows: list[str]


def build(options: BuildOptions, out: Path, may_record: bool, summary_file: Path | None, stage: Stages) -> str:
    """Returns what to tell the user. The day is recorded last, so a build that fails records nothing."""
    with open_summary(summary_file, out) as append:
        with staged(out, keep=[options.history]) as folder:
            computed = prepare(options, stage)
            with stage("Writing the site"):
                return_freed_memory()
                write_site(computed.site, folder)
        summary = Summary(computed.site.view, computed.skipped_rows, stage.seconds)
        append(summary)
    if not options.history:
        return summary.text(out, None)
    is_real = not computed.site.view.is_sample
    return summary.text(out, may_record and is_real and record(options.history, computed.snapshot))


def prepare(options: BuildOptions, stage: Stages) -> ComputedDay:
    """A site that is ready to render. What may be refused is read before anything is computed."""
    settings = options.settings
    read_own_pages(settings.site.pages)
    previous_vectors = read_vectors(options.previous_vectors) if options.previous_vectors else None
    evaluation = read_evaluation(options.evaluation) if options.evaluation else None
    dump = read_dump(options, stage)
    if evaluation:
        evaluation.check_fits(dump.is_sample, settings.evaluated())
    days = _checked_history(dump, options, stage)

    with stage("Ranking"):
        ratings = Ratings.on_ranked_titles(dump.votes, settings.min_votes)
        reference = dump.catalogue.rows(ratings.ids)["rating"].to_numpy()
        rankings, traits = both(
            lambda: rank_titles(ratings, reference, settings.ranking), lambda: traits_of(dump, ratings)
        )
        snapshot = _snapshot(dump, settings, ratings, rankings)
    recommenders = Recommenders(ratings, traits, settings, previous_vectors)
    with stage("Recommending"):
        following, points = both(lambda: recommenders.next, lambda: map_layout(recommenders.vectors, settings.map))
    return_freed_memory()
    if options.evaluate:
        evaluation = _evaluation(dump, ratings, traits, settings, stage)

    with stage("Gathering the pages"):
        # Gathering uses one core, and no page needs this.
        taste = in_background(lambda: recommenders.taste)
        votes = summarise_votes(ratings)
        results = Results(
            settings=settings,
            timestamp=dump.timestamp,
            is_sample=dump.is_sample,
            catalogue=dump.catalogue,
            tallies=tally_votes(dump.votes, dump.catalogue.titles["id"].to_numpy()),
            ids=ratings.ids,
            n_voters=ratings.n_voters,
            traits=traits,
            votes=votes,
            rankings=rankings,
            out_of_ten=out_of_ten(rankings.scores[MAIN_KEY], votes.mean, ratings.weighted_counts),
            rivals=close_rivals(rankings.games, ratings.vote_counts, RIVALS),
            agreement=agreement(rankings, list(METHODS)),
            audit=audit_games(ratings, rankings.games),
            trending=find_trending(ratings, day_number(dump.date)),
            similar=recommenders.similar,
            next=following,
            vectors=recommenders.vectors,
            points=points,
            regions=map_regions(points, traits.tags, settings.map),
            weights=recommenders.weights,
            taste=taste.result,
            movement=None if days is None else find_movement(days, Day.of(snapshot, lambda: snapshot)),
            evaluation=evaluation,
        )
        return ComputedDay(Site.of(results), snapshot, dump.skipped_rows)


def read_dump(options: BuildOptions, stage: Stages) -> Dump:
    source = options.settings.dump
    with stage("Reading the dump"):
        return load_sample() if options.sample else load_dump(options.dump or source.url, source.max_unpacked_gb)


def traits_of(dump: Dump, ratings: Ratings) -> Traits:
    return title_traits(dump.catalogue.tags, dump.catalogue.relations, ratings)


def evaluate_dump(
    dump: Dump, settings: Settings, stage: Stages, with_word2vec: bool = False, judgements: Judgements | None = None
) -> Evaluation:
    ratings = Ratings.on_ranked_titles(dump.votes, settings.min_votes)
    return _evaluation(dump, ratings, traits_of(dump, ratings), settings, stage, with_word2vec, judgements)


def _evaluation(
    dump: Dump,
    ratings: Ratings,
    traits: Traits,
    settings: Settings,
    stage: Stages,
    with_word2vec: bool = False,
    judgements: Judgements | None = None,
) -> Evaluation:
    from vnrank.evaluate.run import evaluate_all

    tables = evaluate_all(dump.votes, ratings, traits, settings, stage, with_word2vec, judgements)
    return Evaluation(date=dump.date, sample=dump.is_sample, settings=settings.evaluated(), tables=tables)


def _checked_history(dump: Dump, options: BuildOptions, stage: Stages) -> list[Day] | None:
    """The recorded days, once the dump has been held against them. None without a history, and for the sample."""
    days = None
    if options.history and not dump.is_sample:
        with stage("Reading the history"):
            days = read_days(options.history)
    if not (options.accept_dump or dump.is_sample):
        guard.check_dump(dump, days or [])
        if not options.accept_vote_loss:
            guard.check_vote_loss(dump, days or [], options.settings.history.max_vote_loss)
    return days


def _snapshot(dump: Dump, settings: Settings, ratings: Ratings, rankings: Rankings) -> Snapshot:
    return Snapshot(
        format=2,
        date=dump.date,
        votes=len(dump.votes.vote),
        settings=settings.of_ranking(),
        ids=ratings.ids.tolist(),
        ranks={key: rankings.ranks[key].tolist() for key in HEADLINE_KEYS},
        revisions=REVISIONS,
        table_rows=dump.table_rows,
    )
