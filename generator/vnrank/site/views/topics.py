"""The page of a developer, a person or a tag."""

from vnrank.site.views.cards import Topic, View


class TopicPage(View, frozen=True):
    topic: Topic
    rank: int
    score: str
    count: int
    best_ids: list[int]
    start_ids: list[int]
    work: dict[int, list[int]]  # the ids of a developer's or person's titles by year, the latest first
    ported_ids: list[int]
    roles: list[str]
    neighbours: list[Topic]
