"""The results, and what is gathered from them once for the pages and the data files alike."""

from dataclasses import dataclass

import polars as pl

from vnrank.site.gather.site import site_view
from vnrank.site.gather.title_table import title_table
from vnrank.site.gather.topics import Topics
from vnrank.site.i18n.names import title_names
from vnrank.site.results import Results
from vnrank.site.views.site import SiteView

# Scripts load titles by group, so that a page which names a few unranked ones need not load them all.
RANKED, MENTIONED, OTHER = "ranked", "mentioned", "other"


@dataclass(frozen=True)
class Gathered:
    results: Results
    topics: Topics
    names: dict[str, pl.DataFrame]  # see `title_names`
    groups: dict[str, pl.DataFrame]  # the rows of `title_table`
    view: SiteView


def gather(results: Results) -> Gathered:
    topics, names = Topics(results), title_names(results.catalogue)
    table = title_table(results, topics)
    view = site_view(results, topics, table, names)
    is_ranked, is_mentioned = pl.col("is_ranked"), pl.col("id").is_in(list(view.cards))
    groups = {RANKED: is_ranked, MENTIONED: is_mentioned & ~is_ranked, OTHER: ~is_mentioned}
    return Gathered(results, topics, names, {group: table.filter(rows) for group, rows in groups.items()}, view)
