"""What someone with only an inbox meets, from the invitation to the rematch."""

from email.utils import make_msgid

import pytest

from paperfleet.mail.reply_handler import MAX_AUTO_REPLIES
from paperfleet.mail.store import last_letters, players
from paperfleet.rooms.limits import NEW_GAMES
from tests.support.mailroom import reply_to, text_of
from tests.support.post import GRAN, RED, Post, link_of
from tests.support.table import ok, refusal

SEVEN = "E1 E2 E3 E4 E5 E6 E7"


@pytest.fixture
def post(client):
    return Post(client)


def test_yes_then_random_then_a_fleet_of_ones_own(post):
    ok(post.invite())
    invitation = post.letter()
    assert invitation["Auto-Submitted"] == "auto-generated"
    post.answer(invitation, "Yes please!")
    placing = post.letter()
    post.answer(placing, "I don't understand")
    assert "Nothing was changed. I am a program" in text_of(post.letter())
    post.answer(placing, "random")
    placed = post.letter()
    assert "Your ships are placed, Gran" in text_of(placed)
    post.answer(placed, GRAN.replace("A5", "A6"))
    assert "covers six cells, but it is 5 long" in text_of(post.letter())
    post.answer(placed, f"Will this do?\n{GRAN}")
    asked = post.letter()
    assert "Place your ships like this?" in text_of(asked)
    post.answer(asked, "yes")
    assert f"Your ships: {GRAN}" in text_of(post.letter())


def test_a_turns_letter_has_the_whole_sheet_and_no_one_elses_ships(post):
    letter = post.start_with_gran()
    text = text_of(letter)
    assert "Round 1, Red, two shots: A1, H12 You: One hit on your battleship." in text
    assert "A *1 B B B B . . . . . . . B C C C C ." in text
    assert "H . . . . . . . . . . . 1 I . . ." in text
    assert "a letter and a number, like A6." in text
    assert "You (seven shots) battleship [1][ ][ ][ ][ ]" in text
    assert not any(ends in letter.as_string() for ends in RED.values())
    path, secret = link_of(letter)
    assert path == f"/g/{post.party.code}"
    view = ok(post.client.get(f"/api/games/{post.party.code}", headers=secret))
    assert view["you"]["name"] == "Gran"


@pytest.mark.parametrize("style", ["marked", "unmarked", "html"])
def test_our_own_words_never_fire(post, style):
    letter = post.start_with_gran()
    post.answer(letter, "", style=style)
    again = post.letter()
    assert "Nothing was changed." in text_of(again)
    post.answer(again, SEVEN, style=style, From="another.address@example.com")
    assert post.salvos() == ["A1 H12", SEVEN]
    assert post.letter()["To"] == "gran@example.net"


def test_a_duplicate_and_an_old_round_fire_nothing(post):
    letter = post.start_with_gran()
    reply = reply_to(letter, SEVEN)
    post.hand_in(reply)
    echo = post.letter()
    post.hand_in(reply)
    assert post.letters() == []
    ok(post.party.fire("Red", "H1"))
    post.letter()
    for old in letter, echo:
        post.answer(old, "F1 F2 F3")
        assert "Nothing was fired." in text_of(post.letter())
    assert len(post.salvos()) == 3


def test_a_lone_correction_is_not_taken_for_the_whole_salvo(post):
    post.answer(post.start_with_gran(), SEVEN.replace("E7", "H12"))
    refused = post.letter()
    assert "H12 was already called in round 1." in text_of(refused)
    post.answer(refused, "E7")
    asked = post.letter()
    assert "You have seven shots. I found one cell." in text_of(asked)
    assert "FIRE E7" not in text_of(asked)
    post.answer(asked, "E7")
    assert len(post.salvos()) == 1
    post.answer(post.letter(), "Yes")
    assert post.salvos()[1] == "E7"


def test_a_secret_quoted_by_another_or_copied_to_another_fires_nothing(post):
    letter = post.start_with_gran()
    post.answer(letter, SEVEN, From="walt@example.net", In_Reply_To="<forward@example.net>")
    assert post.letters() == []
    post.answer(letter, SEVEN, Cc="walt@example.net", In_Reply_To="<advice@example.net>")
    assert len(post.salvos()) == 1
    post.answer(letter, SEVEN, In_Reply_To="<changed@example.org>", References=None)
    assert post.salvos()[1] == SEVEN


