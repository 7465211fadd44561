"""The shapes of the lines below a record's header. All match folded text."""

import re

from paperfleet.notation.players import Roster
from paperfleet.notation.spoken import NUMBER_PATTERN

REST = r" ?(?P<rest>[^#]*)(?:#.*)?"
# A dash does for a colon, unless it is the dash of "C-3".
COLON = r" ?(?::|-(?! ?[0-9]))"
_END = r"[.!]* ?(?:#.*)?"
_GAP = r"[ ,.;:()-]{0,6}"


class LinePatterns:
    def __init__(self, roster: Roster) -> None:
        name = roster.pattern
        self.round = re.compile(
            rf"round ?#?(?P<number>{NUMBER_PATTERN})(?!\w)"
            rf"(?:{_GAP}{name}(?: (?:fires|calls))?)?"
            rf"(?:{_GAP}(?P<count>{NUMBER_PATTERN}) shots?)?"
            rf"(?: ?\)?{COLON}|\.|(?<=shots) |(?<=shot) ){REST}"
        )
        self.resignation = re.compile(rf"{name}(?:{COLON} ?| )(?:i resign|resigns|resigned){_END}")
        self.tie = re.compile(f"tie{_END}")
        self.report = re.compile(
            rf"{name}(?: (?:reports|reported|says|said)[:,]?| ?:| ?-(?: |(?![0-9]))){REST}"
        )
