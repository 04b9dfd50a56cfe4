"""A day's data, as a source hands it over."""

from dataclasses import dataclass
from datetime import date, datetime

from vnrank.catalogue.titles import Catalogue
from vnrank.votes.counted import Votes


@dataclass(frozen=True)
class Dump:
    timestamp: datetime
    is_sample: bool
    catalogue: Catalogue
    votes: Votes
    table_rows: dict[str, int]  # by table that a site needs, so that a later day can notice one that has emptied
    skipped_rows: list[str]  # where each stray row is, and what is wrong with it; also what optional part is missing

    @property
    def date(self) -> date:
        return self.timestamp.date()
