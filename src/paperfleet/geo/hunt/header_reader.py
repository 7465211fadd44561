"""The lines of a log that say which game it is: its title, grid, fleet, rules and editions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from paperfleet.errors import PaperfleetError, at_line
from paperfleet.game.grid import Grid
from paperfleet.game.rules import CLASSIC, Rules
from paperfleet.game.titles import ship_title
from paperfleet.geo.hunt.entries import Hunt, tidy
from paperfleet.geo.hunt.entry_reader import read_ships
from paperfleet.geo.hunt.log_words import means, translated, usual_word
from paperfleet.geo.series.model import FINAL, rules_for, target_named
from paperfleet.i18n import _
from paperfleet.i18n.catalogues import ENGLISH, languages
from paperfleet.text import excerpt
from paperfleet.wording.recognising import made_once

MAX_TITLE_LENGTH = 80

Line = tuple[int, str, str]  # its number, its text and its comment


@made_once
def _header() -> re.Pattern[str]:
    words = translated()
    keys = ("title", "grid", "ships", "touching", "diagonals")
    return re.compile(
        rf"(?:{'|'.join(f'(?P<{key}>{words[key]})' for key in keys)}|game|hunter|team"
        rf"|(?:{words['edition']})(?: of)?(?: the)? (?P<target>[^:=]+?)) ?[:=] ?(?P<value>.*)"
        r"|(?P<apart>no touching|ships (?:may not|must not|do not|don't|can't|cannot|never) touch)"
        r"\.?"
        rf"|(?P<no_final>(?:{words['final']}) ?[:=] ?(?:{words['no']})|no final)\.?",
        re.IGNORECASE,
    )


def read_header(lines: Sequence[Line]) -> tuple[Hunt, list[Line]]:
    """A hunt with no entries, and the lines that are left."""
    hunt, grid, ships = Hunt(), CLASSIC.grid, CLASSIC.ships
    touching, diagonals = True, False
    body, editions = [], []
    last_rule = 1
    for number, text, note in lines:
        match = _header().fullmatch(tidy(text))
        with at_line(number):
            if not match:
                body.append((number, tidy(text), note))
            elif match["no_final"]:
                hunt = replace(hunt, has_final=False)
            elif match["target"]:
                editions.append((number, match["target"], match["value"]))
            elif match["apart"] or match["touching"]:
                touching, last_rule = not match["apart"] and _yes_or_no(match["value"]), number
            elif match["diagonals"]:
                diagonals = _yes_or_no(match["value"])
            elif match["grid"]:
                grid, last_rule = Grid.parse(match["value"]), number
            elif match["ships"]:
                # Logs are saved with the English word, and there "kreuzer 3" is a ship of its own.
                read_in = [ENGLISH] if match["ships"].lower() in ("ships", "fleet") else languages()
                ships, last_rule = read_ships(match["value"], *read_in), number
            elif match["title"]:
                title = " ".join(re.split("[:=：＝]", text, maxsplit=1)[-1].split())
                hunt = replace(hunt, title=title[:MAX_TITLE_LENGTH])
    with at_line(last_rule):
        rules = replace(rules_for(grid, ships), touching=touching, diagonals=diagonals)
    told = dict(sorted(_edition(rules, *line) for line in editions))
    return replace(hunt, rules=rules, editions=told), body


def _yes_or_no(text: str) -> bool:
    answer = text.strip(".! ")
    if not (means("yes", answer) or means("no", answer)):
        # Translators: Use your own words for "yes" and "no": they are understood.
        raise PaperfleetError("unreadable", _("Write yes or no, not {text}.", text=excerpt(text)))
    return means("yes", answer)


def _edition(rules: Rules, line: int, name: str, number: str) -> tuple[str, int]:
    target = target_named(name, [*(ship.name for ship in rules.ships), FINAL])
    if not (target and re.fullmatch("[0-9]{1,3}", number)):
        example = f"{usual_word('edition').capitalize()} {ship_title(rules.ships[0].name)}: 2"
        raise PaperfleetError(
            "unreadable", _('Give a ship and a number, like "{example}".', example=example), line
        )
    return target, int(number)
