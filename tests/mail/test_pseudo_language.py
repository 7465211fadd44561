"""A letter is in its recipient's language, whoever caused it, and shows no unmarked word."""

import re
from collections import defaultdict
from html.parser import HTMLParser

import pytest

from paperfleet.i18n.catalogues import languages
from paperfleet.mail.keywords import keywords, language_name
from paperfleet.mail.notes import Note, Sentence
from paperfleet.mail.replies.vocabulary import spellings
from paperfleet.wording.recognising import in_every_language
from tests.support.mailroom import text_of
from tests.support.post import GRAN, RED, Post
from tests.support.pseudo import TAG, accented, assert_all_marked
from tests.support.table import ok


def shown_in(html):
    pieces = []
    reader = HTMLParser()
    reader.handle_data = pieces.append
    reader.feed(html)
    return "\n".join(pieces)


def invite_in(language, post, name):
    url, body = f"/ui/games/{post.party.code}/mail", {"address": f"{name}@example.net"}
    headers = post.party.headers("Red") | {"Accept-Language": language}
    ok(post.client.post(f"{url}/invitations", headers=headers, json=body | {"name": name}))


@pytest.fixture
def post(pseudo_known, client):
    return Post(client, days_per_turn=2, deadline=True)


def test_no_letter_of_a_game_shows_an_unmarked_word(post):
    sent = []

    def latest():
        sent.extend(post.letters())
        return sent[-1]

    invite_in(TAG, post, "Gran")
    post.answer(latest(), "Hmm")
    post.answer(latest(), "YES")
    post.answer(latest(), GRAN)
    latest()
    ok(post.party.call("PUT", "/fleet", "Red", ships=RED))
    ok(post.party.call("POST", "/start", "Red"))
    ok(post.party.fire("Red", "D1 D2 H12"))
    turn = latest()
    post.let_pass(1.5)
    for chat in "Hmm", "Do I resign?", "A1, A1", "So: I1 I2":
        post.answer(latest(), chat)
    post.answer(latest(), "I1 I2 E1 E2 E3 E4\n\nSay: Ahoy")
    latest()
    post.answer(turn, "F1 F2 F3 F4 F5 F6")
    post.answer(latest(), "RESIGN")
    latest()
    ok(post.call("DELETE", "/" + post.people()[0]["id"]))
    latest()

    everything = " ".join(map(text_of, sent))
    for words in "To join", "Place your ships", "were fired", "resigned", "was removed":
        assert accented(words) in everything
    names = " ".join(map(language_name, languages()))
    for letter in sent:
        html = letter.get_body(["html"]).get_content()
        assert f'lang="{TAG}"' in html
        data = f"Red Gran Ahoy {post.party.code} {letter['Message-ID']} {names}"
        for text in letter.get_body(["plain"]).get_content(), shown_in(html), letter["Subject"]:
            assert_all_marked(text, data)


def test_a_letter_is_not_in_the_language_of_whoever_caused_it(post):
    invite_in("en", post, "Gran")
    post.answer(post.letter(), GRAN)
    post.client.headers["Accept-Language"] = TAG
    ok(post.party.call("PUT", "/fleet", "Red", ships=RED))
    ok(post.party.call("POST", "/start", "Red"))
    ok(post.party.fire("Red", "A1"))
    texts = list(map(text_of, post.letters()))
    assert "The game has begun." in " ".join(texts)
    assert "éé" not in " ".join(texts)


def test_a_reply_may_use_the_words_that_its_letters_teach(post):
    invite_in(TAG, post, "Gran")
    invitation = post.letter()
    assert accented("YES") in text_of(invitation)
    post.answer(
        invitation, f"{accented('hello')} Red,\n{accented('YES')}\n{accented('love')}, Gran"
    )
    post.answer(post.letter(), re.sub("[a-z]+", lambda ship: accented(ship[0]), GRAN))
    ok(post.party.call("PUT", "/fleet", "Red", ships=RED))
    ok(post.party.call("POST", "/start", "Red"))
    ok(post.party.fire("Red", "A1"))
    salvo = "E1 E2 E3 E4 E5 E6 E7"
    words = f"Hmm\n{accented('FIRE')} {salvo}\n{accented('Say')}: Ahoy"
    post.answer(post.letters()[-1], words, style="unmarked")
    assert (post.salvos()[1], post.party.view()["remarks"][0]["text"]) == (salvo, "Ahoy")


def test_no_two_keywords_are_spelled_alike_in_any_languages(pseudo_known):
    meanings = defaultdict(set)
    for taught in in_every_language(keywords):
        for name, keyword in taught.items():
            assert keyword.isalpha()
            for spelling in spellings(keyword):
                meanings[spelling].add(name)
    assert all(len(names) == 1 for names in meanings.values()), meanings


def test_a_note_is_stored_as_its_kinds_and_worded_later(in_pseudo):
    note = Sentence.START_AGAIN(names=["Ann", "Bob"]) + Sentence.TEXT(text="{old}")
    assert note.to_json().isascii()
    assert_all_marked(Note.from_json(note.to_json()).worded(), "Ann Bob old")
