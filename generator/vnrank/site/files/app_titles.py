"""The data behind the scripted lists. Titles are in Strength's order, and are referred to by their position in it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import attrgetter

import numpy as np
import polars as pl

from vnrank.ranking.keys import HEADLINE_KEYS
from vnrank.settings.languages import LANGUAGES
from vnrank.site import addresses
from vnrank.site.files.pack import Files, pack, ragged
from vnrank.site.gather.content import CHOICE_COLUMNS
from vnrank.site.gather.numbers import in_units, shown_scores
from vnrank.site.gather.shelves import Shelves
from vnrank.site.gather.topics import Holders, Topics
from vnrank.site.i18n.shared_labels import LENGTHS
from vnrank.site.material import Material
from vnrank.site.pages.views import Content, Listed

# A shared link needs one tag's titles, not every tag's. static/js/titles/topics.js knows this number too.
TOPIC_FILES = 32
# The catalogue's columns that are sent as one bit each, under the names that scripts know them by.
FLAGS = {
    **{"hasThumbnail": "has_thumbnail", "isLandscape": "is_landscape", "isExpected": "is_expected", "free": "free"},
    **{"allAges": "all_ages", "adult": "adult", "mainlyAdult": "mainly_adult"},
}


def title_data(material: Material, content: Content, topics: Topics, shelves: Shelves) -> Files:
    concealed = cache(partial(topics.tag_holders, material.traits.tags.concealed))
    return {
        "titles": partial(_titles, material, content, topics),
        "sides": lambda: pack(**{key: material.rankings.ranks[key][material.best_first] for key in HEADLINE_KEYS}),
        "choices": partial(_choices, material),
        **{f"names/{naming}": partial(_names, material, content, naming) for naming in content.names},
        **{f"other-names/{naming}": partial(_other_names, content, naming) for naming in content.names},
        **{f"ranks/{key}": partial(_ranks, material, key) for key in content.rankings},
        **{
            f"topics/{kind}/{number}": partial(_topics, material, content, topics, concealed, kind, number)
            for kind in topics.holders
            for number in range(TOPIC_FILES)
        },
        **{f"lists/{address}whole": partial(_lists, lists) for address, lists in shelves.whole.items()},
    }


def spelling_of(naming: str) -> str:
    return LANGUAGES[naming].spelling if naming in LANGUAGES else naming


def _titles(material: Material, content: Content, topics: Topics) -> bytes:
    order, rank, rankings = material.best_first, material.rank, material.rankings
    standings, rows = material.traits.series.standings, material.titles
    flags = {name: rows[column].to_numpy() for name, column in FLAGS.items()}
    flags |= {"isWayIn": standings.is_way_in, "isExtra": standings.is_extra}
    # A series is named by its best title, and most titles are alone in theirs.
    _, firsts, series = np.unique(standings.series[order], return_index=True, return_inverse=True)
    genre_ids = np.array([0, *sorted(topics.genre_ids)])
    columns = {
        "id": material.ids,
        "votes": material.votes.count,
        "flags": np.sum([values.astype(np.int32) << bit for bit, values in enumerate(flags.values())], axis=0),
        "genre": np.searchsorted(genre_ids, topics.main_genre),
        "vndb": rankings.ranks["vndb"],
        "score": in_units(*shown_scores(material, "strength")),
        # These are near the position, and so compress far better as differences.
        "rankLead": material.position + 1 - rank,
        "lowLead": rank - rankings.strength_rank_low,
        "highLag": rankings.strength_rank_high - rank,
        "start": np.where(standings.start == np.arange(len(rank)), 0, material.position[standings.start] + 1),
        **{name: rows[name].fill_null(0).to_numpy() for name in ("cover", "year", "length")},
    }
    tag_names = content.topic_names["original"]["tag"]
    return pack(
        9,
        flagNames=list(flags),
        genreNames=[tag_names.get(id, "") for id in genre_ids.tolist()],
        lengthNames=LENGTHS,
        seriesLead=np.arange(len(order)) - firsts[series],
        **{name: values[order] for name, values in columns.items()},
    )


def _names(material: Material, content: Content, naming: str) -> bytes:
    ids = material.ids[material.best_first].tolist()
    names, spelled = content.names[naming], content.topic_names[spelling_of(naming)]["developer"]
    developer_ids, developer = np.unique([content.cards[id].developer_id for id in ids], return_inverse=True)
    langs, lang = np.unique([names[id].lang for id in ids], return_inverse=True)
    developers = [spelled.get(id, "") for id in developer_ids.tolist()]
    return pack(
        9,
        text=[names[id].text for id in ids],
        langs=langs.tolist(),
        lang=lang,
        developers=developers,
        developer=developer,
    )


def _other_names(content: Content, naming: str) -> bytes:
    """What else a page may name: unranked titles by id, and developers and people by their codes."""
    titles = {
        id: [name.text, name.lang] for id, name in content.names[naming].items() if not content.cards[id].is_ranked
    }
    spelled = content.topic_names[spelling_of(naming)]
    topics = {
        addresses.topic_code(kind, id): name for kind in ("developer", "person") for id, name in spelled[kind].items()
    }
    return pack(titles=titles, topics=topics)


def _ranks(material: Material, key: str) -> bytes:
    order, (scores, places) = material.best_first, shown_scores(material, key)
    previous = material.movement.previous.get(key) if material.movement else None
    rank = material.rankings.ranks[key]
    return pack(
        1,
        lead=np.arange(1, len(order) + 1) - rank[order],
        score=in_units(scores, places)[order],
        places=places,
        gained=(previous.ranks - rank)[order] if previous else None,
    )


def _choices(material: Material) -> bytes:
    """For each choice of language, original language and platform, its titles."""
    rows, holders = material.titles[material.best_first].with_row_index("position"), defaultdict(list)
    for name, column in CHOICE_COLUMNS.items():
        pairs = rows.select("position", pl.concat_list(column)).explode(column).drop_nulls()
        for position, code in pairs.iter_rows():
            holders[f"{name}={code}"].append(position)
    return pack(keys=list(holders), **ragged("titles", holders.values()))


def _topics(
    material: Material, content: Content, topics: Topics, concealed: Callable[[], Holders], kind: str, number: int
) -> bytes:
    """The titles of the topics whose ids leave the remainder `number`. A tag that is not offered has no name."""
    shown, hidden = topics.holders[kind], concealed() if kind == "tag" else {}
    ids = sorted(id for id in shown.keys() | hidden.keys() if id % TOPIC_FILES == number)
    return pack(
        id=ids,
        spellings={naming: spelling_of(naming) for naming in content.names},
        **{spelling: [names[kind].get(id) for id in ids] for spelling, names in content.topic_names.items()},
        **ragged("titles", (material.position[shown.get(id, [])].tolist() for id in ids)),
        **ragged("concealed", (material.position[hidden.get(id, [])].tolist() for id in ids)),
    )


def _lists(lists: dict[str, Sequence[Listed]]) -> bytes:
    """By key: the kind of its entries, and a column for each of their fields."""
    columns = {}
    for key, entries in lists.items():
        fields = entries[0].__struct_fields__ if entries else ("id",)
        kind = entries[0].kind if entries else ""
        columns[key] = {"kind": kind, "columns": {name: list(map(attrgetter(name), entries)) for name in fields}}
    return pack(1, lists=columns)
