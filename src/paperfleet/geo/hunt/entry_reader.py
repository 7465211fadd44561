"""Reading one entry of a log, or a list of ships, however a hunter words it."""

import re
from collections import Counter

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import CELL_PATTERN, Cell
from paperfleet.game.rules import CLASSIC, PAPER, Rules, Ship
from paperfleet.game.titles import ship_title
from paperfleet.geo.hunt.card_words import without_title
from paperfleet.geo.hunt.entries import Entry, Kind, tidy
from paperfleet.geo.hunt.log_words import nicknames, translated, usual_word
from paperfleet.geo.titles import SHIP_LISTING, ship_in_listing
from paperfleet.i18n import _, call_in_language, current_language
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt, fold
from paperfleet.wording.recognising import any_wording, as_typed, in_every_language, made_once

_GAP = r'(?:[ :;,.=!¡|>→"]|-(?![0-9_?*#]|x[x0-9.]))*'
_CELL = rf"\b{CELL_PATTERN}"
_DATE = r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}(?:[ t][0-9]{1,2}:[0-9:]{2,5}z?)?"
_CODE = r"[go]c[0-9a-z]{3,6}\b"
# A bullet, a number or a date, and then perhaps the cache's code.
_LEAD = re.compile(
    rf'["*•>¡\- ]*(?:(?:{_DATE}|[0-9]{{1,3}}[.)])[ :,;-]+)?(?:{_CODE}[ :,;-]+)?',
    re.IGNORECASE,
)
_RESULTS: dict[Kind, str] = {
    "missing": r"missing|gone|lost|muggled|archived|disabled|retired|dnf|not found"
    r"|did(?:n'?t| not) find(?: it)?",
    "miss": r"(?:sorry[,!]? )?(?:a |you |(?:it|that)'?s a )?miss(?:ed|es)?|water|splash|empty"
    r"|nothing|no (?:hit|card|ship)|not a hit",
    "found": r"found(?: it)?",
}
_CHEER = r"(?:ka)?boom|bang|ouch|congrat(?:ulation)?s|well done|good shot|nice shot"
_CARD_SIGNS = re.compile(r"_|[a-z] ?=|[0-9][.,][0-9?x]{3}|\b[a-z][0-9]{1,2}\b", re.IGNORECASE)


class _Words:
    """The patterns that are the same for every fleet, in all the languages at once."""

    def __init__(self) -> None:
        other = translated()
        results = {kind: f"{english}|{other[kind]}" for kind, english in _RESULTS.items()}
        self.result = "|".join(f"(?P<{kind}>{words})" for kind, words in results.items())
        self.any_result = rf"(?:{'|'.join(results.values())})\b"
        self.the = rf"(?:(?:on |of |for )?(?:(?:an|your|{other['the']}) )?)"
        self.cells = rf"{_CELL}(?:(?:[ ,;&/]|\b(?:{other['and']})\b)+{_CELL})*"
        self.game = rf"(?:battleships?|bs|{other['game']})"
        self.hit = rf"(?:{other['hit']})\b"
        self.sank = rf"(?:s[au]nk|{other['sank']})"
        self.found = rf"(?:{other['found']})"
        self.formula = rf"(?:{other['formula']})"
        self.final = rf"(?:{other['final']})\b"
        self.found_first = re.compile(rf"{self.found}(?: it)?\b{_GAP}(?=\w)", re.IGNORECASE)
        self.hit_first = re.compile(
            rf"(?:(?:{_CHEER})\b{_GAP})?"
            rf"(?:(?:(?:(?:it|that)'?s )?(?:a )?(?:direct )?|(?:you|i|we)(?:'ve| have)? (?:just )?)"
            rf"{self.hit}{_GAP})+",
            re.IGNORECASE,
        )
        self.won = _phrase(
            rf"(?:(?:(?:i|we) )?(?:{self.found} {self.the}{self.final}(?: cache)?|won(?!'))"
            rf"|{self.the}{self.final}(?: cache)?{_GAP}{self.found}(?: it)?)\b"
        )


_words = made_once(_Words)


