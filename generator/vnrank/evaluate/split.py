"""Splits voters into those a method learns from and those it is judged on."""

import numpy as np

from vnrank.votes.counted import Votes


def split_voters(votes: Votes, held_out_share: float, seed: int) -> tuple[Votes, Votes]:
    """(training votes, held-out votes). A voter's whole list goes to one side."""
    n_voters = len(votes.trust)
    held_out = np.random.default_rng(seed).permutation(n_voters) < held_out_share * n_voters
    return votes.where(~held_out[votes.voter]), votes.where(held_out[votes.voter])
