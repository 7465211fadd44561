"""A letter as a message: plain text and HTML, under headers that hold no user's words."""

import re
import secrets
import textwrap
from base64 import b32encode
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from paperfleet.i18n import _, current_language, templates
from paperfleet.i18n.catalogues import tag_of
from paperfleet.mail.correspondents import Correspondent
from paperfleet.mail.keywords import keywords
from paperfleet.mail.letters import Letter
from paperfleet.mail.replies.vocabulary import any_of, heading, vocabulary
from paperfleet.routing.tokens import new_token

_TEMPLATES = Environment(
    loader=PackageLoader("paperfleet.mail"),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.install(_TEMPLATES)
# At the usual 78 columns, a long ID is folded into encoded words that no mail program reads.
_HEADERS = SMTP.clone(max_line_length=998)
_BODY = SMTP.clone(cte_type="7bit", max_line_length=76)


def _new_reference() -> str:
    return b32encode(secrets.token_bytes(16)).decode().rstrip("=").lower()


@dataclass(frozen=True)
class Secrets:
    """Two for each letter, as a Message-ID is seen by every mail server on the way."""

    reference: str = field(default_factory=_new_reference)
    link: str = field(default_factory=new_token)


def new_message(sender: str, recipient: str, subject: str, name: str) -> EmailMessage:
    message = EmailMessage(_HEADERS)
    message["From"] = Address(_("Paper Battleship"), addr_spec=sender)
    message["To"] = recipient
    message["Subject"] = subject
    message["Date"] = formatdate(usegmt=True)
    message["Message-ID"] = f"<{name}@{sender.partition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    message["X-Auto-Response-Suppress"] = "All"
    return message


def add_thread(message: EmailMessage, thread: str, reference: str, sender: str) -> None:
    """Some providers replace a Message-ID. Replies repeat References, so it has the secret."""
    domain = sender.partition("@")[2]
    message["In-Reply-To"] = first = f"<game-{thread}@{domain}>"
    message["References"] = f"{first} <{reference}.letter@{domain}>"


def to_message(
    letter: Letter, player: Correspondent, secret: Secrets, sender: str, url: str
) -> EmailMessage:
    reference = f"pf-{secret.reference}"
    message = new_message(sender, player.address, heading(player.code), reference)
    add_thread(message, player.id, reference, sender)
    message["List-Unsubscribe"] = f"<mailto:{sender}?subject=stop%20{reference}>"
    path = f"/g/{player.code}" if letter.link == "seat" else f"/mail/{letter.link}"
    link, stop_link = f"{url}{path}#{secret.link}", f"{url}/mail/stop#{secret.link}"
    return _with_bodies(message, letter, reference=reference, link=link, stop_link=stop_link)


def to_last_message(letter: Letter, code: str, address: str, sender: str) -> EmailMessage:
    """It has no secrets, as there is nothing left for a reply to do."""
    message = new_message(sender, address, heading(code), f"last-{secrets.token_hex(12)}")
    return _with_bodies(message, letter, reference="", link="", stop_link="")


def _wrapped(paragraph: str) -> str:
    """No line begins with a keyword or a cell, so none would act if it came back unquoted."""
    acts = any_of({keywords()["SAY"]}.union(*vocabulary().keywords.values()))
    glued = re.sub(rf"(?i) (?=\W?(?:{acts}|[a-z][0-9]))", "\0", paragraph)
    return textwrap.fill(glued, 68, break_long_words=False, break_on_hyphens=False).replace(
        "\0", " "
    )


def _with_bodies(message: EmailMessage, letter: Letter, **links: str) -> EmailMessage:
    context = {
        "letter": letter,
        "keywords": keywords(),
        "wrapped": _wrapped,
        "heading": str(message["Subject"]),
        **links,
    }
    if letter.is_answer:
        message.replace_header("Auto-Submitted", "auto-replied")  # RFC 3834
    message["MIME-Version"] = "1.0"
    message.make_alternative()
    message["Content-Language"] = tag_of(current_language())
    for subtype, template in ("plain", "letter.txt"), ("html", "letter.html"):
        part = EmailMessage(_BODY)
        body = _TEMPLATES.get_template(template).render(context)
        part.set_content(body, subtype=subtype, cte="quoted-printable")
        message.attach(part)
    return message