class EntryReader:
    """Reads entries for one grid and fleet, from text that has been through `tidy`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.words = words = _words()
        self.names = _spellings(rules)
        spellings = sorted(self.names, key=len, reverse=True)
        any_ship = "|".join(
            "[ -]?".join(map(re.escape, spelling)) + "(?![0-9])" * spelling[-1].isdigit()
            for spelling in spellings
        )
        ship = rf"{words.the}(?P<ship>{any_ship})(?![^\W\d])(?:'s)?"
        target = rf"(?:{ship}|{words.the}{words.final})"
        mystery = r"(?: mystery)?(?: cache)?"
        sank = f"{words.sank}|{words.found}"
        self.ship = _phrase(ship)
        self.sank = (
            _phrase(rf"(?:(?:you|i|we) )?(?:{sank}|sink|mystery){_GAP}{ship}{mystery}"),
            _phrase(rf"{ship}{mystery}{_GAP}(?:is |was )?(?:{sank})\b"),
            _phrase(rf"{ship} mystery(?: cache)?\b(?! formula)"),
            _phrase(rf"(?=.*?{ship})(?:{any_wording(SHIP_LISTING, f'(?:{any_ship})')})"),
        )
        self.clue = (
            _phrase(rf"(?:{words.formula}|clue){_GAP}{target}"),
            _phrase(rf"{target}{mystery}(?: {words.formula}| clue| ?[:=])"),
        )
        self.at_cell = (
            # A cache's name can hold the name of the game, which is also that of a ship.
            _phrase(
                rf"(?P<cell>{_CELL})[ -]+{words.game} ?: ?"
                rf"(?={words.any_result}|{words.hit}|{words.the}(?:{any_ship}))"
            ),
            _phrase(rf"{words.game}[ #:-]*(?P<cell>{_CELL})(?= ?:|{_GAP}(?:{words.any_result}))"),
            _phrase(rf"(?:found |cell )?(?P<cell>{_CELL})(?:[ (-]+{_CODE}\)?)?"),
        )
        self.result_first = _phrase(
            rf"(?:found )?(?P<result>{words.hit}|{words.the}(?:{any_ship})){_GAP}(?:(?:at|in|on) )?"
            rf"(?P<cell>{_CELL})(?= ?[:,;]|\.?$)"
        )

    def read(self, line: str) -> Entry | None:
        """One entry, or None if the line is not one."""
        text = _unquoted(line[_lead(line) :])
        if match := _first(self.at_cell, text):
            return self._at_cell(match["cell"], match["rest"])
        if match := self.words.won.fullmatch(text):
            return Entry("won", note=match["rest"])
        if match := self.result_first.fullmatch(text):
            return self._at_cell(match["cell"], f"{match['result']} {match['rest']}".strip())
        if match := _first(self.sank, text):
            return Entry("sank", ship=self._name(match), card=match["rest"])
        if (match := _first(self.clue, text)) and match["rest"]:
            return Entry("clue", ship=self._name(match), card=match["rest"])
        if match := re.match(rf"{self.words.sank} (\w[^:,]*)", text, re.IGNORECASE):
            raise self._no_such_ship(match[1])
        if re.match(rf"{self.words.formula}\b", text, re.IGNORECASE):
            whose = f"{usual_word('formula').capitalize()} {ship_title(self.rules.ships[0].name)}"
            example = f"{whose}: N 40 1A.BCD W 111 3E.FGH"
            raise PaperfleetError(
                "unreadable", _('Say whose formula it is, like "{example}".', example=example)
            )
        return None

    def read_list(self, line: str) -> list[Entry] | None:
        """ "A1, B2, C3: miss", or "Misses: A1 B2 C3"."""
        text = line[_lead(line) :]
        cells = rf"(?P<cells>{self.words.cells})"
        for form in (
            rf"{cells}{_GAP}(?:{self.words.result})",
            rf"(?:{self.words.result}){_GAP}(?:at )?{cells}",
        ):
            if match := re.fullmatch(form + _GAP, text, re.IGNORECASE):
                kind = next(kind for kind in _RESULTS if match[kind])
                listed = map(Cell.parse, re.findall(_CELL, match["cells"], re.IGNORECASE))
                return [Entry(kind, self.rules.grid.check(cell)) for cell in listed]
        return None

    def ship_sunk(self, text: str) -> str | None:
        """The ship in a cache's name, like "BS: You Sank My Destroyer"."""
        english = re.search(r"\bs[au]nk\b.*", text, re.IGNORECASE)
        match = _first(self.sank, english[0]) if english else None
        match = match or self.ship.fullmatch(ship_in_listing(text) or "")
        return self._name(match) if match else None

    def _at_cell(self, cell_text: str, said: str) -> Entry:
        cell = self.rules.grid.check(Cell.parse(cell_text))
        if (found := self.words.found_first.match(said)) and self._is_a_result(said[found.end() :]):
            said = said[found.end() :]
        match = re.fullmatch(rf"(?:{self.words.result})\b{_GAP}(?P<rest>.*)", said, re.IGNORECASE)
        if match and not self.ship.fullmatch(said):  # a ship may be called "water taxi"
            kind = next(kind for kind in _RESULTS if match[kind])
            if self.ship.fullmatch(match["rest"]) or _CARD_SIGNS.search(match["rest"]):
                raise _two_results(cell, match[kind], match["rest"])
            return Entry(kind, cell, note=match["rest"])
        return self._hit(cell, said)

    def _hit(self, cell: Cell, said: str) -> Entry:
        hit = self.words.hit_first.match(said)
        rest = said[hit.end() :] if hit else said
        if match := self.ship.fullmatch(re.sub(r"^\(([^()]*)\)", r"\1", rest)):
            card, second = match["rest"], self.ship.fullmatch(match["rest"])
            if re.match(r"miss(?:ed)?\b", card, re.IGNORECASE) or (
                second and self._name(second) != self._name(match)
            ):
                raise _two_results(cell, match["ship"], card)
            again = self.words.hit_first.match(card)
            return Entry("hit", cell, self._name(match), card[again.end() :] if again else card)
        if hit and not rest:
            return Entry("hit", cell)
        if card := without_title(rest):
            return self._hit(cell, card)
        if not rest or re.match(r"[NS]\W*[0-9_]|[A-Z] ?=", rest, re.IGNORECASE):
            raise PaperfleetError(
                "unreadable",
                _(
                    'Say what {cell} held, like "{miss}" or "{hit}" and then its card.',
                    cell=cell,
                    miss=f"{cell}: {usual_word('miss')}",
                    hit=f"{cell}: {ship_title(self.rules.ships[0].name)}",
                ),
            )
        raise self._no_such_ship(re.split("[:,;]", rest)[0])

    def _is_a_result(self, text: str) -> bool:
        result = re.match(self.words.any_result, text, re.IGNORECASE)
        return bool(result or self.words.hit_first.match(text) or self.ship.fullmatch(text))

    def _name(self, match: re.Match[str]) -> str | None:
        return self.names[_squeezed(match["ship"])] if match["ship"] else None

    def _no_such_ship(self, word: str) -> PaperfleetError:
        fleet = f"{ship_title('battleship')} 4, {ship_title('cruiser')} 3"
        return PaperfleetError(
            "unreadable",
            # Translators: Use your own words for "miss" and "hit": they are understood.
            _(
                "{text} is neither miss, hit nor a ship. The ships are {ships}. For another "
                'fleet, start the log with a line like "{example}".',
                text=excerpt(word),
                ships=listing(ship_title(ship.name) for ship in self.rules.ships),
                example=f"{usual_word('ships').capitalize()}: {fleet}",
            ),
        )


