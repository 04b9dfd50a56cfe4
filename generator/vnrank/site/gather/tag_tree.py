"""How the tags that have a page relate to each other."""

from collections import defaultdict

import numpy as np
from scipy import sparse

from vnrank.site.gather.topics import Topics
from vnrank.site.views.cards import Topic
from vnrank.site.views.topics import Branch, TagFacts, TagTree
from vnrank.support.shortlists import top_k

NEIGHBOURS = 8


def tag_facts(topics: Topics) -> dict[Topic, TagFacts]:
    """The commonest tag first."""
    tags, holders = topics.results.catalogue.tags, topics.holders["tag"]
    paged = {own.id: own for own in topics.named["tag"].values() if own.has_page}
    paged = dict(sorted(paged.items(), key=lambda item: (-len(holders[item[0]]), item[0])))
    above = defaultdict(list)
    for id, parent in tags.broader.iter_rows():
        above[id].append(parent)

    def broader(id: int) -> list[Topic]:
        reached = [*above[id]]
        for own in reached:
            reached += [] if own in paged else [parent for parent in above[own] if parent not in reached]
        return [paged[own] for own in reached if own in paged and own != id]

    parents, children = {topic: broader(id) for id, topic in paged.items()}, defaultdict(list)
    for topic, own in parents.items():
        for parent in own:
            children[parent].append(topic)
    descriptions, neighbours = dict(tags.names.select("id", "description").rows()), _neighbours(topics, [*parents])
    return {
        topic: TagFacts(
            description=list(filter(None, descriptions[topic.id].splitlines())),
            broader=own,
            narrower=children[topic],
            neighbours=[other for other in neighbours[topic] if other not in children[topic]][:NEIGHBOURS],
        )
        for topic, own in parents.items()
    }


def tag_tree(topics: Topics, facts: dict[Topic, TagFacts]) -> TagTree:
    """A tag hangs under each of its broader ones. A genre is at the top as well."""
    subjects, genres = set(topics.results.catalogue.tags.names.filter("is_subject")["id"]), set(topics.genre_ids)

    def branch(topic: Topic, *path: Topic) -> Branch:
        """`path` ends a ring of parents, should the dump hold one."""
        return Branch(topic, [branch(own, topic, *path) for own in facts[topic].narrower if own not in path])

    others = [topic for topic, own in facts.items() if not own.broader and topic.id not in genres]
    return TagTree(
        genres=[branch(topic) for topic in facts if topic.id in genres],
        subjects=[branch(topic) for topic in others if topic.id in subjects],
        styles=[branch(topic) for topic in others if topic.id not in subjects],
    )


def _neighbours(topics: Topics, paged: list[Topic]) -> dict[Topic, list[Topic]]:
    """For each tag, the subject tags that go with it most beyond chance: by p log(p / q). Some are to spare."""
    tags = topics.results.traits.tags
    columns = np.searchsorted(tags.ids, [topic.id for topic in paged])
    has = sparse.csr_array(tags.inherited[:, columns] > 0, dtype=np.float32)
    both = (has.T @ has).toarray()
    share, overall = both / both.diagonal()[:, None], both.diagonal() / has.shape[0]
    # A share of 1 marks the tag itself and its ancestors, which say nothing new.
    lift = share * np.log(np.maximum(share / overall, 1)) * (share < 1) * tags.is_subject[columns]
    nearest, _ = top_k(lift, 3 * NEIGHBOURS, above=0)
    return {
        topic: [paged[other] for other in row if other >= 0] for topic, row in zip(paged, nearest.tolist(), strict=True)
    }
