"""What people call the thing that a set of cards leads to."""

from paperfleet.game.titles import ship_title
from paperfleet.i18n import pgettext


def target_title(name: str) -> str:
    # Translators: It fills {target}, as a ship's title does, and owners may name a waypoint by it.
    return pgettext("the last cache of a series", "final") if name == "final" else ship_title(name)
