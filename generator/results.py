"""Everything that is computed from a dump. The site is made from this alone."""

from dataclasses import dataclass

from generator.arrays import Floats, Ints
from generator.dump.load import Dump
from generator.facts import Facts
from generator.ranking.registry import Rankings
from generator.ranking.vote_summary import VoteSummary
from generator.ratings import Ratings
from generator.recommend.ease import Weights
from generator.recommend.lists import Lists
from generator.recommend.regions import Region
from generator.recommend.similar import Similar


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
