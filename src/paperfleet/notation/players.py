"""Players' names in a record: bare where that is safe, and otherwise in double quotes."""

import re
from collections.abc import Sequence

from paperfleet.errors import PaperfleetError
from paperfleet.game.names import check_name
from paperfleet.game.rules import MAX_PLAYERS
from paperfleet.text import DOUBLE_QUOTES, excerpt, fold

_KEYWORDS = re.compile(
    r"\b(?:game|grid|players?|fleet|round|ships|shots?|diagonals|touching|reports?|says|and"
    r"|resign(?:s|ed)|tie|seal|key)(?![a-z])"
)
_QUOTE = f"[{DOUBLE_QUOTES}]"
_LISTED_NAME = re.compile(
    rf"\s*(?:{_QUOTE}(?P<quoted>(?:[^{DOUBLE_QUOTES}]|(?P<mark>{_QUOTE})(?P=mark))*+){_QUOTE}\s*"
    r"|(?P<bare>[^,;#，]*))(?P<end>[,;，]|#.*|$)"
)


def write_name(name: str) -> str:
    plain = re.fullmatch(r"[^\W\d_][\w'-]*(?: [\w'-]+)*", name) and fold(name) == name.casefold()
    return name if plain and not _KEYWORDS.search(fold(name)) else _quoted(name)


def _quoted(name: str) -> str:
    return '"' + re.sub(_QUOTE, r"\g<0>\g<0>", name) + '"'


def read_players(text: str) -> list[str]:
    """Read what follows "Players:"."""
    names: list[str] = []
    position = 0
    while len(names) <= MAX_PLAYERS:
        match = _LISTED_NAME.match(text, position)
        if not match or not (match["quoted"] or match["bare"] or "").strip():
            raise PaperfleetError(
                "unreadable", f"A name is missing in {excerpt(text)}. Write: Players: Red, Blue"
            )
        last = match["end"] not in (",", ";", "，")
        if match["quoted"]:
            found = [re.sub(f"({_QUOTE})\\1", r"\1", match["quoted"])]
        else:
            bare = " ".join(match["bare"].split())
            found = re.split(r"(?i)(?:^| )(?:and|&|vs\.?) ", bare, maxsplit=1) if last else [bare]
        for name in filter(None, found):
            names.append(check_name(name, names))
        if last:
            break
        position = match.end()
    return names


def read_table(text: str) -> int | list[str]:
    """Read how many play, or their names."""
    return int(count) if re.fullmatch("-?[0-9]{1,9}", count := fold(text)) else read_players(text)


class Roster:
    """Finds the players' names in folded lines."""

    def __init__(self, players: Sequence[str]) -> None:
        bare = {fold(name): name for name in players if not re.search('^"|[,:#]', fold(name))}
        self._by_spelling = bare | {fold(_quoted(name)): name for name in players}
        longest_first = sorted(self._by_spelling, key=len, reverse=True)
        self.pattern = f"(?P<player>{'|'.join(map(re.escape, longest_first))})"

    def __getitem__(self, spelling: str) -> str:
        return self._by_spelling[spelling]
