"""What a title's page shows of its series."""

from vnrank.catalogue.lines import Part, parents_of
from vnrank.catalogue.series import Series
from vnrank.site.views.title_page import NextPart, SeriesPart, SeriesView


def series_view(series: Series, id: int) -> SeriesView | None:
    if not (place := series.places.get(id)):
        return None
    own, links = series.lines[place.line], series.links
    parent_ids = parents_of(links, [id]) or own.parent_ids
    # An extra that stands alone is best understood beside the line of its parent.
    shown_id = parent_ids[0] if len(own.parts) == 1 and len(parent_ids) == 1 else id
    shown = series.places[shown_id]
    line = series.lines[shown.line]

    def part_view(part: Part) -> SeriesPart:
        lead = next((version for version in (id, *series.ranked_versions(part)) if version in part), part[0])
        at = series.places[lead]
        sequels = (series.places[other] for version in part for other in links["seq"].get(version, []))
        is_prequel = any(other.line == at.line and other.part < at.part for other in sequels)
        number = at.part + 1 if at.line == shown.line and len(line.parts) > 1 else 0
        return SeriesPart(lead, number, tuple(other for other in part if other != lead), is_prequel)

    family = series.family_of(shown_id) or list(line.parts)
    parts = tuple(map(part_view, family)) if len(family) > 1 else ()
    in_parts = {version for part in family if parts for version in part}
    seen = {id, *parent_ids, *in_parts}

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
    # Whoever has read an extra knows its parent, and goes on from there.
    step = series.step_after(id) or (series.step_after(shown_id) if shown_id != id else None)
    return SeriesView(
        next=NextPart(step.ids[0], step.kind == "part") if step and id not in step.ids else None,
        parts=parts,
        at=family.index(line.parts[shown.part]),
        has_other_lines=len(family) > len(line.parts),
        parent_ids=parent_ids,
        version_ids=unseen([*own.parts[place.part], *linked("alt")]),
        extra_ids=unseen([*linked("side", "fan"), *extras]),
        related_ids=unseen(linked("ser", "set", "preq", "seq")),
    )


def mentioned_ids(view: SeriesView) -> list[int]:
    in_parts = [id for part in view.parts for id in (part.id, *part.other_version_ids)]
    following = [view.next.id] if view.next else []
    return [*following, *in_parts, *view.parent_ids, *view.version_ids, *view.extra_ids, *view.related_ids]
