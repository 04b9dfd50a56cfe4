"""The sample's releases beyond the plain ones: fan patches, ports, trials, boxes, and the links to stores."""

import numpy as np

from vnrank.sources.sample.titles import STATUS, TODAY, Invention, Row, Rows

# No product has these values, so no link leads to a real title.
LINK_VALUES = {"itch": "vnrank-sample/none", "website": "https://example.org/"}
NO_PRODUCT = "vnrank-sample"
FAN_PATCH: Row = {"official": False, "patch": True, "freeware": True, "minage": None, "has_ero": False}


def add_editions(rows: Rows, rng: np.random.Generator, titles: list[Invention]) -> None:
    """`rows` has each title's official releases, the original among them."""
    held = list(zip(rows["releases_vn"], rows["releases"], rows["releases_titles"], strict=True))
    for title in titles:
        own = [(link, release, name) for link, release, name in held if link["vid"] == f"v{title.id}"]
        for link, release, name in own:
            release["voiced"] = 4 if title.fame > 1.5 else 1 + 2 * (title.id % 2)
            link["rtype"] = "partial" if title.id in STATUS else "complete"
            _add_links(rows, release, _shops(rng, release, name["lang"]))
        if title.id not in STATUS:
            original = next(release for _, release, name in own if name["lang"] == title.language)
            _add_later_releases(rows, rng, title, original, {name["lang"] for _, _, name in own})


def _add_later_releases(
    rows: Rows, rng: np.random.Generator, title: Invention, original: Row, have: set[object]
) -> None:
    def add(changes: Row, language: str, platform: str = "win", rtype: str = "complete", mtl: bool = False) -> Row:
        day = title.released + (TODAY - title.released) * rng.random()
        id = f"r{len(rows['releases']) + 1}"
        release = original | {"id": id, "released": f"{day:%Y%m%d}"} | changes
        rows["releases"].append(release)
        rows["releases_vn"].append({"id": id, "vid": f"v{title.id}", "rtype": rtype})
        rows["releases_titles"].append({"id": id, "lang": language, "mtl": mtl, "title": None, "latin": None})
        rows["releases_platforms"].append({"id": id, "platform": platform})
        return release

    for language, name in (("en", title.name.english), ("zh-Hans", title.name.chinese)):
        if language not in have and (luck := rng.random()) < 0.4:
            patch = add(FAN_PATCH, language, rtype="partial" if luck < 0.08 else "complete", mtl=luck > 0.33)
            _add_links(rows, patch, ["website"])
            names = {"title": name, "latin": None, "official": False}
            rows["vn_titles"].append({"id": f"v{title.id}", "lang": language, **names})
    if title.fame > 2 and not original["freeware"]:
        port = add({"minage": 15, "has_ero": False}, title.language, "swi")
        _add_links(rows, port, ["nintendo_jp" if title.language == "ja" else "nintendo"])
    if rng.random() < 0.2:
        add({"freeware": True, "released": original["released"]}, title.language, rtype="trial")
    if title.relation == "fan":
        box = add({"freeware": False}, title.language)
        rows["releases_vn"].append({"id": box["id"], "vid": f"v{title.related_to}", "rtype": "complete"})


def _shops(rng: np.random.Generator, release: Row, language: object) -> list[str]:
    if release["freeware"]:
        return ["freem" if language == "ja" else "itch", "website"]
    if release["has_ero"]:
        return ["dlsite"] if language == "ja" else [str(rng.choice(["jastusa", "mg"]))]
    return ["steam", *(site for site in ("gog", "itch", "website") if rng.random() < 0.25)]


def _add_links(rows: Rows, release: Row, sites: list[str]) -> None:
    for site in sites:
        rows["extlinks"].append(
            {"id": len(rows["extlinks"]) + 1, "site": site, "value": LINK_VALUES.get(site, NO_PRODUCT)}
        )
        rows["releases_extlinks"].append({"id": release["id"], "link": len(rows["extlinks"])})
