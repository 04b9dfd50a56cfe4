"""The sample has something for every part of a page to show."""

import numpy as np
import polars as pl

from vnrank.catalogue.titles import STATUSES
from vnrank.sources.sample import words
from vnrank.sources.sample.titles import BURST_TITLE, NEW_FANS_TITLE
from vnrank.votes.counted import day_number


def test_its_ranked_titles_have_every_kind_of_fact(sample, sample_ratings, sample_traits):
    known, ids = sample.catalogue, sample_ratings.ids
    titles = known.rows(ids)
    editions, lesser = (rows.filter(pl.col("title_id").is_in(ids)) for rows in (known.editions, known.lesser_releases))
    assert not sample.skipped_rows and set(titles["status"]) == set(STATUSES)
    for column in ("is_adult", "is_free", "is_official", "is_patch", "is_bundle"):
        assert set(editions[column]) == {False, True}
    assert lesser["is_partial"].any() and lesser["is_machine"].any()
    assert {"steam", "dlsite", "website"} < {link["site"] for links in editions["stores"] for link in links}
    assert 0 < titles["usual_dropped_share"].median() < 0.3 and titles["wishes"].median() > 3
    synopses = known.synopses(ids)
    assert set(synopses) == set(titles.filter(~pl.col("mainly_adult"))["id"])
    assert not any(words.SPOILER_SENTENCE in found.text for found in synopses.values())
    assert known.tags.names.filter(name="Mystery")["aliases"].to_list() == [["Whodunit"]]
    assert words.AVOIDABLE_TAG in known.sexual_tags.titles_with(ids)["name"]
    assert len(sample_traits.series.family_of(2)) > 5 and sample_traits.series.followers


def test_one_title_has_a_burst_and_one_has_only_new_fans(sample):
    votes = sample.votes
    trust, age = votes.trust[votes.voter], day_number(sample.date) - votes.cast_day
    in_burst = (votes.title_id == BURST_TITLE) & (votes.vote == 10) & (age >= 55) & (age < 69)
    assert np.count_nonzero(in_burst & (trust == 1)) == 40
    assert np.count_nonzero(trust[votes.title_id == NEW_FANS_TITLE] < 0.01) == 60
