"""The owner's text files: the report on the cards, and the note for the reviewer."""

from collections.abc import Sequence
from dataclasses import dataclass

from paperfleet.geo.position import distance, write_distance
from paperfleet.geo.series.advice import Advice
from paperfleet.geo.series.digits import Guesswork
from paperfleet.geo.series.model import LEAST_APART, Card, Series
from paperfleet.geo.series.splitting import weakest_card
from paperfleet.geo.titles import target_title
from paperfleet.i18n import N_, _, ngettext, translate
from paperfleet.i18n.formats import labelled, listing, number

FINAL_CAUTION = N_(
    "By the listing guidelines, a bonus cache's clues should not lie in other "
    "bonus caches, and the final's do. Ask your reviewer before you hide it, "
    "or make a series with no final."
)


@dataclass(frozen=True, slots=True)
class Shortfall:
    """How a hunter fares who has all of a mystery's cards but the weakest."""

    target: str
    card: Card
    left: Guesswork
    tells_nothing: bool

    def __str__(self) -> str:
        blanks = self._blanks()
        if self.tells_nothing:
            # Translators: It follows a mystery's name, under "What is left to search".
            return _("the whole circle: about {spots} spots, {apart} apart", **blanks)
        return ngettext(
            "one spot, without the card in {cache}",
            "{spots} spots, {apart} apart and up to {reach} from the cache, "
            "without the card in {cache}",
            self.left.spots,
            **blanks,
        )

    @property
    def sentence(self) -> str:
        blanks = self._blanks()
        if self.tells_nothing:
            return _(
                "One card short leaves the whole circle: about {spots} spots, {apart} apart.",
                **blanks,
            )
        return ngettext(
            "One card short leaves one spot, without the card in {cache}.",
            "One card short leaves {spots} spots, {apart} apart and up to {reach} from the cache, "
            "without the card in {cache}.",
            self.left.spots,
            **blanks,
        )

    def _blanks(self) -> dict[str, str]:
        spots, apart = self.left.spots, self.left.apart
        return {
            "spots": number(round(spots, -3) if self.tells_nothing else spots),
            "apart": write_distance(round(apart) if self.tells_nothing else apart),
            "reach": write_distance(self.left.reach),
            "cache": self.card.place,
        }

    def as_json(self) -> dict[str, object]:
        return {
            "ship": self.target,
            "without": self.card.as_json()["cache"],
            "spots": self.left.spots,
            "apart_m": round(self.left.apart),
            "farthest_m": round(self.left.reach),
            "text": str(self),
        }


def shortfalls(series: Series) -> list[Shortfall]:
    return [
        Shortfall(
            target,
            *weakest_card(series, target),
            tells_nothing=series.split == "sums" or len(series.cards_for(target)) == 1,
        )
        for target in series.mysteries
    ]


def report(series: Series, advice: Sequence[Advice]) -> str:
    blanks = {
        "title": series.title,
        "caches": len(series.caches) + len(series.mysteries),
        "cards": len(series.cards),
    }
    lines = [
        _("{title}: {caches} caches and {cards} cards, split into sums.", **blanks)
        if series.split == "sums"
        else _("{title}: {caches} caches and {cards} cards, split into digits.", **blanks),
        ngettext(
            "The cards were solved, and lead to the secret position.",
            "The cards were solved, and lead to all {count} secret positions.",
            len(series.mysteries),
        ),
        "",
        _("What is left to search for a hunter who is one card short, at the least:"),
        *(
            "  " + labelled(target_title(shortfall.target), shortfall)
            for shortfall in shortfalls(series)
        ),
        "",
        *([_("Warning: {warning}", warning=one.message) for one in advice] or [_("No warnings.")]),
        _(
            "Other owners' caches can't be seen from here, and must be {least} m away too.",
            least=LEAST_APART,
        ),
    ]
    return "\n".join(lines + [translate(FINAL_CAUTION)] * series.has_final) + "\n"


def report_json(series: Series, advice: Sequence[Advice]) -> dict[str, object]:
    return {
        "warnings": [one.as_json() for one in advice],
        "one_card_short": [shortfall.as_json() for shortfall in shortfalls(series)],
    }


def reviewer_note(series: Series) -> str:
    lines = [
        _("Note for the reviewer of {title}. Please don't publish it.", title=series.title),
        "",
        _(
            "This series is a game of Battleship. {cells} traditional caches are the "
            "cells of a {grid} grid. {hits} of them hold a card with part of the "
            "coordinates of a ship's mystery cache.",
            cells=len(series.caches),
            grid=series.rules.grid,
            hits=sum(map(len, series.fleet.values())),
        )
        + " " * series.has_final
        + (
            _(
                "Each ship's mystery holds a card with part of the coordinates of the "
                "final. So the final's clues lie in other bonus caches: please tell me if "
                "you can't allow that."
            )
        )
        * series.has_final,
        _("The cards can be worked by hand, with no app, account or website."),
    ]
    for target, mystery in series.mysteries.items():
        cards = series.cards_for(target)
        away = write_distance(distance(mystery.secret, mystery.posted))
        lines += [
            "",
            f"{series.mystery_name(target)} {mystery.code}".strip(),
            "  " + _("Hidden at: {secret}", secret=mystery.secret),
            "  " + _("Posted at: {posted} ({distance} away)", posted=mystery.posted, distance=away),
            "  " + _("Its cards are in {caches}:", caches=listing(card.place for card in cards)),
            *(f"    {card.text}" for card in cards),
        ]
    return "\n".join(lines) + "\n"
