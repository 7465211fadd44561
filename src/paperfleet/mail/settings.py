"""The game's mailbox, from a TOML file or the environment. The environment wins."""

import os
import re
import ssl
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

import truststore
from platformdirs import user_config_path

from paperfleet.errors import PaperfleetError
from paperfleet.mail.addresses import read_address
from paperfleet.text import excerpt, listing, toml_lines

MAX_SETTINGS_BYTES = 20_000
_PREFIX = "PAPERFLEET_MAIL_"
_KEYS = (
    *("address", "user", "password", "folder", "ca_file", "poll_seconds", "daily_limit"),
    *(
        f"{side}{key}"
        for side in ("smtp", "imap")
        for key in ("", "_security", "_user", "_password")
    ),
)
_TLS_PORTS = {"smtp": 465, "imap": 993}
_PLAIN_PORTS = {"smtp": 587, "imap": 143}
# Gmail allows a free account 500 letters a day, and iCloud 1,000. A tenth is left for other mail.
_PROVIDERS = {
    "gmail.com": {"smtp": "smtp.gmail.com", "imap": "imap.gmail.com", "daily_limit": "450"},
    "fastmail.com": {"smtp": "smtp.fastmail.com", "imap": "imap.fastmail.com"},
    "icloud.com": {
        "smtp": "smtp.mail.me.com:587",
        "imap": "imap.mail.me.com",
        "daily_limit": "900",
    },
}
_OUTLOOK = re.compile(r"(?:@(?:outlook|hotmail|live|msn)\.(?:com?\.)?[a-z]{2,3}|\.outlook\.com)$")
NO_PASSWORDS = (
    "Outlook.com takes no passwords any more, not even app passwords: it allows only OAuth, which "
    "paperfleet can't use. Give the game a mailbox elsewhere, such as at Gmail."
)


def is_outlook(address_or_host: str) -> bool:
    return bool(_OUTLOOK.search(address_or_host.lower()))


@dataclass(frozen=True)
class Account:
    host: str
    port: int
    security: str  # tls, starttls or none
    user: str
    password: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True)
class MailSettings:
    address: str
    smtp: Account
    imap: Account
    folder: str
    poll_seconds: float
    tls: ssl.SSLContext
    daily_limit: int | None = None  # letters in any 24 hours


def settings_path(environment: Mapping[str, str] = os.environ) -> Path:
    return Path(environment.get(f"{_PREFIX}CONFIG") or user_config_path("paperfleet") / "mail.toml")


def load_settings(environment: Mapping[str, str] = os.environ) -> MailSettings | None:
    """None if nothing at all is set."""
    path = settings_path(environment)
    values = _read_file(path) if environment.get(f"{_PREFIX}CONFIG") or path.exists() else {}
    for name, value in environment.items():
        if name.startswith(_PREFIX) and name != f"{_PREFIX}CONFIG" and value:
            values[_known(name.removeprefix(_PREFIX), "the environment")] = value
    if not values:
        return None
    if "address" not in values:
        raise _missing("address", "games@example.org")
    address = read_address(values["address"])
    if is_outlook(address) and not {"smtp", "imap"} <= values.keys():
        raise _bad(NO_PASSWORDS)
    values = {"user": address} | _PROVIDERS.get(address.partition("@")[2], {}) | values
    folder = values.get("folder", "INBOX")
    if not re.fullmatch(r"[ !#-\[\]-~]+", folder):
        raise _bad(f"The mail folder {excerpt(folder)} needs a name in plain ASCII.")
    smtp, imap = _account("smtp", values), _account("imap", values)
    return MailSettings(
        address, smtp, imap, folder, _poll_seconds(values), _tls(values), _daily_limit(values)
    )


