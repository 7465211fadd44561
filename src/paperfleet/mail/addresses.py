"""Mail addresses: the only thing typed by a user that reaches a header."""

import re
from contextlib import suppress
from hashlib import sha256

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.text import excerpt, plain

MAX_ADDRESS = 254
_ADDRESS = re.compile(
    r"(?=.{1,64}@)[a-z0-9_'+-]+(?:\.[a-z0-9_'+-]+)*@(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+"
)


def read_address(text: str) -> str:
    """One bare address in lower case, from that or from "Name <address>"."""
    typed = plain(text).strip()
    bracketed = re.fullmatch(r"[^<>@\r\n]*<([^<>]*)>", typed)
    mailbox, _at, domain = (bracketed[1] if bracketed else typed).lower().rpartition("@")
    with suppress(UnicodeError):
        address = f"{mailbox.removeprefix('mailto:')}@{domain.encode('idna').decode()}"
        if len(address) <= MAX_ADDRESS and _ADDRESS.fullmatch(address):
            return address
    raise PaperfleetError(
        "bad_address",
        _("{text} is not one e-mail address, like name@example.org.", text=excerpt(text)),
    )


def hash_address(address: str) -> str:
    """The same for the spellings that reach one inbox, so that each isn't invited in turn."""
    mailbox, _at, domain = address.lower().rpartition("@")
    mailbox = mailbox.partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        mailbox, domain = mailbox.replace(".", ""), "gmail.com"
    return sha256(f"{mailbox}@{domain}".encode(errors="replace")).hexdigest()
