"""The eight rankers of the scientific ranking, each equal to its namesake in wattlebird's rankit 0.3.3.

Each takes connected pairs with the scores h and v of their first and second titles, and rates every title: higher is
better.
"""

from collections.abc import Callable

import numpy as np

from vnrank.ranking.games import Pairs
from vnrank.ranking.solvers import balance, power_iteration, solve_laplacian
from vnrank.settings.ranking import ScientificSettings
from vnrank.support.arrays import Floats

Ranker = Callable[[Pairs, Floats, Floats, ScientificSettings], Floats]


def massey(pairs: Pairs, h: Floats, v: Floats, settings: ScientificSettings) -> Floats:
    """The ratings, with mean 0, whose differences fit h − v by least squares."""
    return solve_laplacian(pairs, 0, pairs.net(margin(h, v, settings)), settings)


def colley(pairs: Pairs, h: Floats, v: Floats, settings: ScientificSettings) -> Floats:
    """Solves (2 + games) r − Σ opponents' r = 1 + (wins − losses) / 2. The ratings have mean 1/2."""
    return 0.5 + solve_laplacian(pairs, 2, pairs.net(np.sign(margin(h, v, settings))) / 2, settings)


def keener(pairs: Pairs, h: Floats, v: Floats, settings: ScientificSettings) -> Floats:
    """The Perron vector of the shares (h + 1) / (h + v + 2)."""
    share = (h + 1) / (h + v + 2)
    return power_iteration(pairs, share, 1 - share, settings, epsilon=settings.epsilon)


def od(pairs: Pairs, h: Floats, v: Floats, settings: ScientificSettings) -> Floats:
    """Offence over defence: points scored against good defences, over points conceded to poor offences."""
    offence, defence = balance(pairs, h, v, settings)
    return offence / defence


def difference(pairs: Pairs, h: Floats, v: Floats, settings: ScientificSettings) -> Floats:
    """The sum of h − v over a title's games, divided by the number of titles."""
    return pairs.net(margin(h, v, settings)) / pairs.n_titles


def markov_rv(pairs: Pairs, h: Floats, v: Floats, settings: ScientificSettings) -> Floats:
    """A walk towards each title in proportion to h / (h + v)."""
    total = _total(h, v)
    return _markov(pairs, h / total, np.divide(v, total, out=total), settings)


def markov_rdv(pairs: Pairs, h: Floats, v: Floats, settings: ScientificSettings) -> Floats:
    """A walk towards the winner in proportion to (h − v) / (h + v)."""
    return _markov(pairs, *_to_winner(margin(h, v, settings) / _total(h, v)), settings)


def markov_sdv(pairs: Pairs, h: Floats, v: Floats, settings: ScientificSettings) -> Floats:
    """A walk towards the winner in proportion to h − v."""
    return _markov(pairs, *_to_winner(margin(h, v, settings)), settings)


def margin(h: Floats, v: Floats, settings: ScientificSettings) -> Floats:
    """h − v, and exactly 0 for a draw."""
    lead = h - v
    lead[(lead < settings.draw_margin) & (lead > -settings.draw_margin)] = 0
    return lead


def _total(h: Floats, v: Floats) -> Floats:
    """h + v as a divisor. Scores are never negative, so where it is 0 the dividend is too, and any divisor gives 0."""
    total = h + v
    total[total == 0] = 1
    return total


def _to_winner(lead: Floats) -> tuple[Floats, Floats]:
    won = np.maximum(lead, 0)
    return won, np.subtract(won, lead, out=lead)


def _markov(pairs: Pairs, to_first: Floats, to_second: Floats, settings: ScientificSettings) -> Floats:
    # As in rankit, the whole vector is normalised at each step, not each title's outgoing weights.
    return power_iteration(pairs, to_first, to_second, settings, restart=settings.restart)
