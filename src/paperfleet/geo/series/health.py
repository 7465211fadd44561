"""Which caches need a visit, going by a fresh download, and what each of them blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from paperfleet.game.grid import Cell
from paperfleet.game.titles import ship_title
from paperfleet.geo.cache import Cache, Log, written_day
from paperfleet.geo.files.waypoints import MAX_LOG_LENGTH
from paperfleet.geo.series.cells import short_listing
from paperfleet.geo.series.log_reach import log_reach
from paperfleet.geo.series.matching import match_download
from paperfleet.geo.series.model import FINAL, Series, place_title
from paperfleet.i18n import _, ngettext
from paperfleet.text import excerpt, fold

LEAST_FAILED_SEARCHES = 2  # one may be bad luck

_NEEDS_MAINTENANCE = "42"  # the attribute that stands until the owner logs a visit
# What hunters call the card: in English, German, French and Spanish.
_CARD = re.compile(
    r"(?:\b|clue|hint)cards?\b|\bclues?\b|\b(?:\w*karten?|kärtchen|hinweis\w*|cartes?|indices?"
    r"|fiches?|tarjetas?|pistas?)\b"
)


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
class Mention:
    """A log that speaks of the card. What it means is for the owner to judge."""

    place: Cell | str
    code: str
    log: Log

    def as_json(self) -> dict[str, object]:
        return {
            "cache": str(self.place),
            "code": self.code,
            "finder": self.log.finder,
            "date": self.log.date,
            "day": written_day(self.log.date),
            "text": self.log.words,
        }


@dataclass(frozen=True, slots=True)
class Health:
    troubles: list[Trouble]  # worst first
    to_read: list[Mention]  # newest first
    checked: int
    logs: int
    notes: list[str]  # what the download could not show

    @property
    def summary(self) -> str:
        blocking = sum(bool(trouble.blocks) for trouble in self.troubles)
        summary = _(
            "Caches checked: {checked}. Needing a visit: {troubles}. Of those, "
            "stopping hunters: {blocking}.",
            checked=self.checked,
            troubles=len(self.troubles),
            blocking=blocking,
        )
        unread = _("Logs to read: {count}.", count=len(self.to_read))
        return f"{summary} {unread}" if self.to_read else summary

    def as_json(self) -> dict[str, object]:
        return {
            "troubles": [trouble.as_json() for trouble in self.troubles],
            "to_read": [mention.as_json() for mention in self.to_read],
            "summary": self.summary,
            "logs": self.logs,
            "notes": self.notes,
        }


def check_health(series: Series, downloaded: Sequence[Cache]) -> Health:
    found = match_download(series, downloaded)
    cells = [cell for cell in series.caches if cell not in series.retired]
    troubles, to_read, unchecked = [], [], []
    groups: list[Sequence[Cell | str]] = [cells, list(series.mysteries)]
    for group in groups:
        # A Pocket Query leaves archived caches out. But if most are absent, it is only partial.
        is_whole = 2 * sum(place in found for place in group) > len(group)
        for place in group:
            blocks = _blocked_by(series, place)
            if place in found:
                signs = list(_signs(cache := found[place]))
                logs = _logs_on_the_card(cache, signs) if series.card_in(place) else []
                if signs:  # a cache is in one list only
                    signs += [_Sign(0, _("A log speaks of the card."), log) for log in logs]
                else:
                    to_read += [Mention(place, cache.code, log) for log in logs]
            elif is_whole:
                signs = [_Sign(1, _("It is not in the download, so it may be archived."))]
            else:
                unchecked.append(place)
                continue
            if signs:
                message = " ".join([*map(str, signs), _consequence(place, blocks)])
                code = found[place].code if place in found else ""
                troubles.append(
                    Trouble(place, code, blocks, max(sign.severity for sign in signs), message)
                )
    troubles.sort(key=lambda trouble: (-len(trouble.blocks), -trouble.severity))
    notes = [
        _(
            "Not in the download, and so not checked: {caches}.",
            caches=short_listing(list(map(place_title, unchecked))),
        )
    ]
    notes *= bool(unchecked)
    if not (count := sum(len(cache.logs) for cache in found.values())):
        notes.append(_("The download holds no logs, so it can't show failed searches."))
    live = {place: cache for place, cache in found.items() if place not in series.retired}
    to_read.sort(key=lambda mention: mention.log.order, reverse=True)
    return Health(troubles, to_read, len(live), count, notes + log_reach(live))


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


class _Sign(NamedTuple):
    severity: int  # how surely the cache is lost
    sentence: str
    log: Log | None = None  # the latest that shows it

    def __str__(self) -> str:
        if not self.log:
            return self.sentence
        day = f" ({written_day(self.log.date)})" if self.log.date else ""
        quote = f" {excerpt(self.log.words, MAX_LOG_LENGTH)}" if self.log.words else ""
        return f"{self.sentence.removesuffix('.')}{day}.{quote}"


def _signs(cache: Cache) -> Iterator[_Sign]:
    """What is amiss, going by the status, the attributes and the kinds of log. Never by words."""
    if cache.status == "archived":
        yield _Sign(6, _("It is archived."))
    elif cache.status == "disabled":
        yield _Sign(5, _("It is disabled."))
    searches = _since(cache, "maintained", "enabled", "found")
    failed = [log for log in searches if log.meaning == "not found"]
    if len(failed) >= LEAST_FAILED_SEARCHES:
        sentence = ngettext(
            "The last {count} search failed.", "The last {count} searches failed.", len(failed)
        )
        yield _Sign(min(len(failed), 4), sentence, failed[0])
    if asked := [
        log for log in _since(cache, "maintained", "enabled") if log.meaning == "needs care"
    ]:
        yield _Sign(2, _("A hunter asked for the owner's attention."), asked[0])
    elif any(one.id == _NEEDS_MAINTENANCE and one.applies for one in cache.attributes):
        yield _Sign(2, _("It is marked as needing maintenance, until you log a visit."))


def _logs_on_the_card(cache: Cache, signs: list[_Sign]) -> list[Log]:
    quoted = {sign.log for sign in signs}
    logs = _since(cache, "maintained")
    return [log for log in logs if log not in quoted and _CARD.search(fold(log.words))]


def _since(cache: Cache, *meanings: str) -> list[Log]:
    """The logs after the last of these kinds, newest first. A file's own order breaks a tie."""
    newest_first = sorted(cache.logs, key=lambda log: (log.order, log.date), reverse=True)
    return list(takewhile(lambda log: log.meaning not in meanings, newest_first))
