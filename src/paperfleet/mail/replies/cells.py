"""Cells in folded text: a list with nothing else in it, or the lists among someone's words."""

import re

from paperfleet.game.grid import Cell
from paperfleet.mail.replies.manners import FULL_STOP
from paperfleet.mail.replies.message import ADDRESS
from paperfleet.mail.replies.vocabulary import vocabulary

Cells = tuple[Cell, ...]

CELL = r"[a-z](?: ?- ?| )?[0-9]{1,2}(?![0-9])"
_LINK = re.compile(rf"(?:https?://|www\.|\[cid:)\S+|(?<![\w.+'=%-]){ADDRESS}")
_LIST_MARKER = re.compile(rf"(?m)(?:^[-•·◦*] ?|(?<![^\s,;])[0-9]{{1,2}}[.)] ?)(?={CELL})")
_AMONG_WORDS = re.compile(
    r"(?<![0-9a-zà-ӿ])(?<![a-z]')"
    r"(?!(?<=[a-z] )a [0-9]+[ -][a-z]{2})"  # "a 5 hour drive"
    rf"(?:(?:[a-z][0-9]{{1,2}}){{2,26}}|{CELL})(?![0-9a-zà-ӿ%]|[:.][0-9])"
)
_REVERSED = re.compile(r"(?<![\w.:])[0-9]{1,2}[ -]?[a-z](?![\w']| ?[0-9]+\b)")


def _without_markers(text: str) -> str:
    """One marker makes no list, and a lone star is a correction."""
    cleaned, markers = _LIST_MARKER.subn("", text)
    return cleaned if markers > 1 else text


def _parse(text: str) -> Cells:
    return tuple(map(Cell.parse, re.findall(CELL, text)))


def only_cells(text: str) -> Cells:
    """None, unless the text is one list. A dash or a slash could mean a range or a choice."""
    between = rf"(?:[ \n,;&+、]|{FULL_STOP}|{vocabulary().conjunction}(?! ?[0-9]))*+"
    text = _without_markers(text)
    return _parse(text) if re.fullmatch(f"{CELL}(?:{between}{CELL})*+", text) else ()


def lists_in(text: str) -> list[Cells]:
    """These are only ever read back, so a wrong guess at where one ends does no harm."""
    text = _without_markers(_LINK.sub("@", text))
    between = re.compile(rf"""(?:[ \n,;&+、/|*_"'()…-]|{vocabulary().conjunction})*+""")
    lists: list[Cells] = []
    end = 0
    for found in _AMONG_WORDS.finditer(text):
        gap, line = text[end : found.start()], text[found.start() :][:200].partition("\n")[0]
        joins = bool(lists and between.fullmatch(gap))
        if joins and "\n" in gap and not gap.strip():
            # Not "you got me at E6" above a salvo, nor "A1 Plumbing" below one.
            below = len(only_cells(line.rstrip(" ,.!")))
            joins = below == 1 or (below > 1 and len(lists[-1]) > 1)
        if not joins:
            lists.append(())
        lists[-1] += _parse(found[0])
        end = found.end()
    return lists


def reversed_in(text: str) -> list[str]:
    """ "1A", with its number first."""
    return _REVERSED.findall(_LINK.sub("@", text))
