"""The lines of a log that say which game it is: its title, grid, fleet, rules and editions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from paperfleet.errors import PaperfleetError, at_line
from paperfleet.game.grid import Grid
from paperfleet.game.rules import CLASSIC, Rules
from paperfleet.geo.hunt.entries import Hunt, tidy
from paperfleet.geo.hunt.entry_reader import read_ships
from paperfleet.geo.series.model import FINAL, rules_for, target_named
from paperfleet.i18n import _
from paperfleet.text import excerpt, fold

MAX_TITLE_LENGTH = 80

Line = tuple[int, str, str]  # its number, its text and its comment

_HEADER = re.compile(
    r"(?P<key>hunt|series|title|game|hunter|team|grid|ships|fleet|touching|diagonals?"
    r"|edition(?: of)?(?: the)? (?P<target>[^:=]+?)) ?[:=] ?(?P<value>.*)"
    r"|(?P<apart>no touching|ships (?:may not|must not|do not|don't|can't|cannot|never) touch)\.?"
    r"|(?P<no_final>final ?[:=] ?(?:none|no)|no final)\.?",
    re.IGNORECASE,
)
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "allowed", "ok"), True),
    **dict.fromkeys(("no", "n", "false", "never", "none", "not allowed", "forbidden"), False),
}


def read_header(lines: Sequence[Line]) -> tuple[Hunt, list[Line]]:
    """A hunt with no entries, and the lines that are left."""
    hunt, grid, ships = Hunt(), CLASSIC.grid, CLASSIC.ships
    touching, diagonals = True, False
    body, editions = [], []
    last_rule = 1
    for number, text, note in lines:
        match = _HEADER.fullmatch(tidy(text))
        key = (match["key"] or "").lower() if match else ""
        with at_line(number):
            if not match:
                body.append((number, tidy(text), note))
            elif match["no_final"]:
                hunt = replace(hunt, has_final=False)
            elif match["target"]:
                editions.append((number, match["target"], match["value"]))
            elif match["apart"] or key == "touching":
                touching, last_rule = _yes_or_no(match["value"] if key else "no"), number
            elif key.startswith("diagonal"):
                diagonals = _yes_or_no(match["value"])
            elif key == "grid":
                grid, last_rule = Grid.parse(match["value"]), number
            elif key in ("ships", "fleet"):
                ships, last_rule = read_ships(match["value"]), number
            elif key in ("hunt", "series", "title"):
                title = " ".join(re.split("[:=：＝]", text, maxsplit=1)[-1].split())
                hunt = replace(hunt, title=title[:MAX_TITLE_LENGTH])
    with at_line(last_rule):
        rules = replace(rules_for(grid, ships), touching=touching, diagonals=diagonals)
    told = dict(sorted(_edition(rules, *line) for line in editions))
    return replace(hunt, rules=rules, editions=told), body


def _yes_or_no(text: str) -> bool:
    if (answer := _ANSWERS.get(fold(text).strip(".!"))) is None:
        # Translators: Keep "yes" and "no": a log is read in English.
        raise PaperfleetError("unreadable", _("Write yes or no, not {text}.", text=excerpt(text)))
    return answer


def _edition(rules: Rules, line: int, name: str, number: str) -> tuple[str, int]:
    target = target_named(name, [*(ship.name for ship in rules.ships), FINAL])
    if not (target and re.fullmatch("[0-9]{1,3}", number)):
        example = f"Edition {rules.ships[0].name}: 2"
        raise PaperfleetError(
            "unreadable", _('Give a ship and a number, like "{example}".', example=example), line
        )
    return target, int(number)
