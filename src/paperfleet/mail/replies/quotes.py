"""Telling the sender's own words from the history that their mail program added."""

import re

from paperfleet.mail.replies.message import ADDRESS
from paperfleet.mail.replies.vocabulary import vocabulary
from paperfleet.text import fold, plain

GAP = "\x1e"  # a line that stands where history was taken out
# Each of our letters begins with a heading and ends with a reference.
REFERENCE = re.compile(r"\bpf-([a-z2-7]{26})")

_UNSEEN = re.compile(f"[{GAP}\u061c\u202a-\u202e\u2066-\u2069]")  # marks of writing direction
_QUOTED = re.compile(r"(?:[A-Za-z]{1,12}(?=> ))?>(?![:;=]|[._]<)|[|»│:] ")  # >:( is a face
_CELL = r"(?<![^\W_])[A-Za-z][0-9]{1,2}"
_GLUED_WORD = re.compile(rf"({_CELL})(?=[A-ZÀ-ÞА-Я][a-zß-ÿа-я]{{1,30}}\b(?<!ll))")
_WHEN = re.compile(r"\b[0-9]{1,2}[:.h][0-9]{2}\b|(?<![0-9])20[0-9]{2}(?![0-9])|[0-9]/[0-9]{1,2}/")
_WROTE = (
    r"(?:wrote|writes|schrieb|a\sécrit|escribió|ha\sscritto|schreef|escreveu|skrev|kirjoitti"
    r"|napisał|pisze|napsal|írta|yazdı|a scris|έγραψε|написал|пишет"
    r"|写道|寫道|書きました|작성|כתב|كتب)"
)
_SAYS_WROTE = re.compile(rf"(?i){_WROTE}[^:\n]{{0,160}}:$|^(?:quoting|zitat von) .*:$")
_OPENER = r"(?:On|Am|Le|El|En|Il|Op|Em|Den|Dne|Dnia|W dniu|At)"
_ATTRIBUTION = re.compile(
    rf"\b{_OPENER} (?=[^\n]{{0,24}}[0-9])(?:(?!\b{_OPENER} |{_CELL}\b|\n\n|\n>).){{4,200}}?"
    rf"{_WROTE}(?:[^:\n]{{0,120}}\n?[^:\n]{{0,80}}?)?:",
    re.DOTALL,
)
_SEPARATOR = re.compile(
    r"(?i)(?<![-_=])[-_=]{2,80} ?(?:(?:original|forwarded|reply|previous) (?:message|e-?mail)"
    r"|original(?:nachricht)?|(?:ursprüngliche|weitergeleitete) nachricht|original-nachricht"
    r"|(?:message|(?:e-)?mail|courriel) (?:d'origine|original|transféré)"
    r"|mensa(?:je|gem) (?:original|reenviado)"
    r"|messaggio (?:originale|inoltrato)|(?:oorspronkelijk|origineel|doorgestuurd) bericht"
    r"|originalmeddelande|ursprungligt meddelande|opprinnelig melding|oprindelig meddelelse"
    r"|alkuperäinen viesti|oryginalna wiadomość|wiadomość oryginalna|původní (?:zpráva|e-mail)"
    r"|(?:исходное|пересылаемое) сообщение|原始邮件|元のメッセージ|원본 메시지) ?[-_=]{2,80}"
    r"|(?:begin forwarded message|anfang der weitergeleiteten nachricht"
    r"|inicio del mensaje reenviado|début du message (?:transféré|réexpédié)) ?:"
)
_FROM = r"(?:From|Von|De|Da|Van|Från|Fra|Od|От|Lähettäjä|Feladó|Kimden|Από|发件人|差出人|보낸 사람)"
_GLUED_FROM = re.compile(rf"(?<=[^\n>* ]) ?(?={_FROM} ?: ?[^\n@:]{{0,80}}@)")
_FIELD = re.compile(r"\*?[^\W\d_][^\d:,\n]{0,24}:")
_FROM_FIELD = re.compile(rf"(?i)\*?{_FROM}\*? ?:")
_CALL_TO_FIRE = re.compile(r"Reply with \w+ shots?\.$")  # ends a letter quoted without its footer


