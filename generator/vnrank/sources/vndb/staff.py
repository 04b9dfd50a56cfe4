"""Who made each title."""

import polars as pl

from vnrank.catalogue.titles import ROLE_OF
from vnrank.sources.vndb.tables import Tables


def people_and_credits(tables: Tables) -> tuple[pl.DataFrame, pl.DataFrame]:
    """See `Catalogue`. A credit names one of a person's aliases, and is moved to the person."""
    aliases = tables["staff_alias"].select("id", "aid", romanised=pl.coalesce("latin", "name"), original="name")
    # Credits with an edition are for ports and translations.
    credits = (
        tables["vn_staff"]
        .filter(pl.col("eid").is_null(), pl.col("role").is_in(list(ROLE_OF)))
        .select("aid", title_id="id", vndb_roles="role", role=pl.col("role").replace(ROLE_OF))
        .join(aliases, on="aid")
        .group_by("title_id", person_id="id", role="role")
        .agg(pl.col("vndb_roles").unique().sort())
    )
    main = tables["staff"].select("id", aid="main").join(aliases, on=["id", "aid"])
    others = aliases.join(main, on="aid", how="anti").sort("aid").unpivot(["romanised", "original"], index="id")
    people = main.drop("aid").join(others.group_by("id").agg(aliases="value"), on="id", how="left")
    known = pl.col("person_id").is_in(people["id"].implode())
    return people.with_columns(pl.col("aliases").fill_null([])).sort("id"), credits.filter(known)
