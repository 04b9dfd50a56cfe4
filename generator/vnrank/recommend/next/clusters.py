"""Clusters of titles, by label propagation over their Swing neighbours."""

import numpy as np
from scipy import sparse

from vnrank.settings.recommend import ClusterSettings
from vnrank.support.arrays import Ints
from vnrank.support.shortlists import PADDING, Shortlists, rank_within


def title_clusters(neighbours: Shortlists, settings: ClusterSettings) -> Ints:
    """Each title's cluster, numbered without gaps.

    Titles start alone. In each round some move to the cluster in which their neighbours score most, if it has room.
    """
    n_titles = len(neighbours.other)
    title, slot = np.nonzero(neighbours.other != PADDING)
    other, score = neighbours.other[title, slot], neighbours.score[title, slot]
    max_size = max(2, int(settings.cluster_max_share * n_titles))
    rng = np.random.default_rng(settings.cluster_seed)
    label = np.arange(n_titles)
    for _ in range(settings.cluster_rounds):
        room = max_size - np.bincount(label, minlength=n_titles)
        may_move = rng.random(n_titles) < settings.cluster_move_chance
        offered = label[other]
        heard = may_move[title] & ((room[offered] > 0) | (offered == label[title]))
        pulls = sparse.csr_array((score[heard], (title[heard], offered[heard])), shape=(n_titles, n_titles)).tocoo()
        moves = (rank_within(pulls.row, pulls.data) == 0) & (pulls.col != label[pulls.row])
        mover, wanted = pulls.row[moves], pulls.col[moves]
        admitted = rank_within(wanted, pulls.data[moves]) < room[wanted]
        label[mover[admitted]] = wanted[admitted]
    return np.unique(label, return_inverse=True)[1]
