"""Reports in players' words: "One hit on my destroyer and two hits on my cruiser"."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import CELL_PATTERN, Cell
from paperfleet.game.rules import Rules
from paperfleet.game.view import NO_DAMAGE, Report
from paperfleet.i18n import _, formats
from paperfleet.notation.cells import ship_named, ship_pattern, skip
from paperfleet.text import NUMBER_WORDS, count_of, excerpt, fold, listing

NUMBER_PATTERN = rf"(?:[0-9]{{1,4}}|{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))}|an?)"

_NOTHING = re.compile(
    r"(?:no|zero|0) (?:damage|hits?)(?: at all)?|nothing|none|(?:a |all |you )?miss(?:es|ed)?"
)
_FILLER = re.compile(r'(?:[ ,;.!"()&+-]|\b(?:and|plus)\b)*')


def read_number(word: str) -> int:
    """Read a match of `NUMBER_PATTERN`."""
    if word.isdigit():
        return int(word)
    return NUMBER_WORDS.index(word) if word in NUMBER_WORDS else 2 if word == "twice" else 1


def write_report(report: Report, whose: str = "my") -> str:
    """The sentence, with no full stop. A sinking is said only where the hits don't show it."""
    if not report.count and not report.sunk:
        return "No damage"
    if report.cells:
        return listing(f"{cell} hit {whose} {ship}" for cell, ship in report.cells.items())
    parts = [f"{count_of(n, 'hit')} on {whose} {ship}" for ship, n in report.hits.items()] or [
        count_of(report.count, "hit"),
        *(f"{whose} {ship} is sunk" for ship in report.sunk),
    ]
    sentence = listing(parts)
    return sentence[0].upper() + sentence[1:]


@dataclass
class _Heard:
    bare_hits: int = 0
    hits: Counter[str] = field(default_factory=Counter)
    sunk: list[str] = field(default_factory=list)
    cells: dict[Cell, str] = field(default_factory=dict)
    last_ship: str | None = None


def read_report(rules: Rules, text: str) -> Report:
    """What was said, unchecked: the engine compares it with what can be so."""
    folded = fold(text).strip(" .!\"'()")
    if _NOTHING.fullmatch(folded):
        return NO_DAMAGE
    heard, position = _Heard(), 0
    while True:
        found = (phrase.match(folded, position) for phrase in _phrases(rules))
        match = next(filter(None, found), None)
        if not match or not _note(rules, heard, match.groupdict()):
            raise _unreadable(rules, folded[position:] or text)
        if match.end() == len(folded):
            break
        position = skip(_FILLER, folded, match.end())
    if heard.bare_hits and heard.hits:
        raise _unreadable(rules, text)
    count = heard.bare_hits + heard.hits.total()
    hits = {} if rules.reports == "count" else dict(+heard.hits)
    cells = heard.cells if rules.reports == "cell" else {}
    return Report(count, hits, tuple(heard.sunk), cells)


def _note(rules: Rules, heard: _Heard, parts: dict[str, str | None]) -> bool:
    count = read_number(parts.get("count") or "1")
    ship = ship_named(rules, spelling) if (spelling := parts.get("ship")) else None
    if parts.get("sunk"):
        if not (ship := ship or heard.last_ship):
            return False
        heard.sunk.append(ship)
    elif ship:
        heard.hits[ship] += count
        if cell := parts.get("cell"):
            heard.cells[Cell.parse(cell)] = ship
    else:
        heard.bare_hits += count
    heard.last_ship = ship
    return True


@lru_cache(maxsize=32)
def _phrases(rules: Rules) -> list[re.Pattern[str]]:
    ship = rf"(?:(?:my|the|his|her|their) )?(?P<ship>{ship_pattern(rules)})(?!\w)"
    count = rf"(?P<count>{NUMBER_PATTERN})"
    hits = rf"(?:{count} ?)?hits?"
    phrases = (
        rf"(?P<cell>{CELL_PATTERN}) (?:hits?|on) (?:on )?{ship}",
        rf"{count} hits?(?=(?:,| and) my .* is sunk$)",
        rf"(?:you )?hit {ship} (?P<count>once|twice|{NUMBER_PATTERN}(?= times))(?: times)?",
        rf"(?:you )?{hits}(?: (?:on|to)|[,:!.]| -)? {ship}",
        rf"{count} (?:on|to) {ship}",
        rf"(?:you )?(?:hit and )?(?P<sunk>sank|sunk|sinking):? {ship}",
        rf"{ship},? (?:is |was |has )?(?P<sunk>sunk|sank|sinks)\b",
        rf"{count} ?hits?\b",
        rf"{ship}[,:]? (?:is |was )?{hits}\b",
        r"(?:which |it |it's )?(?:is )?(?P<sunk>sunk|sinks|sinking it)\b",
        rf"{hits}\b",
    )
    return [re.compile(phrase) for phrase in phrases]


def _unreadable(rules: Rules, text: str) -> PaperfleetError:
    ship = rules.ships[0].name
    example = {
        "ship": f"Two hits on my {ship}",
        "count": "Two hits",
        "cell": f"C3 hit my {ship}",
    }[rules.reports]
    return PaperfleetError(
        "unreadable",
        _(
            'Can\'t read {text} as a report. Write "{nothing}" or "{example}". '
            "The ships are {ships}.",
            text=excerpt(text),
            nothing=write_report(NO_DAMAGE),
            example=example,
            ships=formats.listing(ship.name for ship in rules.ships),
        ),
    )
