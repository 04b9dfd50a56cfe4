"""Every recommender on one set of ratings. A build, the evaluation and the library all take their results from here."""

from dataclasses import dataclass
from functools import cached_property

from vnrank.catalogue.traits import Traits
from vnrank.recommend.next.score import play_next
from vnrank.recommend.picks.ease import Weights, pick_weights
from vnrank.recommend.picks.taste import Taste
from vnrank.recommend.picks.taste_fit import fit_taste
from vnrank.recommend.similar.blend import Similar, similar_titles
from vnrank.recommend.similar.swing import swing_scores
from vnrank.recommend.vectors.train import title_vectors
from vnrank.settings.load import Settings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.shortlists import Shortlists
from vnrank.votes.ratings import Ratings


@dataclass(frozen=True)
class Recommenders:
    """Each is computed once, when it is first asked for."""

    ratings: Ratings
    traits: Traits
    settings: Settings
    previous_vectors: tuple[Ints, Floats] | None = None

    @cached_property
    def vectors(self) -> Floats:
        return title_vectors(self.ratings, self.settings.vectors, self.previous_vectors)

    @cached_property
    def similar(self) -> Similar:
        # Swing is the largest thing in memory, so it is not kept.
        swing = swing_scores(self.ratings, self.settings.similar)
        return similar_titles(self.ratings, self.traits, swing, self.vectors, self.settings.similar)

    @cached_property
    def next(self) -> Shortlists:
        return play_next(self.ratings, self.traits, self.similar, self.settings.next)

    @cached_property
    def weights(self) -> Weights:
        return pick_weights(self.ratings, self.settings.picks)

    @cached_property
    def taste(self) -> Taste:
        return fit_taste(self.ratings)
