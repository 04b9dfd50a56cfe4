"""What the Methods and About pages say."""

import json

from tests.commands import succeeds
from tests.pages import Page
from vnrank.settings.load import Settings


def built(dump, folder, tables=None, settings=""):
    (config := folder / "settings.toml").write_text(f"[site]\nlanguages = []\n{settings}")
    options = ["--dump", dump.path, "--config", config, "--out", folder / "site"]
    if tables:
        evaluation = {"date": "2026-10-06", "sample": False, "settings": Settings().evaluated(), "tables": tables}
        (folder / "evaluation.json").write_text(json.dumps(evaluation))
        options += ["--evaluation", folder / "evaluation.json"]
    succeeds("build", *options)
    return folder / "site"


def test_methods_begins_with_sentences_made_from_the_evaluation(small_dump, tmp_path):
    def attack(*figures):
        return dict(zip(("new_accounts", "old_accounts", "vndb_formula"), figures, strict=True))

    accuracies = {"strength": 0.7049, "vndb": 0.696, "percentile": 0.712, "<i>new</i>": 0.5}
    tables = {
        "rankings": {key: {"accuracy": value, "reliability": None} for key, value in accuracies.items()},
        "brigading": {"copied": attack(0.8, 757.4, 1249), "call_to_arms_up": attack(None, -2, 90)},
    }
    tables["brigading"]["unvoted"] = attack(900, 17, 48)
    page = Page(built(small_dump, tmp_path, tables), "methods")
    assert page.texts("h2")[:3] == ["How good is the ranking?", "Can it be cheated?", "Put to the test"]
    answer, range_note = page.texts("#quality p")
    assert "70.5 times in 100 ; VNDB's order 69.6; a coin 50. The best of all the rankings tried gets 71.2." in answer
    assert "On simulated votes it holds the true rank about nine times in ten" in range_note
    stopped, unstopped = page.texts("#cheating > p")
    assert "50 new accounts" in stopped and "gains 1 place ; under VNDB's formula, 1,249 places." in stopped
    assert stopped.endswith("within a fortnight, it gains 0 places ; under VNDB's formula, 90 places.")
    assert "the 50 accounts gain it 757 places ; under VNDB's formula, 1,249 places. And 30 month-old" in unstopped
    assert unstopped.endswith("no other votes at rank 17 ; under VNDB's formula, 48.")
    assert page.texts("#evaluation tbody th")[-1] == "<i>new</i>"


def test_every_column_is_explained_with_which_way_is_good(site):
    page = Page(site, "methods")
    tables = [own["id"] for own in page.main.select("details[id]")]
    assert len(tables) == 8
    good = {}
    for table in tables:
        columns = page.texts(f"#{table} > .scroller thead th")
        assert columns == page.texts(f"#{table} dt")
        assert not [name for name in page.texts(f"#{table} th") if "_" in name or name.islower()]
        good |= dict(zip(columns, page.texts(f"#{table} dd i"), strict=True))
    assert good["Accuracy"] == good["Coverage"] == "Higher is better."
    assert good["Error"] == good["Recall of disliked titles"] == good["VNDB's formula"] == "Lower is better."
    assert (good["Follows popularity"], good["Within the range"]) == (
        "Nearest to 0 is best.",
        "Nearest to 0.8 is best.",
    )


def test_a_site_without_an_evaluation_or_synopses_claims_neither(small_dump, tmp_path, worked_site):
    site = built(small_dump, tmp_path, settings='descriptions = "none"')
    page = Page(site, "methods")
    assert "docs/quality.md" in page.texts("#quality p")[0]
    assert not page.texts("#quality b, #cheating b, #evaluation")
    assert ["Synopses" in Page(own, "about").main.text for own in (site, worked_site)] == [False, True]


def test_about_names_every_host_that_a_page_may_ask(worked_site):
    policy = (worked_site / "for-you/index.html").read_text("utf-8").split("Content-Security-Policy")[1].split(">")[0]
    hosts = {word.split(";")[0].strip('"') for word in policy.split() if word.startswith("https://")}
    assert hosts == {"https://t.vndb.org", "https://api.vndb.org", "https://api.bgm.tv"}
    told = Page(worked_site, "about").facts("#privacy ~ dl")
    assert list(told) == ["This site's host", "VNDB's image host", "VNDB", "Bangumi"]
    assert "even private ones" in told["VNDB's image host"]
