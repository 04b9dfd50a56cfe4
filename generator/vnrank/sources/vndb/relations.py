"""The official links between titles."""

import polars as pl

from vnrank.catalogue.lines import RELATION_COLUMNS

# A row (id, vid, relation) says that vid is the `relation` of id, and so that id is the opposite of vid.
PAIRS = {"seq": "preq", "side": "par", "fan": "orig", "alt": "alt", "ser": "ser", "set": "set"}
OPPOSITES = PAIRS | {opposite: relation for relation, opposite in PAIRS.items()}


def official_relations(relations: pl.DataFrame, titles: pl.DataFrame) -> pl.DataFrame:
    """Each link between two of `titles`, once from each end, even if the dump has it from one end only."""
    relation, known = pl.col("relation"), pl.all_horizontal(pl.col("id", "vid").is_in(titles["id"].implode()))
    official = relations.filter("official", known, pl.col("id") != pl.col("vid"), relation.is_in(list(OPPOSITES)))
    forward = official.select("id", "relation", other_id="vid")
    backward = official.select(id="vid", relation=relation.replace(OPPOSITES), other_id="id")
    links = pl.concat([forward, backward]).unique().join(titles.select("id", "released"), on="id")
    return links.select(*RELATION_COLUMNS).sort(*RELATION_COLUMNS)