def new_message(words, sender="Gran+phone@example.net"):
    headers = f"From: {sender}\nTo: games@example.org\nMessage-ID: {make_msgid(domain='x')}"
    return f"{headers}\n\n{words}".encode()


def test_a_new_message_from_a_seats_address_gets_the_latest_letter_once_a_day(post):
    post.start_with_gran()
    post.hand_in(new_message(SEVEN, "walt@example.net"))
    for _ in range(2):
        post.hand_in(new_message(SEVEN))
        latest = post.letter()
        assert (latest["To"], latest["Auto-Submitted"]) == ("gran@example.net", "auto-replied")
        assert "a day is answered. Your turn, Gran: round 2" in text_of(latest)
        post.hand_in(new_message("Hello?"))
        assert (post.letters(), len(post.salvos())) == ([], 1)
        post.sql(players.update().values(asked_at=players.c.asked_at - 86_401))
    post.answer(latest, SEVEN)
    assert post.salvos()[1] == SEVEN


def test_a_new_message_stops_the_mail_only_if_bare_and_needs_consent_to_be_answered(post):
    ok(post.invite("Walt", "walt@example.net"))
    post.letter()
    post.start_with_gran()
    post.hand_in(new_message("Who is this?", "walt@example.net"))
    post.hand_in(new_message("Ouch!\nSTOP"))
    assert "Your turn, Gran" in text_of(post.letter())
    post.hand_in(new_message("Stop\nLove, Gran"))
    last = post.letter()
    assert "If you change your mind, reply START." in text_of(last)
    post.sql(players.update().values(asked_at=None))
    for words in "STOP", "Hello?", "START":
        post.hand_in(new_message(words))
    assert (post.letters(), post.people()[1]["state"]) == ([], "stopped")


def test_old_messages_that_are_read_again_do_not_reach_a_later_game(post, client):
    turn = post.start_with_gran()
    old = [new_message("STOP"), new_message("STOP"), reply_to(turn, "START")]
    old += [reply_to(turn, "STOP"), reply_to(turn, "YES")]
    for message in old:
        post.hand_in(message)
    ok(post.party.call("DELETE", "", "Red"))
    later = Post(client)
    later.letters()
    turn = later.start_with_gran()
    for state in "active", "stopped":
        for message in old:
            later.hand_in(message)
        assert (later.letters(), later.people()[0]["state"]) == ([], state)
        later.answer(turn, "STOP")
        later.letters()


def test_a_forged_yes_brings_no_letter_to_an_address_that_has_stopped(post):
    post.answer(post.start_with_gran(), "STOP")
    post.letter()
    post.hand_in(b"Subject: Paper Battleship by mail, game AAAAAA\n" + new_message("YES"))
    assert post.sql(last_letters.select()) == post.letters() == []


def test_a_reply_that_cannot_be_parsed_is_answered(post):
    turn = post.start_with_gran()
    post.answer(turn, "<div>" * 600 + SEVEN, style="html")
    answer = post.letter()
    assert "Nothing was fired. Your reply arrived cut off or damaged." in text_of(answer)
    assert answer["Auto-Submitted"] == "auto-replied"


def test_robots_get_no_answer_or_run_out_of_them(post):
    letter = post.start_with_gran()
    post.answer(letter, SEVEN, Auto_Submitted="auto-replied")
    post.hand_in(letter.as_bytes())
    post.hand_in(b"From: mailer-daemon@example.net\n\nNo such user.\n\n" + letter.as_bytes())
    assert (post.letters(), post.people()[0]["problem"]) == ([], "bounced")
    answers = [letter]
    for answer in answers:
        post.answer(answer, "Your ticket has been received.")
        answers += post.letters()
        assert len(answers) <= MAX_AUTO_REPLIES + 1
    assert [n for n, each in enumerate(answers) if "the last answer" in text_of(each)] == [
        MAX_AUTO_REPLIES
    ]
    post.answer(letter, SEVEN)
    assert "Your shots were fired" in text_of(post.letter())


def test_stop_is_confirmed_once_and_start_takes_it_back(post):
    letter = post.start_with_gran()
    post.answer(letter, "Stop, please")
    last = post.letter()
    assert "All mail to this address has stopped" in text_of(last)
    post.answer(letter, "stop")
    post.answer(letter, SEVEN)
    assert "changed nothing, as mail to this address is stopped" in text_of(post.letter())
    post.answer(letter, SEVEN)
    assert (post.letters(), post.people()[0]["state"]) == ([], "stopped")
    post.answer(last, "START")
    assert "Your turn, Gran: round 2" in text_of(post.letter())


