"""What a finished build says about itself."""

import re
from pathlib import Path

from vnrank.site.pages.content import Content, best_first


def text_summary(content: Content, seconds: dict[str, float], out: Path, recorded: bool | None) -> str:
    """`recorded` is None without a history."""
    lines = [f"Built {out} from {_source(content)}.", _counts(content)]
    lines += [f"  {stage:<28}{time:6.1f} s" for stage, time in _with_total(seconds).items()]
    if recorded is not None:
        lines.append(f"Added {content.date} to the history." if recorded else "The history was left as it was.")
    if not content.is_located:
        lines.append("Give --base-url the site's address to get a sitemap and full link previews.")
    return "\n".join(lines)


def append_summary(path: Path, content: Content, seconds: dict[str, float]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(_markdown(content, seconds))


def _markdown(content: Content, seconds: dict[str, float]) -> str:
    ranks = content.ranks["strength"]
    top = [(ranks[i], content.titles[i], content.votes[i]) for i in best_first(ranks)[:10]]
    return "\n".join(
        [
            f"## Built from {_source(content)}\n\n{_counts(content)}\n",
            "| Rank | Title | Id | Votes |\n| ---: | --- | --- | ---: |",
            *(f"| {rank} | {_as_text(title.romanised)} | v{title.id} | {votes:,} |" for rank, title, votes in top),
            "\n| Stage | Seconds |\n| --- | ---: |",
            *(f"| {stage} | {time:.1f} |" for stage, time in _with_total(seconds).items()),
            "",
        ]
    )


def _source(content: Content) -> str:
    return "the simulated sample" if content.is_sample else f"the dump of {content.date}"


def _counts(content: Content) -> str:
    return "{titles:,} ranked titles, {votes:,} votes, {voters:,} voters, {pairs:,} pairs.".format_map(content.counts)


def _with_total(seconds: dict[str, float]) -> dict[str, float]:
    return seconds | {"Total": sum(seconds.values())}


def _as_text(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
