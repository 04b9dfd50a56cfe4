"""Developers, people and tags: which ranked titles each has, and which of them each title shows."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from vnrank.catalogue.titles import ROLES
from vnrank.site.results import Results
from vnrank.site.views.cards import Topic
from vnrank.site.views.title_page import Credit
from vnrank.support.arrays import Bools, Ints
from vnrank.support.shortlists import rank_within

# The ranked titles that a topic needs for a page of its own. A tag must also be a story tag.
TITLES_FOR_A_PAGE = {"developer": 3, "person": 5, "tag": 30}
SHOWN_TAGS = 8
SHOWN_IN_A_ROLE = 3
STRONG_TAG = 2  # the score from which a tag plays a real part in a title

Holders = dict[int, list[int]]  # by a topic's id, its titles, best first


@dataclass(frozen=True)
class Topics:
    results: Results

    @cached_property
    def holders(self) -> dict[str, Holders]:
        """By kind. The tags are all those that a filter accepts, offered or not."""
        results = self.results
        made = results.titles.select("developers").with_row_index("title").explode("developers").drop_nulls()
        credited = self.credits.select("title", "person_id").unique()
        return {
            "developer": self._grouped(made["developers"].to_numpy(), made["title"].to_numpy()),
            "person": self._grouped(credited["person_id"].to_numpy(), credited["title"].to_numpy()),
            "tag": self.tag_holders(results.traits.tags.inherited),
        }

    @cached_property
    def names(self) -> dict[str, pl.DataFrame]:
        """By kind: id, romanised, original and aliases of the topics that may be named."""
        catalogue = self.results.catalogue
        tags = catalogue.tags.names.filter("is_offered")
        every = {
            "developer": catalogue.developers,
            "person": catalogue.people,
            "tag": tags.select("id", "aliases", romanised="name", original="name"),
        }
        return {kind: rows.filter(pl.col("id").is_in(list(self.holders[kind]))) for kind, rows in every.items()}

    @cached_property
    def named(self) -> dict[str, dict[int, Topic]]:
        """By kind and id."""
        story = set(self.results.catalogue.tags.names.filter("is_story")["id"])

        def has_page(kind: str, id: int) -> bool:
            return len(self.holders[kind][id]) >= TITLES_FOR_A_PAGE[kind] and (kind != "tag" or id in story)

        return {
            kind: {id: Topic(kind, id, has_page(kind, id)) for id in rows["id"]} for kind, rows in self.names.items()
        }

    @cached_property
    def credits(self) -> pl.DataFrame:
        """title, person_id and role, on the ranked titles. Of several in a role, the one with most credits is first."""
        index = pl.DataFrame({"title_id": self.results.ids}).with_row_index("title")
        credits = self.results.catalogue.credits.join(index, on="title_id")
        role_order = pl.col("role").replace_strict(ROLES, range(len(ROLES)), return_dtype=pl.Int32)
        return credits.sort("title", role_order, -pl.len().over("person_id").cast(pl.Int32), "person_id")

    @cached_property
    def main_staff(self) -> list[tuple[Credit, ...]]:
        """For each title."""
        people, staff = self.named["person"], defaultdict(list)
        by_role = self.credits.group_by("title", "role", maintain_order=True).agg(
            pl.col("person_id").head(SHOWN_IN_A_ROLE)
        )
        for title, role, ids in by_role.iter_rows():
            staff[title].append(Credit(role, tuple(people[id] for id in ids)))
        return [tuple(staff[title]) for title in range(len(self.results.ids))]

    @cached_property
    def developers(self) -> list[tuple[Topic, ...]]:
        """For each title, that of its first release first."""
        named = self.named["developer"]
        return [tuple(named[id] for id in ids if id in named) for ids in self.results.titles["developers"].to_list()]

    @cached_property
    def shown_tags(self) -> list[tuple[Topic, ...]]:
        """For each title, its strongest story tags: what it is about, before how it is presented."""
        tags, named, shown = self.results.traits.tags, self.named["tag"], defaultdict(list)
        direct = tags.direct.tocoo()
        is_story = self.results.catalogue.tags.names["is_story"].to_numpy()[direct.col]
        title, tag, score = direct.row[is_story], direct.col[is_story], direct.data[is_story]
        place = rank_within(title, score + 3 * tags.is_subject[tag])
        first = np.argsort(place, kind="stable")[: np.count_nonzero(place < SHOWN_TAGS)]
        for own, id in zip(title[first].tolist(), tags.ids[tag[first]].tolist(), strict=True):
            shown[own].append(named[id])
        return [tuple(shown[title]) for title in range(len(self.results.ids))]

    @cached_property
    def genre_ids(self) -> list[int]:
        """The commonest first."""
        holders = self.holders["tag"]
        genres = [id for id in self.results.catalogue.tags.names.filter("is_genre")["id"] if id in holders]
        return sorted(genres, key=lambda id: -len(holders[id]))

    @cached_property
    def main_genre(self) -> Ints:
        """For each title, the id of the genre with the highest score × log(1 + titles / its titles); or 0."""
        tags = self.results.traits.tags
        scores = tags.inherited[:, np.searchsorted(tags.ids, self.genre_ids)].toarray()
        says = scores * np.log1p(len(scores) / np.count_nonzero(scores, axis=0))
        return np.array([0, *self.genre_ids])[np.column_stack([np.zeros(len(says)), says]).argmax(axis=1)]

    def own_titles(self, topic: Topic) -> list[int]:
        """Best first. A studio gets no credit for a classic that it only ported."""
        titles = self.holders[topic.kind][topic.id]
        if topic.kind != "developer":
            return titles
        return [title for title in titles if topic.id in self._first_developers[title]]

    def ways_in(self, topic: Topic) -> list[int]:
        """Titles to start with, by the worse end of their range; mainly adult ones only if there are no others."""
        own = self.own_titles(topic)
        titles = np.array(self._strong_tags.get(topic.id, own) if topic.kind == "tag" else own, int)
        ways = titles[self.results.traits.series.standings.is_way_in[titles] & (self.results.rank[titles] > 0)]
        ways = ways if self._is_mainly_adult[ways].all() else ways[~self._is_mainly_adult[ways]]
        return ways[np.argsort(self.results.rankings.strength_rank_high[ways], kind="stable")].tolist()

    @cached_property
    def _first_developers(self) -> list[list[int]]:
        return self.results.titles["first_developers"].to_list()

    @cached_property
    def _is_mainly_adult(self) -> Bools:
        return self.results.titles["mainly_adult"].to_numpy()

    @cached_property
    def _strong_tags(self) -> Holders:
        return self.tag_holders(self.results.traits.tags.inherited >= STRONG_TAG)

    def tag_holders(self, titles_by_tags: sparse.csr_array) -> Holders:
        cells = titles_by_tags.tocoo()
        return self._grouped(self.results.traits.tags.ids[cells.col], cells.row)

    def _grouped(self, topic_ids: Ints, titles: Ints) -> Holders:
        rows = pl.DataFrame({"id": topic_ids, "title": titles, "position": self.results.position[titles]})
        groups = rows.sort("id", "position").group_by("id", maintain_order=True).agg("title")
        return dict(groups.iter_rows())
