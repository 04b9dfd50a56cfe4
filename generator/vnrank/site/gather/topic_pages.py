"""The pages of developers, people and tags, and their order in the indexes."""

from collections import Counter, defaultdict

import numpy as np
from scipy import sparse

from vnrank.catalogue.titles import ROLES
from vnrank.site.gather.topics import Topics
from vnrank.site.results import Results
from vnrank.site.views.cards import Topic
from vnrank.site.views.topics import TopicPage
from vnrank.support.shortlists import top_k

# Added to each topic's titles, so that a long good record beats a short one.
MIDDLING_TITLES = 2
BEST = {"developer": 6, "person": 6, "tag": 12}
STARTS = 3
NEIGHBOURS = 8
STRONG_TAG = 2  # the score from which a tag plays a real part in a title


def topic_pages(results: Results, topics: Topics) -> dict[str, list[TopicPage]]:
    """By kind, in the order of their mean score."""
    known = np.isfinite(results.out_of_ten)
    middling = float(np.median(results.out_of_ten[known])) if known.any() else 0.0
    scores, ids, years = np.where(known, results.out_of_ten, middling), results.ids, results.titles["year"].to_list()
    porters, mainly_adult = results.titles["porters"].to_list(), results.titles["mainly_adult"].to_numpy()
    is_way_in, worst_rank = results.traits.series.standings.is_way_in, results.rankings.strength_rank_high
    strong = topics.tag_holders(results.traits.tags.inherited >= STRONG_TAG)
    neighbours, roles = _tag_neighbours(results, topics), _roles(topics)

    def own_titles(topic: Topic) -> list[int]:
        """A studio gets no credit for a classic that it only ported."""
        titles = topics.holders[topic.kind][topic.id]
        return [title for title in titles if topic.id not in porters[title]] if topic.kind == "developer" else titles

    def score(topic: Topic) -> float:
        titles = own_titles(topic)
        return (scores[titles].sum() + MIDDLING_TITLES * middling) / (len(titles) + MIDDLING_TITLES)

    def starts(titles: list[int]) -> list[int]:
        """Ways in that are good even at the worse end of their range; mainly adult ones only if there are no others."""
        ways = np.array(titles, int)[is_way_in[titles] & known[titles]]
        ways = ways if mainly_adult[ways].all() else ways[~mainly_adult[ways]]
        safest = ways[np.argsort(worst_rank[ways], kind="stable")][: 5 * STARTS]
        return results.one_a_series(safest.tolist())[: STARTS if len(titles) > 2 * STARTS else 1]

    def page(topic: Topic, rank: int) -> TopicPage:
        titles, own = topics.holders[topic.kind][topic.id], own_titles(topic)
        work = defaultdict(list)
        for title in sorted(titles, key=lambda title: -(years[title] or 0)) if topic.kind != "tag" else ():
            work[years[title] or 0].append(int(ids[title]))
        return TopicPage(
            topic=topic,
            rank=rank,
            score=f"{score(topic):.2f}",
            count=len(titles),
            best_ids=ids[(own or titles)[: BEST[topic.kind]]].tolist(),
            start_ids=ids[starts(strong.get(topic.id, own) if topic.kind == "tag" else own)].tolist(),
            work=dict(work),
            ported_ids=ids[sorted({*titles} - {*own})].tolist() if topic.kind == "developer" else [],
            roles=roles.get(topic.id, []) if topic.kind == "person" else [],
            neighbours=neighbours.get(topic, []),
        )

    with_pages = {kind: [topic for topic in named.values() if topic.has_page] for kind, named in topics.named.items()}
    return {
        kind: [page(topic, rank) for rank, topic in enumerate(sorted(own, key=score, reverse=True), 1)]
        for kind, own in with_pages.items()
    }


def _roles(topics: Topics) -> dict[int, list[str]]:
    """By person, their commonest role first."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for id, role in topics.credits.select("person_id", "role").iter_rows():
        counts[id][role] += 1
    return {id: sorted(own, key=lambda role: (-own[role], ROLES.index(role))) for id, own in counts.items()}


def _tag_neighbours(results: Results, topics: Topics) -> dict[Topic, list[Topic]]:
    """For each tag with a page, the subject tags that go with it most beyond chance: by p log(p / q)."""
    tags, paged = results.traits.tags, [topic for topic in topics.named["tag"].values() if topic.has_page]
    columns = np.searchsorted(tags.ids, [topic.id for topic in paged])
    has = sparse.csr_array(tags.inherited[:, columns] > 0, dtype=np.float32)
    both = (has.T @ has).toarray()
    share, overall = both / both.diagonal()[:, None], both.diagonal() / has.shape[0]
    # A share of 1 marks the tag itself and its ancestors, which say nothing new.
    lift = share * np.log(np.maximum(share / overall, 1)) * (share < 1) * tags.is_subject[columns]
    nearest, _ = top_k(lift, NEIGHBOURS, above=0)
    return {
        topic: [paged[other] for other in row if other >= 0] for topic, row in zip(paged, nearest.tolist(), strict=True)
    }
