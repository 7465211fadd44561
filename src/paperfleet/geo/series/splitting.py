"""Splitting a position over several cards, as digits or as sums."""

from collections.abc import Sequence
from random import Random

from paperfleet.errors import PaperfleetError
from paperfleet.geo import sums
from paperfleet.geo.editions import split_edition
from paperfleet.geo.position import metres_per_degree
from paperfleet.geo.series import digits
from paperfleet.geo.series.digits import MAX_DIGIT_CARDS, Guesswork
from paperfleet.geo.series.model import FARTHEST_POSTED, Card, Mystery, Series, Split
from paperfleet.i18n import _


def split_position(mystery: Mystery, count: int, split: Split, rng: Random) -> list[str]:
    """The cards' texts, in no order that says anything about the ship's line."""
    if split == "sums":
        shares = sums.deal_shares(_totals(mystery), count, rng)
        return [str(share) for share in rng.sample(shares, count)]
    if count > MAX_DIGIT_CARDS:
        raise PaperfleetError(
            "bad_series",
            _(
                "Only {most} digits of a position matter on the ground, which is too few "
                "for {count} cards. Split it into sums instead, or use fewer or shorter "
                "ships.",
                most=MAX_DIGIT_CARDS,
                count=count,
            ),
        )
    return digits.deal_digits(mystery.secret, mystery.posted, count, rng)


def _totals(mystery: Mystery) -> tuple[sums.Column, sums.Column]:
    lat, lon = map(abs, mystery.posted)
    per_lat, per_lon = metres_per_degree(lat)
    near = FARTHEST_POSTED * 1.05
    return sums.totals(mystery.secret, (lat * per_lat < near, min(lon, 180 - lon) * per_lon < near))


def split_again(
    texts: Sequence[str], old: Mystery, new: Mystery, split: Split, rng: Random
) -> list[str]:
    """Cards for a mystery that has moved. As few change as can, the earliest by preference."""
    if split == "sums":
        shares = [share for text in texts if (share := sums.read_share(text))]
        wanted = _totals(new)
        if [column.letters for column in wanted] == [shares[0].lat.letters, shares[0].lon.letters]:
            return [str(share) for share in sums.balance(shares, 0, wanted)]
    elif new.posted == old.posted or new.secret == old.secret:
        kept = [digits.write_card(new.secret, digits.shown_on(text)) for text in texts]
        if not any(left.weak for left in _one_short(new, kept, split)):
            return kept
    return split_position(new, len(texts), split, rng)


def weakest_card(series: Series, target: str) -> tuple[Card, Guesswork]:
    """The card that a hunter could best do without, and what doing without it leaves."""
    cards = series.cards_for(target)
    texts = [split_edition(card.text)[0] for card in cards]
    left = _one_short(series.mysteries[target], texts, series.split)
    return min(zip(cards, left, strict=True), key=lambda pair: pair[1].strength)


def _one_short(mystery: Mystery, texts: list[str], split: Split) -> list[Guesswork]:
    if split == "sums":
        return [digits.knowing_nothing(mystery.secret, mystery.posted)] * len(texts)
    return [
        digits.guesswork(mystery.secret, mystery.posted, texts[:index] + texts[index + 1 :])
        for index in range(len(texts))
    ]
