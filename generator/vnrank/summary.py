"""What a finished build says about itself."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from vnrank.ranking.keys import MAIN_KEY
from vnrank.site import addresses
from vnrank.site.staging import check_outside
from vnrank.site.views.site import SiteView

NAMED_ROWS = 20


@dataclass(frozen=True)
class Summary:
    view: SiteView
    skipped_rows: list[str]
    seconds: dict[str, float]

    def text(self, out: Path, recorded: bool | None) -> str:
        """`recorded` is None without a history."""
        lines = [f"Built {out} from {self._source}.", self._counts]
        lines += [f"  {stage:<28}{time:6.1f} s" for stage, time in self._times.items()]
        lines += self._skipped("  {}".format)
        if recorded is not None:
            lines.append(f"Added {self.view.date} to the history." if recorded else "The history was left as it was.")
        if not self.view.is_located:
            lines.append("Give --base-url the site's address to get a sitemap and full link previews.")
        return "\n".join(lines)

    def markdown(self) -> str:
        cards, names = self.view.cards, self.view.names["romanised"]
        return "\n".join(
            [
                f"## Built from {self._source}\n\n{self._counts}\n",
                "| Rank | Title | Id | Votes |\n| ---: | --- | --- | ---: |",
                *(
                    f"| {cards[id].rank} | {_as_text(names[id].text)} | {addresses.code(id)} | {cards[id].votes:,} |"
                    for id in self.view.rankings[MAIN_KEY].ids[:10]
                ),
                "\n| Stage | Seconds |\n| --- | ---: |",
                *(f"| {stage} | {time:.1f} |" for stage, time in self._times.items()),
                "",
                *self._skipped(lambda row: f"- {_as_text(row)}"),
                "",
            ]
        )

    @property
    def _source(self) -> str:
        return "the simulated sample" if self.view.is_sample else f"the dump of {self.view.date}"

    @property
    def _counts(self) -> str:
        return "{titles:,} ranked titles, {votes:,} votes, {voters:,} voters, {pairs:,} pairs.".format_map(
            self.view.counts
        )

    @property
    def _times(self) -> dict[str, float]:
        return self.seconds | {"Total": sum(self.seconds.values())}

    def _skipped(self, as_item: Callable[[str], str]) -> list[str]:
        rows, more = self.skipped_rows[:NAMED_ROWS], len(self.skipped_rows) - NAMED_ROWS
        items = [*rows, *([f"and {more:,} more"] if more > 0 else [])]
        return [f"Faults passed over in the dump: {len(self.skipped_rows):,}.", *map(as_item, items)] if rows else []


@contextmanager
def open_summary(path: Path | None, out: Path) -> Iterator[Callable[[Summary], object]]:
    """Gives the function that appends a summary to `path`. It is opened now, so that a bad path fails at once."""
    if not path:
        yield lambda _: None
        return
    check_outside(out, path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        yield lambda summary: file.write(summary.markdown())


def _as_text(text: str) -> str:
    return re.sub(r"[!-/:-@\[-^`{-~]|(?<!\w)_|_(?!\w)", r"\\\g<0>", " ".join(text.split()))
