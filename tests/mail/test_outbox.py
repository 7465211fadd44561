"""The queue and the record of replies, on both databases."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, update

from paperfleet.errors import PaperfleetError
from paperfleet.mail import inbox
from paperfleet.mail import store as stored
from tests.support.mailroom import reply_to, text_of
from tests.support.post import Post
from tests.support.programs import wait_for
from tests.support.table import ok, refusal

SEVEN = "E1 E2 E3 E4 E5 E6 E7"


@pytest.fixture
def post(make_client, database_url):
    return Post(make_client(database=database_url))


def test_a_reply_its_round_and_its_mail_are_one_transaction(post):
    reply = reply_to(post.start_with_gran(), SEVEN)

    def fail(_connection):
        raise PaperfleetError("unavailable", "The disk is full.")

    post.services.games.effects.append(lambda before, after: fail)
    with pytest.raises(PaperfleetError):
        post.hand_in(reply)
    assert (len(post.salvos()), post.letters()) == (1, [])
    post.services.games.effects.pop()
    post.hand_in(reply)
    assert "Your shots were fired" in text_of(post.letter())
    post.services.games.effects.append(lambda before, after: fail)
    assert refusal(post.party.fire("Red", "H1"))[0] == 503
    assert post.letters() == []


@pytest.mark.slow
def test_a_letter_that_cannot_go_is_shown_and_tried_again(post, tmp_path):
    obstacle = tmp_path / "unsent-mail"
    obstacle.write_text("a file where the folder should be")
    ok(post.invite())
    wait_for(lambda: post.people()[0]["problem"] == "retrying")
    obstacle.unlink()
    assert "Red invites you" in text_of(post.letter())
    assert post.people()[0]["problem"] is None


def test_the_database_holds_no_secret_and_no_address_of_a_deleted_game(post, tmp_path):
    letter = post.start_with_gran()
    tables = [stored.players, stored.outbox, stored.keys, stored.replies, stored.blocked_addresses]
    everything = str([post.sql(select(table)) for table in tables])
    reference, link = text_of(letter).split()[-1], text_of(letter).split()[-3]
    assert reference[3:] not in everything
    assert link.partition("#")[2] not in everything
    ok(post.party.call("DELETE", "", "Red"))
    assert [table for table in tables if post.sql(select(table))] == [stored.replies]
    [(hash_of_her_reply,)] = post.sql(select(stored.replies))
    assert len(bytes.fromhex(hash_of_her_reply)) == 32
    assert list(tmp_path.glob("unsent-mail/*")) == []


def test_a_stop_outlives_its_game(post):
    post.answer(post.start_with_gran(), "stop")
    ok(post.party.call("DELETE", "", "Red"))
    assert refusal(Post(post.client).invite())[0] == 409


def test_two_servers_take_each_letter_and_each_reply_once(make_client, postgres):
    database = postgres.new_database()
    clients = [make_client(database=database) for _ in range(2)]
    post = Post(clients[0])
    letter = post.start_with_gran()

    def on_both(work):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda client: client.portal.call(*work(client.app.state)), clients))

    for row in "EFG":
        for words in "Hmm", " ".join(f"{row}{column}" for column in range(1, 8)):
            reply = reply_to(letter, words)
            on_both(lambda state, reply=reply: (inbox.handle_message, state.services, reply))
            on_both(lambda state: (state.mail.outbox.flush,))
            post.letter()
        ok(post.party.fire("Red", f"{row}12"))
        on_both(lambda state: (state.mail.outbox.flush,))
        letter = post.letter()
    assert len(post.salvos()) == 7


def test_a_dead_servers_claim_lapses(post):
    post.start_with_gran()
    post.sql(update(stored.players).values(busy_until=2e10))
    ok(post.call("POST", f"/{post.people()[0]['id']}/again"))
    post.client.portal.call(post.client.app.state.mail.outbox.flush)
    assert post.people()[0]["waiting"]
    post.sql(update(stored.players).values(busy_until=1))
    assert "once more" in text_of(post.letter())
