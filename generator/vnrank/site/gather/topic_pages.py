"""The pages of developers, people and tags, and their order in the indexes."""

from collections import Counter, defaultdict

import numpy as np

from vnrank.catalogue.titles import ROLES
from vnrank.site.gather.topics import Topics
from vnrank.site.results import Results
from vnrank.site.views.cards import Topic
from vnrank.site.views.topics import TagFacts, TopicPage, Work

# Added to each topic's titles, so that a long good record beats a short one.
MIDDLING_TITLES = 2
BEST = {"developer": 6, "person": 6, "tag": 12}
STARTS = 3


def topic_pages(results: Results, topics: Topics, tags: dict[Topic, TagFacts]) -> dict[str, list[TopicPage]]:
    """By kind, in the order of their mean score."""
    known = np.isfinite(results.out_of_ten)
    middling = float(np.median(results.out_of_ten[known])) if known.any() else 0.0
    scores, ids = np.where(known, results.out_of_ten, middling), results.ids.tolist()
    released = results.titles["released"].to_list()
    roles: dict[tuple[int, int], tuple[str, ...]] = defaultdict(tuple)
    for title, person, role in topics.credits.select("title", "person_id", "role").iter_rows():
        roles[person, title] += (role,)

    def score(topic: Topic) -> float:
        titles = topics.own_titles(topic)
        return (scores[titles].sum() + MIDDLING_TITLES * middling) / (len(titles) + MIDDLING_TITLES)

    def work(topic: Topic) -> list[Work]:
        titles, own = topics.holders[topic.kind][topic.id], set(topics.own_titles(topic))
        return [
            Work(ids[title], roles[topic.id, title] if topic.kind == "person" else (), title not in own)
            for title in sorted(titles, key=lambda title: -released[title])
        ]

    def page(topic: Topic, rank: int, mean: float) -> TopicPage:
        titles, made = topics.holders[topic.kind][topic.id], [] if topic.kind == "tag" else work(topic)
        starts = results.one_a_series(topics.ways_in(topic)[: 5 * STARTS])[: STARTS if len(titles) > 2 * STARTS else 1]
        counts = Counter(role for own in made for role in own.roles)
        return TopicPage(
            topic=topic,
            rank=rank,
            score=f"{mean:.2f}",
            count=len(titles),
            best_ids=[ids[title] for title in (topics.own_titles(topic) or titles)[: BEST[topic.kind]]],
            start_ids=[ids[title] for title in starts],
            work=made,
            roles=sorted(counts, key=lambda role: (-counts[role], ROLES.index(role))),
            tag=tags.get(topic),
        )

    def pages(named: dict[int, Topic]) -> list[TopicPage]:
        means = {topic: score(topic) for topic in named.values() if topic.has_page}
        ordered = sorted(means, key=means.__getitem__, reverse=True)
        return [page(topic, rank, means[topic]) for rank, topic in enumerate(ordered, 1)]

    return {kind: pages(named) for kind, named in topics.named.items()}
