"""The dump behind the shared test site: the sample, with everything that a page must withstand or keep out."""

from tests.dumps import DumpFolder

BASE_PATH = "/some/path/"
# v1 to v8 are ranked in the sample.
MARKUP = '<img src=x onerror="window.hacked=1"></script><b>Bold</b> & \'quoted\' "twice" %(name)s $& {{ 1 }}'
FORMULA = '=HYPERLINK("http://example.org","x")'
ACCENTED = "Éclair Ｗｉｄｅ Бесконечное лето"
UNBROKEN = "Supercalifragilistic" * 6
SAFE_COVER, FLAGGED_COVER, UNVOTED_COVER = 70001, 70002, 70003
SAFE_SHOT, FLAGGED_SHOT = 70004, 70005  # of v1
SECRET = "Everyone was a ghost"  # a spoiler in the descriptions of v1 to v3
DESCRIPTIONS = {
    "v1": f"It begins & goes on. {MARKUP} It ends. [SPOILER][b]{SECRET}.[/spoiler] {SECRET} again.",
    "v2": f"{UNBROKEN * 420} [spoiler]{SECRET}",
    "v3": f"[spoiler]{SECRET}.[/spoiler]",
}
PRIVATE_NOTE = "a private note"


def awkward_dump(path):
    dump = DumpFolder.like_real(path)
    renamed = {"v1": MARKUP, "v2": FORMULA, "v3": ACCENTED, "v4": UNBROKEN}
    names = dump.read("vn_titles")
    dump.write(
        "vn_titles",
        [row | {"title": renamed[row["id"]], "latin": r"\N"} if row["id"] in renamed else row for row in names],
    )
    dump.change("producers", {"name": "<i>Studio</i>", "latin": r"\N"}, id="p6")
    dump.change("tags", {"name": "<u>Magic</u>"}, name="Magic")
    dump.change("ulist_vns", {"notes": PRIVATE_NOTE})
    dump.change("vn", {"alias": r"first alias\nスノウ"}, id="v3")
    images = [{"id": f"cv{SAFE_COVER}"}, {"id": f"cv{FLAGGED_COVER}", "c_sexual_avg": 41}]
    images += [{"id": f"sf{SAFE_SHOT}"}, {"id": f"sf{FLAGGED_SHOT}", "c_violence_avg": 41}]
    dump.write("vn_screenshots", [{"id": "v1", "scr": f"sf{shot}"} for shot in (SAFE_SHOT, FLAGGED_SHOT)])
    for title, description in DESCRIPTIONS.items():
        dump.change("vn", {"description": description}, id=title)
    dump.change("extlinks", {"site": "website", "value": "javascript:window.hacked=1"}, id="1")
    dump.write("images", [*images, {"id": f"cv{UNVOTED_COVER}", "c_votecount": 0}])
    for title, cover in (("v1", SAFE_COVER), ("v2", FLAGGED_COVER), ("v3", UNVOTED_COVER)):
        dump.change("vn", {"c_image": f"cv{cover}"}, id=title)
    return dump
