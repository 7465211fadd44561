"""A message as it arrives: who made it, what it answers, and its text."""

import codecs
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email import errors
from email.headerregistry import Address, HeaderRegistry
from email.message import Message, MIMEPart
from email.parser import BytesHeaderParser, BytesParser
from email.policy import EmailPolicy, Policy
from typing import Any

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.mail.replies.markup import html_to_text
from paperfleet.text import decode, fold, split_lines

MAX_MESSAGE_BYTES = 1_000_000  # the text comes before any photos, so no more than this is read
MAX_PARTS = 200
MAX_HEADER = 8_000
BOUNCE = "a bounce"

ADDRESS = r"[\w.+'=%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}"

_BOUNCE_SENDER = re.compile(r"(?:mailer-daemon|postmaster)\b")
_ROBOT_SENDER = re.compile(r"(?:no-?reply|do-?not-?reply|auto-?(?:reply|responder))\b")
# What a program puts before our subject, if it sets no other header. A person's words don't count.
_BOUNCE_SUBJECT = re.compile(
    r"(?:undeliverable|returned mail|unzustellbar|non remis|no se puede entregar) ?:"
)
_AUTOMATIC_SUBJECT = re.compile(
    r"(?:auto(?:matic|mated)?(?:[ -]?(?:reply|response))?|out of office(?: auto ?reply)?"
    r"|automatische antwort|abwesend|abwesenheitsnotiz|respuesta automática|fuera de la oficina"
    r"|réponse automatique|absen(?:ce|te?|t\(e\)) du bureau) ?:"
)
_AUTOMATIC_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-vacation", "list-id")
_FORWARD_SUBJECT = re.compile(r"\W*(?:fwd?|wg|tr|rv|enc|doorst|vb|pd|转发|転送) ?:")
# What the standard library's parser raises on some malformed headers.
_PARSER_FAULTS = (
    RecursionError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    errors.MessageError,
)
_DAMAGE = (
    errors.StartBoundaryNotFoundDefect,
    errors.CloseBoundaryNotFoundDefect,
    errors.NoBoundaryInMultipartDefect,
    errors.InvalidBase64LengthDefect,
)
# Mail programs write the Windows superset under the older name, and browsers read it so.
_SUPERSETS = {
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "iso2022_jp": "iso2022_jp_ext",
}
# The first two take quadratic time. Some phones give the last two names to UTF-8.
_IGNORED_CHARSETS = ("punycode", "idna", "iso8859-1", "cp1252")


class _Policy(EmailPolicy):
    """The default policy, less what its header parser can't take: great length, and odd IDs."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value.strip()[-MAX_HEADER:]


_HEADERS = HeaderRegistry()
_HEADERS.map_to_type("message-id", _HEADERS.default_class)  # type: ignore[arg-type]
_POLICY: "Policy[Any]" = _Policy().clone(header_factory=_HEADERS)


@dataclass(frozen=True)
class Incoming:
    identity: str  # the same for every copy of one message
    sender: str
    sender_name: str
    recipients: tuple[str, ...]
    subject: str  # folded
    in_reply_to: str
    references: str
    automatic: str | None  # "a bounce", if no person wrote it
    text: str
    html_text: str
    damaged: bool

    @property
    def forwarded(self) -> bool:
        return bool(_FORWARD_SUBJECT.match(self.subject))


def parse_message(data: bytes) -> Incoming:
    """Read a message, of which `data` may be only the first `MAX_MESSAGE_BYTES`."""
    try:
        return _incoming(_parse(data[:MAX_MESSAGE_BYTES]), len(data) >= MAX_MESSAGE_BYTES)
    except _PARSER_FAULTS:
        raise PaperfleetError("unreadable", _("The message's structure is damaged.")) from None


def salvage(data: bytes) -> Incoming:
    """Of a message that can't be parsed: its raw headers, so that its sender can be told."""
    headers = BytesHeaderParser().parsebytes(data[:MAX_MESSAGE_BYTES].lstrip())
    sender = "".join(re.findall(ADDRESS, _header(headers, "from").lower())[-1:])
    subject = fold(_header(headers, "subject"))
    return Incoming(
        identity=hashlib.sha256(data).hexdigest(),
        sender=sender,
        sender_name="",
        recipients=(),
        subject=subject,
        in_reply_to=_header(headers, "in-reply-to"),
        references=_header(headers, "references"),
        automatic=_automatic(headers, sender, subject),
        text="",
        html_text="",
        damaged=True,
    )


