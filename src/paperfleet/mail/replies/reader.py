"""What a message asks for."""

import re
from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import make_fleet
from paperfleet.game.rules import CLASSIC, PAPER, Rules
from paperfleet.mail.replies import phrases
from paperfleet.mail.replies.cells import find_runs, tidy
from paperfleet.mail.replies.message import Incoming
from paperfleet.mail.replies.orders import (
    NOTHING,
    Context,
    Fire,
    Ignored,
    Order,
    Place,
    Unclear,
    Word,
)
from paperfleet.mail.replies.quotes import REFERENCE, own_words
from paperfleet.mail.replies.salvo import read_salvo
from paperfleet.notation.cells import read_fleet, ship_pattern
from paperfleet.text import fold

MAX_OWN_WORDS = 10_000  # characters, not counting quoted history
MAX_LINES = 10_000  # counting it

_TOO_LONG = Unclear("Your reply is too long for me to be sure of.")
_POLITE = re.compile(r"\b(?:please|pls|thanks|thank you|sorry|now|just|then|hi|hello|oh|well)\b")
_WORDS = {
    Word.STOP: r"(?:stop|unsubscribe)(?: (?:sending|e-?mailing|me|these|the|all|this|e-?mails?"
    r"|mails?|messages))*|remove me|no more (?:e-?)?mails?",
    Word.RESIGN: r"(?:i |i'd like to |i want to |i will |i'll )?resign"
    r"(?: (?:from )?th(?:e|is) game)?",
    Word.REMATCH: r"(?:yes )?(?:a |let's (?:have a )?)?(?:rematch|play again)",
    Word.RANDOM: r"(?:(?:yes|ok|okay|and|place|put|them|my|ships|fleet|at|go|with|use|do|i'll|take"
    r"|make|it) )*random(?:ly)?(?: (?:is|fine|ok|will|do|for|me|fleet|ships|placement|again))*",
    Word.START: r"(?:let's )?(?:start|begin|resume)(?: the game)?",
    Word.NO: r"no|nope|not this time|decline|nein|non",
    Word.YES: r"(?!.*(?:\b(?:not?|but|if|cannot)\b|n't|\?))"
    r"(?:(?:sure|ok|okay|ja|oui|sí|si)\b|join$|.*\b"
    r"(?:yes|yeah|yep|accept|count me in|i'm in$|love to|let's play|sounds (?:like )?(?:fun|great)"
    r"|(?:happy|glad|like) to (?:play|join)|of course)\b).*",
}


def read_reply(message: Incoming, context: Context) -> Order:
    if re.fullmatch(rf"(?:stop|unsubscribe)(?: {REFERENCE.pattern})?", message.subject):
        return Word.STOP  # a mail program's Unsubscribe button, which may call itself automatic
    if message.automatic:
        return Ignored(message.automatic)
    if message.damaged:
        return Unclear("Your reply arrived cut off or damaged.")
    if message.forwarded and len(message.recipients) > 1:
        return Ignored("a message forwarded to someone else")
    if context.round is None and (stated := re.search(r"\bround ([0-9]{1,4})\b", message.subject)):
        context = replace(context, round=int(stated[1]))
    text_lines = _own_lines(message.text, context, message.forwarded)
    from_text = _read_lines(text_lines, context)
    if not message.html_text.strip():
        return from_text
    html_lines = _own_lines(message.html_text, context, message.forwarded)
    from_html = _read_lines(html_lines, context)
    if from_text in (from_html, NOTHING) or _same_letters(text_lines, html_lines):
        return from_html
    doubts = [o for o in (from_html, from_text) if isinstance(o, Unclear) and o != NOTHING]
    return doubts[0] if doubts else Unclear("Your mail program sent two texts that differ.")


def _own_lines(body: str, context: Context, forwarded: bool) -> list[str] | None:
    """None if the body is too long to look through."""
    return None if body.count("\n") > MAX_LINES else own_words(body, context.round, forwarded)


