import pytest

from generator.dump.load import load_sample
from generator.facts import title_facts
from generator.ratings import Ratings


@pytest.fixture(scope="session")
def sample():
    return load_sample()


@pytest.fixture(scope="session")
def sample_ratings(sample):
    return Ratings.on_ranked_titles(sample.votes, 30)


@pytest.fixture(scope="session")
def sample_facts(sample, sample_ratings):
    return title_facts(sample.catalogue, sample_ratings.ids)
