"""Copies of one series: which is the later, and whether one may replace the hosted one."""

import zlib
from dataclasses import replace
from typing import Literal

from paperfleet.errors import PaperfleetError
from paperfleet.geo.series.model import Series, the_mystery
from paperfleet.i18n import _

Relation = Literal["unrelated", "same", "older", "newer", "different"]


def revised(before: Series, after: Series) -> Series:
    """`after`, marked as following from `before` if anything has changed."""
    if after == before:
        return before
    revision = f"{zlib.crc32(ascii(after).encode()):08x}"
    return replace(after, revisions=(*before.revisions, revision))


def compare(copy: Series, other: Series) -> Relation:
    """How `copy` stands to `other`. "different" means that each has changes of its own."""
    if (copy.mark, copy.title, copy.fleet) != (other.mark, other.title, other.fleet):
        return "unrelated"
    if replace(copy, links=None) == replace(other, links=None):
        return "same"
    shared = min(len(copy.revisions), len(other.revisions))
    if copy.revisions == other.revisions or copy.revisions[:shared] != other.revisions[:shared]:
        return "different"
    return "older" if shared == len(copy.revisions) else "newer"


def check_replacement(hosted: Series, new: Series) -> None:
    """Hunters have been told of each edition, so none may be undone or given other cards."""
    if compare(new, hosted) == "unrelated":
        return
    for target, edition in hosted.editions.items():
        changed = new.cards_for(target) != hosted.cards_for(target)
        if changed and new.editions.get(target, 1) <= edition:
            raise PaperfleetError(
                "conflict",
                _(
                    "This copy lacks edition {edition} of the cards for {mystery}. Make your "
                    "change on the series that is online.",
                    edition=edition,
                    mystery=the_mystery(target),
                ),
            )