def own_words(text: str, forwarded: bool = False) -> list[str]:
    """The sender's lines, above, below or between the quotes."""
    lines = _lines(text)
    own: list[str] = []
    in_headers = False
    for index, line in enumerate(lines):
        in_headers = in_headers and _is_header(line)
        if in_headers or _QUOTED.match(line) or _is_wrapped_quote(lines, index):
            kept = GAP
        elif _introduces_history(lines, index):
            while own and _is_header(own[-1]) and _WHEN.search(own[-1]):
                own.pop()  # some programs put the date above the sender
            in_headers = _starts_header_block(lines, index)
            if not _marked_quote_follows(lines, index):
                return [
                    *own,
                    GAP,
                    *([] if forwarded else _below_history(lines[index:])),
                ]
            kept = GAP
        else:
            kept = line
        if kept not in (GAP, "") or not own or own[-1] not in (GAP, kept):
            own.append(kept)
    return own


def _lines(text: str) -> list[str]:
    """Undo the running together that some phones do, and put each attribution on one line."""
    lines = [" ".join(line.split()) for line in _UNSEEN.sub("", plain(text)).split("\n")]
    text = "\n".join(line if _QUOTED.match(line) else _split_glued_lines(line) for line in lines)
    text = re.sub(rf"<\n(?={ADDRESS}>)", "<", text)
    text = _ATTRIBUTION.sub(_on_its_own_line, text)
    return [line.strip() for line in text.split("\n")]


def _split_glued_lines(line: str) -> str:
    line = _GLUED_WORD.sub("\\1\n", line)
    line = _SEPARATOR.sub("\n\\g<0>\n", line)
    for heading in vocabulary().headings.values():
        line = heading.sub("\n\\g<0>", line)
    return _GLUED_FROM.sub("\n", line)


def _on_its_own_line(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - 80) : match.start()].rpartition("\n")[2]
    if _QUOTED.match(before):
        return match[0]
    return "\n" + match[0].replace("\n", " ") + "\n"


def _is_wrapped_quote(lines: list[str], index: int) -> bool:
    """A long quoted line that was wrapped again loses the `>` of its second half."""
    above = lines[index - 1] if index else ""
    if not lines[index] or not _QUOTED.match(above):
        return False
    if not re.search(rf"{_CELL}(?:,| {vocabulary().conjunction})$|.{{60}}{_CELL}$", above[-70:]):
        return False
    return not above[-1].isdigit() or any(map(_QUOTED.match, lines[index + 1 : index + 2]))


def _introduces_history(lines: list[str], index: int) -> bool:
    line = lines[index]
    if not line:
        return False
    if _SEPARATOR.match(line) or any(each.match(line) for each in vocabulary().headings.values()):
        return True
    return _is_attribution(line) or _starts_header_block(lines, index)


def _is_attribution(line: str) -> bool:
    if len(line) > 400 or not line.endswith(":") or re.match(rf"{_CELL}\b", line):
        return False
    signs = (_SAYS_WROTE.search(line), _WHEN.search(line), re.search(ADDRESS, line))
    return sum(map(bool, signs)) >= 2 or bool(signs[0] and _names_us(line))


def _names_us(line: str) -> bool:
    return "Battleship" in line or bool(re.search(vocabulary().sender, fold(line)))


def _starts_header_block(lines: list[str], index: int) -> bool:
    """From, Sent, To and Subject, in any language."""
    first = lines[index][:400]
    if not _FIELD.match(first):
        return False
    following = [line[:400] for line in lines[index + 1 : index + 8] if line][:4]
    fields = [line for line in following if _FIELD.match(line)]
    has_address = re.search(ADDRESS, first)
    if _FROM_FIELD.match(first):
        return bool(has_address or len(fields) >= 2)
    dated = any(map(_WHEN.search, fields))
    return bool(has_address and dated and len(fields) >= 3)


def _is_header(line: str) -> bool:
    return (
        bool(_FIELD.match(line))
        and not re.search(rf"{_CELL}\b", line)
        and not vocabulary().say.match(line)
    )


def _marked_quote_follows(lines: list[str], index: int) -> bool:
    following = (line for line in lines[index + 1 : index + 12] if line)
    for line in following:
        if _QUOTED.match(line):
            return True
        if not _FIELD.match(line):
            break
    return False


def _below_history(history: list[str]) -> list[str]:
    """Unmarked history ends where our letter does, unless older messages follow that."""
    last_line = REFERENCE if any(map(REFERENCE.search, history)) else _CALL_TO_FIRE
    for index, line in enumerate(history):
        if last_line.search(line):
            below = history[index + 1 :]
            more = (
                _QUOTED.match(line) or _introduces_history(below, place)
                for place, line in enumerate(below)
            )
            return [] if any(more) else below
    return []
