"""Players' names in a record: bare where that is safe, and otherwise in double quotes."""

import re
from collections.abc import Sequence

from paperfleet.errors import PaperfleetError
from paperfleet.game.names import check_name
from paperfleet.game.rules import MAX_PLAYERS
from paperfleet.i18n import _
from paperfleet.text import DOUBLE_QUOTES, excerpt, fold

_KEYWORDS = re.compile(
    r"\b(?:game|grid|players?|fleet|round|ships|shots?|diagonals|touching|reports?|says|said|reported|fires|calls|and|vs|of|for"
    r"|resign(?:s|ed)|tie|seal|key)(?![a-z])"
)
_QUOTE = f"[{DOUBLE_QUOTES}]"
_QUOTED = rf"{_QUOTE}(?P<quoted>(?:[^{DOUBLE_QUOTES}]|(?P<mark>{_QUOTE})(?P=mark))*+){_QUOTE}"
_SPARE_COMMA = r"^[\s,;，、]+|[,;，、](?=\s*(?:[,;，、]|$))"
_AND = r"(?:and|&|vs\.?)"
_LISTED_NAME = re.compile(
    rf"\s*+(?:(?:{_AND}\s+)?{_QUOTED}\s*\.?|(?P<bare>[^,;#，、]*))"
    rf"(?:(?P<more>[,;，、]|{_AND}\s)|#.*|$)",
    re.IGNORECASE,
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
                "unreadable",
                _(
                    "A name is missing in {text}. Write: {example}",
                    text=excerpt(text),
                    example="Players: Red, Blue",
                ),
            )
        last = not match["more"]
        if match["quoted"]:
            found = [re.sub(f"({_QUOTE})\\1", r"\1", match["quoted"])]
        else:
            bare = " ".join(match["bare"].split())
            found = _last_names(bare) if last else [bare]
        for name in filter(None, found):
            names.append(check_name(name, names))
        if last:
            break
        position = match.end()
    return names


def _last_names(text: str) -> list[str]:
    """Read "Blue and Green.", where the full stop is the sentence's, unlike that of "Bo Jr."."""
    return re.split(f"(?i)(?:^| ){_AND} ", re.sub(r"(?<=\w{3})\.$", "", text))


def read_table(text: str) -> int | list[str]:
    """Read how many play, or their names. A list may have a comma to spare."""
    text = re.sub(rf"({_QUOTED})|{_SPARE_COMMA}", lambda found: found[1] or "", text)
    return int(count) if re.fullmatch("-?[0-9]{1,9}", count := fold(text)) else read_players(text)


class Roster:
    """Finds the players' names in folded lines."""

    def __init__(self, players: Sequence[str]) -> None:
        bare = {fold(name): name for name in players if not re.search('^"|[,:#]', fold(name))}
        stops = {key + ".": name for key, name in bare.items()} | {
            key[:-1]: name for key, name in bare.items() if key.endswith(".") and key[:-1]
        }
        self._by_spelling = stops | bare | {fold(_quoted(name)): name for name in players}
        longest_first = sorted(self._by_spelling, key=len, reverse=True)
        self.pattern = f"(?P<player>{'|'.join(map(re.escape, longest_first))})"

    def __getitem__(self, spelling: str) -> str:
        return self._by_spelling[spelling]