def _same_letters(one: list[str] | None, other: list[str] | None) -> bool:
    """Some programs make their plain text by dropping the tags, line breaks and all."""
    if one is None or other is None:
        return False
    return len({re.sub(r"[\W_]", "", "".join(lines)) for lines in (one, other)}) == 1


def _read_lines(lines: list[str] | None, context: Context) -> Order:
    if lines is None or sum(map(len, lines)) + len(lines) > MAX_OWN_WORDS:
        return _TOO_LONG
    text = tidy(lines)
    if REFERENCE.search(text):
        return Unclear("I can't tell your words from those of the mail that you answered.")
    if context.placing is not False and (fleet := _read_fleet(text, context)):
        return fleet
    salvo = NOTHING if context.placing else read_salvo(text, context)
    word = _read_word(text)
    playing = isinstance(salvo, Fire) or word or phrases.ABOUT_SHOTS.search(text)
    if not playing and phrases.AWAY.search(text):
        return Ignored("an automatic reply")
    if salvo == NOTHING:
        return word or NOTHING
    if word in (Word.STOP, Word.RESIGN, Word.RANDOM):
        return Unclear(f'You wrote both cells and "{word.value}". Send one or the other.')
    return salvo


def _read_word(text: str) -> Word | None:
    """A command is a sentence of its own, near the top: "Stop hitting my ships!" is not one."""
    unsigned = fold(text.partition("\n--\n")[0].replace("\n", ". "))
    unsigned = re.sub(r"can't wait|why not", "yes", unsigned)
    sentences = [
        " ".join(_POLITE.sub("", re.sub(r"[^\w'? -]|(?<!\w)['-]|['-](?!\w)", " ", part)).split())
        for part in re.split(r"[.!;]|(?<=\?)| - |,(?= (?:love|thanks|cheers)\b)", unsigned[:2000])
    ]
    opening = [sentence for sentence in sentences if sentence][:6]
    found = [
        word
        for word, pattern in _WORDS.items()
        if any(re.fullmatch(pattern, s.rstrip("?") if word is Word.REMATCH else s) for s in opening)
    ]
    if Word.RESIGN in found and (phrases.RETRACTION.search(text) or Word.NO in found):
        return None
    if found == [Word.NO, Word.YES]:
        return None
    return found[0] if found else None


def _read_fleet(text: str, context: Context) -> Place | Unclear | None:
    rules = context.rules or (CLASSIC if "carrier" in text.lower() else PAPER)
    cell = r"[a-z] ?-?[0-9]{1,2}\b"
    placed = re.findall(
        rf"\b({ship_pattern(rules)})(?: ?\([^()]{{1,12}}\))?"
        r"(?:[ :=,*-]|\b(?:at|on|from|is|goes)\b){1,12}"
        rf"({cell}(?:(?:[ ,>→-]|\b(?:to|and)\b){{1,8}}{cell}){{0,25}})",
        fold(text),
    )
    try:
        if len(placed) >= (1 if context.placing else 3):
            return Place(read_fleet(rules, ", ".join(f"{ship} {ends}" for ship, ends in placed)))
        return _read_unnamed_ships(text, rules) if context.placing else None
    except PaperfleetError as error:
        return Unclear(error.message)


def _read_unnamed_ships(text: str, rules: Rules) -> Place | Unclear | None:
    """ "A1-A5, C4-F7, J1-J3, K9-L10": each pair of ends, in the order of the fleet."""
    ends = next((run.cells for run in find_runs(text) if len(run.written) > 1), ())
    if not ends:
        return None
    if len(ends) != 2 * len(rules.ships):
        return Unclear("Write each ship's name and its two ends.")
    pairs = {ship.name: ends[2 * n : 2 * n + 2] for n, ship in enumerate(rules.ships)}
    return Place(make_fleet(rules, pairs))
