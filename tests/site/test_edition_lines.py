"""The lines that sum up a title's editions, against its releases one by one."""

import random
from dataclasses import replace

import polars as pl
import pytest

from vnrank.site.gather.editions import editions_by_language
from vnrank.site.views.editions import Edition, Editions, EditionsIn

IDS = range(1, 41)


def random_releases(rng, like, count, *more):
    def release(id):
        age = rng.choice([None, 0, 15, 18])
        flags = {f"is_{name}": rng.random() < 0.3 for name in ("free", "official", "patch", "bundle", *more)}
        site = rng.choice(["steam", "gog", "website"])
        return flags | {
            **{"title_id": rng.choice(IDS), "release_id": id, "released": 20100101 + id % 20, "voiced": "unknown"},
            "languages": rng.sample(["en", "ja", "fr"], rng.randint(1, 2)),
            "platforms": rng.sample(["win", "swi", "ps4"], rng.randint(0, 2)),
            **{"min_age": age, "is_adult": age == 18, "is_all_ages": age in (0, 15)},
            "stores": [{"site": site, "url": f"https://example.org/{id}", "is_adult": age == 18}][: rng.randint(0, 1)],
        }

    return pl.DataFrame([release(rng.randrange(10**6)) for _ in range(count)], like.schema)


@pytest.mark.parametrize("seed", range(3))
def test_a_line_says_only_what_one_release_offers_and_no_platform_or_store_is_lost(sample, seed):
    rng, catalogue = random.Random(seed), sample.catalogue
    whole = random_releases(rng, catalogue.editions, 200)
    lesser = random_releases(rng, catalogue.lesser_releases, 60, "partial", "machine")
    found = editions_by_language(replace(catalogue, editions=whole, lesser_releases=lesser), list(IDS))

    def of(releases, id, language):
        return [own for own in releases.to_dicts() if own["title_id"] == id and language in own["languages"]]

    def fits(release, line):
        is_same_age = release["is_adult"] == (line.age == 18) and (release["min_age"] or 0) <= (line.age or 0)
        return is_same_age and (release["is_free"], release["is_official"]) == (line.is_free, "official" in line.kind)

    for id in IDS:
        for language in ("en", "ja", "fr"):
            lines = [line for entry in found.get(id, ()) if language in entry.languages for line in entry.editions]
            releases = of(whole, id, language) or of(lesser, id, language)
            assert bool(lines) == bool(releases)
            assert {code for line in lines for code in line.platforms} == {c for r in releases for c in r["platforms"]}
            stores = {store["site"] for release in releases for store in release["stores"]} - {"website"}
            assert {link.site for line in lines for link in line.links} - {"website"} == stores
            assert any("official" in line.kind for line in lines) == any(own["is_official"] for own in releases)
            for line in lines:
                fitting = [release for release in releases if fits(release, line)]
                assert bool(line.shortfall) != bool(of(whole, id, language))
                assert set(line.platforms) <= {code for release in fitting for code in release["platforms"]}
                assert {link.url for link in line.links} <= {s["url"] for release in fitting for s in release["stores"]}


@pytest.mark.parametrize(
    ("english", "others", "expected"),
    [
        ("official", ["fr", "de"], [["en"], ["ja", "fr", "de"], []]),
        ("official", ["fr", "de", "ko"], [["en"], [], ["ja", "fr", "de", "ko"]]),
        ("fan_patch", ["fr", "de", "ko"], [["en"], ["ja"], ["fr", "de", "ko"]]),
    ],
)
def test_many_languages_are_folded_but_for_the_original_that_a_patch_needs(english, others, expected):
    kinds = {"ja": "official", "en": english} | dict.fromkeys(others, "official")
    entries = (EditionsIn((code,), (Edition("", kind, (), 0, "none", False, ()),)) for code, kind in kinds.items())
    assert [
        [entry.languages[0] for entry in group] for group in Editions(tuple(entries)).own_first(("en",))
    ] == expected
