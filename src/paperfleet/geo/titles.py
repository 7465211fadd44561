"""What people call the thing that a set of cards leads to."""

import re

from paperfleet.game.titles import ship_title
from paperfleet.i18n import N_, _, current_language, pgettext, translate
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.i18n.formats import titled
from paperfleet.wording.recognising import any_wording

# Translators: A cache's name, of at most 50 characters. Hunters' finds are known by it, so a later
# change of wording misses listings that are published.
SHIP_LISTING = N_("You Sank My {ship}")


def target_title(name: str) -> str:
    # Translators: It fills {target}, as a ship's title does, and owners may name a waypoint by it.
    return pgettext("the last cache of a series", "final") if name == "final" else ship_title(name)


def target_heading(name: str) -> str:
    return titled(target_title(name))


def series_title() -> str:
    """For a series that its owner has not named."""
    # Translators: The game's name. It starts each cache's name, as in "Battleship - H10".
    return pgettext("a series' name", "Battleship")


def mystery_name(title: str, target: str) -> str:
    """Its listing's name."""
    if target == "final":
        # Translators: A cache's name. Add at most 10 characters to {title}.
        return _("{title} - Final", title=title)
    ship = target_heading(target) if current_language() == ENGLISH else ship_title(target)
    return translate(SHIP_LISTING, ship=ship)


def ship_in_listing(name: str) -> str | None:
    """The words for the ship in a name like `mystery_name`'s, in any language."""
    match = re.search(any_wording(SHIP_LISTING, "(.{1,50})"), name, re.IGNORECASE)
    return match[match.lastindex or 0].strip() if match else None
