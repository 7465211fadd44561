"""Finding the lists of cells in someone's words."""

import re
from dataclasses import dataclass

from paperfleet.game.grid import Cell
from paperfleet.mail.replies.message import ADDRESS
from paperfleet.mail.replies.phrases import AND, FOOTER, LABEL

_MASK = "0#0"  # has a digit, so a salvo that runs into it counts as mistyped
_NOT_CELLS = re.compile(
    rf"(?i:https?://|www\.|mailto:|\[cid:)\S+|(?<![\w.+'=%-]){ADDRESS}"
    r"|\b[A-Z][0-9]{1,2} [0-9][A-Z]{2}\b"  # postcodes of Britain, Canada and Ireland
    r"|\b[A-Z][0-9][A-Z] ?[0-9][A-Z][0-9](?![A-Z0-9])(?<![A-Z][1-9][A-Z][1-9][A-Z][1-9])"
    r"|\b[A-Z][0-9]{2} (?![A-Z][0-9]{1,2}[A-Z][0-9])[A-Z](?=[A-Z]{0,2}[0-9])[A-Z0-9]{3}\b"
    r"|\b[TMFP] ?[0-9]{2,5}(?:[ -][0-9]{2,8}){2,4}"  # a telephone
)
_NUMBERING = re.compile(r"(?im)(?:^|(?<=[ ,;]))(?:shot |#)?[0-9]{1,2}[.):] ?(?=[a-z] ?-?[0-9])")
_BULLET = re.compile(r"(?m)^[-*•·◦+] ?(?=[A-Za-z] ?-?[0-9])")
_CELL = re.compile(r"[A-Za-z](?: ?- ?| )?[0-9]{1,2}")
_TOKEN = re.compile(
    r"(?<![0-9A-Za-zÀ-ӿ@])(?<![A-Za-z]')"
    rf"(?:(?:[A-Za-z][0-9]{{1,2}}){{2,20}}|{_CELL.pattern})"
    r"(?![0-9A-Za-zÀ-ӿ@%]|[:.][0-9]|'[a-z])"
)
_JOINT = rf"""(?:[ ,;.!&+/|*_"'()\[\]、。·•-]|\b(?:{AND})\b)"""
BETWEEN = re.compile(rf"(?i){_JOINT}{{0,24}}")
_ACROSS_LINES = re.compile(rf"(?i)({_JOINT}{{0,12}})\n\n?{_JOINT}{{0,12}}")
_UNFINISHED = re.compile(rf"(?i)[,;&]|\b(?:{AND})\b")


@dataclass
class Run:
    """Cells with nothing but punctuation and "and" between them."""

    start: int
    end: int
    written: list[str]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(map(Cell.parse, self.written))


def tidy(lines: list[str]) -> str:
    """The text without links, postcodes and list markers, and with any phone's footer set apart."""
    text = _NOT_CELLS.sub(_MASK, "\n".join(lines))
    text = FOOTER.sub(lambda found: "\n" * found[0][0].isupper() + found[0], text)
    if len(_NUMBERING.findall(text)) > 1:
        text = _NUMBERING.sub("", text)
    return _BULLET.sub("", text)


def find_runs(text: str) -> list[Run]:
    on_one_line: list[Run] = []
    for token in _TOKEN.finditer(text):
        run = Run(token.start(), token.end(), _CELL.findall(token[0]))
        _add(
            on_one_line,
            run,
            bool(on_one_line and BETWEEN.fullmatch(text, on_one_line[-1].end, run.start)),
        )
    runs: list[Run] = []
    for run in on_one_line:
        if len(run.written) > 1 or not is_labelled(text, run):
            _add(runs, run, bool(runs and _carries_on(text, runs[-1], run)))
    return [run for run in runs if not _is_prose(text, run)]


def _add(runs: list[Run], run: Run, joined: bool) -> None:
    if joined:
        runs[-1].end = run.end
        runs[-1].written += run.written
    else:
        runs.append(run)


def _carries_on(text: str, above: Run, below: Run) -> bool:
    """A list goes on to the next line, but not into a signature such as "A1 Plumbing"."""
    if not (gap := _ACROSS_LINES.fullmatch(text, above.end, below.start)):
        return False
    rest = after(text, below)
    if BETWEEN.fullmatch(rest):
        return True
    wrapped = "\n\n" not in gap[0] and (_UNFINISHED.search(gap[0]) or len(below.written) > 1)
    return bool(wrapped) and not re.match(r" [A-Z][a-z]", rest)


def _is_prose(text: str, run: Run) -> bool:
    """ "a 5" in "I have a 5 year old", or "à 9" and "o 9" in a time of day."""
    if len(run.written) > 1 or not re.fullmatch(r"[ao] [0-9]+", run.written[0]):
        return False
    return bool(re.search(r"\w $", before(text, run)) and re.match(r"[ -]\w", after(text, run)))


def is_labelled(text: str, run: Run) -> bool:
    return bool(LABEL.search(before(text, run)[-24:]))


def before(text: str, run: Run) -> str:
    """What precedes a run on its line."""
    return text[max(0, run.start - 400) : run.start].rpartition("\n")[2]


def after(text: str, run: Run) -> str:
    return text[run.end : run.end + 400].partition("\n")[0]
