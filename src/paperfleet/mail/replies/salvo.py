"""Deciding whether someone's words call exactly one salvo."""

import re
from collections.abc import Iterator

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import MAX_SIDE, Grid
from paperfleet.mail.replies import phrases
from paperfleet.mail.replies.cells import BETWEEN, Run, after, before, find_runs, is_labelled
from paperfleet.mail.replies.markup import STRUCK_OUT
from paperfleet.mail.replies.orders import NOTHING, Context, Fire, Unclear
from paperfleet.mail.replies.quotes import GAP
from paperfleet.notation.spoken import read_number
from paperfleet.text import NUMBER_WORDS, count_of, excerpt

# A line break ends a sentence unless it looks like wrapping, or follows a colon.
_SENTENCE_END = re.compile(rf"(?<!e\.g)[.!?。]+(?=\s|$)|{GAP}|(?<![:\n])\n(?![a-z])")
_SIGNATURE_BLOCK = re.compile(rf"(?m)^--$[^{GAP}]*")
_POSTSCRIPT = re.compile(r"(?im)^p\.? ?p?\.?s\b")
_NAME_LINE = re.compile(
    r"[-~ ]{0,3}[A-ZÀ-ÞĀ-Я][^\s\d!?:]*(?: (?:&|[A-ZÀ-ÞĀ-Я][^\s\d!?:]*)){0,3}|[-_=*]{2,}"
)
_NUMBER = rf"[0-9]{{1,2}}|{'|'.join(NUMBER_WORDS[2:])}"
_STATED_COUNT = re.compile(rf"(?i)\b({_NUMBER}) shots\b|\b(?:my|all) ({_NUMBER}) ?(?::|are\b)")
_STATED_ROUND = re.compile(r"(?i)\b(?:round|runde|tour|ronda|turn) #?([0-9]{1,4})\b")
_MISTYPED = re.compile(r"\S{0,3}[0-9]\S{0,3}|[A-Za-z](?:[lIO][lIOo]?|[SBZ])|[B-HJ-Wb-hj-w]")
_SPELLED_OUT = re.compile(rf"(?i)\b[b-hj-z][ -](?:{'|'.join(NUMBER_WORDS[1:])})\b(?<!'s one)")
_RANGE = re.compile(r"[0-9] ?(?:-+|\.{2,}) ?[A-Za-z]")


def read_salvo(text: str, context: Context) -> Fire | Unclear:
    """`text` is the sender's own words, tidied."""
    text = phrases.HARMLESS.sub("so", text)
    runs = find_runs(text)
    blocks = [block.span() for block in _SIGNATURE_BLOCK.finditer(text)]
    candidates = [
        run
        for run in runs
        if not any(start <= run.start < end for start, end in blocks)
        and not is_labelled(text, run)
        and not _is_remark(text, run, context)
    ]
    if not candidates:
        return NOTHING
    salvo = candidates[0]
    doubts = (
        *_doubts_from_others(text, salvo, runs, context),
        *_doubts_about_wording(text, salvo, context),
        *_doubts_about_cells(text, salvo, context),
    )
    return Unclear(doubts[0]) if doubts else Fire(salvo.cells)


def _sentence(text: str, run: Run) -> tuple[str, str]:
    """The words before and after a run, in its sentence."""
    lead = _SENTENCE_END.split(text[max(0, run.start - 400) : run.start] + "x")[-1][:-1]
    rest = text[run.end : run.end + 400]
    end = _SENTENCE_END.search(rest)
    return lead, rest[: end.end()] if end else rest


def _is_remark(text: str, run: Run, context: Context) -> bool:
    """ "Ouch, you got me at D6!" """
    lead, tail = _sentence(text, run)
    if context.called is not None and not all(cell in context.called for cell in run.cells):
        return False
    if lead.rstrip().endswith(":") or len(run.written) > 2:
        return False
    if context.called is not None and len(run.written) == 1 and len((lead + tail).split()) > 2:
        return True
    return bool(phrases.REMARK.search(f"{lead} {tail}"))


def _doubts_from_others(text: str, salvo: Run, runs: list[Run], context: Context) -> Iterator[str]:
    signature = _signature_start(text, salvo)
    for run in runs:
        if run is salvo or run.cells == salvo.cells or _is_remark(text, run, context):
            continue
        if run.start < signature or not _belongs_in_signature(text, run, signature):
            yield (
                f"I found cells in more than one place ({salvo.cells[0]} and {run.cells[0]}), "
                "and can't tell which you mean to fire."
            )
            return


def _signature_start(text: str, salvo: Run) -> int:
    position = salvo.end + len(after(text, salvo)) + 1
    for line in text[position:].split("\n"):
        signs_off = phrases.SIGN_OFF.match(line) and len(line.split()) <= 5
        named = _NAME_LINE.fullmatch(line.split(" | ")[0]) and not phrases.ADDING.match(line)
        if signs_off or named or phrases.FOOTER.match(line):
            break
        position += len(line) + 1
    return position


def _belongs_in_signature(text: str, run: Run, signature: int) -> bool:
    line = f"{before(text, run)} {after(text, run)}"
    if is_labelled(text, run) or phrases.FOOTER.match(line):
        return len(run.written) <= 3
    return not (
        BETWEEN.fullmatch(line)
        or len(run.written) > 2
        or GAP in text[signature : run.start]
        or _POSTSCRIPT.search(text, signature, run.start)
        or phrases.ADDING.search(re.sub(r"\band (?=[A-Z][a-z])", "", line))
        or phrases.HEDGE.search(line)
    )


