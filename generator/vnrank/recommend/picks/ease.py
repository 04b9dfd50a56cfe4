"""Item-to-item weights for personal picks: EASE (Steck 2019).

The weight from title i to title j is the coefficient of i in a ridge regression of j on all other titles. That is their
partial correlation, times what the others leave unexplained of j, over what they leave of i.
"""

from dataclasses import dataclass

import numpy as np

from vnrank.recommend.correlation import Correlations
from vnrank.settings.recommend import PickSettings
from vnrank.support.arrays import Floats, Ints
from vnrank.support.errors import VnrankError
from vnrank.support.shortlists import top_k
from vnrank.votes.ratings import Ratings
from vnrank.votes.trust import floored

MAX_TITLES = np.iinfo(np.uint16).max
MAX_ROOT = np.iinfo(np.int8).max
# The ridge shrinks a little-known title's weights most, though it says most about a reader who chose it. So a title's
# weights are divided by its votes to this power.
RARITY_POWER = 0.35


@dataclass(frozen=True)
class Weights:
    """Title i adds `weight[i, s]` × |`weight[i, s]`| to title `other[i, s]`. Only ratios matter, so there is no scale.

    Square roots are stored so that one byte also tells the small weights apart.
    """

    other: Ints  # uint16 [n_titles, width]
    weight: Ints  # int8, the same shape; 0 is padding

    @classmethod
    def rounded(cls, other: Ints, weight: Floats) -> "Weights":
        largest = np.abs(weight).max() or 1.0
        root = np.rint(np.sign(weight) * np.sqrt(np.abs(weight) / largest) * MAX_ROOT).astype(np.int8)
        other = np.where(root == 0, 0, other)
        # Sorted weights compress well.
        order = np.lexsort((other, -root))
        return cls(np.take_along_axis(other, order, 1).astype(np.uint16), np.take_along_axis(root, order, 1))


@dataclass(frozen=True)
class Ease:
    """Turns rows of partial correlations into weights. Each array has a value for each place."""

    titles: Ints
    giving: Floats
    receiving: Floats
    favour: Floats
    width: int

    @staticmethod
    def check_size(ratings: Ratings) -> None:
        if ratings.n_titles > MAX_TITLES:
            raise VnrankError(
                f"{ratings.n_titles:,} titles are ranked, but the recommenders can index {MAX_TITLES:,}. "
                "Raise min_votes."
            )

    @classmethod
    def of(cls, ratings: Ratings, correlations: Correlations, settings: PickSettings) -> "Ease":
        titles, unexplained = correlations.gram.titles, correlations.unexplained
        giving = floored(ratings.weighted_counts)[titles] ** -RARITY_POWER / unexplained
        # Weights towards little-known titles are all small: by size alone, some titles could never be picked.
        favour = unexplained * np.maximum(ratings.vote_counts[titles], 1) ** -settings.niche_reach
        return cls(titles, giving, unexplained, favour.astype(np.float32), min(settings.neighbours, len(titles)))

    def strongest(self, places: Ints, rows: Floats) -> tuple[Ints, Floats]:
        """(titles, weights) to keep, from the `rows` of these `places`."""
        size = np.abs(rows)
        size *= self.favour
        kept, _ = top_k(size, self.width)
        return self.titles[kept], np.take_along_axis(rows, kept, 1) * self.giving[places, None] * self.receiving[kept]
