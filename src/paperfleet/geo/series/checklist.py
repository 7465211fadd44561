"""The owner's record of each cache: its listing's details, and how far along it is."""

from collections.abc import Mapping
from dataclasses import replace

from paperfleet.game.grid import Cell
from paperfleet.geo.series.copies import revised
from paperfleet.geo.series.details import Details
from paperfleet.geo.series.model import STAGES, Series, Stage, place_title
from paperfleet.i18n import _, ngettext, pgettext


def set_stages(series: Series, changed: Mapping[Cell | str, Stage]) -> Series:
    stages = {**series.stages, **changed}
    begun = {place: reached for place, reached in stages.items() if reached != "planned"}
    return revised(series, replace(series, stages=begun))


def set_details(series: Series, place: Cell | str, details: Details) -> Series:
    if isinstance(place, Cell):
        caches = {**series.caches, place: details.tidied().on(series.caches[place])}
        return revised(series, replace(series, caches=caches))
    mystery = replace(series.mysteries[place], details=details.tidied())
    return revised(series, replace(series, mysteries={**series.mysteries, place: mystery}))


def progress(series: Series) -> str:
    reached = [STAGES.index(series.stage_of(place)) for place in series.in_play]
    hidden, submitted, published = (sum(one >= step for one in reached) for step in (1, 2, 3))
    return ngettext(
        "Of {count} cache: {hidden} hidden, {submitted} submitted, {published} published.",
        "Of {count} caches: {hidden} hidden, {submitted} submitted, {published} published.",
        len(reached),
        hidden=hidden,
        submitted=submitted,
        published=published,
    )


def checklist(series: Series) -> str:
    lines = [_("{title}: checklist", title=series.title), progress(series), ""]
    stages = (
        pgettext("a cache's stage", "hidden"),
        pgettext("a cache's stage", "submitted"),
        pgettext("a cache's stage", "published"),
    )
    for place in series.in_play:
        reached = STAGES.index(series.stage_of(place))
        boxes = (f"[{'x' if n <= reached else ' '}] {stage}" for n, stage in enumerate(stages, 1))
        lines.append(f"{'  '.join(boxes)}  {place_title(place)}")
    return "\n".join(lines) + "\n"
