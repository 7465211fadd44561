"""A real server, real SMTP and real IMAP."""

import json
import os
import re
import smtplib
import subprocess
import sys

import pytest

from paperfleet.mail import inbox
from paperfleet.mail.check import check
from paperfleet.mail.settings import load_settings
from paperfleet.mail.store import cursors
from tests.support.mailroom import GAME, PASSWORD, reply_to, text_of
from tests.support.post import Post
from tests.support.programs import free_port, wait_for
from tests.support.table import Party, ok

FLEET = "battleship {0}1-{0}5, cruiser {1}1-{1}4, destroyer {0}6-{0}8, sub {1}5-{1}6"
ROWS = {"Red": "KL", "Gran": "AB", "Walt": "CD"}
STYLES = {"Red": "marked", "Gran": "unmarked", "Walt": "html"}


class Person:
    def __init__(self, room, name):
        self.room, self.name, self.address = room, name, f"{name.lower()}@example.net"
        self.inbox = room.received[self.address]

    def awaits(self, words):
        return wait_for(lambda: next((m for m in self.inbox if words in text_of(m)), None))

    def answer(self, words, reply):
        data = reply_to(self.awaits(words), reply, STYLES[self.name])
        with smtplib.SMTP("127.0.0.1", self.room.smtp_port, "client") as smtp:
            smtp.starttls(context=self.room.tls)
            smtp.login(self.address, PASSWORD)
            smtp.sendmail(self.address, [GAME], data)
        return data


def test_three_play_to_the_end_through_an_outage_a_crash_and_a_duplicate(
    mail_servers, start_server
):
    server = start_server(env=mail_servers.environment)
    party = Party.gather(server.http, ["Red"])
    red, gran, walt = people = [Person(mail_servers, name) for name in ROWS]
    path, host = f"/ui/games/{party.code}/mail", party.headers("Red")

    def status():
        return ok(server.http.get(path, headers=host))

    ok(server.http.post(f"{path}/own", json={"address": red.address}, headers=host))
    red.answer("reply YES", "Yes")
    for invitee in gran, walt:
        invitation = {"name": invitee.name, "address": invitee.address}
        ok(server.http.post(f"{path}/invitations", json=invitation, headers=host))
        invitee.answer("Red invites you", "Yes please!")
        invitee.answer("Place your ships", FLEET.format(*ROWS[invitee.name]))
    red.answer("Place your ships", FLEET.format(*ROWS["Red"]))
    red.answer("Reply START to begin", "start")

    def salvo(person, number, cells):
        return person.answer(
            f"Your turn, {person.name}: round {number} ",
            f"Here goes.\nFIRE {cells}" if person is red else cells,
        )

    def played(number):
        wait_for(lambda: len(party.view()["rounds"]) == number)

    first = salvo(red, 1, "A1, A2, A3, A4, A5, A6, A7")
    red.awaits("Your shots were fired in round 1: A1, A2, A3, A4, A5, A6, A7.")
    mail_servers.deliver(first)

    # The mail server goes down with Gran's reply in, and Walt's turn still to be sent.
    turn = gran.awaits("Reply with your four shots")
    mail_servers.stop_smtp()
    mail_servers.deliver(reply_to(turn, "K1 K2 H1 H2\n\nLove, Gran", "unmarked"))
    played(2)
    wait_for(lambda: status()["people"][2]["problem"] == "retrying")
    server.kill()
    mail_servers.start_smtp()
    server.start()

    # A reply comes while the game's server is down, and then the mailbox is down.
    walt.awaits("Your turn, Walt: round 3 ")
    server.kill()
    salvo(walt, 3, "A8, B1, B2, B3, B4, B5, B6")
    mail_servers.stop_imap()
    server.start()
    wait_for(lambda: not status()["reading"])
    mail_servers.start_imap()
    gran.awaits("You are out, Gran")

    salvo(red, 1, "H5, H6, H7")
    red.awaits("Nothing was fired. You answered an e-mail about round 1")
    salvo(red, 4, "C1, C2, C3, C4, C5, C6, C7")
    salvo(walt, 5, "L1, L2, G1, G2")
    salvo(red, 6, "C8, D1, D2, D3, D4, D5, D6")

    red.awaits("You won, Red!")
    assert f"Red: {FLEET.format(*'KL')}" in text_of(gran.awaits("The game is over: Red won"))
    walt.awaits("The game is over: Red won")
    assert [len(each["shots"]) for each in party.view()["rounds"]] == [7, 4, 7, 7, 4, 7]
    assert sum("Nothing was" in text_of(letter) for letter in red.inbox) == 1
    for person in people:
        assert len({(letter["Subject"], letter["In-Reply-To"]) for letter in person.inbox}) == 1
        assert all("reply STOP" in text_of(letter) for letter in person.inbox)
    assert not re.search(rf"Traceback|@example\.net|pf-|{PASSWORD}|[0-9a-f]{{32}}", server.log)


def test_a_refused_address_is_shown_to_the_host(mail_servers, make_client, monkeypatch, caplog):
    for name, value in mail_servers.environment.items():
        monkeypatch.setenv(name, value)
    post = Post(make_client())
    ok(post.invite("Typo", "nobody@example.net"))
    wait_for(lambda: post.people()[0]["problem"] == "refused")
    ours = [record.getMessage() for record in caplog.records if "paperfleet" in record.name]
    assert any("refused the recipient: 550 5.1.1 <[address]>" in line for line in ours)


def test_mail_test_goes_all_the_way_round(mail_servers, tmp_path):
    starttls = {
        "PAPERFLEET_MAIL_IMAP": f"127.0.0.1:{mail_servers.imap_plain_port}",
        "PAPERFLEET_MAIL_IMAP_SECURITY": "starttls",
        "XDG_CONFIG_HOME": str(tmp_path),
    }
    command = [sys.executable, "-m", "paperfleet", "mail", "test", "--json"]
    output = subprocess.check_output(command, env=os.environ | mail_servers.environment | starttls)
    assert list(json.loads(output)["checks"]) == ["smtp", "imap", "delivery"]


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("SMTP_PASSWORD", "wrong", "SMTP server .* refused the user or the password"),
        ("IMAP_PASSWORD", "wrong", "IMAP server .* refused the user or the password"),
        ("CA_FILE", "", "Can't trust the certificate"),
        ("SMTP_SECURITY", "tls", "Can't start TLS .* smtp_security"),
        ("FOLDER", "Games", 'no folder "Games"'),
        ("SMTP", "127.0.0.1:{port}", "Nothing is listening"),
    ],
)
def test_mail_test_says_what_is_wrong(mail_servers, tmp_path, monkeypatch, key, value, said):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    change = {f"PAPERFLEET_MAIL_{key}": value.format(port=free_port())}
    findings = check(load_settings(mail_servers.environment | change), wait=0)
    assert re.search(said, " ".join(each.message for each in findings if not each.ok))


def test_a_renumbered_mailbox_is_read_again_and_nothing_acts_twice(mail_servers, client):
    post, settings = Post(client), load_settings(mail_servers.environment)
    letter = post.start_with_gran()
    client.portal.call(inbox.poll, post.services, settings)  # what other tests left there
    post.letters()
    for words in "Hmm", "E1 E2 E3 E4 E5 E6 E7":
        mail_servers.deliver(reply_to(letter, words))
        client.portal.call(inbox.poll, post.services, settings)
        post.letter()
        post.sql(cursors.update().values(validity=0, last_uid=10_000))
    assert len(post.salvos()) == 2
