"""Taking off what may stand around a bare reply: a signature, a greeting, a sign-off, a name."""

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile

from paperfleet.i18n import current_language
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.mail.keywords import Word
from paperfleet.mail.replies.footers import without_footer
from paperfleet.mail.replies.orders import Context
from paperfleet.mail.replies.quotes import GAP
from paperfleet.mail.replies.vocabulary import any_of, spellings, vocabulary
from paperfleet.text import fold

FULL_STOP = r"\.(?! ?\.)"  # several mean that more is to come
# No question mark, and no star, which marks a correction.
_MARK = rf"""[ ,;:!¡"'«»()&。、=_-]|{FULL_STOP}"""
_HEART = "<3|[❤♥💕😘]\ufe0f?"
_WRAPPED_FROM = 60  # characters; mail programs wrap at 72 to 78
_LONGEST_CLOSING = 200


def message_lines(lines: Sequence[str]) -> list[str]:
    """Folded, and without remarks, the signature and a mail program's footer."""
    kept, in_signature = [], False
    for above, line in zip(["", *lines], lines, strict=False):
        # The signature is the one paragraph below the dashes.
        goes_on = in_signature and line != GAP and bool(line or above == "--")
        if in_signature := line == "--" or goes_on:
            continue
        if line == GAP:
            kept.append(GAP)
        elif not vocabulary().say.match(line):
            kept.append("… " * _runs_on(above, line) + without_footer(fold(line), fold(above)))
    return kept


def _runs_on(above: str, line: str) -> bool:
    """Whether a mail program may have wrapped a sentence here, so that the line is not alone."""
    if len(above) < _WRAPPED_FROM or not above.rstrip(",")[-1:].isalpha():
        return False
    known, first = vocabulary(), re.split(r"\W", line)[0]
    ends_a_remark = known.say.match(above) and unexclaimed(fold(line)) in known.commands
    # German gives every noun a capital: "… bitte keine / Revanche."
    may_be_a_noun = first.istitle() and fold(first) in known.keywords.get("de", ())
    return line[:1].islower() or bool(ends_a_remark) or may_be_a_noun


def unexclaimed(line: str) -> str:
    """Without a full stop or exclamation marks, as any language sets them."""
    return re.sub(r"^¡+|(?: ?!+|\.)$", "", line)


def without_manners(lines: Sequence[str], context: Context) -> str:
    """Another person's name counts only in a greeting: "Resign, Ann!" is not bare.

    Nor is "Hey Ann, resign!", which may tease, and can't be undone.
    """
    known, own = vocabulary(), _any_name(context.own_names, lines)
    greeted = f"{_any_name(context.other_names, lines)}|{known.relative}"
    opening = rf"{known.greeting}(?:,? (?:{greeted}))*+|{own}|{_MARK}"
    closing = f"{known.sign_off}|{own}|{_HEART}|{_MARK}"
    and_then = f"{known.conjunction}(?= (?:{own}|{known.relative}|{known.sign_off}))"
    only_manners = re.compile(f"(?:{opening}|{closing}|{known.relative}|{and_then}|{GAP})*+")

    from_top = list(dropwhile(only_manners.fullmatch, lines))
    core = "\n".join(reversed(list(dropwhile(only_manners.fullmatch, reversed(from_top)))))
    rest = re.sub(f"^(?:{opening})*+", "", core)
    end = re.compile(f"(?:{closing})*+$").search(rest, max(0, len(rest) - _LONGEST_CLOSING))
    bare = rest[: end.start()] if end else rest
    teases = known.commands.get(bare) is Word.RESIGN and re.search(greeted, core.removesuffix(rest))
    return core if teases else bare


def _any_name(names: Iterable[str], lines: Sequence[str]) -> str:
    """The host may have left out accents that a signature has, or the other way round."""
    given = name_words(names)
    spelled = {each for word in given for each in spellings(word)}
    typed = (word for word in name_words(lines) if len(word) > 2)  # "nö" is not Noé
    return any_of(given | {word for word in typed if spellings(word) & spelled})


def name_words(names: Iterable[str]) -> set[str]:
    """Each word of each name, but for a keyword in English or in the reader's language.

    So Si and Azar can sign their names, unless their letters are in Spanish.
    """
    keywords, words = vocabulary().keywords, re.findall(r"[^\W\d_]{2,}", fold(" ".join(names)))
    return set(words).difference(keywords[ENGLISH], keywords.get(current_language(), ()))
