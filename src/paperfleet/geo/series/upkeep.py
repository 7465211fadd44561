"""Moving, retiring and refreshing a series' caches. All else stays as it was printed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from random import Random

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Cell
from paperfleet.geo.cache import LISTED_CODE, Cache
from paperfleet.geo.editions import reissue, split_edition
from paperfleet.geo.position import Position, distance, write_distance
from paperfleet.geo.series.advice import Advice, advise
from paperfleet.geo.series.copies import revised
from paperfleet.geo.series.details import Details, as_cell
from paperfleet.geo.series.health import check_health
from paperfleet.geo.series.history import change_lines
from paperfleet.geo.series.language import language_to_print
from paperfleet.geo.series.matching import match_download
from paperfleet.geo.series.model import (
    FARTHEST_POSTED,
    FINAL,
    LEAST_APART,
    Card,
    Event,
    EventKind,
    Series,
    the_mystery,
)
from paperfleet.geo.series.mysteries import check_latitudes, make_posted
from paperfleet.geo.series.splitting import split_again
from paperfleet.geo.series.verify import verify_cards
from paperfleet.i18n import _, call_in_language, ngettext

_ROUNDING = 2  # metres: a listing keeps only thousandths of a minute


@dataclass(frozen=True, slots=True)
class Change:
    series: Series
    steps: list[str]  # what has changed, and what the owner must now do
    cards: tuple[Card, ...] = ()  # those with a new text
    advice: tuple[Advice, ...] = ()

    @property
    def to_print(self) -> list[str]:
        in_a_cache = (card for card in self.cards if card.cell not in self.series.retired)
        return [str(card.cell or card.ship) for card in in_a_cache]

    @property
    def warnings(self) -> list[Advice]:
        return [*self.advice, *advise(self.series)]

    def as_json(self) -> dict[str, object]:
        return {
            "steps": self.steps,
            "changed": [card.as_json() for card in self.cards],
            "warnings": [advice.as_json() for advice in self.warnings],
        }


def _announced(before: Series, after: Series, place: Cell | str, *kinds: EventKind) -> Series:
    """`after`, with today's entries in its public account of changes."""
    today, edition = date.today().isoformat(), after.editions.get(str(place), 1)
    events = (Event(today, kind, place, 1 if kind == "posted" else edition) for kind in kinds)
    return revised(before, replace(after, events=(*before.events, *events)))


def move(
    series: Series, place: Cell | str, position: Position, posted: Position | None, rng: Random
) -> Change:
    """A mystery's posted position stays as it is, unless one is given or it no longer serves."""
    if isinstance(place, Cell):
        if posted:
            raise PaperfleetError(
                "bad_series", _("Only a mystery has a posted position of its own.")
            )
        return _move_cache(series, place, position)
    old, secret = series.mysteries[place], position.rounded()
    check_latitudes({place: secret})
    if posted is None:
        serves = LEAST_APART <= distance(secret, old.posted) <= FARTHEST_POSTED
        others = [mystery.secret for mystery in series.mysteries.values()]
        posted = old.posted if serves or secret == old.secret else make_posted(secret, others, rng)
    new = replace(old, secret=secret, posted=posted.rounded())
    # A published card can be changed with no trip, so it is the first choice.
    cards = sorted(series.cards_for(place), key=lambda card: card.cell not in series.retired)
    texts = [card.text for card in cards]
    if new != old:
        unmarked = [split_edition(text)[0] for text in texts]
        texts = reissue(texts, split_again(unmarked, old, new, series.split, rng))
    fresh = {
        c: replace(c, text=text) for c, text in zip(cards, texts, strict=True) if text != c.text
    }
    moved = replace(
        series,
        mysteries={**series.mysteries, place: new},
        cards=tuple(fresh.get(card, card) for card in series.cards),
    )
    verify_cards(moved)
    kinds: list[EventKind] = ["posted"] if new.posted != old.posted else []
    if fresh:
        kinds.append("new cards" if new.secret == old.secret else "mystery moved")
    moved = _announced(series, moved, place, *kinds)
    return Change(moved, _steps(series, moved, place, list(fresh.values())), tuple(fresh.values()))


def hide(
    series: Series, place: Cell | str, position: Position, posted: Position | None, rng: Random
) -> Change:
    """A move to where the container now is, which also ticks it off as hidden."""
    if place in series.retired:
        raise PaperfleetError(
            "bad_series", _("{cell} is retired. Bring it back first.", cell=place)
        )
    change = move(series, place, position, posted, rng)
    if series.stage_of(place) != "planned":
        return change
    after = replace(
        change.series, stages={**series.stages, place: "hidden"}, revisions=series.revisions
    )
    if (
        isinstance(place, Cell)
        and place in series.spots
        and "published" not in series.stages.values()
    ):
        after = replace(after, events=series.events)  # no hunter has seen its planned spot
    steps = [*change.steps, _("The checklist then has it as hidden.")]
    return replace(change, series=revised(series, after), steps=steps)


