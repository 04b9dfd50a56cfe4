import pytest

from tests.awkward import BASE_PATH, awkward_dump
from tests.commands import succeeds
from tests.dumps import DumpFolder
from vnrank.model.ratings import Ratings
from vnrank.model.traits import title_facts
from vnrank.sources.vndb.load import load_sample


@pytest.fixture(autouse=True)
def _own_cache_and_no_proxy(tmp_path, monkeypatch):
    monkeypatch.setenv("VNRANK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(scope="session")
def sample():
    return load_sample()


@pytest.fixture(scope="session")
def sample_ratings(sample):
    return Ratings.on_ranked_titles(sample.votes, 30)


@pytest.fixture(scope="session")
def sample_facts(sample, sample_ratings):
    return title_facts(sample.catalogue, sample_ratings.ids)


@pytest.fixture
def small_dump(tmp_path):
    """Six titles that forty voters agree on, v1 being the worst. It builds in a moment."""
    votes = [
        {
            "uid": f"u{user}",
            "vid": f"v{title}",
            "vote": 12 * title + 9 * ((user + title) % 4),
            "vote_date": f"2020-01-0{title}",
        }
        for user in range(1, 41)
        for title in range(1, 7)
    ]
    return DumpFolder.tiny(tmp_path / "dump", 6, ulist_vns=votes, users=[{"id": f"u{n}"} for n in range(1, 41)])


@pytest.fixture(scope="session")
def site_dump(tmp_path_factory):
    return awkward_dump(tmp_path_factory.mktemp("awkward"))


@pytest.fixture(scope="session")
def site(tmp_path_factory, site_dump):
    """A site with every feature: a day of history, an evaluation, and a base URL with a path. Do not change it."""
    folder = tmp_path_factory.mktemp("site")
    config, evaluation = folder / "settings.toml", folder / "evaluation.json"
    config.write_text("[evaluation]\nmax_splits = 1\n")
    earlier = awkward_dump(folder / "earlier")
    earlier.set_date("2026-09-24")
    earlier.write("ulist_vns", earlier.read("ulist_vns")[2000:])
    options = [
        "--history",
        folder / "history",
        "--out",
        folder / "site",
        "--base-url",
        f"https://example.org{BASE_PATH}",
    ]
    succeeds("build", "--dump", earlier.path, *options)
    succeeds("evaluate", "--dump", site_dump.path, "--config", config, "--json", evaluation)
    succeeds("build", "--dump", site_dump.path, "--evaluation", evaluation, *options)
    return folder / "site"
