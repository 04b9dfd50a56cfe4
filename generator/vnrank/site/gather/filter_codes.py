"""Which titles and editions have each of a filter's codes."""

import polars as pl

from vnrank.catalogue.titles import Catalogue
from vnrank.site.filters import FILTERS, Filter


def filter_codes(titles: pl.DataFrame, editions: pl.DataFrame, filter: Filter) -> pl.DataFrame:
    """id, edition, code: a row for each code. That of a switch is 1, and a title's own codes have edition 0."""
    source = editions if filter.of == "edition" else titles.with_columns(edition=0)
    rows = source.select("id", "edition", code=pl.sql_expr(filter.codes))
    if rows["code"].dtype == pl.Boolean:
        rows = rows.filter("code").with_columns(code=1)
    elif rows["code"].dtype == pl.List:
        rows = rows.explode("code")
    return rows.drop_nulls().with_columns(pl.col("code").cast(pl.String))


def distinct_editions(catalogue: Catalogue, titles: pl.DataFrame) -> pl.DataFrame:
    """The editions of `titles` that some filter can tell apart, numbered from 0 within each title's `id`."""
    sites = pl.col("stores").list.eval(pl.element().struct.field("site")).list.unique(maintain_order=True)
    editions = catalogue.editions.with_columns(id="title_id", sites=sites).join(
        titles.select("id"), "id", how="semi", maintain_order="left"
    )
    asked = [pl.sql_expr(filter.codes).alias(filter.key) for filter in FILTERS if filter.of == "edition"]
    return editions.filter(pl.struct("id", *asked).is_first_distinct()).with_columns(
        edition=pl.int_range(pl.len()).over("id")
    )


def filter_choices(catalogue: Catalogue, titles: pl.DataFrame) -> dict[str, list[str]]:
    """By filter, the codes to offer. Boxes are in order, and a menu begins with the commonest."""
    editions = distinct_editions(catalogue, titles)

    def choices(filter: Filter) -> list[str]:
        if not filter.codes:
            return list(filter.options)
        counts = filter_codes(titles, editions, filter).group_by("code").agg(titles=pl.n_unique("id"))
        codes = counts.sort("titles", "code", descending=[True, False])["code"].to_list()
        if filter.options:
            return [code for code in codes if code in filter.options]
        # A language without its script, such as zh, stands for all its forms.
        broad = {code.partition("-")[0] for code in codes if "-" in code} - set(codes)
        return sorted(codes) if filter.control == "boxes" else [*codes, *sorted(broad)]

    return {filter.key: choices(filter) for filter in FILTERS if filter.choices or filter.options}