def _steps(before: Series, after: Series, target: str, cards: list[Card]) -> list[str]:
    old, new = before.mysteries[target], after.mysteries[target]
    steps = [
        ngettext(
            "This moves {mystery} by {distance}, to {position}, and {spelled} card changes.",
            "This moves {mystery} by {distance}, to {position}, and {spelled} cards change.",
            len(cards),
            mystery=the_mystery(target),
            distance=write_distance(distance(old.secret, new.secret)),
            position=new.secret,
        )
    ]
    for card in cards:
        step = (
            _("Publish again the card in {cache}:", cache=card.place)
            if card.cell in after.retired
            else _("Replace the card in {cache}:", cache=card.place)
        )
        steps.append(f"{step}\n  {card.text}")
    if new.posted != old.posted:
        steps.append(_("Change its posted coordinates to {posted}.", posted=new.posted))
    if cards:
        notice = " ".join(
            call_in_language(language_to_print(after), change_lines, after.events[-1:])
        )
        steps.append(_("Add this to its listing, and post it there as a note:") + f"\n  {notice}")
        if target != FINAL:
            steps.append(_("Don't log a visit on only those caches: that would mark them as hits."))
    return steps


def _move_cache(series: Series, cell: Cell, position: Position) -> Change:
    old = series.caches[cell]
    moved = replace(series, caches={**series.caches, cell: replace(old, position=position)})
    if position.ticks == old.position.ticks:
        return Change(series, [_("{cell} is at {position} already.", cell=cell, position=position)])
    moved = _announced(series, moved, cell, "moved")
    away = write_distance(distance(old.position, position))
    return Change(
        moved,
        [
            _(
                "This moves {cell} by {distance}, to {position}. No card changes.",
                cell=cell,
                distance=away,
                position=position,
            )
        ],
    )


def retire(series: Series, cell: Cell, retired: bool = True) -> Change:
    """A retired cache is gone from the ground, so what it held is published."""
    card = series.card_in(series.rules.grid.check(cell))
    if retired == (cell in series.retired):
        return Change(
            series,
            [
                _("{cell} is retired already.", cell=cell)
                if retired
                else _("{cell} is in play.", cell=cell)
            ],
        )
    if not retired:
        back = _(
            "This brings {cell} back into play. Put its card in it, and update its listing.",
            cell=cell,
        )
        restored = replace(series, retired=series.retired - {cell})
        return Change(_announced(series, restored, cell, "restored"), [back])
    line = card.log_line if card else f"{cell}: miss"
    steps = [
        _("Publish this in the listing of {cell}, and then archive it:", cell=cell) + f"\n  {line}",
        _("From now on the listings, the tracking sheet and any page online all say so."),
    ]
    gone = replace(series, retired=series.retired | {cell})
    return Change(_announced(series, gone, cell, "retired"), steps)


def refresh(series: Series, downloaded: Sequence[Cache]) -> Change:
    """Take up what the listings now say: codes, details, and where the cells' caches lie."""
    caches, mysteries, stages = dict(series.caches), dict(series.mysteries), dict(series.stages)
    moves: dict[Cell, float] = {}
    spots = {**_numbers_in_names(series), **series.spots}
    for place, theirs in match_download(series, downloaded).items():
        if not LISTED_CODE.fullmatch(theirs.code):
            continue
        if any(log.meaning in ("published", "found") for log in theirs.logs):
            stages[place] = "published"
        details = Details.of(theirs).over(series.details_of(place))
        if isinstance(place, str):
            mysteries[place] = replace(mysteries[place], code=theirs.code, details=details)
            continue
        caches[place] = details.on(replace(as_cell(theirs), cell=place))
        if (away := distance(series.caches[place].position, caches[place].position)) > _ROUNDING:
            moves[place] = away
    count = sum(caches[cell] != series.caches[cell] for cell in caches)
    count += sum(mysteries[name] != series.mysteries[name] for name in mysteries)
    steps = [
        ngettext(
            "This takes up the codes and details of {spelled} listing. No card changes.",
            "This takes up the codes and details of {spelled} listings. No card changes.",
            count,
        ),
        *(
            _("{cell} has moved {distance}.", cell=cell, distance=write_distance(away))
            for cell, away in moves.items()
        ),
    ]
    after = revised(
        series, replace(series, caches=caches, mysteries=mysteries, stages=stages, spots=spots)
    )
    for cell in moves:
        after = _announced(after, after, cell, "moved")
    return Change(after, steps, advice=_on_health(after, downloaded))


def _numbers_in_names(series: Series) -> dict[Cell | str, int]:
    """Files before version 3 have them only there, and a listing's name replaces a spot's."""
    names = {
        cell: re.fullmatch("Spot ([1-9][0-9]{0,5})", one.name)
        for cell, one in series.caches.items()
    }
    return {cell: int(match[1]) for cell, match in names.items() if match}


def _on_health(series: Series, downloaded: Sequence[Cache]) -> tuple[Advice, ...]:
    count = len(check_health(series, downloaded).troubles)
    message = _(
        "Caches that need a visit: {count}. Check the series' health with the same download.",
        count=count,
    )
    return (Advice("needs_visit", message),) if count else ()
