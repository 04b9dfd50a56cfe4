"""Every recommender on one set of ratings. A build, the evaluation and the library all take their results from here."""

from dataclasses import dataclass
from functools import cached_property

from vnrank.catalogue.traits import Traits
from vnrank.recommend.links import Links, title_links
from vnrank.recommend.next.score import play_next
from vnrank.recommend.picks.ease import Weights
from vnrank.recommend.picks.taste import Taste
from vnrank.recommend.picks.taste_fit import fit_taste
from vnrank.recommend.similar.blend import Similar, related_needed, similar_titles
from vnrank.recommend.vectors.train import title_vectors
from vnrank.settings.load import Settings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.shortlists import Shortlists
from vnrank.votes.ratings import Ratings


@dataclass(frozen=True)
class Recommenders:
    """Each is computed once, when it is first asked for.

    `vectors`, `taste` and `links` need nothing of each other. `weights` and `similar` need `links`; `next`, `similar`.
    """

    ratings: Ratings
    traits: Traits
    settings: Settings
    previous_vectors: tuple[Ints, Floats] | None = None

    @cached_property
    def vectors(self) -> Floats:
        return title_vectors(self.ratings, self.settings.vectors, self.previous_vectors)

    @cached_property
    def links(self) -> Links:
        count = related_needed(self.settings.similar)
        return title_links(self.ratings, self.traits.series.standings, self.settings.picks, count)

    @cached_property
    def similar(self) -> Similar:
        return similar_titles(self.ratings, self.traits.tags, self.links.related, self.settings.similar)

    @cached_property
    def next(self) -> Shortlists:
        neighbours = self.similar.lists.head(self.settings.similar.cluster_neighbours)
        return play_next(self.ratings, self.traits, self.similar.lists, neighbours, self.settings.next)

    @property
    def weights(self) -> Weights:
        return self.links.weights

    @cached_property
    def taste(self) -> Taste:
        return fit_taste(self.ratings)
