"""Every address of the site. static/js/core/addresses.js is its counterpart, and nothing else spells one out.

A page's address is relative to its language's home page, and a file's to the root of the site.
"""

from urllib.parse import urlencode

from vnrank.ranking.keys import MAIN_KEY

VNDB = "https://vndb.org/"
IMAGE_HOST = "https://t.vndb.org"
BANGUMI_API = "https://api.bgm.tv"
TITLE_PREFIX = "v"
# By kind of topic: VNDB's letter for it, its key in a ranking's query, and its index.
TOPIC_PREFIXES = {"developer": "p", "person": "s", "tag": "g"}
TOPIC_FILTERS = {"developer": "developer", "person": "staff", "tag": "tag"}
TOPIC_INDEXES = {"developer": "discover/developers/", "person": "staff/", "tag": "tags/"}
TITLES_IN_API_FILE = 100

HOME = ""
ABOUT, COMPARE, FOR_YOU, MAP, METHODS = "about/", "compare/", "for-you/", "map/", "methods/"
BROWSE, GLANCE = "browse/", "for-you/glance/"
START, NEW, TRENDING = "start/", "new/", "trending/"
YEARS, GEMS, DIVISIVE = "discover/", "discover/gems/", "discover/divisive/"
DIFFERENCES, MOVERS = "discover/differences/", "discover/movers/"
FEED, MISSING = "feed.xml", "404.html"

SITEMAP = "sitemap.xml"
RANKINGS, SIMILAR, NEXT, AUDIT = "data/rankings.csv", "data/similar.csv", "data/next.csv", "data/audit.csv"
VECTORS, BUILD_RECORD = "data/vectors.txt", "data/build.json"
MANIFEST, CHECKSUMS = "data/files.txt", "data/checksums.txt"


def code(title_id: int) -> str:
    """A title's id as VNDB writes it."""
    return f"{TITLE_PREFIX}{title_id}"


def id_of(title_code: str) -> int:
    return int(title_code.removeprefix(TITLE_PREFIX))


def title_page(title_id: int) -> str:
    return f"{code(title_id)}/"


def on_vndb(title_id: int) -> str:
    return VNDB + code(title_id)


def cover(image: int, has_thumbnail: bool) -> str:
    return f"{IMAGE_HOST}/{'cv.t' if has_thumbnail else 'cv'}/{image % 100:02}/{image}.jpg"


def screenshot(image: int, is_thumbnail: bool = True) -> str:
    return f"{IMAGE_HOST}/{'sf.t' if is_thumbnail else 'sf'}/{image % 100:02}/{image}.jpg"


def topic_code(kind: str, topic_id: int) -> str:
    return f"{TOPIC_PREFIXES[kind]}{topic_id}"


def topic(kind: str, topic_id: int) -> str:
    return f"{topic_code(kind, topic_id)}/"


def topic_on_vndb(kind: str, topic_id: int) -> str:
    return VNDB + topic_code(kind, topic_id)


def topic_filter(kind: str, topic_id: int) -> str:
    return f"?{TOPIC_FILTERS[kind]}={topic_id}"


def topic_index(kind: str, page: int = 1) -> str:
    return TOPIC_INDEXES[kind] + (f"{page}/" if page > 1 else "")


def ranking(key: str, page: int = 1) -> str:
    if page > 1:
        return f"ranking/{key}/{page}/"
    return HOME if key == MAIN_KEY else f"ranking/{key}/"


def plain_ranking(key: str) -> str:
    return f"ranking/{key}/all/"


def year(number: int) -> str:
    return f"?from={number}&to={number}"


def year_page(number: int, page: int = 1) -> str:
    """A script makes the pages after the first."""
    return f"year/{number}/" + (f"?page={page}" if page > 1 else "")


def filtered(**filters: object) -> str:
    return f"?{urlencode(filters, safe=',')}"


def compare(first_id: int, second_id: int | None = None) -> str:
    return f"{COMPARE}?a={code(first_id)}" + (f"&b={code(second_id)}" if second_id else "")


def more_like(title_id: int) -> str:
    return f"{FOR_YOU}?v={code(title_id)}"


def on_map(title_id: int) -> str:
    return f"{MAP}?v={code(title_id)}"


def tag_on_map(tag_id: int) -> str:
    return f"{MAP}?light={tag_id}"


def translated_into(language_code: str) -> str:
    return f"{NEW}{language_code.lower()}/"


def explanation(anchor: str) -> str:
    return f"{METHODS}#{anchor}"


def own_page(name: str) -> str:
    return f"{name}/"


def api_file(title_id: int) -> str:
    return f"api/titles/{title_id // TITLES_IN_API_FILE}.json"


def app_file(build_id: str, name: str) -> str:
    """Each build has a folder of its own, so that no cache gives a page the data of another."""
    return f"app/{build_id}/{name}.bin"


def assets_folder(digest: str) -> str:
    return f"assets/{digest}/"


def file_of(address: str) -> str:
    """The file that a host serves for a page's address."""
    return address + "index.html" if address.endswith("/") or not address else address
