"""Players' names."""

import unicodedata
from collections.abc import Iterable

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt, fold

MAX_NAME = 40


def check_name(name: str, taken: Iterable[str] = ()) -> str:
    """The name without outer spaces, if it is printable and can't be mistaken for another."""
    name = name.strip()
    if len(name) > MAX_NAME:
        raise PaperfleetError(
            "bad_name", _("That name is too long. Use up to {most} characters.", most=MAX_NAME)
        )
    if not all(map(is_printable, name)):
        raise PaperfleetError("bad_name", _("A name can't hold line breaks or hidden characters."))
    if not any(map(is_visible, name)):
        raise PaperfleetError("bad_name", _("Type a name, so that the others know who you are."))
    if fold(name) in map(fold, taken):
        raise PaperfleetError(
            "name_taken",
            _("Someone is already called {name}. Add an initial or use a nickname.", name=name),
        )
    return name


def is_printable(char: str) -> bool:
    joiner = char in "\u200c\u200d"  # Persian, Indic scripts and emoji are spelled with these
    return char.isprintable() or joiner or unicodedata.category(char) == "Zs" or _emoji(char)


def is_visible(char: str) -> bool:
    return unicodedata.category(char)[0] in "LNPS" or _emoji(char)


def _emoji(char: str) -> bool:
    """Phones know emoji, and the tags that spell flags, before Python's tables do."""
    return "\U0001f300" <= char <= "\U0001faff" or "\U000e0020" <= char <= "\U000e007f"


def find_player(name: str, players: Iterable[str]) -> str:
    """The player whom `name` means, in any letter case."""
    by_key = {fold(player): player for player in players}
    if player := by_key.get(fold(name)):
        return player
    raise PaperfleetError(
        "unknown_player",
        _(
            "Nobody here is called {text}. The players are {players}.",
            text=excerpt(name),
            players=listing(by_key.values()),
        ),
    )
