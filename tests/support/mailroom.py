"""Real mail servers on loopback, with TLS, and people who use them."""

import getpass
import imaplib
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from collections import defaultdict
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.programs import free_port, require, wait_for

GAME, PASSWORD = "games@example.org", "a test password"

_DOVECOT = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
auth_failure_delay = 0
mail_fsync = never
mail_location = maildir:{folder}/mail/%n
passdb {{
  driver = passwd-file
  args = {folder}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


class MailServers:
    """aiosmtpd takes mail. The game's goes into Dovecot; the players' is kept in `received`."""

    def __init__(self):
        self._program = require("dovecot", "apt install dovecot-imapd")
        # Not pytest's folder: Dovecot won't serve mail as root, and its socket paths must be short.
        self.folder = Path(tempfile.mkdtemp(prefix="mailroom"))
        authority = trustme.CA()
        certificate = authority.issue_cert("127.0.0.1")
        authority.cert_pem.write_to_path(self.folder / "ca.pem")
        certificate.private_key_and_cert_chain_pem.write_to_path(self.folder / "server.pem")
        self._server_tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certificate.configure_cert(self._server_tls)
        self.tls = ssl.create_default_context(cafile=self.folder / "ca.pem")
        self.smtp_port, self.imap_port, self.imap_plain_port = (free_port() for _ in range(3))
        self.received = defaultdict(list)
        self._smtp = self._imap = None
        self._configure_dovecot()
        self.start_imap()
        self.start_smtp()

    def _configure_dovecot(self):
        import grp  # Windows has neither, and must still collect the tests
        import pwd

        owner = pwd.getpwnam("nobody" if os.geteuid() == 0 else getpass.getuser())
        (self.folder / "mail").mkdir()
        os.chown(self.folder / "mail", owner.pw_uid, -1)
        (self.folder / "passwords").write_text(f"{GAME}:{{PLAIN}}{PASSWORD}\n")
        (self.folder / "passwords").chmod(0o644)
        self.folder.chmod(0o755)
        configuration = _DOVECOT.format(
            folder=self.folder,
            user=owner.pw_name,
            group=grp.getgrgid(owner.pw_gid).gr_name,
            port=self.imap_port,
            plain_port=self.imap_plain_port,
        )
        (self.folder / "dovecot.conf").write_text(configuration)

    @property
    def environment(self):
        settings = {
            "address": GAME,
            "password": PASSWORD,
            "smtp": f"127.0.0.1:{self.smtp_port}",
            "imap": f"127.0.0.1:{self.imap_port}",
            "imap_security": "tls",
            "ca_file": str(self.folder / "ca.pem"),
            "poll_seconds": "0.1",
        }
        return {f"PAPERFLEET_MAIL_{key.upper()}": value for key, value in settings.items()}

    def start_imap(self):
        self._imap = subprocess.Popen([self._program, "-F", "-c", self.folder / "dovecot.conf"])

        def listening():
            assert self._imap.poll() is None, "Dovecot did not start"
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.imap_port)):
                return True

        wait_for(listening)

    def stop_imap(self):
        self._imap.terminate()
        self._imap.wait()

    def start_smtp(self):
        self._smtp = Controller(
            self,
            "127.0.0.1",
            self.smtp_port,
            ready_timeout=60,
            server_hostname="mailroom",
            tls_context=self._server_tls,
            require_starttls=True,
            auth_required=True,
            authenticator=lambda *args: AuthResult(
                success=args[-1].password == PASSWORD.encode(), handled=False
            ),
        )
        self._smtp.start()

    def stop_smtp(self):
        if self._smtp:
            self._smtp.stop()
        self._smtp = None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address.startswith("nobody@"):
            return f"550 5.1.1 <{address}> is unknown"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        for address in envelope.rcpt_tos:
            if address == GAME:
                self.deliver(envelope.content)
            else:
                self.received[address].append(parse(envelope.content))
        return "250 OK"

    def deliver(self, data):
        with imaplib.IMAP4_SSL("127.0.0.1", self.imap_port, ssl_context=self.tls) as imap:
            imap.login(GAME, PASSWORD)
            assert imap.append("INBOX", None, None, data)[0] == "OK"

    def close(self):
        self.stop_smtp()
        self.stop_imap()
        shutil.rmtree(self.folder, ignore_errors=True)


def parse(data):
    return message_from_bytes(data, policy=policy.default)


def text_of(letter):
    """The plain text, unwrapped."""
    return " ".join(letter.get_body(["plain"]).get_content().split())


def reply_to(letter, words, style="marked", **headers):
    """A reply as a mail program writes it: history with `>`, without, in HTML, or none."""
    reply = EmailMessage(policy.SMTP.clone(max_line_length=998))
    usual = {
        "From": letter["To"],
        "To": letter["From"],
        "Subject": f"Re: {letter['Subject']}",
        "Message-ID": make_msgid(domain="example.net"),
        "In-Reply-To": letter["Message-ID"],
        "References": f"{letter['References']} {letter['Message-ID']}",
    }
    for name, value in (usual | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        if value:
            reply[name] = str(value)
    original = letter.get_body(["plain"]).get_content().splitlines()
    if style == "html":
        quoted = letter.get_body(["html"]).get_content()
        reply.set_content(f"<div>{words}</div><blockquote>{quoted}</blockquote>", subtype="html")
    elif style == "bare":
        reply.set_content(words)
    elif style == "marked":
        quoted = "\n".join(f"> {line}" for line in original)
        reply.set_content(f"{words}\n\nOn 2 March 2027, {letter['From']} wrote:\n{quoted}")
    else:
        fields = [
            f"Von: {letter['From']}",
            "Gesendet: 2. März 2027",
            f"Betreff: {letter['Subject']}",
        ]
        reply.set_content("\n".join([words, "", *fields, "", *original]))
    return reply.as_bytes()
