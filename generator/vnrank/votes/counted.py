"""Every counted vote, whether its title is ranked or not.

Throughout vnrank, a name that ends in `_id` or `ids` holds a title's lasting number (17 for v17), and a plain `title`
is a position among the ranked titles.
"""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from vnrank.support.arrays import Bools, Floats, Ints

NO_DAY = int(np.iinfo(np.int32).min) // 2  # before any date, and far enough from the limit to subtract
EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class Votes:
    """Sorted by voter and then title. Voters are numbered from 0, so no user id gets further than this."""

    voter: Ints  # int32
    title_id: Ints  # int32
    vote: Floats  # float64, 1 to 10
    day: Ints  # int32: when the title was read, in days since 1970; or NO_DAY
    trust: Floats  # one for each voter, not for each vote: see `account_trust`
    server_day: Ints | None = None  # int32: when the server took the vote, for a source that knows it apart from `day`
    is_defended: bool = True  # whether short lists and bursts count for less: see `make_votes`

    @property
    def cast_day(self) -> Ints:
        """When each vote was cast, or NO_DAY."""
        return self.day if self.server_day is None else self.server_day

    def where(self, kept: Bools) -> "Votes":
        return replace(
            self,
            voter=self.voter[kept],
            title_id=self.title_id[kept],
            vote=self.vote[kept],
            day=self.day[kept],
            server_day=None if self.server_day is None else self.server_day[kept],
        )


def day_number(day: date) -> int:
    return (day - EPOCH).days
