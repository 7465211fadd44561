"""What a message asks for."""

import re
from dataclasses import replace

from paperfleet.mail.keywords import Word
from paperfleet.mail.notes import Sentence
from paperfleet.mail.replies.forms import read_lines
from paperfleet.mail.replies.manners import message_lines, without_manners
from paperfleet.mail.replies.message import Incoming
from paperfleet.mail.replies.orders import NOTHING, Confirm, Context, Ignored, Move, Order, Unclear
from paperfleet.mail.replies.quotes import REFERENCE, own_words
from paperfleet.mail.replies.vocabulary import vocabulary

MAX_OWN_WORDS = 10_000  # characters, not counting quoted history
MAX_LINES = 10_000  # counting it


def read_reply(message: Incoming, context: Context) -> Order:
    if re.fullmatch(rf"(?:stop|unsubscribe) {REFERENCE.pattern}", message.subject):
        return Word.STOP  # a mail program's Unsubscribe button, which may call itself automatic
    if message.automatic:
        return Ignored(message.automatic)
    if message.damaged:
        return Unclear(Sentence.DAMAGED())
    if message.forwarded and len(message.recipients) > 1:
        return Ignored("a message forwarded to someone else")
    if context.round is None and (stated := re.search(r"\bround ([0-9]{1,4})\b", message.subject)):
        context = replace(context, round=int(stated[1]))
    mailbox = re.findall(r"^[a-z]+(?=@)", message.sender)
    context = replace(context, own_names=[*context.own_names, message.sender_name, *mailbox])

    # HTML comes first, as it is not wrapped.
    bodies = [body for body in (message.html_text, message.text) if body.strip()] or [""]
    if any(body.count("\n") > MAX_LINES for body in bodies):
        return Unclear(Sentence.TOO_LONG())
    texts = [own_words(body, message.forwarded) for body in bodies]
    # Some programs make their plain text by dropping the tags, line breaks and all.
    if len({re.sub(r"[\W_]", "", "".join(lines)) for lines in texts}) == 1:
        return _read(texts[0], message.subject, context)
    return _agreed(*(_read(lines, message.subject, context) for lines in texts))


def read_remarks(message: Incoming) -> list[str]:
    """What follows "Say:" on the sender's own lines."""
    for body in message.html_text, message.text:
        lines = own_words(body, message.forwarded) if body.count("\n") <= MAX_LINES else []
        if remarks := [
            said[1] for said in map(vocabulary().say.fullmatch, lines) if said and said[1]
        ]:
            return [] if REFERENCE.search(" ".join(lines)) or message.damaged else remarks
    return []


def _read(lines: list[str], subject: str, context: Context) -> Order:
    if sum(map(len, lines)) + len(lines) > MAX_OWN_WORDS:
        return Unclear(Sentence.TOO_LONG())
    if REFERENCE.search(" ".join(lines)):
        return Unclear(Sentence.MIXED_WITH_OURS())
    if subject in vocabulary().commands and not without_manners(message_lines(lines), context):
        return vocabulary().commands[subject]
    return read_lines(lines, context)


def _agreed(*readings: Order) -> Order:
    """Of a message's HTML and its plain text. Unless both act alike, neither does."""
    if readings[0] == readings[1]:
        return readings[0]
    found = [reading for reading in readings if reading != NOTHING]
    for reading in found:
        if isinstance(reading, Unclear):
            return reading
    moves = [reading.move if isinstance(reading, Confirm) else reading for reading in found]
    if moves[0] == moves[-1] and isinstance(moves[0], Move):
        read_back = (reading for reading in found if isinstance(reading, Confirm))
        return next(read_back, Confirm(moves[0], Sentence.TEXTS_DIFFER()))
    return Unclear(Sentence.TEXTS_DIFFER())
