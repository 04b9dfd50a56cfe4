"""Judges the predicted votes, on the hidden part of each held-out voter's list."""

import numpy as np

from vnrank.evaluate.readers import Reader
from vnrank.evaluate.table import Table
from vnrank.recommend.picks.taste import RANGE_ERRORS, Taste, predict_votes
from vnrank.recommend.picks.taste_fit import fit_taste
from vnrank.recommend.suite import Recommenders


def evaluate_taste(trained: Recommenders, readers: list[Reader]) -> Table:
    models = {"taste": trained.taste, "biases": fit_taste(trained.ratings, factors=0)}
    return {name: prediction_quality(taste, readers) for name, taste in models.items()}


def prediction_quality(taste: Taste, readers: list[Reader]) -> dict[str, float | None]:
    """The root mean squared error, the untied hidden preferences that are right, and the votes within their range.

    As for the rankings' accuracy, a reader's pairs weigh 1 / (their hidden votes − 1).
    """
    misses, errors, right, untied = [], [], 0.0, 0.0
    for titles, votes, hidden, real in readers:
        prediction = predict_votes(taste.of_titles(np.append(titles, hidden)), np.arange(len(titles)), votes)
        predicted = prediction.vote[len(titles) :]
        misses.append(predicted.clip(1, 10) - real)
        errors.append(prediction.error[len(titles) :])
        margins = np.sign(predicted[:, None] - predicted)[real[:, None] > real]
        right += np.sum(margins + 1) / 2 / max(len(real) - 1, 1)
        untied += len(margins) / max(len(real) - 1, 1)
    if not readers:
        return dict.fromkeys(["error", "own_preferences", "within_range"])
    miss = np.concatenate(misses)
    return {
        "error": float(np.sqrt(np.mean(miss**2))),
        "own_preferences": right / untied if untied else None,
        "within_range": float(np.mean(np.abs(miss) <= RANGE_ERRORS * np.concatenate(errors))),
    }