def test_the_unsubscribe_button_stops_mail(post):
    subject = post.start_with_gran()["List-Unsubscribe"].partition("=")[2].strip(">")
    headers = f"From: x@example.net\nAuto-Submitted: auto-replied\nSubject: {subject}"
    post.hand_in(headers.replace("%20", " ").encode() + b"\n\n")
    assert post.people()[0]["state"] == "stopped"


def test_resigning_and_a_rematch(post):
    post.answer(post.start_with_gran(), "Resign")
    end = post.letter()
    assert "The game is over: Red won" in text_of(end)
    post.answer(end, "Rematch!")
    fresh = post.letter()
    assert "A rematch!" in text_of(fresh)
    post.answer(fresh, "random")
    rematch = f"/api/games/{post.party.view()['rematch']}"
    for letter in end, fresh:
        assert ok(post.client.get(rematch, headers=link_of(letter)[1]))["you"]["fleet"]
        assert letter["Auto-Submitted"] == "auto-replied"


def test_leaving_a_lobby_is_answered(post):
    ok(post.invite())
    for words in "Yes", "Resign":
        post.answer(post.letter(), words)
    last = post.letter()
    assert "You no longer have a seat" in text_of(last)
    assert last["Auto-Submitted"] == "auto-replied"


@pytest.mark.slow
def test_a_deleted_rematch_is_made_again_as_far_as_the_rate_limit_allows(make_client, monkeypatch):
    post = Post(make_client(rate_limits=True))
    monkeypatch.setattr(NEW_GAMES, "most", 2)
    post.answer(post.start_with_gran(), "Resign")
    end, codes = post.letter(), set()
    for _ in range(2):
        post.answer(end, "Rematch!")
        assert "A rematch!" in text_of(post.letter())
        codes.add(code := post.party.view()["rematch"])
        ok(post.client.delete(f"/api/games/{code}", headers=post.party.headers("Red")))
    assert len(codes) == 2
    post.answer(end, "Rematch!")
    assert "Too many new games came from your address." in text_of(post.letter())
    assert post.party.view()["rematch"] is None


def test_a_new_link_ends_the_old_letters(post):
    old = post.start_with_gran()
    ok(post.party.call("POST", "/seats/2/link", "Red"))
    new = post.letter()
    assert "Earlier e-mails no longer work" in text_of(new)
    seat = post.client.get(f"/api/games/{post.party.code}", headers=link_of(old)[1])
    assert refusal(seat) == (401, "bad_token")
    post.answer(old, "F1 F2 F3")
    post.answer(new, SEVEN)
    assert post.salvos() == ["A1 H12", SEVEN]


def test_a_new_link_drops_an_address_that_the_old_links_holder_gave(client):
    post = Post(client, ["Red", "Blue"])
    ok(post.call("POST", "/own", "Blue", address="finder@example.net"))
    post.answer(post.letter(), "yes")
    post.letter()
    assert post.people()[0]["address"] is None  # the host didn't type it
    ok(post.party.call("POST", "/seats/2/link", "Red"))
    last = post.letter()
    assert "the last e-mail" in text_of(last)
    post.answer(last, "start")
    assert "you no longer play this game by e-mail" in text_of(post.letter())
    assert refusal(client.post("/ui/mail/accept", headers=link_of(last)[1]))[0] == 401


def test_a_seat_handed_to_a_bot_is_told_once(post):
    letter = post.start_with_gran()
    ok(post.party.call("POST", "/seats/2/bot", "Red", bot="cadet"))
    assert "the cadet bot plays that seat now" in text_of(post.letter())
    post.answer(letter, "Resign")
    assert "Your reply changed nothing" in text_of(post.letter())
    post.answer(letter, "Resign")
    assert (post.letters(), post.party.view()["status"]) == ([], "playing")


def test_a_seat_that_is_given_back_gets_its_mail_again(post):
    post.answer(post.start_with_gran(), SEVEN)
    ok(post.party.call("POST", "/seats/2/bot", "Red", bot="cadet"))
    post.letters()
    ok(post.party.call("POST", "/seats/2/link", "Red"))
    assert "Your seat is yours again." in text_of(post.letter())
    ok(post.party.fire("Red", "H1"))
    post.answer(post.letter(), SEVEN.replace("E", "F"))
    assert len(post.salvos()) == 4