def _two_results(cell: Cell, first: str, second: str) -> PaperfleetError:
    return PaperfleetError(
        "ambiguous",
        _(
            "{cell} says {first}, and then {second}. Give each cache its own line, and "
            "put # before a remark.",
            cell=cell,
            first=excerpt(first),
            second=excerpt(second),
        ),
    )


def read_ships(text: str, *languages: str) -> tuple[Ship, ...]:
    """Read "carrier 5, cruiser (3), patrol boat". A classic ship needs no length.

    With a length, only the titles of these languages, or else the reader's, mean our ships.
    """
    ships = []
    classic = _spellings(CLASSIC)
    titled = {
        typed: ship.name
        for ship in (*PAPER.ships, *CLASSIC.ships)
        for language in languages or [current_language()]
        for typed in as_typed([call_in_language(language, ship_title, ship.name)])
    }
    folded = fold(text.replace("\n", ",")).strip(" .")
    between = rf" ?(?:[,;]|\band\b|(?<=[0-9)] )(?:{translated()['and']}) ) ?"
    for part in filter(None, re.split(between, folded)):
        match = re.fullmatch(r"(.*?\S)[ :=(-]+([0-9]{1,2})(?: cells)?\)?", part)
        if match and not re.fullmatch(r"[a-z]{1,2}-[0-9]+", part):  # "PT-2" is a name
            ships.append(Ship(titled.get(match[1], match[1]), int(match[2])))
        elif _squeezed(part) in classic:
            ship = CLASSIC.ship(classic[_squeezed(part)])
            is_title = part in as_typed(in_every_language(ship_title, ship.name))
            ships.append(Ship(ship.name if is_title else part, ship.length))
        else:
            raise PaperfleetError(
                "unreadable", _('Give the length of {text}, like "cruiser 3".', text=excerpt(part))
            )
    return tuple(ships)


def _spellings(rules: Rules) -> dict[str, str]:
    """Each ship by its name, a title or nickname, or any word that only its own name has."""
    titles = {
        _squeezed(title): ship.name
        for ship in rules.ships
        for title in as_typed(in_every_language(ship_title, ship.name))
    }
    names = {_squeezed(ship.name): ship.name for ship in rules.ships}
    words = [(word, ship.name) for ship in rules.ships for word in fold(ship.name).split()]
    counts = Counter(word for word, _name in words)
    own = {_squeezed(word): name for word, name in words if counts[word] == 1 and len(word) > 3}
    own = {word: name for word, name in own.items() if not re.fullmatch(_words().result, word)}
    same = {"sub": "submarine", "submarine": "sub", "aircraftcarrier": "carrier"}
    short = {other: names[name] for other, name in same.items() if name in names}
    short |= {_squeezed(nick): ship.name for ship in rules.ships for nick in nicknames(ship.name)}
    return own | short | titles | names


def _squeezed(name: str) -> str:
    return re.sub("[ -]", "", fold(tidy(name)))


def _phrase(start: str) -> re.Pattern[str]:
    return re.compile(rf"{start}{_GAP}(?P<rest>.*)", re.IGNORECASE)


def _first(forms: tuple[re.Pattern[str], ...], text: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(text) for form in forms)), None)


def _lead(line: str) -> int:
    lead = _LEAD.match(line)
    return lead.end() if lead else 0


def _unquoted(text: str) -> str:
    """Drop a closing quote, unless it is the mark for seconds."""
    return text.removesuffix('"') if "'" not in text else text