def _incoming(message: MIMEPart, clipped: bool) -> Incoming:
    author = next(iter(_addresses(message, "from")), Address())
    sender = author.addr_spec.lower() if author.username else ""
    subject = fold(_header(message, "subject"))
    recipients = (*_addresses(message, "to"), *_addresses(message, "cc"))
    bodies = list(_bodies(message))
    text = "\n".join(_text_of(part) for part in bodies if part.get_content_subtype() == "plain")
    html = "\n".join(_text_of(part) for part in bodies if part.get_content_subtype() == "html")
    parts = list(message.walk())
    if clipped:
        damaged = parts[-1] in bodies
    else:
        damaged = any(isinstance(defect, _DAMAGE) for part in parts for defect in part.defects)
    name = _header(message, "message-id") or f"{sender} {_header(message, 'date')} {text} {html}"
    in_reply_to = _header(message, "in-reply-to")
    return Incoming(
        identity=hashlib.sha256(f"{name} {in_reply_to}".encode(errors="replace")).hexdigest(),
        sender=sender,
        # The parser leaves a name in raw UTF-8 (RFC 6532) as escaped bytes.
        sender_name=author.display_name.encode(errors="surrogateescape").decode(errors="replace"),
        recipients=tuple(dict.fromkeys(each.addr_spec.lower() for each in recipients)),
        subject=subject,
        in_reply_to=in_reply_to,
        references=_header(message, "references"),
        automatic=_automatic(message, sender, subject),
        text=text,
        html_text=html_to_text(html) if html else "",
        damaged=damaged,
    )


def _parse(data: bytes) -> MIMEPart:
    if b"\0" in data[:4] or data.startswith(b"\xef\xbb\xbf"):  # saved again by an editor
        data = decode(data).encode()
    if len(re.findall(rb"(?im)^content-type:", data)) > MAX_PARTS:
        raise PaperfleetError(
            "too_large", _("The message has more than {most} parts.", most=MAX_PARTS)
        )
    message: MIMEPart = BytesParser(MIMEPart, policy=_POLICY).parsebytes(
        data.replace(b"\r\r\n", b"\r\n").lstrip()
    )
    if not any(name in message for name in ("from", "to", "subject", "content-type")):
        raise PaperfleetError(
            "unreadable",
            _("That is not a mail message. Save it with its headers, as an .eml file."),
        )
    if not re.search(rb"\n\r?\n|\r\r", data):
        raise PaperfleetError("unreadable", _("The message is cut off before its text begins."))
    return message


def _header(message: Message, name: str) -> str:
    return " ".join(str(message.get(name, ""))[-MAX_HEADER:].split())


def _addresses(message: MIMEPart, name: str) -> tuple[Address, ...]:
    with suppress(*_PARSER_FAULTS):
        return tuple(message[name].addresses) if name in message else ()
    return ()


def _automatic(message: Message, sender: str, subject: str) -> str | None:
    report = message.get_content_type() == "multipart/report"
    if report and "disposition-notification" in _header(message, "content-type").lower():
        return "a read receipt"
    if report or _BOUNCE_SENDER.match(sender) or _BOUNCE_SUBJECT.match(subject):
        return _delivery_report(message, subject)
    if (
        not re.match(r"no\b|$", _header(message, "auto-submitted").lower())
        or _header(message, "precedence").lower() in ("bulk", "junk", "list", "auto_reply")
        or any(name in message for name in _AUTOMATIC_HEADERS)
        or _AUTOMATIC_SUBJECT.match(subject)
        or _ROBOT_SENDER.match(sender)
    ):
        return "an automatic reply"
    if "x-failed-recipients" in message or _header(message, "return-path") == "<>":
        return _delivery_report(message, subject)
    return None


def _delivery_report(message: Message, subject: str) -> str:
    """A report's `Action:` (RFC 3464) says what happened. Without one, its subject must."""
    actions = {_header(part, "action").lower().partition(" ")[0] for part in message.walk()} - {""}
    if "delayed" in actions and "failed" not in actions:
        return "a delay notice"
    if actions:
        return BOUNCE if "failed" in actions else "a delivery notice"
    return "a delay notice" if re.search(r"delay|warning", subject) else BOUNCE


def _bodies(part: MIMEPart) -> Iterator[MIMEPart]:
    """The parts that the sender typed: no attachments, and no attached messages."""
    if part.is_attachment():
        return
    if part.get_content_maintype() == "multipart":
        for child in part.iter_parts():
            yield from _bodies(child)
    elif part.get_content_type() in ("text/plain", "text/html") and not part.get_param(
        "filename", header="content-disposition"
    ):
        yield part


def _text_of(part: MIMEPart) -> str:
    text = "\n".join(split_lines(_content(part)))
    options = {
        name: value.lower() for name, value in getattr(part["content-type"], "params", {}).items()
    }
    if options.get("format") == "flowed":
        return _unflow(text, delete_space=options.get("delsp") == "yes")
    return text


def _content(part: MIMEPart) -> str:
    """Mail often misnames its character set, and is then read as a file would be."""
    with suppress(LookupError, ValueError):
        charset = codecs.lookup(part.get_content_charset("ascii")).name
        if charset not in _IGNORED_CHARSETS:
            part.set_param("charset", _SUPERSETS.get(charset, charset))
            return str(part.get_content(errors="strict")).encode(errors="replace").decode()
    payload = part.get_payload(decode=True)
    return decode(payload if isinstance(payload, bytes) else b"")


def _unflow(text: str, delete_space: bool) -> str:
    """Join the lines that format=flowed (RFC 3676) broke."""
    pieces: list[str] = []
    flowing_at = None
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        if depth != flowing_at or words == "-- ":
            pieces.append("\n" + "> " * bool(depth))
        flows = words.endswith(" ") and words != "-- " and bool(words.strip() or delete_space)
        pieces.append(words[:-1] if flows and delete_space else words)
        flowing_at = depth if flows else None
    return "".join(pieces)[1:]
