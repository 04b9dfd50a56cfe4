"""What a title's page shows of its series."""

from vnrank.catalogue.lines import Part, parents_of
from vnrank.catalogue.series import Series
from vnrank.site.views.title_page import SeriesPart, SeriesView


def series_view(series: Series, id: int) -> SeriesView | None:
    if not (place := series.places.get(id)):
        return None
    own, links = series.lines[place.line], series.links
    parent_ids = parents_of(links, [id]) or own.parent_ids
    # An extra that stands alone is best understood beside the line of its parent.
    shown = series.places[parent_ids[0]] if len(own.parts) == 1 and len(parent_ids) == 1 else place
    line = series.lines[shown.line]

    def part_view(position: int, part: Part) -> SeriesPart:
        lead = next((version for version in (id, *series.ranked_versions(part)) if version in part), part[0])
        sequels = (series.places[other] for version in part for other in links["seq"].get(version, []))
        is_prequel = any(other.line == shown.line and other.part < position for other in sequels)
        return SeriesPart(lead, tuple(other for other in part if other != lead), is_prequel)

    parts = tuple(part_view(*entry) for entry in enumerate(line.parts)) if len(line.parts) > 1 else ()
    seen = {id, *parent_ids, *(version for part in line.parts if parts for version in part)}

    def unseen(ids: list[int]) -> tuple[int, ...]:
        """Each once, the ranked ones first."""
        fresh = [other for other in dict.fromkeys(ids) if other not in seen]
        seen.update(fresh)
        return tuple(sorted(fresh, key=lambda other: other not in series.votes))

    def linked(*relations: str) -> list[int]:
        return [other for relation in relations for other in links[relation].get(id, [])]

    extras = [
        other for _, extra in series.extras_of(shown.line) for part in series.lines[extra].parts for other in part
    ]
    return SeriesView(
        parts=parts,
        at=shown.part,
        parent_ids=parent_ids,
        version_ids=unseen([*own.parts[place.part], *linked("alt")]),
        extra_ids=unseen([*linked("side", "fan"), *extras]),
        related_ids=unseen(linked("ser", "set", "preq", "seq")),
    )


def mentioned_ids(view: SeriesView) -> list[int]:
    in_parts = [id for part in view.parts for id in (part.id, *part.other_version_ids)]
    return [*in_parts, *view.parent_ids, *view.version_ids, *view.extra_ids, *view.related_ids]
