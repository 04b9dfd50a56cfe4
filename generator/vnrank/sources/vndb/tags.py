"""VNDB's tag scores, and the part of them that is fit to show."""

from dataclasses import dataclass

import polars as pl

from vnrank.sources.vndb.tables import Tables

MAX_DEPTH = 15
PUBLIC_CATEGORIES = ["cont", "tech"]


@dataclass(frozen=True)
class Tags:
    """Spoiler-free content and technical tags with no sexual ancestor. No other tag gets past here."""

    names: pl.DataFrame  # id, name, content (else technical), searchable, parent (the main one; null for a root)
    direct: pl.DataFrame  # title, tag, score in (0, 3]; a title's strongest first
    inherited: pl.DataFrame  # likewise, with each searchable ancestor of a direct tag


def tag_scores(tables: Tables) -> pl.DataFrame:
    """title, tag, score and spoiler level of every tag that applies.

    With U positive and D negative votes a tag applies if U > D, and scores mean(positive) × (U − D) / (U + D).
    """
    barred = tables["users"].filter(~pl.col("perm_tag"))["id"].implode()
    vote, up, down, spoiler = map(pl.col, ("vote", "up", "down", "spoiler"))
    return (
        tables["tags_vn"]
        .filter(~pl.col("ignore"), pl.col("uid").is_null() | ~pl.col("uid").is_in(barred))
        .group_by("vid", "tag")
        .agg(spoiler.mean(), up=(vote > 0).sum(), down=(vote < 0).sum(), points=vote.clip(0).sum())
        .filter(up > down)
        .join(tables["tags"], left_on="tag", right_on="id")
        .select(
            title="vid",
            tag="tag",
            score=pl.col("points") / up * (up - down) / (up + down),
            spoiler=((spoiler > 0.4).cast(pl.Int32) + (spoiler > 1.3).cast(pl.Int32)).fill_null(pl.col("defaultspoil")),
        )
    )


def public_tags(tables: Tables) -> Tags:
    main_parents = tables["tags_parents"].filter("main").group_by("id").agg(pl.min("parent"))
    paths = _paths_upward(tables)
    sexual = tables["tags"].filter(~pl.col("cat").is_in(PUBLIC_CATEGORIES))["id"].implode()
    # VNDB files a few content and technical tags under sexual ones, and their names show why.
    barred = paths.filter(pl.col("ancestor").is_in(sexual))["tag"].implode()
    names = (
        tables["tags"]
        .filter(~pl.col("id").is_in(barred))
        .join(main_parents, on="id", how="left")
        .select("id", "name", "searchable", "parent", content=pl.col("cat") == "cont")
        .sort("id")
    )
    direct = tag_scores(tables).filter(pl.col("tag").is_in(names["id"].implode()), spoiler=0).drop("spoiler")
    paths = paths.filter(pl.col("ancestor").is_in(names.filter("searchable")["id"].implode()))
    # A tag takes the mean over the paths that reach it. Whole millionths add up the same in any order.
    millionths = (pl.col("score") * 1e6).round().cast(pl.Int64)
    inherited = direct.join(paths, on="tag").group_by("title", tag="ancestor").agg(millionths.sum() / pl.len() / 1e6)
    direct, inherited = (
        rows.sort("title", "score", "tag", descending=[False, True, False]) for rows in (direct, inherited)
    )
    return Tags(names, direct, inherited)


def _paths_upward(tables: Tables) -> pl.DataFrame:
    """tag, ancestor: a row for each path through any parent, the empty path included."""
    parents = tables["tags_parents"].select("parent", ancestor="id")
    levels = [tables["tags"].select(tag="id", ancestor="id")]
    while len(levels) <= MAX_DEPTH and levels[-1].height:
        levels.append(levels[-1].join(parents, on="ancestor").select("tag", ancestor="parent"))
    return pl.concat(levels)
