"""What real mail servers do wrong, or merely do."""

import time
from contextlib import closing

import pytest
from sqlalchemy import select, update
from typer.testing import CliRunner

from paperfleet.cli.main import app
from paperfleet.errors import PaperfleetError
from paperfleet.mail import backoff, outbox, store, transport
from paperfleet.mail.check import check
from paperfleet.mail.mime import new_message
from paperfleet.mail.settings import load_settings
from paperfleet.rooms import automatic_turns
from tests.support.mail_faults import FaultyServers
from tests.support.mailroom import GAME, reply_to, text_of
from tests.support.post import Post
from tests.support.programs import wait_for
from tests.support.table import ok

pytestmark = pytest.mark.slow  # they wait out retries

SEVEN = "E1 E2 E3 E4 E5 E6 E7"


@pytest.fixture
def servers(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    with closing(FaultyServers()) as faulty:
        for name, value in faulty.environment.items():
            monkeypatch.setenv(name, value)
        yield faulty


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(backoff, "LONGEST_WAIT_SECONDS", 0.1)


class RealPost(Post):
    def __init__(self, servers, client, **settings):
        super().__init__(client, **settings)
        self.servers, self.mail, self._read = servers, client.app.state.mail, 0

    def letters(self):
        super().letters()
        fresh, self._read = self.servers.received[self._read :], len(self.servers.received)
        return fresh

    def flush(self):
        self.client.portal.call(self.mail.outbox.flush)

    def let_polls_pass(self):
        before = self.servers.logins["imap"]
        wait_for(lambda: self.servers.logins["imap"] >= before + 3)


@pytest.fixture
def post(servers, make_client):
    return RealPost(servers, make_client())


@pytest.mark.parametrize("fault", ["NO", "BAD", "empty", "hang up"])
def test_a_message_that_cannot_be_fetched_is_tried_again_and_blocks_no_other(
    servers, post, quick_retries, fault
):
    turn = post.start_with_gran()
    servers.fetches[1] = fault
    servers.mailbox += [reply_to(turn, SEVEN), reply_to(turn, "Say: hello")]
    wait_for(lambda: post.party.view()["remarks"])
    assert len(post.salvos()) == 1
    servers.fetches.clear()
    wait_for(lambda: len(post.salvos()) == 2)
    wait_for(lambda: not post.sql(select(store.unread)))


def test_a_message_that_breaks_the_connection_is_given_up_after_a_week(
    servers, post, quick_retries
):
    servers.fetches[1] = "hang up"
    servers.mailbox.append(b"From: gran@example.net\n\nHello")
    wait_for(lambda: post.mail.reading_trouble)
    post.sql(update(store.unread).values(found_at=time.time() - 8 * 86_400))
    wait_for(lambda: not post.mail.reading_trouble)
    assert not post.sql(select(store.unread))


@pytest.mark.slow
def test_a_deadline_waits_for_a_successful_look_at_the_mailbox(
    servers, make_client, monkeypatch, quick_retries
):
    monkeypatch.setattr(automatic_turns, "DEADLINE_GRACE_AT_START", 0)
    post = RealPost(servers, make_client(), days_per_turn=1, deadline=True)
    servers.answers["LOGIN"] = "NO [UNAVAILABLE] Try later"
    post.let_polls_pass()
    turn = post.start_with_gran()
    monkeypatch.setattr("paperfleet.rooms.table.DAY", 0.001)
    ok(post.party.call("POST", "/remarks", "Red", text="Time is up"))  # stores the new deadline

    def seat_after_a_chance_to_take_it():
        post.client.portal.call(post.services.turns.start_overdue)
        post.let_polls_pass()
        return post.party.view()["players"][1]

    servers.mailbox.append(reply_to(turn, SEVEN))
    assert not seat_after_a_chance_to_take_it()["bot"]
    servers.fetches[1] = "NO"
    servers.answers.clear()
    post.let_polls_pass()
    assert not seat_after_a_chance_to_take_it()["bot"]
    ok(post.party.call("PATCH", "", "Red", deadline=False))
    servers.fetches.clear()
    wait_for(lambda: post.salvos()[1:] == [SEVEN])
    ok(post.party.fire("Red", "H1"))
    ok(post.party.call("PATCH", "", "Red", deadline=True))
    wait_for(lambda: post.party.view()["players"][1]["bot"])


def test_each_refusal_is_laid_at_the_right_door(servers):
    meanings = {
        ("RCPT", "550 5.1.1 <a@example.net>: User unknown in relay table"): "address_refused",
        ("RCPT", "550 No such user here"): "address_refused",
        ("RCPT", "553 5.1.8 Domain of address does not exist"): "mail_trouble",
        ("RCPT", "550 Sender verify failed"): "mail_trouble",
        ("RCPT", "550 Daily quota exceeded"): "mail_trouble",
        ("RCPT", "554 5.7.1 Relay access denied"): "mail_trouble",
        ("RCPT", "450 4.2.0 Greylisted"): "letter_deferred",
        ("RCPT", "552 5.2.2 Over quota"): "letter_deferred",
        ("DATA", "554 5.7.1 Message rejected as spam"): "letter_rejected",
        ("DATA", "550 5.4.5 Daily user sending limit exceeded"): "mail_trouble",
        ("DATA", "451 4.3.0 Local error"): "mail_trouble",
    }
    for (stage, answer), code in meanings.items():
        servers.answers = {stage: answer}
        with closing(transport.Smtp(load_settings())) as smtp, pytest.raises(PaperfleetError) as no:
            smtp.send(new_message(GAME, "a@example.net", "A test", "test"))
        assert no.value.code == code, answer


def test_a_refusal_of_the_sender_keeps_the_letter(servers, post, quick_retries):
    servers.answers["RCPT"] = "553 5.1.8 Sender address rejected"
    ok(post.invite())
    wait_for(lambda: post.people()[0]["problem"] == "retrying")
    servers.answers.clear()
    assert "Red invites you" in text_of(post.letter())


def test_one_address_that_looks_like_our_fault_holds_up_no_other(servers, post):
    servers.answers["far@example.net"] = "554 5.7.1 Relay access denied"
    ok(post.invite("Far", "far@example.net"))
    ok(post.invite())
    wait_for(lambda: servers.received)


def test_a_letter_that_is_rejected_for_good_is_not_tried_again(servers, post):
    servers.answers["DATA"] = "554 5.6.0 Message rejected"
    ok(post.invite())
    assert (post.letters(), servers.offered, post.people()[0]["problem"]) == ([], 1, "rejected")


def test_a_slow_answer_to_data_sends_no_duplicate(servers, post, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 1)
    monkeypatch.setattr(outbox, "CLAIM_SECONDS", 1.5)
    servers.delay = 2.5
    ok(post.invite())
    wait_for(lambda: post.flush() or not post.people()[0]["waiting"])
    assert len(servers.received) == 1


def test_throttling_holds_back_the_whole_account_and_a_batch_signs_in_once(
    servers, post, monkeypatch
):
    monkeypatch.setattr(backoff, "wait_after", lambda failures: 3600)
    servers.answers = {"AUTH": "454 4.7.0 Slow down", "LOGIN": "NO [UNAVAILABLE] Slow down"}
    ok(post.invite())
    wait_for(lambda: not any(map(ok(post.call("GET")).get, ["sending", "reading"])))
    logins = dict(servers.logins)
    for number in range(9):
        ok(post.invite(f"Guest {number}", f"guest{number}@example.net"))
        post.flush()
    time.sleep(0.3)
    assert servers.logins == logins
    assert logins["smtp"] == 1
    for finding in check(load_settings(), wait=0):
        assert "is turning us away for now" in finding.message
    servers.answers.clear()
    servers.logins["smtp"] = 0
    post.sql(store.players.update().values(busy_until=0))
    post.mail.outbox.backoff.succeed()
    wait_for(lambda: len(servers.received) == 10)
    assert servers.logins["smtp"] == 1


def test_near_the_daily_limit_turns_go_and_invitations_wait(servers, make_client, monkeypatch):
    monkeypatch.setenv("PAPERFLEET_MAIL_DAILY_LIMIT", "10")
    post = RealPost(servers, make_client())
    turn = post.start_with_gran()
    for number in range(8 - len(servers.received)):
        post.sql(store.sent.insert().values(id=str(number), sent_at=time.time()))
    ok(Post(post.client).invite("Walt", "walt@example.net"))
    for count in 9, 10, 10:
        post.answer(turn, "Hmm")
        post.flush()
        wait_for(lambda count=count: len(post.sql(select(store.sent))) == count)
        wait_for(lambda: not post.sql(select(store.players).where(store.players.c.busy_until > 0)))
    assert {letter["To"] for letter in servers.received} == {"gran@example.net"}
    assert post.people()[0]["waiting"]
    post.sql(store.sent.update().values(sent_at=0))
    assert {letter["To"] for letter in post.letters()[-2:]} == {
        "gran@example.net",
        "walt@example.net",
    }


def test_a_reply_with_no_quote_counts_though_the_message_id_was_replaced(servers, post):
    servers.replaces = ["Message-ID"]
    turn = post.start_with_gran()
    post.answer(turn, "F1 F2 F3 F4 F5 F6 F7", style="bare", References=None)
    assert "I can't tell which e-mail your message answers" in text_of(post.letter())
    post.answer(turn, SEVEN, style="bare", From="her.other.address@example.net")
    assert post.salvos()[1:] == [SEVEN]


@pytest.mark.parametrize("headers", [["Message-ID"], ["Message-ID", "References"]])
def test_mail_test_tells_of_replaced_headers(servers, headers):
    servers.replaces = headers
    *_, delivery = check(load_settings(), wait=5)
    assert "replaced its Message-ID" in delivery.message
    assert delivery.ok == (len(headers) == 1)


def test_a_deleted_games_address_goes_once_its_last_letter_has(servers, post, quick_retries):
    post.start_with_gran()
    servers.answers["AUTH"] = "454 4.7.0 Slow down"
    ok(post.party.call("DELETE", "", "Red"))
    wait_for(lambda: post.mail.outbox.backoff.failures)
    assert post.sql(select(store.last_letters.c.address)) == [("gran@example.net",)]
    servers.answers.clear()
    assert f"Game {post.party.code} has been deleted" in text_of(post.letter())
    assert post.sql(select(store.last_letters)) == post.sql(select(store.players)) == []


def test_a_game_deleted_from_the_command_line_is_told_of_too(post, tmp_path):
    post.start_with_gran()
    [database] = tmp_path.glob("*.db")
    result = CliRunner().invoke(
        app, ["admin", "delete", post.party.code, "--database", str(database)]
    )
    assert result.exit_code == 0, result.output
    assert "has been deleted" in text_of(post.letter())
