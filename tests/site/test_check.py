import csv
import shutil

import pytest

from tests.commands import fails, rows, succeeds
from vnrank.ranking import scientific


@pytest.fixture(scope="module")
def original(worked_site, tmp_path_factory):
    return shutil.copytree(worked_site, tmp_path_factory.mktemp("check") / "site")


@pytest.fixture
def damage(original):
    """Rewrites, or with None deletes, a file of the site until the test ends; gives the check's message."""
    saved = {}

    def apply(path, change):
        [file] = original.glob(path)
        saved[file] = file.read_bytes()
        file.unlink() if change is None else change(file)
        return fails("check", original)

    yield apply
    for file, body in saved.items():
        file.write_bytes(body)


def replacing(old, new):
    return lambda file: file.write_bytes(file.read_bytes().replace(old.encode(), new.encode(), 1))


def cut_to(size):
    return lambda file: file.write_bytes(file.read_bytes()[:size])


def setting(value, *columns):
    def change(file):
        table = rows(file)
        table[3] |= dict.fromkeys(columns, value)
        with file.open("w", encoding="utf-8", newline="") as out:
            csv.writer(out).writerows([table[0], *(row.values() for row in table)])

    return change


def test_a_whole_site_passes(site):
    assert "is fit to deploy" in succeeds("check", site)


@pytest.mark.parametrize(
    ("path", "change", "message"),
    [
        ("ja/v2/index.html", None, "the ranked title v2 has no page ja/v2/index.html"),
        ("app/*/taste.bin", None, "taste.bin is missing"),
        ("app/*/taste.bin", cut_to(0), "taste.bin is empty"),
        ("app/*/taste.bin", cut_to(40), "taste.bin is cut short"),
        ("assets/*/site.css", cut_to(5000), "site.css is cut short"),
        ("assets/*/js/pages/site.js", cut_to(900), "site.js is cut short"),
        ("data/similar.csv", lambda file: cut_to(file.read_bytes().index(b"\n") + 1)(file), "similar.csv is cut short"),
        ("v2/index.html", replacing("Ranking", "Rankinq"), "v2/index.html is damaged"),
        ("data/checksums.txt", cut_to(300), "is cut short or damaged"),
        ("data/files.txt", cut_to(300), "is cut short or damaged"),
        ("zh/s1/index.html", cut_to(0), "zh/s1/index.html is empty"),
        ("start/index.html", cut_to(900), "start/index.html is cut short"),
        ("data/vectors.txt", cut_to(0), "data/vectors.txt is empty"),
        ("data/audit.csv", cut_to(0), "data/audit.csv is empty"),
        ("api/titles/0.json", replacing('"v2":', '"v22":'), "v2 is not in api/titles/0.json"),
        ("p1/index.html", replacing("../v4/", "../v44/"), "p1/index.html has a broken link to ../v44/"),
        ("data/rankings.csv", None, "data/rankings.csv is missing"),
        ("data/build.json", replacing("{", "["), "data/build.json cannot be read"),
        (
            "v2/index.html",
            replacing('href="../about/"', 'href="../abut/"'),
            "v2/index.html has a broken link to ../abut/",
        ),
        ("v2/index.html", replacing("site.css", "gone.css"), "gone.css"),
        ("v2/index.html", replacing("#strength", "#gone"), "broken link to ../methods/#gone"),
        ("v2/index.html", replacing('href="../about/"', 'href="../../about/"'), "broken link to ../../about/"),
        ("404.html", replacing("/some/path/about/", "/about/"), "404.html has a broken link to /about/"),
        ("data/rankings.csv", setting("NaN", "massey_mean"), "massey_mean is missing or not finite"),
        ("data/rankings.csv", setting("inf", "vndb"), "vndb is missing or not finite"),
        ("data/rankings.csv", setting("", "strength", "strength_rank"), "strength is missing"),
        ("data/rankings.csv", setting("", "ponet_total", "ponet_total_rank"), "ponet_total is missing"),
        ("data/rankings.csv", setting("", "od_mean", "od_mean_rank"), "od_mean is missing"),
        ("data/next.csv", setting("", "s2"), "data/next.csv has a missing, unranked or non-finite s2"),
        ("data/audit.csv", setting("nan", "h_mean"), "data/audit.csv has a missing or non-finite value"),
    ],
)
def test_a_fault_is_named(damage, path, change, message):
    assert message in damage(path, change)


def test_a_ranker_that_disagrees_with_rankit_stops_the_deploy(original, monkeypatch):
    monkeypatch.setitem(scientific.RANKERS, "keener", scientific.RANKERS["markov_rv"])
    assert "keener_mean" in fails("check", original)


def test_size_limits(original, tmp_path):
    (config := tmp_path / "settings.toml").write_text("[check]\nwarn_mb = 1")
    assert "Warning" in succeeds("check", original, "--config", config)
    config.write_text("[check]\nmax_mb = 1")
    assert "over the limit of 1 MB" in fails("check", original, "--config", config)


def test_another_folder_is_refused(tmp_path):
    assert "not a site that vnrank built" in fails("check", tmp_path)
