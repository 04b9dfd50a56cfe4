"""The stages of a build, in order."""

from dataclasses import dataclass
from pathlib import Path

from vnrank.check.audit import audit_games
from vnrank.evaluate.report import read_evaluation
from vnrank.history import files as history
from vnrank.map.layout import map_layout
from vnrank.map.regions import map_regions
from vnrank.model.ratings import Ratings
from vnrank.model.traits import title_facts
from vnrank.ranking.highlights import agreement, clearest_results
from vnrank.ranking.registry import METHODS, rank_titles
from vnrank.ranking.vote_summary import summarise_votes
from vnrank.recommend.next.score import play_next
from vnrank.recommend.picks.ease import pick_weights
from vnrank.recommend.similar.blend import similar_titles
from vnrank.recommend.vectors.train import title_vectors
from vnrank.results import Results
from vnrank.settings import Settings
from vnrank.site.assemble import Site, assemble
from vnrank.site.files.vector_file import read_vectors
from vnrank.site.staging import staged
from vnrank.site.write import write_site
from vnrank.sources.vndb.load import Dump, load_dump, load_sample
from vnrank.summary import append_summary, text_summary
from vnrank.support.arrays import Floats, Ints
from vnrank.support.progress import Stages

CLEAREST_RESULTS = 5


@dataclass(frozen=True)
class Inputs:
    settings: Settings
    dump: str | None = None
    sample: bool = False
    history: Path | None = None
    accept_vote_loss: bool = False
    evaluation: Path | None = None
    previous_vectors: Path | None = None


def build(inputs: Inputs, out: Path, record: bool, summary: Path | None, stage: Stages) -> str:
    """Returns what to tell the user. A summary in Markdown is appended to the file `summary`."""
    with staged(out, keep=[inputs.history, summary]) as folder:
        site = prepare(inputs, stage)
        with stage("Writing the site"):
            write_site(site, folder)
        recorded = None
        if inputs.history:
            recorded = record and not site.content.is_sample and history.record(inputs.history, site.snapshot)
        if summary:
            append_summary(summary, site.content, stage.seconds)
    return text_summary(site.content, stage.seconds, out, recorded)


def prepare(inputs: Inputs, stage: Stages) -> Site:
    """A site that is ready to render. What may be refused is read before anything is computed."""
    settings = inputs.settings
    previous_vectors = read_vectors(inputs.previous_vectors) if inputs.previous_vectors else None
    evaluation = read_evaluation(inputs.evaluation) if inputs.evaluation else None
    dump = read_dump(inputs, stage)
    if evaluation:
        evaluation.check_fits(dump, settings.evaluated())
    past: list[history.Entry] = []
    if inputs.history and not dump.is_sample:
        with stage("Reading the history"):
            past = history.read_history(inputs.history)
        if not inputs.accept_vote_loss:
            history.check_vote_loss(past, dump.date, len(dump.votes.vote), settings.history.max_vote_loss)

    results = compute(dump, settings, previous_vectors, stage)
    with stage("Gathering the pages"):
        return assemble(results, settings, past, evaluation)


def compute(dump: Dump, settings: Settings, previous_vectors: tuple[Ints, Floats] | None, stage: Stages) -> Results:
    with stage("Ranking"):
        ratings = Ratings.on_ranked_titles(dump.votes, settings.min_votes)
        facts = title_facts(dump.catalogue, ratings.ids)
        rankings = rank_titles(ratings, dump.catalogue.rows(ratings.ids)["rating"].to_numpy(), settings.ranking)
        beats, loses = clearest_results(rankings.games, CLEAREST_RESULTS)
        audit = audit_games(ratings, rankings.games)
    with stage("Finding similar titles"):
        similar = similar_titles(ratings, facts, settings.similar)
    with stage("Finding what to play next"):
        following = play_next(ratings, facts, similar, settings.next)
    with stage("Drawing the map"):
        vectors = title_vectors(ratings, settings.vectors, previous_vectors)
        points = map_layout(vectors, settings.map)
    with stage("Weighing personal picks"):
        weights = pick_weights(ratings, settings.picks)
    return Results(
        dump=dump,
        ratings=ratings,
        facts=facts,
        votes=summarise_votes(ratings),
        rankings=rankings,
        beats=beats,
        loses=loses,
        agreement=agreement(rankings, list(METHODS)),
        audit=audit,
        similar=similar,
        next=following,
        vectors=vectors,
        points=points,
        regions=map_regions(points, facts, settings.map),
        weights=weights,
    )


def read_dump(inputs: Inputs, stage: Stages) -> Dump:
    source = inputs.settings.dump
    with stage("Reading the dump"):
        return load_sample() if inputs.sample else load_dump(inputs.dump or source.url, source.max_unpacked_gb)
