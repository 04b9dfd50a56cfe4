"""Everything that is computed from a dump. The site is made from this alone."""

from dataclasses import dataclass

from vnrank.map.regions import Region
from vnrank.model.ratings import Ratings
from vnrank.model.traits import Facts
from vnrank.ranking.registry import Rankings
from vnrank.ranking.vote_summary import VoteSummary
from vnrank.recommend.picks.ease import Weights
from vnrank.recommend.shortlists import Lists
from vnrank.recommend.similar.blend import Similar
from vnrank.sources.vndb.load import Dump
from vnrank.support.arrays import Floats, Ints


@dataclass(frozen=True)
class Results:
    dump: Dump
    ratings: Ratings
    facts: Facts
    votes: VoteSummary
    rankings: Rankings
    beats: Ints  # [n_titles, count, (other, wins, losses, common voters)]
    loses: Ints
    agreement: Floats  # between the methods, in the registry's order
    audit: dict[str, Floats | Ints]
    similar: Similar
    next: Lists
    vectors: Floats
    points: Floats
    regions: list[Region]
    weights: Weights

    @property
    def counts(self) -> dict[str, int]:
        """Of the ranked titles."""
        return {
            "titles": self.ratings.n_titles,
            "votes": len(self.ratings.vote),
            "voters": self.ratings.n_voters,
            "pairs": len(self.rankings.games.first),
        }
