import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from paperfleet.errors import PaperfleetError
from paperfleet.mail.commands import app
from paperfleet.mail.settings import load_settings
from paperfleet.mail.troubles import refused_login

OWN = 'address = "games@example.org"\npassword = "hush"\nimap = "in.example.org"\n'


@pytest.fixture
def load(tmp_path):
    def load(text, **environment):
        (path := tmp_path / "mail.toml").write_bytes(text.encode("utf-8-sig"))
        named = {f"PAPERFLEET_MAIL_{key}": value for key, value in environment.items()}
        return load_settings(named | {"PAPERFLEET_MAIL_CONFIG": str(path)})

    return load


def test_a_known_provider_needs_only_an_address_and_a_password(load):
    settings = load('address = "Games@gmail.com"\r\npassword = “hush”', PASSWORD="newer")
    assert (str(settings.smtp), settings.smtp.security) == ("smtp.gmail.com:465", "tls")
    assert (settings.imap.user, settings.imap.password) == ("games@gmail.com", "newer")
    assert "newer" not in repr(settings)


def test_a_provider_that_cannot_work_is_named(load):
    with pytest.raises(PaperfleetError, match="takes no passwords any more"):
        load('address = "games@hotmail.co.uk"\npassword = "hush"')
    for host, said in (
        ("smtp-mail.outlook.com", "takes no passwords"),
        ("smtp.fastmail.com", "Basic plan"),
    ):
        assert said in refused_login("smtp", load(OWN, SMTP=host).smtp, "535 Refused")


def test_another_port_means_starttls(load):
    assert load(OWN, SMTP="out.example.org:587").smtp.security == "starttls"


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("", "smtp is missing"),
        ('smpt = "x"', "Did you mean smtp?"),
        ("smtp = out.example.org", "line 4"),
        ('smtp = "out.example.org:99999"', "a host and perhaps a port"),
        ('smtp = "out.example.org"\nsmtp_security = "none"', "only for a server on this computer"),
        ('smtp = "out.example.org"\nca_file = "nowhere.pem"', "PEM certificate"),
        ('smtp = "out.example.org"\npoll_seconds = nan', "poll_seconds is a number"),
        ('smtp = "out.example.org"\ndaily_limit = 0', "daily_limit is a whole number"),
        ('[smtp]\nhost = "out.example.org"', "write smtp on one line"),
    ],
)
def test_a_fault_is_named(load, more, said):
    with pytest.raises(PaperfleetError) as refusal:
        load(OWN + more)
    assert said in refusal.value.message
    assert "hush" not in refusal.value.message


@given(st.sampled_from(["smtp", "address", "folder", "ca_file", "user", "x"]), st.text(max_size=20))
def test_any_value_gives_settings_or_our_error(load, key, value):
    values = {"address": "games@gmail.com", "password": "hush", key: value}
    with suppress(PaperfleetError):
        assert load("\n".join(f"{k} = {json.dumps(v)}" for k, v in values.items())).smtp.port


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("From: a@example.org\n\nc3, c8\n> A1", {"shots": ["C3", "C8"]}),
        ("From: a@example.org\nPrecedence: bulk\n\nC3", {"ignored": "an automatic reply"}),
        ("From: a@example.org\n\nrandom", {"command": "random"}),
        ("From: a@example.org\n\nI may resign", {"confirm_command": "resign"}),
        ("From: a@example.org\n\nHere goes: c3, c8", {"confirm": ["C3", "C8"]}),
    ],
)
def test_mail_read(message, shown):
    result = CliRunner().invoke(app, ["read", "-", "--json"], input=message)
    assert json.loads(result.stdout) == shown


@pytest.mark.parametrize(("allowance", "key"), [("2", "shots"), ("3", "confirm")])
def test_mail_read_with_an_allowance(allowance, key):
    arguments = ["read", "-", "--json", "--allowance", allowance]
    result = CliRunner().invoke(app, arguments, input="From: a@example.org\n\nc3, c8")
    assert json.loads(result.stdout) == {key: ["C3", "C8"]}