def _doubts_about_wording(text: str, salvo: Run, context: Context) -> Iterator[str]:
    lead, tail = _sentence(text, salvo)
    sentence = f"{phrases.FRESH_START.sub('', lead)} {tail}"
    if STRUCK_OUT in text or re.search(r"~\S*[0-9]~", text):
        yield "Some of your reply is struck out, so I can't tell what stands."
    if "?" in tail:
        yield "Your cells are in a question, so I can't tell whether you mean to fire them."
    earlier, later = _spoken(text[: salvo.start]), _spoken(text[salvo.end :])
    if word := (
        phrases.HEDGE.search(sentence)
        or phrases.HOLD.search(f"{earlier} {later}")
        or phrases.RETRACTION.search(later)
        or re.search(r"(?i)\b(?:not|except|avoid)\s*$", earlier[-20:])
    ):
        yield f"You wrote {excerpt(word[0])}, so I can't be sure of your shots."
    if len(salvo.written) < max(2, context.allowance or 3) and _in_conversation(lead, tail):
        yield f"You mention {salvo.cells[0]}, but I can't tell whether you mean to fire at it."
    stated = _STATED_ROUND.search(lead)
    if stated and context.round not in (None, int(stated[1])):
        yield f"You wrote round {stated[1]}, but this is round {context.round}."
    counts = {read_number((a or b).lower()) for a, b in _STATED_COUNT.findall(sentence)}
    if counts and len(salvo.written) not in counts:
        found = count_of(len(salvo.written), "cell")
        yield f"You speak of {max(counts)} shots, but I found {found}."


def _spoken(text: str) -> str:
    """Without the mottoes and legal small print that go out with every mail."""

    def postscript(block: re.Match[str]) -> str:
        found = _POSTSCRIPT.search(block[0])
        return block[0][found.start() :] if found else ""

    paragraphs = _SIGNATURE_BLOCK.sub(postscript, text).split("\n\n")
    kept = (p for p in paragraphs if len(p) < 100 or not phrases.SMALL_PRINT.search(p))
    return "\n\n".join(kept)


def _in_conversation(lead: str, tail: str) -> bool:
    lead = re.sub(r"^(?:Hi|Hello|Dear|Hey) [^,\n]{1,30},", "", lead.strip())
    if lead.endswith(":"):
        lead = ""
    tail = re.sub(r"(?:[-,] ?|(?i:love|thanks|cheers),? )[A-Z][a-z]+\W*$", "", tail)
    return bool(re.search(r"[^\W\d_]", phrases.FIRING_WORDS.sub("", f"{lead} {tail}")))


def _doubts_about_cells(text: str, salvo: Run, context: Context) -> Iterator[str]:
    written = text[salvo.start : salvo.end]
    dashes = len(_RANGE.findall(written))
    if dashes and not (dashes == len(salvo.written) - 1 > 1):
        yield "A dash between two cells could mean those in between too. Use commas."
    for word in _neighbours(text, salvo):
        if _MISTYPED.fullmatch(word):
            yield f"I can't read {excerpt(word)} as a cell. Write a letter and a number."
    if spelled := _SPELLED_OUT.search(" ".join(_sentence(text, salvo))):
        yield f"Write {excerpt(spelled[0])} with figures, as a letter and a number."
    if re.fullmatch(r"(?i) ?(?:,|&|,? and)\s*", text[salvo.end :]):
        yield "Your list of cells seems to be cut off."
    if (
        " " in salvo.written[-1]
        and " " not in salvo.written[0]
        and re.match(r" \w", after(text, salvo))
    ):
        yield f"I can't tell whether {excerpt(salvo.written[-1])} is one of your shots."
    grid = context.rules.grid if context.rules else Grid(MAX_SIDE, MAX_SIDE)
    seen = set()
    for cell in salvo.cells:
        try:
            grid.check(cell)
        except PaperfleetError as error:
            yield error.message
        if cell in seen:
            yield f"{cell} is in this salvo twice."
        seen.add(cell)


def _neighbours(text: str, salvo: Run) -> Iterator[str]:
    """The words on either side of a salvo, where a mistyped cell would be."""
    lead = _STATED_ROUND.sub(":", before(text, salvo))
    tail = _STATED_COUNT.sub(":", after(text, salvo))
    gap = rf"(?:[ ,;&/]|\b(?:{phrases.AND})\b){{1,12}}"
    if word := re.search(rf"([\w#]+){gap}$", lead[-40:]):
        yield word[1]
    if word := re.match(rf"(?:{gap}|[-.](?=\w))([\w#]+)(?![\w'])", tail):
        yield word[1]
    if not re.search(r"\n|,$", text[salvo.start : salvo.end] + tail):
        return  # the list is on one line, so a short line beside it is a name
    lines = (
        *([] if lead else text[: salvo.start].rstrip().split("\n")[-1:]),
        *(text[salvo.end :].lstrip(" ,;\n").split("\n")[:1] if BETWEEN.fullmatch(tail) else []),
    )
    for line in lines:
        if len(word_only := line.strip(" ,;.")) > 1 and len(word_only) <= 4:
            yield word_only
