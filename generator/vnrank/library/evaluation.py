"""The site's evaluation, on anyone's ratings."""

from datetime import date

from vnrank.evaluate.judgements import Judgements
from vnrank.evaluate.report import Evaluation
from vnrank.evaluate.run import evaluate_all
from vnrank.library.fitted import FittedRatings
from vnrank.support.progress import Stages


def evaluate_ratings(
    fitted: FittedRatings, stage: Stages, with_word2vec: bool, judgements: Judgements | None
) -> Evaluation:
    given, settings = fitted.given, fitted.settings
    tables = evaluate_all(given.votes, fitted.ratings, fitted.traits, settings, stage, with_word2vec, judgements)
    return Evaluation(date=given.last_date or date.today(), sample=False, settings=settings.evaluated(), tables=tables)
