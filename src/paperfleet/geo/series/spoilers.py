"""Finding logs that seem to give a hit away, for the owner to judge."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from paperfleet.errors import PaperfleetError
from paperfleet.game.titles import ship_title
from paperfleet.geo.cache import Cache, Log, written_day
from paperfleet.geo.series.log_reach import log_reach
from paperfleet.geo.series.matching import match_download
from paperfleet.geo.series.model import Series
from paperfleet.geo.titles import target_title
from paperfleet.i18n import N_, _, translate
from paperfleet.text import fold
from paperfleet.wording.recognising import as_typed, in_every_language

MAX_SPOILERS = 500

Says = Literal["card", "hit", "miss"]

_INNOCENT = re.compile(
    r"(?:a )?hits? (?:or|and|/) ?(?:a )?miss(?:es)?|miss (?:or|/) ?(?:a )?hit|treffer oder \w+"
    r"|\w+ oder treffer|agua o tocado|tocado o \w+|touché ou (?:à l'eau|\w+)|à l'eau ou \w+"
    r"|(?:if|whether) (?:it|this|that)(?: one)?(?: was| is|'s) "
    r"a (?:hit|miss)(?: or (?:a )?(?:hit|miss))?"
    r"|a (?:big |real |huge )?hit with|a near miss|hoping for a hit"
)
_CARD = re.compile(
    r"\b[ns] ?[0-9_?x]{1,2}°? ?[0-9_?x]{2}[.,][0-9_?x]{3}"
    r"|\bsum [0-9]{1,2} of [0-9]|\b[ns] [0-9]{7}\b"
)
_COUNTED = (
    r"\b(?:an?|another|first|second|third|fourth|fifth|last|only|direct|[0-9](?:st|nd|rd|th))"
)
_ALONE = r"(?:^|[.!,:;(-] ?)"
_SIGNS: dict[Says, str] = {
    "hit": rf"{_COUNTED} hit\b|{_ALONE}hit ?(?:[.!,)]|$)|\b(?:ka)?boom\b|💥"
    r"|\b(?:got|found|copied|noted|took|wrote down) (?:down )?(?:the|a|some|our|my) "
    r"(?:card|clue|numbers|digits|partial)|(?<!kein )\b(?:voll)?treffer\b|\bversenkt\b"
    r"|\btouché ?(?:[.!,]|$)|\bcoulé\b|\btocado\b|\bhundido\b",
    "miss": rf"{_COUNTED} miss\b|{_ALONE}(?:miss|splash) ?(?:[.!,)]|$)"
    r"|\bno (?:hit|ship|card|clue)s? (?:here|inside|in)\b|\b(?:no|not a) hit\b"
    r"|\b(?:only|just) water\b|\bkein treffer\b|\bdaneben ?!|à l'eau"
    rf"|{_ALONE}¡?(?:wasser|agua) ?!",
}
_VERDICTS = {
    # Translators: In these five, a log of that cache is what seems to give it away.
    ("card", True): N_("{cache} seems to show a card or a position."),
    ("hit", True): N_("{cache} seems to say hit, and it is one."),
    ("hit", False): N_("{cache} seems to say hit, but it is not one."),
    ("miss", True): N_("{cache} seems to say miss, and it is one."),
    ("miss", False): N_("{cache} seems to say miss, but it is not one."),
}
_AROUND = 70


@dataclass(frozen=True, slots=True)
class Spoiler:
    place: str  # a cell, a ship or "final"
    code: str
    log: Log
    says: Says
    true: bool  # whether a reader would learn something that is so
    words: str

    @property
    def verdict(self) -> str:
        """In English, for the command line and programs."""
        return self._message.removeprefix("{cache} ").removesuffix(".")

    @property
    def sentence(self) -> str:
        title = target_title(self.place)
        return translate(self._message, cache=title[0].upper() + title[1:])

    @property
    def _message(self) -> str:
        return _VERDICTS[self.says, self.true or self.says == "card"]

    def as_json(self) -> dict[str, object]:
        return {
            "cache": self.place,
            "code": self.code,
            "finder": self.log.finder,
            "date": self.log.date,
            "says": self.says,
            "true": self.true,
            "verdict": self.verdict,
            "sentence": self.sentence,
            "day": written_day(self.log.date),
            "words": self.words,
        }


def find_spoilers(
    series: Series, downloaded: Sequence[Cache]
) -> tuple[list[Spoiler], int, list[str]]:
    """The suspect logs, worst first; how many logs were read; and how far back those go."""
    matched = match_download(series, downloaded)
    ours = [(str(place), cache) for place, cache in matched.items()]
    if not (count := sum(len(cache.logs) for _place, cache in ours)):
        raise PaperfleetError(
            "no_logs", _("The file holds no logs. Use a fresh Pocket Query or GPX of the series.")
        )
    signs = _signs(series)
    hits = {str(card.cell) for card in series.cards if card.cell}
    retired = set(map(str, series.retired))
    found = []
    for place, cache in ours:
        # Anyone who logs a mystery has sunk a ship, and may say so.
        wanted: dict[Says, re.Pattern[str]] = (
            {"card": _CARD} if place in series.mysteries else signs
        )
        for log in cache.logs if place not in retired else ():
            if sign := _first_sign(log.words, wanted):
                says, words = sign
                true = place in series.mysteries or (place in hits) == (says != "miss")
                found.append(Spoiler(place, cache.code, log, says, true, words))
    found.sort(key=lambda one: (not one.true, ("card", "hit", "miss").index(one.says)))
    return found[:MAX_SPOILERS], count, log_reach(matched)


def _signs(series: Series) -> dict[Says, re.Pattern[str]]:
    titles = as_typed(
        title for ship in series.fleet for title in in_every_language(ship_title, ship)
    )
    names = [*map(re.escape, titles)]
    # "Battleship" is what everyone calls the series, so alone it says nothing.
    telling = "|".join([name for name in names if name != "battleship"] or ["(?!)"])
    struck = r"\b(?:hit|struck|s[au]nk|part of|piece of) (?:on )?(?:the|your|a|an|my) "
    ships = (
        rf"\b(?:{telling})\b|{struck}(?:ship|sub|carrier|battleship(?! series| caches?| trail))\b"
    )
    return {
        "card": _CARD,
        "miss": re.compile(_SIGNS["miss"]),
        "hit": re.compile(f"{_SIGNS['hit']}|{ships}"),
    }


def _first_sign(plain: str, signs: dict[Says, re.Pattern[str]]) -> tuple[Says, str] | None:
    folded = _INNOCENT.sub(lambda phrase: "~" * len(phrase[0]), fold(plain))
    for says, sign in signs.items():
        if match := sign.search(folded):
            start, end = max(match.start() - _AROUND, 0), match.end() + _AROUND
            return says, "…" * (start > 0) + plain[start:end].strip() + "…" * (end < len(plain))
    return None
