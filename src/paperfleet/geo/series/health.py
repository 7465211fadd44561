"""Which caches need a visit, going by a fresh download, and what each of them blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from paperfleet.game.grid import Cell
from paperfleet.game.titles import ship_title
from paperfleet.geo.cache import Cache, Log, written_day
from paperfleet.geo.series.cells import short_listing
from paperfleet.geo.series.matching import match_download
from paperfleet.geo.series.model import FINAL, Series, place_title
from paperfleet.i18n import _, ngettext
from paperfleet.text import fold

LEAST_FAILED_SEARCHES = 2  # one may be bad luck

_NOT_FOUND = re.compile(r"didn'?t find|did not find|not found|\bdnf\b")
_FOUND = re.compile(r"^found(?: it)?$")
_LOOKED_AFTER = re.compile(r"owner maintenance|maintenance performed|enable listing")
_ASKS_FOR_CARE = re.compile(r"needs? maintenance|needs? archiv|attention requested")
_GONE = r"missing|gone|lost|wet|soaked|unreadable|illegible|faded|destroyed"
_CARD_GONE = re.compile(
    rf"\b(?:card|clue) (?:(?:is|was|has|had|seems|to be|very|too|completely) )*(?:{_GONE})\b"
    rf"|\b(?:{_GONE}) (?:card|clue)\b|\bcould ?n[o']t read the (?:card|clue)\b"
)
_NO_CARD = re.compile(r"\bno (?:card|clue) (?:in|inside|here)\b")  # expected of a miss


@dataclass(frozen=True, slots=True)
class Trouble:
    place: Cell | str
    code: str
    blocks: tuple[str, ...]  # the ship, and the final, that nobody can reach meanwhile
    severity: int
    message: str

    def as_json(self) -> dict[str, object]:
        return {
            "cache": str(self.place),
            "code": self.code,
            "blocks": list(self.blocks),
            "message": self.message,
        }


@dataclass(frozen=True, slots=True)
class Health:
    troubles: list[Trouble]  # worst first
    checked: int
    logs: int
    notes: list[str]  # what the download could not show

    @property
    def summary(self) -> str:
        blocking = sum(bool(trouble.blocks) for trouble in self.troubles)
        return _(
            "Caches checked: {checked}. Needing a visit: {troubles}. Of those, "
            "stopping hunters: {blocking}.",
            checked=self.checked,
            troubles=len(self.troubles),
            blocking=blocking,
        )

    def as_json(self) -> dict[str, object]:
        return {
            "troubles": [trouble.as_json() for trouble in self.troubles],
            "summary": self.summary,
            "logs": self.logs,
            "notes": self.notes,
        }


def check_health(series: Series, downloaded: Sequence[Cache]) -> Health:
    found = match_download(series, downloaded)
    cells = [cell for cell in series.caches if cell not in series.retired]
    troubles, unchecked = [], []
    groups: list[Sequence[Cell | str]] = [cells, list(series.mysteries)]
    for group in groups:
        # A Pocket Query leaves archived caches out. But if most are absent, it is only partial.
        is_whole = 2 * sum(place in found for place in group) > len(group)
        for place in group:
            blocks = _blocked_by(series, place)
            if place in found:
                signs = list(_signs(found[place], holds_clue=bool(series.card_in(place))))
            elif is_whole:
                signs = [(1, _("It is not in the download, so it may be archived."))]
            else:
                unchecked.append(place)
                continue
            if signs:
                message = " ".join(
                    [*(words for _severity, words in signs), _consequence(place, blocks)]
                )
                code = found[place].code if place in found else ""
                troubles.append(Trouble(place, code, blocks, max(signs)[0], message))
    troubles.sort(key=lambda trouble: (-len(trouble.blocks), -trouble.severity))
    notes = [
        _(
            "Not in the download, and so not checked: {caches}.",
            caches=short_listing(list(map(place_title, unchecked))),
        )
    ]
    notes *= bool(unchecked)
    if not (logs := sum(len(cache.logs) for cache in found.values())):
        notes.append(_("The download holds no logs, so it can't show failed searches."))
    return Health(troubles, len(found.keys() - series.retired), logs, notes)


def _blocked_by(series: Series, place: Cell | str) -> tuple[str, ...]:
    card = series.card_in(place)
    target = place if isinstance(place, str) else card and card.ship
    return tuple(dict.fromkeys([target, *[FINAL] * series.has_final])) if target else ()


def _consequence(place: Cell | str, blocks: tuple[str, ...]) -> str:
    if not blocks:
        return _("It is a miss, so it stops nobody.")
    if place == FINAL:
        return _("Without it, nobody can win.")
    if FINAL in blocks:
        return _(
            "Without it, nobody can sink the {ship} or reach the final.", ship=ship_title(blocks[0])
        )
    return _("Without it, nobody can sink the {ship} or win.", ship=ship_title(blocks[0]))


def _signs(cache: Cache, holds_clue: bool) -> Iterator[tuple[int, str]]:
    """What is amiss, each with how surely the cache is lost."""
    if cache.status == "archived":
        yield 6, _("It is archived.")
    elif cache.status == "disabled":
        yield 5, _("It is disabled.")
    newest_first = sorted(cache.logs, key=lambda log: log.date, reverse=True)
    logs = list(takewhile(lambda log: not _is(_LOOKED_AFTER, log), newest_first))
    since_found = takewhile(lambda log: not _is(_FOUND, log), logs)
    failed = [log for log in since_found if _is(_NOT_FOUND, log)]
    if len(failed) >= LEAST_FAILED_SEARCHES:
        yield (
            min(len(failed), 4),
            _dated(
                ngettext(
                    "The last {count} search failed.",
                    "The last {count} searches failed.",
                    len(failed),
                ),
                failed[0],
            ),
        )
    if asked := [log for log in logs if _is(_ASKS_FOR_CARE, log)]:
        yield 2, _dated(_("A hunter asked for the owner's attention."), asked[0])
    for log in logs:
        if _CARD_GONE.search(text := fold(log.text)) or (holds_clue and _NO_CARD.search(text)):
            yield 3, _dated(_("A log says that its card is missing or damaged."), log)
            break


def _is(kind: re.Pattern[str], log: Log) -> bool:
    return bool(kind.search(fold(log.kind)))


def _dated(sentence: str, log: Log) -> str:
    return f"{sentence.removesuffix('.')} ({written_day(log.date)})." if log.date else sentence
