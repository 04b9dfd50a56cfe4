"""The commands that take anyone's ratings."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vnrank.cli.options import (
    DEFAULT_SETTINGS,
    FILE,
    FOLDER,
    NEW_FILE,
    build_options,
    chosen_settings,
    dump_options,
    limit_options,
    option_group,
)
from vnrank.support.errors import VnrankError, VnrankWarning

if TYPE_CHECKING:
    from polars import Series

    from vnrank.evaluate.judgements import Judgements
    from vnrank.library.fitted import FittedRatings
    from vnrank.sources.table.csv_file import CsvOptions

_COLUMN_ROLES = ("user", "item", "rating", "date", "name", "genres", "series")
_ONLY_FOR_RATINGS = ("titles", "trust", "scale", "not_rated", "wide", "columns", "titles_columns", "date_format")

table_options = option_group(
    click.option("--titles", type=FILE, help="A CSV file of the items' names, genres and series."),
    click.option("--scale", type=(float, float), metavar="LOW HIGH", help="Of the ratings. [default: as they show]"),
    click.option("--not-rated", metavar="VALUE", multiple=True, help="A rating that stands for none. It may repeat."),
    click.option("--trust", is_flag=True, help="Weigh down new accounts, short lists and bursts, as the site does."),
    click.option("--wide", is_flag=True, help="The ratings are a form: a row for each user, a column for each item."),
    click.option("--columns", metavar="NAMES", help="For ratings without a header, such as user,item,rating,date."),
    click.option("--titles-columns", metavar="NAMES", help="For titles without a header, such as item,name,genres."),
    *(
        click.option(f"--{role}-column", metavar="NAME", help=f"The column of the {role}, if its name is unusual.")
        for role in _COLUMN_ROLES
    ),
    click.option("--separator", metavar="TEXT", help="Between fields. [default: a comma, semicolon, tab, bar or ::]"),
    click.option("--encoding", default="utf-8", show_default=True, help="Of the CSV files."),
    click.option("--date-format", metavar="FORMAT", help="Such as %d/%m/%Y. [default: year first, or Unix time]"),
)


@click.command()
@dump_options
@click.option("--ratings", type=FILE, help="A CSV file of ratings, in place of a dump.")
@table_options
@click.option("--judgements", type=FILE, help="A CSV file of item, other and votes: pairs that people recommended.")
@click.option("--word2vec", is_flag=True, help="Compare all three kinds of title vector. It needs gensim.")
@click.option("--json", "json_file", type=NEW_FILE, help="Write the result here, for `vnrank build --evaluation`.")
def evaluate(
    dump: str | None,
    sample: bool,
    ratings: Path | None,
    judgements: Path | None,
    word2vec: bool,
    json_file: Path | None,
    **options: Any,
) -> None:
    """Score every ranking and recommender on held-out voters, and try to cheat them."""
    from vnrank.build import evaluate_dump, read_dump
    from vnrank.evaluate.report import print_evaluation
    from vnrank.library.evaluation import evaluate_ratings
    from vnrank.support.progress import Stages

    if ratings and (dump or sample):
        raise click.UsageError("Give either --ratings or a dump, not both.")
    if not ratings and (given := [name for name in _ONLY_FOR_RATINGS if options[name]]):
        raise click.UsageError(f"--{given[0].replace('_', '-')} goes with --ratings.")
    if json_file:
        _keep_inputs([ratings, judgements, Path(dump) if dump else None], options, [json_file], "--json")
    if ratings:
        fitted = _fitted(ratings, options)
        evaluation = evaluate_ratings(fitted, Stages(), word2vec, _judged(judgements, options, fitted.given.items))
    else:
        limits = {name: options[name] for name in ("config", "min_votes", "min_common_votes")}
        chosen, stages = build_options(**limits, dump=dump, sample=sample), Stages()
        judged = _judged(judgements, options, None)  # Before the dump, so that a bad file is refused at once.
        evaluation = evaluate_dump(read_dump(chosen, stages), chosen.settings, stages, word2vec, judged)
    print_evaluation(evaluation)
    if json_file:
        json_file.parent.mkdir(parents=True, exist_ok=True)
        json_file.write_text(evaluation.model_dump_json(indent=1) + "\n", "utf-8")


@click.command()
@click.argument("ratings", type=FILE)
@click.option("--out", type=FOLDER, required=True, help="The folder for the CSV files and the plot.")
@table_options
@limit_options
def rank(ratings: Path, out: Path, **options: Any) -> None:
    """Rank the items of any CSV file of RATINGS, and find what is similar and what comes next."""
    from vnrank.library.csv_results import FILES, write_results

    _keep_inputs([ratings], options, [out / name for name in FILES], "--out")
    report, encoding = write_results(_fitted(ratings, options), out), sys.stdout.encoding
    click.echo(report.encode(encoding, "replace").decode(encoding))  # A name may have letters that the terminal lacks.


def _keep_inputs(inputs: list[Path | None], options: dict[str, Any], outputs: Iterable[Path], option: str) -> None:
    """Refuses an output that is an input under any name, or a file of an input that is a folder."""
    inputs = [*inputs, options["titles"], options["config"] or DEFAULT_SETTINGS]
    for output in filter(Path.exists, map(Path.resolve, outputs)):
        for path in filter(Path.exists, filter(None, inputs)):
            if any(map(path.samefile, [output, *output.parents])):
                raise VnrankError(f"{path} would be overwritten by the results. Choose another {option}.")


def _fitted(ratings: Path, options: dict[str, Any]) -> "FittedRatings":
    from vnrank.library.arguments import stated_scale
    from vnrank.library.opening import fit_files
    from vnrank.sources.table.ratings import RatingOptions
    from vnrank.support.parallel import repeatable_sums

    if options["wide"] and options["columns"]:
        raise click.UsageError("Give either --wide or --columns, not both: a form's header names its items.")
    context = click.get_current_context()
    context.with_resource(repeatable_sums())
    context.with_resource(_plain_warnings())
    return fit_files(
        ratings,
        options["titles"],
        layout=_layout(options, _names(options["columns"])),
        is_wide=options["wide"],
        titles_header=_names(options["titles_columns"]),
        options=RatingOptions(
            stated_scale(options["scale"]), options["not_rated"], options["trust"], date_format=options["date_format"]
        ),
        settings=chosen_settings(options["config"], options["min_votes"], options["min_common_votes"]),
    )


def _judged(path: Path | None, options: dict[str, Any], items: "Series | None") -> "Judgements | None":
    from vnrank.evaluate.judgements import Judgements
    from vnrank.sources.table.judgements import read_judgements

    return Judgements(*read_judgements(path, _layout(options, []), items)) if path else None


def _layout(options: dict[str, Any], header: list[str]) -> "CsvOptions":
    from vnrank.sources.table.csv_file import CsvOptions

    separator = "\t" if options["separator"] in ("tab", "\\t") else options["separator"]
    if separator and set(separator) & set('"\r\n'):
        raise click.UsageError("--separator cannot hold a quotation mark or a line end.")
    columns = {role: name for role in _COLUMN_ROLES if (name := options[f"{role}_column"])}
    return CsvOptions(columns, separator, options["encoding"], header)


def _names(text: str | None) -> list[str]:
    return [name.strip() for name in text.split(",")] if text else []


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Each once, at the end where it is seen, and without Python's file and line."""
    with warnings.catch_warnings(record=True, action="always", category=VnrankWarning) as caught:
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # matplotlib says so for every letter.
        try:
            yield
        finally:
            for message in dict.fromkeys(str(warning.message) for warning in caught):
                click.echo(f"Warning: {message}", err=True)
