"""Judges the predicted votes, on the hidden part of each held-out voter's list."""

import numpy as np

from vnrank.evaluate.readers import Reader, shown_lists
from vnrank.evaluate.table import Table
from vnrank.recommend.picks.readers import ReaderLists
from vnrank.recommend.picks.taste import Taste, predict_pairs
from vnrank.recommend.picks.taste_fit import fit_taste
from vnrank.recommend.suite import Recommenders


def evaluate_taste(trained: Recommenders, readers: list[Reader]) -> Table:
    models = {"taste": trained.taste, "biases": fit_taste(trained.ratings, factors=0)}
    return {name: prediction_quality(taste, readers) for name, taste in models.items()}


def prediction_quality(taste: Taste, readers: list[Reader]) -> dict[str, float | None]:
    """The root mean squared error, the untied hidden preferences that are right, and the votes within their range.

    As for the rankings' accuracy, a reader's pairs weigh 1 / (their hidden votes − 1).
    """
    if not readers:
        return dict.fromkeys(["error", "own_preferences", "within_range"])
    hidden = ReaderLists.of([own.hidden_titles for own in readers], [own.hidden_votes for own in readers])
    reader = np.repeat(np.arange(len(readers)), np.diff(hidden.starts))
    prediction = predict_pairs(taste, shown_lists(readers), reader, hidden.title)
    right = untied = 0.0
    for own, predicted in zip(readers, np.split(prediction.vote, hidden.starts[1:-1]), strict=True):
        margins = np.sign(predicted[:, None] - predicted)[own.hidden_votes[:, None] > own.hidden_votes]
        right += np.sum(margins + 1) / 2 / max(len(predicted) - 1, 1)
        untied += len(margins) / max(len(predicted) - 1, 1)
    return {
        "error": float(np.sqrt(np.mean((prediction.vote.clip(1, 10) - hidden.vote) ** 2))),
        "own_preferences": right / untied if untied else None,
        "within_range": float(np.mean((prediction.low <= hidden.vote) & (hidden.vote <= prediction.high))),
    }
