"""Warnings for a series' owner. None of them stops a build."""

import re
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from paperfleet.geo.position import Position, distance, offset, write_distance
from paperfleet.geo.series.cells import AssignedCells, short_listing
from paperfleet.geo.series.model import (
    FARTHEST_POSTED,
    LEAST_APART,
    Series,
    place_title,
    the_mystery,
)
from paperfleet.geo.series.splitting import weakest_card
from paperfleet.i18n import _, ngettext
from paperfleet.i18n.formats import number
from paperfleet.text import excerpt

MAX_PAIRS_NAMED = 100

STRAY = 50_000  # metres from all other caches, at which a wrong digit is likelier than not
_CLOSE_IN_DEGREES = 0.0015  # of latitude: a little over LEAST_APART everywhere


class Advice(NamedTuple):
    code: str
    message: str

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


def advise_on_cells(assigned: AssignedCells) -> list[Advice]:
    advice = []
    if 0 < len(assigned.by_chance) < len(assigned.caches):
        given = [
            # Translators: An item of {dealt}, in "Some names have no cell, so now {dealt}."
            _("{cache} is {cell}", cache=excerpt(assigned.caches[cell].name), cell=cell)
            for cell in assigned.by_chance
        ]
        advice.append(
            Advice(
                "dealt_cell",
                _("Some names have no cell, so now {dealt}.", dealt=short_listing(given)),
            )
        )
    if assigned.left_out:
        names = short_listing([excerpt(cache.name) for cache in assigned.left_out])
        advice.append(
            Advice(
                "left_out", _("Every cell has its cache, so this leaves out {names}.", names=names)
            )
        )
    return advice


def advise(series: Series) -> list[Advice]:
    hides = {
        _name_of(str(cell), cache.name): cache.position
        for cell, cache in series.caches.items()
        if cell not in series.retired
    } | {the_mystery(target): mystery.secret for target, mystery in series.mysteries.items()}
    close = list(islice(_too_close(hides), MAX_PAIRS_NAMED + 1))
    if len(close) > MAX_PAIRS_NAMED:
        close[-1] = Advice(
            "too_close", _("Still more pairs are under {least} m apart.", least=LEAST_APART)
        )
    planned = sum(one in series.spots and one not in series.stages for one in series.in_play)
    advice = [
        *only_planned(planned),
        *close,
        *_strays(hides),
        *_on_mysteries(series),
        *_on_listings(series),
    ]
    # Which blank starts a sentence depends on the language.
    return [Advice(code, text[0].upper() + text[1:]) for code, text in advice]


def only_planned(count: int) -> list[Advice]:
    message = ngettext(
        "{count} spot is only planned. If its container ends up elsewhere, move it on the series "
        "before you publish: a mystery that moves needs new cards.",
        "{count} spots are only planned. If a container ends up elsewhere, move it on the series "
        "before you publish: a mystery that moves needs new cards.",
        count,
    )
    return [Advice("only_planned", message)] if count else []


def _name_of(cell: str, name: str) -> str:
    return cell if cell in name else f"{cell} ({excerpt(name)})"


def _too_close(hides: dict[str, Position]) -> Iterator[Advice]:
    for (one, here), (other, there) in combinations(hides.items(), 2):
        if abs(here.lat - there.lat) > _CLOSE_IN_DEGREES or abs(offset(here, there)[0]) > 1000:
            continue  # to measure every pair on the ellipsoid would be slow
        if (apart := distance(here, there)) < LEAST_APART:
            yield Advice(
                "too_close",
                _(
                    "{one} and {other} are {distance} apart. Caches must be at least {least} "
                    "m apart.",
                    one=one,
                    other=other,
                    distance=write_distance(apart),
                    least=LEAST_APART,
                ),
            )


def _strays(hides: dict[str, Position]) -> Iterator[Advice]:
    for name, here in hides.items():
        others = (there for other, there in hides.items() if other != name)
        if all(_beyond(here, there) for there in others):
            yield Advice(
                "far_away",
                _(
                    "{name}, at {here}, is over {kilometres} km from every other cache. Check "
                    "its digits, and its N, S, E and W.",
                    name=name,
                    here=here,
                    kilometres=STRAY // 1000,
                ),
            )


def _beyond(here: Position, there: Position) -> bool:
    return abs(here.lat - there.lat) > 0.5 or distance(here, there) > STRAY


def _on_listings(series: Series) -> Iterator[Advice]:
    """An owner's private notes may have come along in a description or a hint."""
    minutes = {
        target: re.findall(r"[0-9]{2}\.[0-9]{3}", str(mystery.secret))
        for target, mystery in series.mysteries.items()
    }
    for place in series.in_play:
        details = series.details_of(place)
        words = f"{details.description} {details.hint}".replace(",", ".")
        for target, parts in minutes.items():
            if all(part.removeprefix("0") in words for part in parts):
                yield Advice(
                    "gives_away",
                    _(
                        "The listing for {cache} holds the position of {mystery}. Take it out of "
                        "the description and the hint.",
                        cache=place_title(place),
                        mystery=the_mystery(target),
                    ),
                )


def _on_mysteries(series: Series) -> Iterator[Advice]:
    for target, mystery in series.mysteries.items():
        name = the_mystery(target)
        away = distance(mystery.secret, mystery.posted)
        blanks = {"mystery": name, "distance": write_distance(away)}
        if away > FARTHEST_POSTED:
            yield Advice(
                "too_far",
                _(
                    "{mystery} is {distance} from its posted position. "
                    "The most allowed is {most} km.",
                    most=number(FARTHEST_POSTED / 1000, 1),
                    **blanks,
                ),
            )
        elif away < LEAST_APART:
            yield Advice(
                "gives_away",
                _(
                    "{mystery} is {distance} from its posted position, "
                    "which all but gives it away.",
                    **blanks,
                ),
            )
        card, left = weakest_card(series, target)
        if left.weak:
            yield Advice(
                "weak_card",
                _(
                    "{name} can be found without the card in {cache}. Choose another posted "
                    "position, or split into sums.",
                    name=name,
                    cache=card.place,
                ),
            )
