"""SMTP and IMAP. All of it blocks, and every failure becomes a sentence."""

import asyncio
import imaplib
import re
import smtplib
import socket
import ssl
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from email.message import EmailMessage
from typing import TypeVar

from paperfleet.errors import PaperfleetError
from paperfleet.mail.replies.message import ADDRESS, MAX_MESSAGE_BYTES
from paperfleet.mail.settings import Account, MailSettings

T = TypeVar("T")
TIMEOUT_SECONDS = 20


async def in_background(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, but a silent mail server can't hold up a shutdown."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


class Smtp:
    """A connection, signed in, for one message."""

    def __init__(self, settings: MailSettings) -> None:
        self._sender, self._account = settings.address, settings.smtp
        account, name = settings.smtp, settings.address.partition("@")[2]
        with _explained("smtp", account):
            self._client = (
                smtplib.SMTP_SSL(
                    account.host, account.port, name, timeout=TIMEOUT_SECONDS, context=settings.tls
                )
                if account.security == "tls"
                else smtplib.SMTP(account.host, account.port, name, timeout=TIMEOUT_SECONDS)
            )
            try:
                if account.security == "starttls":
                    self._client.starttls(context=settings.tls)
                self._client.ehlo()
                if account.password and self._client.has_extn("auth"):
                    self._client.login(account.user, account.password)
            except OSError:
                self.close()
                raise

    def send(self, message: EmailMessage) -> None:
        with _explained("smtp", self._account):
            self._client.send_message(message, self._sender, [str(message["To"])])
        with suppress(OSError):
            self._client.quit()

    def close(self) -> None:
        self._client.close()


class Imap:
    """The folder is opened read-only: nothing in the mailbox is marked, moved or deleted."""

    def __init__(self, settings: MailSettings) -> None:
        self._account = account = settings.imap
        with _explained("imap", account):
            self._client = (
                imaplib.IMAP4_SSL(
                    account.host, account.port, ssl_context=settings.tls, timeout=TIMEOUT_SECONDS
                )
                if account.security == "tls"
                else imaplib.IMAP4(account.host, account.port, timeout=TIMEOUT_SECONDS)
            )
            try:
                self.validity = self._open(settings)
            except Exception:
                self.close()
                raise

    def _open(self, settings: MailSettings) -> int:
        account = self._account
        if account.security == "starttls":
            self._client.starttls(settings.tls)
        try:
            self._client.login(account.user, account.password)
        except imaplib.IMAP4.abort:
            raise
        except imaplib.IMAP4.error:
            raise _trouble(_wrong_password("imap", account)) from None
        if self._client.select(f'"{settings.folder}"', readonly=True)[0] != "OK":
            raise _trouble(f'The IMAP server {account} has no folder "{settings.folder}".')
        return int(self._client.response("UIDVALIDITY")[1][0] or 0)

    def after(self, uid: int) -> list[int]:
        return [found for found in self._search("UID", f"{uid + 1}:*") if found > uid]

    def since(self, moment: float) -> list[int]:
        """IMAP searches by day, in the server's own time zone, so this begins a day early."""
        return self._search("SINCE", imaplib.Time2Internaldate(moment - 86_400)[1:12].strip())

    def with_subject(self, word: str) -> list[int]:
        return self._search("SUBJECT", word)

    def _search(self, *criteria: str) -> list[int]:
        with _explained("imap", self._account):
            self._client.noop()  # to hear of new mail
            status, found = self._client.uid("SEARCH", *criteria)
            if status != "OK":
                raise imaplib.IMAP4.error(found)
        return sorted(map(int, (found[0] or b"").split()))

    def fetch(self, uid: int) -> bytes:
        """The start of a message; nothing if it has just been deleted."""
        with _explained("imap", self._account):
            status, parts = self._client.uid(
                "FETCH", str(uid), f"(BODY.PEEK[]<0.{MAX_MESSAGE_BYTES}>)"
            )
            if status != "OK":
                raise imaplib.IMAP4.error(parts)
        return next((bytes(part[1]) for part in parts if isinstance(part, tuple)), b"")

    def close(self) -> None:
        try:
            self._client.logout()
        except (OSError, imaplib.IMAP4.error):
            with suppress(OSError):
                self._client.shutdown()


@contextmanager
def _explained(side: str, account: Account) -> Iterator[None]:
    try:
        yield
    except smtplib.SMTPRecipientsRefused as error:
        code, words = next(iter(error.recipients.values()))
        # 5.7.x is about us (relaying, signing in), so it may pass when the settings are mended.
        final = code >= 550 and not re.match(rb"5\.[47]\.", words)
        message = f"The SMTP server {account} refused the recipient: {code} {_said(words)}."
        raise PaperfleetError("address_refused" if final else "mail_trouble", message) from None
    except (OSError, imaplib.IMAP4.error, UnicodeError) as error:
        raise _trouble(_explain(error, side, account)) from None


def _explain(error: Exception, side: str, account: Account) -> str:
    server = f"the {side.upper()} server {account}"
    security = f"Check the port, and whether {side}_security should be {account.security}."
    match error:
        case smtplib.SMTPAuthenticationError():
            return _wrong_password(side, account)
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


def _wrong_password(side: str, account: Account) -> str:
    return (
        f"The {side.upper()} server {account} refused the user or the password. "
        "Most providers want an app password here, not the one for their web site."
    )


def _said(words: bytes | str) -> str:
    """A server's words, fit for a log."""
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return " ".join(re.sub(ADDRESS, "[address]", text[:300]).split()).rstrip(".")


def _trouble(message: str) -> PaperfleetError:
    return PaperfleetError("mail_trouble", message)
