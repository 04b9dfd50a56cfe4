from datetime import date

import pytest
from filelock import FileLock

from tests import worked
from tests.awkward import BASE_PATH, awkward_dump
from tests.cases import cases_dump
from tests.commands import succeeds
from tests.dumps import DumpFolder
from vnrank.catalogue.traits import title_traits
from vnrank.sources.sample.write import load_sample
from vnrank.votes.ratings import Ratings


@pytest.fixture(autouse=True)
def _own_folder_and_no_proxy(tmp_path, monkeypatch):
    """Its settings keep a test's builds to one language, unless the test names others."""
    (folder := tmp_path / "working").mkdir()
    (folder / "vnrank.toml").write_text("[site]\nlanguages = []")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("VNRANK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(scope="session")
def sample():
    return load_sample()


@pytest.fixture(scope="session")
def sample_ratings(sample):
    return Ratings.on_ranked_titles(sample.votes, 30)


@pytest.fixture(scope="session")
def sample_traits(sample, sample_ratings):
    return title_traits(sample.catalogue.tags, sample.catalogue.relations, sample_ratings)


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
def built_once(tmp_path_factory, worker_id):
    """Runs `build(folder)` in one of the test processes, and gives them all its `site`. Do not change that."""
    shared = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent

    def site_of(build):
        folder = shared / build.__name__
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                folder.mkdir()
                build(folder)
        return folder / "site"

    return site_of


@pytest.fixture(scope="session")
def site(built_once, site_dump):
    """A site with every feature: a day of history, an evaluation, and a base URL with a path."""

    def build_awkward(folder):
        (config := folder / "settings.toml").write_text("[evaluation]\nmax_splits = 1\n")
        worked.write_history(history := folder / "history", today=date(2026, 10, 1))
        options = ["--history", history, "--base-url", f"https://example.org{BASE_PATH}", "--config", config]
        succeeds("build", "--dump", site_dump.path, "--evaluate", "--out", folder / "site", *options)

    return built_once(build_awkward)


@pytest.fixture(scope="session")
def worked_site(built_once):
    def build_worked(folder):
        worked.write_history(history := folder / "history")
        (evaluation := folder / "evaluation.json").write_text(worked.evaluation())
        (config := folder / "settings.toml").touch()
        options = ["--config", config, "--history", history, "--evaluation", evaluation, "--base-url", BASE_PATH]
        succeeds("build", "--dump", worked.worked_dump(folder / "dump").path, "--out", folder / "site", *options)

    return built_once(build_worked)


@pytest.fixture(scope="session")
def cases_site(built_once):
    def build_cases(folder):
        (config := folder / "settings.toml").touch()
        options = ["--config", config, "--base-url", BASE_PATH, "--out", folder / "site"]
        succeeds("build", "--dump", cases_dump(folder / "dump").path, *options)

    return built_once(build_cases)
