"""The commands that take anyone's ratings."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vnrank.cli.options import (
    FILE,
    FOLDER,
    NEW_FILE,
    build_options,
    chosen_settings,
    dump_options,
    limit_options,
    option_group,
)

if TYPE_CHECKING:
    from vnrank.library.study import Study

table_options = option_group(
    click.option("--titles", type=FILE, help="A CSV file of the items' names and genres."),
    *(
        click.option(f"--{role}-column", metavar="NAME", help=f"The column of the {role}, if its name is unusual.")
        for role in ("user", "item", "rating", "date")
    ),
    click.option("--separator", metavar="CHARACTER", help="Between fields. [default: a comma, semicolon, tab or bar]"),
    click.option("--encoding", default="utf-8", show_default=True, help="Of the CSV files."),
    click.option("--date-format", metavar="FORMAT", help="Such as %d/%m/%Y. [default: year first, or Unix time]"),
)


@click.command()
@dump_options
@click.option("--ratings", type=FILE, help="A CSV file of ratings, in place of a dump.")
@table_options
@click.option("--word2vec", is_flag=True, help="Compare all three kinds of title vector. It needs gensim.")
@click.option("--json", "json_file", type=NEW_FILE, help="Write the result here, for `vnrank build --evaluation`.")
def evaluate(
    dump: str | None, sample: bool, ratings: Path | None, word2vec: bool, json_file: Path | None, **options: Any
) -> None:
    """Score every ranking and recommender on held-out voters, and try to cheat them."""
    from vnrank.build import evaluate_dump, read_dump
    from vnrank.evaluate.report import print_evaluation
    from vnrank.support.progress import Stages

    if ratings and (dump or sample):
        raise click.UsageError("Give either --ratings or a dump, not both.")
    if ratings:
        evaluation = _study(ratings, **options).evaluation(Stages(), word2vec)
    elif options["titles"]:
        raise click.UsageError("--titles goes with --ratings.")
    else:
        limits = {name: options[name] for name in ("config", "min_votes", "min_common_votes")}
        chosen, stages = build_options(**limits, dump=dump, sample=sample), Stages()
        evaluation = evaluate_dump(read_dump(chosen, stages), chosen.settings, stages, word2vec)
    print_evaluation(evaluation)
    if json_file:
        json_file.parent.mkdir(parents=True, exist_ok=True)
        json_file.write_text(evaluation.model_dump_json(indent=1) + "\n", "utf-8")


@click.command()
@click.argument("ratings", type=FILE)
@click.option("--out", type=FOLDER, required=True, help="The folder for rankings.csv, similar.csv and next.csv.")
@table_options
@limit_options
def rank(ratings: Path, out: Path, **options: Any) -> None:
    """Rank the items of any CSV file of RATINGS, and find what is similar and what comes next."""
    from vnrank.library.csv_results import write_results

    click.echo(write_results(_study(ratings, **options), out, keep=[ratings, options["titles"]]))


def _study(
    ratings: Path, titles: Path | None, separator: str | None, encoding: str, date_format: str | None, **rest: Any
) -> "Study":
    from vnrank.library.opening import study_of_files
    from vnrank.sources.table.csv_file import CsvOptions
    from vnrank.support.parallel import repeatable_sums

    separator = "\t" if separator in ("tab", "\\t") else separator
    if separator and len(separator.encode()) != 1:
        raise click.UsageError("--separator must be one ASCII character, or the word tab.")
    columns = {
        name.removesuffix("_column"): value for name, value in rest.items() if name.endswith("_column") and value
    }
    click.get_current_context().with_resource(repeatable_sums())
    settings = chosen_settings(rest["config"], rest["min_votes"], rest["min_common_votes"])
    return study_of_files(ratings, titles, CsvOptions(columns, separator, encoding), date_format, settings)
