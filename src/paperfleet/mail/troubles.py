"""What a mail server's failure means, as a code for us and a sentence for whoever runs the site."""

import imaplib
import re
import smtplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from paperfleet.errors import PaperfleetError
from paperfleet.mail.replies.message import ADDRESS
from paperfleet.mail.settings import NO_PASSWORDS, Account, is_outlook

ACCOUNT = "mail_trouble"  # no letter can go for now
DEFERRED = "letter_deferred"  # this one can't go for now
REFUSED = "address_refused"
REJECTED = "letter_rejected"  # this one never will

# The enhanced status codes are those of RFC 3463.
_NO_SUCH_RECIPIENT = re.compile(r"5\.(?:1\.(?:[1236]|10)|2\.1)\b")
_RECIPIENT_BUSY = re.compile(r"(?i)[45]\.2\.[0-2]\b|.*\b(?:gr[ae]y-?list|mailbox (?:is )?full)")
_ABOUT_THE_SENDER = re.compile(r"(?i)\b(?:sender|sending|mail from|from address)")
_ABOUT_THE_ACCOUNT = re.compile(
    r"(?i)5\.1\.[78]\b|5\.4\.5\b|.*\b(?:quota|(?<!size )limit|rate|too many|throttl|authenticat"
    r"|relay|not verified|suspended|try again)"
)
_THROTTLED = re.compile(
    r"(?i)\[(?:unavailable|inuse|limit|overquota|throttled|serverbug)\]|too many|try again"
)


@contextmanager
def explained(side: str, account: Account) -> Iterator[None]:
    try:
        yield
    except smtplib.SMTPRecipientsRefused as error:
        number, words = next(iter(error.recipients.values()))
        code, said = _meaning_at_rcpt(number, _said(words)), f"{number} {_said(words)}"
        if code == ACCOUNT:
            raise trouble(f"The SMTP server {account} takes no mail from us: {said}.") from None
        message = f"The SMTP server {account} refused the recipient: {said}."
        raise PaperfleetError(code, message) from None
    except smtplib.SMTPDataError as error:
        final = error.smtp_code >= 550 and not _is_about_us(_said(error.smtp_error))
        code = REJECTED if final else ACCOUNT
        raise PaperfleetError(code, _explain(error, side, account)) from None
    except (OSError, imaplib.IMAP4.error, UnicodeError) as error:
        raise trouble(_explain(error, side, account)) from None


def _meaning_at_rcpt(number: int, words: str) -> str:
    """Many servers put off their refusal of the sender until they are given a recipient."""
    if _ABOUT_THE_SENDER.search(words):
        return ACCOUNT
    if number >= 550 and _NO_SUCH_RECIPIENT.match(words):
        return REFUSED
    if _RECIPIENT_BUSY.match(words):
        return DEFERRED
    final = number >= 550 and not _is_about_us(words) and not re.match(r"5\.[347]\.", words)
    return REFUSED if final else ACCOUNT


def _is_about_us(words: str) -> bool:
    return bool(_ABOUT_THE_SENDER.search(words) or _ABOUT_THE_ACCOUNT.match(words))


def refused_login(side: str, account: Account, words: bytes | str, temporary: bool = False) -> str:
    if temporary or _THROTTLED.search(_said(words)):
        return (
            f"The {side.upper()} server {account} is turning us away for now: {_said(words)}. "
            "The password may well be right. Wait, and try again."
        )
    refused = f"The {side.upper()} server {account} refused the user or the password."
    if is_outlook(account.host) or is_outlook(account.user):
        return f"{refused} {NO_PASSWORDS}"
    if account.host.endswith(".fastmail.com"):
        return f"{refused} Fastmail wants an app password, and its Basic plan has no IMAP or SMTP."
    return f"{refused} Most providers want an app password here, not the one for their web site."


def _explain(error: Exception, side: str, account: Account) -> str:
    server = f"the {side.upper()} server {account}"
    security = f"Check the port, and whether {side}_security should be {account.security}."
    match error:
        case smtplib.SMTPAuthenticationError():
            return refused_login(side, account, error.smtp_error, temporary=error.smtp_code < 500)
        case ssl.SSLCertVerificationError():
            return (
                f"Can't trust the certificate of {server}: {error.verify_message.rstrip('.')}. "
                "Check the host's name, or set ca_file if the certificate is your own."
            )
        case ssl.SSLError() | smtplib.SMTPNotSupportedError():
            return f"Can't start TLS with {server}. {security}"
        case socket.gaierror() | UnicodeError():
            return f"Can't find {server}. Check its name, and this computer's network."
        case ConnectionRefusedError():
            return f"Nothing is listening at {server}. Check the port, and that it is running."
        case TimeoutError() | smtplib.SMTPServerDisconnected() | imaplib.IMAP4.abort():
            return f"No answer came from {server}. {security}"
        case smtplib.SMTPResponseException():
            return f"Refused by {server}: {error.smtp_code} {_said(error.smtp_error)}."
    return f"Can't use {server}: {_said(str(error))}."


def _said(words: bytes | str) -> str:
    """A server's words, fit for a log."""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return " ".join(re.sub(ADDRESS, "[address]", text[:300]).split()).rstrip(".")


def trouble(message: str) -> PaperfleetError:
    return PaperfleetError(ACCOUNT, message)
