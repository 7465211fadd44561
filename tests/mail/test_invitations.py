"""Consent, roles, limits, and what users' words can't reach."""

import pytest
from sqlalchemy import select

from paperfleet.mail import store as stored
from paperfleet.mail.actions import MAX_ADDRESSES
from paperfleet.mail.transactions import INVITATIONS
from tests.support.mailroom import text_of
from tests.support.post import Post, link_of
from tests.support.table import ok, refusal


@pytest.fixture
def post(client):
    return Post(client, ["Red", "Blue"])


def test_one_invitation_and_nothing_more_until_its_owner_agrees(post, client):
    ok(post.invite(address="Gran <Gran@Example.net>"))
    invitation = post.letter()
    post.answer(invitation, "Who is this?")
    assert "Please reply with only YES or NO." in text_of(post.letter())
    assert post.people()[0]["problem"] == "unclear"
    assert refusal(post.call("POST", f"/{post.people()[0]['id']}/again"))[0] == 409
    other = Post(client)
    assert refusal(other.invite(address="gran+again@example.net"))[0] == 409
    post.answer(invitation, "No thanks")
    assert "You said no, so you will get no more mail." in text_of(post.letter())
    assert len(post.party.view()["players"]) == 2
    assert refusal(other.invite())[0] == 409
    post.hand_in(b"From: gran@example.net\n\nSTART")
    ok(other.invite())


def test_opening_a_link_changes_nothing_but_its_button_does(post, client):
    ok(post.invite())
    path, secret = link_of(post.letter())
    for page in path, "/mail/stop", "/ui/mail/letter":
        assert client.get(page, headers=secret).status_code == 200
    assert post.people()[0]["state"] == "invited"
    for _ in range(2):
        ok(client.post("/ui/mail/accept", headers=secret))
    view = ok(client.get(f"/api/games/{post.party.code}", headers=secret))
    assert (view["you"]["name"], len(view["players"])) == ("Gran", 3)
    post.letter()
    ok(client.post("/ui/mail/stop", headers=secret))
    assert (post.people()[0]["state"], post.letters()) == ("stopped", [])
    assert refusal(Post(client).invite())[0] == 409


def test_a_yes_after_the_start_is_told_so(post):
    ok(post.invite())
    invitation = post.letter()
    for name in "Red", "Blue":
        ok(post.party.call("PUT", "/fleet", name, ships="random"))
    ok(post.party.call("POST", "/start", "Red"))
    post.answer(invitation, "yes")
    assert "The game has started, so nobody can join." in text_of(post.letter())


def test_an_unmarked_robot_is_asked_only_twice(post):
    ok(post.invite())
    letters = post.letters()
    for letter in letters:
        post.answer(letter, "Your ticket has been received.")
        letters += post.letters()
        assert len(letters) <= 3
    assert "This is the last answer" in text_of(letters[-1])
    post.answer(letters[-1], "Yes")
    assert "Place your ships" in text_of(post.letter())


def test_a_yes_to_a_removed_invitation_is_answered_once(post):
    ok(post.invite())
    invitation = post.letter()
    post.sql(stored.blocked_addresses.update().values(unsent_for=None))  # as when really sent
    ok(post.call("DELETE", f"/{post.people()[0]['id']}"))
    post.answer(invitation, "yes", From="walt@example.net")
    for _ in range(2):
        post.answer(invitation, "yes")
    letter = post.letter()
    assert letter["To"] == "gran@example.net"
    assert "That invitation is no longer open" in text_of(letter)
    ok(post.invite())


def test_an_invitation_can_be_corrected_until_it_is_answered(post):
    def correct(name, address):
        return post.call("PUT", f"/{post.people()[0]['id']}", name=name, address=address)

    ok(post.invite("Gran", "gram@example.net"))
    wrong = post.letter()
    assert refusal(correct("Blue", "gran@example.net"))[1] == "name_taken"
    ok(correct("Gran", "gran@example.net"))
    right = post.letter()
    ok(correct("Granny", "gran@example.net"))
    for letter in wrong, right:
        post.answer(letter, "yes")
    assert post.letter()["To"] == "gran@example.net"
    assert [each["name"] for each in post.party.view()["players"]] == ["Red", "Blue", "Granny"]
    assert refusal(correct("Gran", "walt@example.net"))[0] == 409


