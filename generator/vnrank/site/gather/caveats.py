"""What a reader should know beside a title's rank: which votes count for little, and why VNDB ranks it otherwise."""

from datetime import date, timedelta

import numpy as np

from vnrank.site.results import Results
from vnrank.site.views.title_page import Burst, Caveats, VndbGap

# Two ranks are far apart if one is this many times the other, and they differ by this many places.
FAR_RATIO, FAR_PLACES = 1.5, 10
# In points of a vote. Less than this explains no gap.
NOTABLE_POINTS = 0.15
EPOCH = date(1970, 1, 1)


def caveats(results: Results) -> list[Caveats | None]:
    """For each title."""
    doubts, burst = results.votes.doubts, results.votes.burst
    new, rushed = (count * doubts.are_many(count) for count in (doubts.from_new_accounts, doubts.in_bursts))

    def only_burst(title: int) -> Burst | None:
        if not 0 < rushed[title] == burst.count[title]:
            return None
        first, last = (EPOCH + timedelta(int(days[title])) for days in (burst.first_day, burst.last_day))
        return Burst(first, last, bool(burst.is_upward[title]))

    found: list[Caveats | None] = [None] * len(new)
    why = np.select([doubts.is_mostly_new_accounts, doubts.is_provisional], ["new_accounts", "recent"], "")
    for title in np.flatnonzero(new + rushed + doubts.is_provisional).tolist():
        found[title] = Caveats(str(why[title]), int(new[title]), int(rushed[title]), only_burst(title))
    return found


def vndb_gaps(results: Results) -> list[VndbGap | None]:
    """For each title that is far from its place in VNDB's order. A reason is given only if it pulls the right way."""
    votes, doubts, ours, theirs = results.votes, results.votes.doubts, results.rank, results.rankings.ranks["vndb"]
    best, worst = np.minimum(ours, theirs), np.maximum(ours, theirs)
    is_far = (best > 0) & (worst >= FAR_RATIO * best) & (worst - best >= FAR_PLACES)
    is_higher = ours < theirs
    direction = np.where(is_higher, 1, -1)
    # The first that holds is given. Which way new accounts pull is not known, so they come last.
    reasons = [
        ("doubted", doubts.are_many(doubts.in_bursts) & (votes.burst.is_upward != is_higher)),
        ("voters", -direction * votes.generosity >= NOTABLE_POINTS),
        # VNDB's rating leaves the mean vote only for want of votes.
        ("few_votes", direction * (votes.mean - results.rankings.scores["vndb"]) >= NOTABLE_POINTS),
        ("doubted", doubts.are_many(doubts.from_new_accounts)),
    ]
    reason = np.select([holds for _, holds in reasons], [name for name, _ in reasons], "")
    gaps: list[VndbGap | None] = [None] * len(ours)
    for title in np.flatnonzero(is_far).tolist():
        points = f"{abs(votes.generosity[title]):.1f}" if reason[title] == "voters" else ""
        gaps[title] = VndbGap(bool(is_higher[title]), str(reason[title]), points)
    return gaps
