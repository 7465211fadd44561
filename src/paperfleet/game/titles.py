"""What people call a ship, a bot or a game. Records and the API keep its id."""

from paperfleet.i18n import N_, _, pgettext, translate

_STANDARD_SHIPS = frozenset(
    (
        # Translators: Give each ship's title its gender in "aircraft carrier=n, …". Players type
        # the titles, and a grid shows their first letter or first three: keep those apart within a
        # fleet.
        N_("aircraft carrier"),
        N_("battleship"),
        N_("cruiser"),
        N_("destroyer"),
        N_("patrol boat"),
        # Translators: Paper Battleship's smallest ship. It is never in one fleet with "submarine".
        N_("sub"),
        N_("submarine"),
    )
)


def ship_title(name: str) -> str:
    """A house rule's own ship is called what its author typed."""
    return translate(name) if name in _STANDARD_SHIPS else name


def bot_rank(name: str) -> str:
    """A built-in bot within a sentence, like "fleet admiral"."""
    return {
        # Translators: A rank, as in "the cadet bot". With a capital it is also the bot's name at a
        # table, so use only letters, spaces and hyphens.
        "cadet": pgettext("a bot", "cadet"),
        "captain": pgettext("a bot", "captain"),
        "admiral": pgettext("a bot", "admiral"),
        "fleet-admiral": pgettext("a bot", "fleet admiral"),
    }.get(name, name)


def game_title(base: str) -> str:
    """`Rules.title` is the English one, for formats."""
    if base == "paper":
        return _("Paper Battleship")
    return pgettext("game", "Classic") if base == "classic" else pgettext("game", "Salvo")
