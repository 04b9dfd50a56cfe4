"""The page of a developer, a person or a tag, and the tree of the tags."""

from vnrank.site.views.cards import Topic, View


class Work(View, frozen=True):
    """A developer's or a person's part in a title."""

    id: int
    roles: tuple[str, ...]
    is_port: bool


class TagFacts(View, frozen=True):
    description: list[str]  # paragraphs, in English
    # These name only tags that have a page. Those without one are stepped over.
    broader: list[Topic]
    narrower: list[Topic]  # the commonest first
    neighbours: list[Topic]


class TopicPage(View, frozen=True):
    topic: Topic
    rank: int
    score: str
    count: int
    best_ids: list[int]
    start_ids: list[int]
    work: list[Work]  # the latest first
    roles: list[str]  # a person's commonest first
    tag: TagFacts | None


class Branch(View, frozen=True):
    topic: Topic
    branches: "list[Branch]"


class TagTree(View, frozen=True):
    genres: list[Branch]
    subjects: list[Branch]
    styles: list[Branch]