def test_a_seat_that_is_given_back_in_a_later_game_gets_its_mail_again(post):
    post.start_with_gran()
    ok(post.party.call("POST", "/seats/2/bot", "Red", bot="cadet"))
    ok(post.party.call("POST", "/resign", "Red"))
    post.party = post.party.rematch("Red")
    post.letters()
    ok(post.party.call("POST", "/seats/2/link", "Red"))
    letter = post.letter()
    assert "Your seat is yours again." in text_of(letter)
    post.answer(letter, "random")
    assert post.party.view()["players"][1]["placed"]


def test_the_seat_of_a_namesake_is_not_mailed_to_whoever_had_the_name_before(post):
    post.start_with_gran()
    ok(post.party.call("POST", "/seats/2/bot", "Red", bot="cadet"))
    ok(post.party.call("POST", "/resign", "Red"))
    post.party = post.party.rematch("Red")
    post.letters()
    ok(post.party.call("POST", "/players", name="Gran"))
    for path in "/seats/3/bot", "/seats/3/link":
        ok(post.party.call("POST", path, "Red"))
    assert post.letters() == []


def test_reminders_are_two_at_most_and_end_with_the_turn(client):
    post = Post(client, days_per_turn=2)
    post.start_with_gran()
    post.let_pass(1.9)
    assert post.letters() == []
    post.let_pass(0.2)
    reminder = post.letter()
    assert "A gentle reminder" in text_of(reminder)
    post.answer(reminder, SEVEN)
    post.letter()
    post.let_pass(30)
    assert post.letters() == []
    ok(post.party.fire("Red", "H1"))
    post.letter()
    counts = []
    for _ in range(5):
        post.let_pass(2.1)
        counts.append(len(post.letters()))
    assert counts == [1, 0, 1, 0, 0]


def test_a_host_by_mail_hears_once_of_a_late_player(client):
    post = Post(client, ["Red", "Blue"], days_per_turn=1)
    ok(post.call("POST", "/own", address="red@example.net"))
    post.answer(post.letter(), "yes")
    for name in "Red", "Blue":
        ok(post.party.call("PUT", "/fleet", name, ships=RED if name == "Red" else "random"))
    ok(post.party.call("POST", "/start", "Red"))
    ok(post.party.fire("Red", "H1"))
    post.letters()
    post.skip_ahead(30)
    late = post.letter()
    assert "Blue is late. You can wait" in text_of(late)
    post.answer(late, "BOT")
    assert post.party.view()["players"][1]["bot"] == "captain"


def test_a_deadline_is_stated_and_its_reminder_comes_in_time(client):
    post = Post(client, days_per_turn=3, deadline=True)
    assert "UTC. After that, a bot takes your seat." in text_of(post.start_with_gran())
    post.let_pass(2.1)
    assert "this game has a deadline" in text_of(post.letter())


def test_classic_shows_both_grids(client):
    post = Post(client, rules="classic")
    ok(post.invite())
    post.answer(post.letter(), "random")
    ends = ["A1-A5", "B1-B4", "C1-C3", "D1-D3", "E1-E2"]
    names = [ship["name"] for ship in post.party.view()["rules"]["ships"]]
    ok(post.party.call("PUT", "/fleet", "Red", ships=dict(zip(names, ends, strict=True))))
    ok(post.party.call("POST", "/start", "Red"))
    ok(post.party.fire("Red", "A2"))
    post.answer(post.letters()[-1], "a2")
    text = text_of(post.letter())
    assert "YOUR SHOTS 1 2 3 4 5 6 7 8 9 10 A . X . ." in text
    assert "YOUR SHIPS" in text


def test_against_a_bot_the_echo_and_the_next_turn_are_one_letter(client, monkeypatch):
    monkeypatch.setattr("paperfleet.mail.notifications.BOTS_GRACE_SECONDS", 3600)
    post = Post(client, bots=["cadet"])
    ok(post.call("POST", "/own", address="red@example.net"))
    post.answer(post.letter(), "yes")
    post.answer(post.letter(), GRAN)
    post.answer(post.letter(), "start")
    post.answer(post.letter(), "H1")
    post.answer(post.letter(), "yes")
    post.party.wait_for_a_person()
    assert "fired in round 1: H1. Your turn, Red: round 3" in text_of(post.letter())