def _read_file(path: Path) -> dict[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SETTINGS_BYTES + 1)
        if len(data) > MAX_SETTINGS_BYTES:
            raise PaperfleetError("too_large", f"{path} is over {MAX_SETTINGS_BYTES:,} bytes.")
        document = tomllib.loads("\n".join(toml_lines(data)))
    except OSError as error:
        raise _bad(f"Can't read {path}: {error.strerror}.") from None
    except RecursionError:
        raise _bad(f"The brackets in {path} are nested too deep.") from None
    except ValueError as error:
        raise _bad(f'{path} is not TOML: {error}. Write lines like: password = "…"') from None
    if document.keys() == {"mail"} and isinstance(document["mail"], dict):
        document = document["mail"]
    values = {_known(key, str(path)): value for key, value in document.items()}
    for key, value in values.items():
        if type(value) not in (str, int, float):
            raise _bad(f'In {path}, write {key} on one line, like: {key} = "…"')
    if not values:
        raise _bad(f"{path} has no settings in it. Fill it in, or delete it.")
    return {key: str(value) for key, value in values.items() if value != ""}


def _known(name: str, place: str) -> str:
    key = name.lower().replace("-", "_")
    if key in _KEYS:
        return key
    close = get_close_matches(key[:40], _KEYS, 1)
    advice = f"Did you mean {close[0]}?" if close else f"They are {listing(_KEYS)}."
    raise _bad(f"{excerpt(name)}, in {place}, is not a mail setting. {advice}")


def _account(side: str, values: Mapping[str, str]) -> Account:
    if side not in values:
        raise _missing(side, f"{side}.example.org")
    place = re.fullmatch(r"([\w.-]{1,253}|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?", values[side].strip())
    if not place or not 0 < int(place[2] or 1) < 65536:
        raise _bad(
            f"The mail setting {side} takes a host and perhaps a port, "
            f"like {side}.example.org:{_TLS_PORTS[side]}."
        )
    host = place[1].strip("[]")
    usual = "tls" if not place[2] or int(place[2]) == _TLS_PORTS[side] else "starttls"
    security = values.get(f"{side}_security", usual).strip().lower().replace("ssl", "tls")
    if security not in ("tls", "starttls", "none"):
        raise _bad(f"The mail setting {side}_security is tls, starttls or none.")
    if security == "none" and host not in ("localhost", "127.0.0.1", "::1"):
        raise _bad(f"{side}_security can be none only for a server on this computer.")
    port = int(place[2] or (_TLS_PORTS if security == "tls" else _PLAIN_PORTS)[side])
    password = values.get(f"{side}_password") or values.get("password", "")
    if not password and side == "imap":
        raise _missing("password", "…")
    user = values.get(f"{side}_user", values["user"]).strip()
    if not (user + password).isascii() or not (user + password).isprintable():
        raise _bad("The mail user and password must be plain ASCII. Make an app password.")
    return Account(host, port, security, user, password)


def _poll_seconds(values: Mapping[str, str]) -> float:
    text = values.get("poll_seconds", "30").strip()
    if not re.fullmatch(r"[0-9]{1,4}(?:\.[0-9]+)?", text) or not 0.05 <= float(text) <= 300:
        raise _bad("The mail setting poll_seconds is a number from 0.05 to 300.")
    return float(text)


def _daily_limit(values: Mapping[str, str]) -> int | None:
    if "daily_limit" not in values:
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text := values["daily_limit"].strip()):
        raise _bad("The mail setting daily_limit is a whole number of letters, like 450.")
    return int(text)


def _tls(values: Mapping[str, str]) -> ssl.SSLContext:
    """The system's own authorities: python.org's Python on macOS comes with none."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if path := values.get("ca_file"):
        try:
            context.load_verify_locations(path)
        except (OSError, ValueError):
            raise _bad(f"Can't read a PEM certificate from ca_file, {path}.") from None
    return context


def _missing(key: str, example: str) -> PaperfleetError:
    return _bad(
        f'The mail setting {key} is missing. Add {key} = "{example}" to mail.toml, '
        f"or set {_PREFIX}{key.upper()}."
    )


def _bad(message: str) -> PaperfleetError:
    return PaperfleetError("bad_mail_settings", message)
