"""What people call a ship. Its name in the rules is its id, which records and the API keep."""

from paperfleet.i18n import N_, translate

_STANDARD_SHIPS = frozenset(
    (
        N_("aircraft carrier"),
        N_("battleship"),
        N_("cruiser"),
        N_("destroyer"),
        N_("patrol boat"),
        N_("sub"),
        N_("submarine"),
    )
)


def ship_title(name: str) -> str:
    """A house rule's own ship is called what its author typed."""
    return translate(name) if name in _STANDARD_SHIPS else name
