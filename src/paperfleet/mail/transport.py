"""SMTP and IMAP. All of it blocks, and every failure becomes a sentence."""

import asyncio
import imaplib
import smtplib
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from email.message import EmailMessage
from typing import TYPE_CHECKING, TypeVar

from paperfleet.mail.replies.message import MAX_MESSAGE_BYTES
from paperfleet.mail.settings import Account, MailSettings
from paperfleet.mail.troubles import explained, refused_login, trouble

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

T = TypeVar("T")
TIMEOUT_SECONDS = 20
# RFC 5321, 4.5.3.2.6. The server has the letter by then, so giving up sooner sends it twice.
DATA_TIMEOUT_SECONDS = 600


async def in_background(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, but a silent mail server can't hold up a shutdown."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    return await asyncio.wrap_future(result)


class _Patient(smtplib.SMTP):
    def data(self, msg: "ReadableBuffer | str") -> tuple[int, bytes]:
        assert self.sock
        self.sock.settimeout(DATA_TIMEOUT_SECONDS)
        try:
            return super().data(msg)
        finally:
            if self.sock:
                self.sock.settimeout(TIMEOUT_SECONDS)


class _PatientWithTls(_Patient, smtplib.SMTP_SSL):
    pass


class Smtp:
    """A connection, signed in."""

    def __init__(self, settings: MailSettings) -> None:
        self._sender, self._account = settings.address, settings.smtp
        account, name = settings.smtp, settings.address.partition("@")[2]
        with explained("smtp", account):
            self._client = (
                _PatientWithTls(
                    account.host, account.port, name, timeout=TIMEOUT_SECONDS, context=settings.tls
                )
                if account.security == "tls"
                else _Patient(account.host, account.port, name, timeout=TIMEOUT_SECONDS)
            )
            try:
                if account.security == "starttls":
                    self._client.starttls(context=settings.tls)
                self._client.ehlo()
                if account.password and self._client.has_extn("auth"):
                    self._log_in(account)
            except OSError:
                self._client.close()
                raise

    def _log_in(self, account: Account) -> None:
        """smtplib's own `login` answers a refusal by trying again with each other mechanism."""
        client = self._client
        offered = client.esmtp_features["auth"].upper().split()
        client.user, client.password = account.user, account.password
        if "PLAIN" in offered:
            client.auth("PLAIN", client.auth_plain)
        else:
            client.login(account.user, account.password)

    def send(self, message: EmailMessage) -> None:
        with explained("smtp", self._account):
            self._client.send_message(message, self._sender, [str(message["To"])])

    def close(self) -> None:
        with suppress(OSError):
            self._client.quit()
        self._client.close()


class Imap:
    """The folder is opened read-only: nothing in the mailbox is marked, moved or deleted."""

    def __init__(self, settings: MailSettings) -> None:
        self._account = account = settings.imap
        with explained("imap", account):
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
        except imaplib.IMAP4.error as error:
            raise trouble(refused_login("imap", account, error.args[0])) from None
        if self._client.select(f'"{settings.folder}"', readonly=True)[0] != "OK":
            raise trouble(f'The IMAP server {account} has no folder "{settings.folder}".')
        return int(self._client.response("UIDVALIDITY")[1][0] or 0)

    def after(self, uid: int) -> list[int]:
        return [found for found in self._search("UID", f"{uid + 1}:*") if found > uid]

    def since(self, moment: float) -> list[int]:
        """IMAP searches by day, in the server's own time zone, so this begins a day early."""
        return self._search("SINCE", imaplib.Time2Internaldate(moment - 86_400)[1:12].strip())

    def has(self, uid: int) -> bool:
        return uid in self._search("UID", str(uid))

    def with_subject(self, word: str) -> list[int]:
        return self._search("SUBJECT", word)

    def _search(self, *criteria: str) -> list[int]:
        with explained("imap", self._account):
            self._client.noop()  # to hear of new mail
            status, found = self._client.uid("SEARCH", *criteria)
            if status != "OK":
                raise imaplib.IMAP4.error(found)
        return sorted(map(int, (found[0] or b"").split()))

    def fetch(self, uid: int) -> bytes:
        """The start of a message. Nothing if the server won't give it, or it has been deleted."""
        with explained("imap", self._account):
            try:
                status, parts = self._client.uid(
                    "FETCH", str(uid), f"(BODY.PEEK[]<0.{MAX_MESSAGE_BYTES}>)"
                )
            except imaplib.IMAP4.abort:
                raise
            except imaplib.IMAP4.error:
                return b""
        if status != "OK":
            return b""
        return next((bytes(part[1]) for part in parts if isinstance(part, tuple)), b"")

    def close(self) -> None:
        try:
            self._client.logout()
        except (OSError, imaplib.IMAP4.error):
            with suppress(OSError):
                self._client.shutdown()