def test_a_name_taken_meanwhile_gets_a_number(post):
    ok(post.invite())
    assert refusal(post.invite("gran", "other@example.net")) == (409, "name_taken")
    ok(post.party.call("POST", "/players", name="Gran"))
    post.answer(post.letter(), "yes")
    assert post.party.view()["players"][-1]["name"] == "Gran 2"


def test_roles(post, client):
    ok(post.invite())
    post.party.tokens["stranger"] = Post(client).party.tokens["Red"]
    person = f"/{post.people()[0]['id']}"
    body = {"name": "Walt", "address": "walt@example.net"}
    for who, status in (None, 401), ("stranger", 401), ("Blue", 403):
        assert refusal(post.call("POST", "/invitations", who, **body))[0] == status
    for who, status in (None, 401), ("stranger", 401), ("Blue", 404):
        assert refusal(post.call("DELETE", person, who))[0] == status
        assert refusal(post.call("POST", f"{person}/again", who))[0] == status
    for who in None, "stranger":
        assert refusal(post.call("GET", "", who))[0] == 401
        assert refusal(post.call("POST", "/own", who, address="walt@example.net"))[0] == 401
    assert ok(post.call("GET", "", "Blue"))["people"] == []
    for who in None, "Red":
        for method, path in ("GET", "letter"), ("POST", "accept"), ("POST", "stop"):
            answer = client.request(method, f"/ui/mail/{path}", headers=post.party.headers(who))
            assert refusal(answer)[0] == 401


@pytest.mark.parametrize(
    "address",
    [
        "gran",
        "gran@example",
        "gran@example.net\r\nBcc: walt@example.net",
        "gran@example.net, walt@example.net",
        "=?utf-8?q?x?=@example.net",
        "gran@exa mple.net",
        "gran@" + "x" * 70 + ".net",
    ],
)
def test_only_one_plain_address_is_taken(post, address):
    assert refusal(post.invite(address=address)) == (400, "bad_address")


def test_names_stay_text_and_out_of_headers(client):
    post = Post(client, ["<b>Łucja</b> {{ 7*7 }}"])
    post.party.tokens["Red"] = next(iter(post.party.tokens.values()))
    ok(post.invite("Bcc: x@example.com"))
    letter = post.letter()
    assert not any("ucja" in value or "example.com" in value for value in letter.values())
    assert "&lt;b&gt;Łucja&lt;/b&gt; {{ 7*7 }}" in letter.get_body(["html"]).get_content()
    assert letter.as_bytes().isascii()


def test_limits(make_client):
    post = Post(make_client(rate_limits=True))
    for number in range(MAX_ADDRESSES):
        ok(post.invite("Guest", f"invitee{number}@example.net"))
        post.sql(stored.players.update().values(state="declined"))
    codes = [refusal(post.invite())[1] for _ in range(INVITATIONS.most - MAX_ADDRESSES + 1)]
    assert (codes[0], codes[-2], codes[-1]) == ("too_large", "too_large", "rate_limited")


def test_removing_an_address_leaves_the_seat_and_its_link(client):
    post = Post(client)
    letter = post.start_with_gran()
    ok(post.call("DELETE", f"/{post.people()[0]['id']}"))
    assert (post.people(), post.sql(select(stored.players.c.address))) == ([], [("",)])
    assert "Your address was removed" in text_of(post.letter())
    view = ok(client.get(f"/api/games/{post.party.code}", headers=link_of(letter)[1]))
    assert (view["you"]["name"], view["players"][1]["by_mail"]) == ("Gran", False)
