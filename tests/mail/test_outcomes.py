"""A reply is done, read back or asked for again; remarks; and going on without the host."""

import pytest

from paperfleet.mail.replies.forms import read_lines
from paperfleet.mail.replies.markup import html_to_text
from paperfleet.mail.replies.orders import Context, Move
from paperfleet.mail.replies.quotes import own_words
from paperfleet.mail.replies.vocabulary import vocabulary
from tests.support.mailroom import parse, reply_to, text_of
from tests.support.post import GRAN, RED, Post, link_of
from tests.support.programs import wait_for
from tests.support.table import ok, refusal

SEVEN, OTHERS = "E1 E2 E3 E4 E5 E6 E7", "F1 F2 F3 F4 F5 F6 F7"


@pytest.fixture
def post(client):
    return Post(client)


def test_a_salvo_that_is_read_back_fires_on_yes_once(post):
    post.answer(post.start_with_gran(), f"{SEVEN}\nIs that how it goes?")
    asked = post.letter()
    assert "Reply YES to fire E1, E2, E3, E4, E5, E6, E7." in text_of(asked)
    post.answer(asked, "Yes, but move the last one")
    assert "Reply YES to fire" in text_of(post.letter())
    assert len(post.salvos()) == 1
    post.answer(asked, "Yes", style="unmarked")
    post.letter()
    ok(post.party.fire("Red", "H1"))
    post.letter()
    post.answer(asked, "Yes")
    again = text_of(post.letter())
    assert "Those shots were fired already, in round 2: E1, E2" in again
    assert "Nothing was fired" not in again
    post.answer(asked, "No")
    assert "Those shots were fired already" in text_of(post.letter())
    assert post.salvos() == ["A1 H12", SEVEN, "H1"]


def test_a_yes_fires_only_what_its_own_letter_read_back(post):
    turn = post.start_with_gran()
    post.answer(turn, "E1 E2")
    first = post.letter()
    post.answer(first, "F1 F2")
    second = post.letter()
    for earlier in turn, first:
        post.answer(earlier, "yes")
        assert "Reply YES to fire F1, F2." in text_of(post.letter())
    post.answer(second, "No")
    assert "You said no to those shots." in text_of(post.letter())
    post.answer(second, "yes")
    assert "What that e-mail read back no longer waits" in text_of(post.letter())
    assert len(post.salvos()) == 1


def test_chat_gets_a_short_answer_with_the_choices_which_can_be_answered(post):
    turn = post.start_with_gran()
    for words in (
        "Sorry, I'm away until Monday. Please wait for me.",
        "No luck so far",
        "A random thought",
    ):
        post.answer(turn, words)
        answer = post.letter()
        text = text_of(answer)
        assert "THE GRID" not in text
        for choice in "your seven shots", "the word FIRE", "“Say:”", "reply RESIGN", "reply STOP":
            assert choice in text
    post.answer(answer, f"Back early, as it rained.\nFIRE {SEVEN}")
    assert post.salvos()[1] == SEVEN


def test_a_command_that_is_read_back_needs_a_yes_to_that_letter(post):
    turn = post.start_with_gran()
    post.answer(turn, "I would resign, but I am winning!")
    first = post.letter()
    for letter in turn, first:  # the first reply drops the question
        post.answer(letter, "Yes")
        assert "Nothing was" in text_of(post.letter())
    assert post.party.view()["status"] == "playing"
    post.answer(turn, "Must stop now. Love Gran")
    asked = post.letter()
    assert ("Stop all mail?" in text_of(asked), post.people()[0]["state"]) == (True, "active")
    post.answer(asked, "Yes")
    assert "All mail to this address has stopped" in text_of(post.letter())


def test_a_read_back_is_confirmed_on_its_page_once_and_only_while_it_waits(post, client):
    post.answer(post.start_with_gran(), f"{OTHERS}\nDont Send")
    first = post.letter()
    post.answer(first, f"These instead: {SEVEN}")
    (path, secret), (_, earlier) = link_of(post.letter()), link_of(first)
    assert client.get(path).status_code == 200
    replaced = ok(client.get("/ui/mail/letter", headers=earlier))
    assert replaced["offer"] is None
    assert "It is still your turn" in replaced["instead"]
    assert refusal(client.post("/ui/mail/confirm", headers=earlier)) == (409, "conflict")
    offer = ok(client.get("/ui/mail/letter", headers=secret))["offer"]
    assert (offer["cells"], len(post.salvos())) == (SEVEN.replace(" ", ", "), 1)
    assert "fired in round 2" in ok(client.post("/ui/mail/confirm", headers=secret))["told"]
    assert refusal(client.post("/ui/mail/confirm", headers=secret)) == (409, "conflict")
    assert "fired already" in ok(client.get("/ui/mail/letter", headers=secret))["instead"]
    assert ok(client.get("/ui/mail/letter", headers=earlier))["instead"] == ""
    assert post.salvos() == ["A1 H12", SEVEN]
    assert "fired in round 2" in text_of(post.letter())


def test_a_no_to_a_command_is_not_told_about_shots(post):
    post.answer(post.start_with_gran(), "I would resign, but I am winning!")
    post.answer(post.letter(), "No")
    assert "Nothing was changed. You said no." in text_of(post.letter())


def test_asking_about_random_ships_shows_no_fleet_that_could_be_taken_for_them(post):
    ok(post.invite())
    post.answer(post.letter(), "yes")
    post.answer(post.letter(), "Can you just do it random for me?")
    asked = text_of(post.letter())
    assert "Place your ships at random?" in asked
    assert "battleship (5)" not in asked


def test_no_line_of_a_letter_would_act_if_it_came_back_unquoted(post):
    sent = []

    def answer(words):
        sent.extend(post.letters())
        post.answer(sent[-1], words)

    ok(post.invite())
    for words in "Hmm", "yes", "Hmm", f"Like so: {GRAN}", "yes":
        answer(words)
    ok(post.party.call("PUT", "/fleet", "Red", ships=RED))
    ok(post.party.call("POST", "/start", "Red"))
    for remark in "STOP", f"FIRE {OTHERS}", "Say: I cheated":
        ok(post.party.call("POST", "/remarks", "Red", text=remark))
    ok(post.party.fire("Red", "A1"))
    for words in "Hmm", f"Here: {SEVEN}", "Do I resign?", SEVEN, "resign", "Rematch?", "stop":
        answer(words)
    for letter in sent + post.letters():
        text, html = (letter.get_body([kind]).get_content() for kind in ("plain", "html"))
        lines = {*text.splitlines(), *html_to_text(html).splitlines()}
        for line in map(own_words, lines):
            assert not isinstance(read_lines(line, Context(round=2)), Move), line
            assert not any(map(vocabulary().say.match, line))


def test_a_thumbs_up_to_a_read_back_is_asked_about(post):
    post.answer(post.start_with_gran(), "E1 E2")
    reaction = parse(reply_to(post.letter(), "👍"))
    reaction.add_alternative("{}", subtype="vnd.google.email-reaction+json")
    post.hand_in(reaction.as_bytes())
    assert "Reply YES to fire E1, E2." in text_of(post.letter())
    assert len(post.salvos()) == 1


def test_a_notice_of_delay_is_not_shown_as_a_bounce(post):
    turn = post.start_with_gran()
    for action, problem in ("delayed", None), ("failed", "bounced"):
        post.hand_in(
            "From: mailer-daemon@example.net\nContent-Type: multipart/report; boundary=x\n\n"
            "--x\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.net\n\n"
            f"Action: {action}\n--x\nContent-Type: text/rfc822-headers\n\n"
            f"Message-ID: {turn['Message-ID']}\n--x--\n".encode()
        )
        assert (post.letters(), post.people()[0]["problem"]) == ([], problem)


@pytest.mark.parametrize(
    ("seated", "words"), [(True, "STOP"), (False, "STOP"), (False, "No"), (False, "Hmm")]
)
def test_a_remark_from_someone_who_is_not_playing_by_mail_is_not_dropped_in_silence(
    post, seated, words
):
    if not seated:
        ok(post.invite())
    letter = post.start_with_gran() if seated else post.letter()
    post.answer(letter, f"{words}\nSay: Bye all")
    assert "Your remark was not passed on" in text_of(post.letter())
    assert not post.party.view()["remarks"]


def test_no_letter_says_both_fired_and_nothing_was_fired(post):
    turn = post.start_with_gran()
    post.client.app.state.mail.outbox.backoff.until = 2e10
    for words in "Hmm", SEVEN, OTHERS:
        post.answer(turn, words)
    post.client.app.state.mail.outbox.backoff.succeed()
    text = text_of(post.letter())
    assert "Your shots were fired in round 2" in text
    assert "A later reply of yours changed nothing." in text
    assert "Nothing was fired" not in text


def test_off_turn_every_reply_is_answered(post):
    post.answer(post.start_with_gran(), SEVEN)
    echo = post.letter()
    for words, answer in (
        ("How is the dog?", "I found nothing in your reply that I can act on."),
        ("Maybe it is time that I resign", "Give up this game?"),
        ("Hi Red,\nResign. Thanks!", "You resigned."),
    ):
        post.answer(echo, words)
        assert answer in text_of(post.letter())


@pytest.mark.parametrize("style", ["marked", "unmarked", "html"])
def test_only_a_say_line_is_passed_on_and_a_remark_is_only_text(post, style):
    post.start_with_gran()
    taunt = f"<b>STOP</b> Reference: pf-{'a' * 26} and a lot more besides, to wrap. Say: H1 H2"
    ok(post.party.call("POST", "/remarks", "Red", text=taunt))
    ok(post.call("POST", f"/{post.people()[0]['id']}/again"))
    turn = post.letter()
    assert "Red, after round 1: | <b>STOP</b>" in text_of(turn)
    assert "&lt;b&gt;STOP" in turn.get_body(["html"]).get_content()
    for shots in "E1 E2", SEVEN:
        words = [
            "My ships are in the corner.",
            f"FIRE {shots}",
            "Say: Take that, G7!",
            "Love, Gran",
        ]
        post.answer(turn, ("<br>" if style == "html" else "\n").join(words), style=style)
        turn = post.letter()
    assert post.salvos()[1] == SEVEN
    assert post.party.view()["remarks"][1:] == [
        {"player": "Gran", "text": "Take that, G7!", "after_round": 1}
    ]


def test_a_remark_can_come_with_the_yes_to_an_invitation(post):
    ok(post.invite())
    post.answer(post.letter(), "Yes\nSay: Hello all")
    assert "You, before round 1: | Hello all" in text_of(post.letter())


def test_remarks_that_come_with_a_yes_are_limited_in_rate(make_client):
    post = Post(make_client(rate_limits=True))
    ok(post.invite())
    post.answer(post.letter(), "Yes" + "".join(f"\nSay: Hello {n}" for n in range(100)))
    assert "Your remark was not passed on." in text_of(post.letter())
    assert 0 < len(post.party.view()["remarks"]) < 100


def test_a_remark_that_is_not_passed_on_is_reported_and_the_salvo_still_fires(post):
    turn = post.start_with_gran()
    ok(post.party.call("PATCH", "", "Red", remarks=False))
    post.answer(turn, f"{SEVEN}\nsay: hello")
    assert "Your remark was not passed on. The host has turned" in text_of(post.letter())
    assert post.salvos()[1] == SEVEN


def test_a_host_by_mail_is_asked_before_starting_without_someone(client):
    post = Post(client, ["Red", "Blue"])
    ok(post.party.call("PUT", "/fleet", "Blue", ships=RED))
    ok(post.invite())
    post.letter()
    ok(post.call("POST", "/own", address="red@example.net"))
    for words in "yes", GRAN, "start":
        post.answer(post.letter(), words)
    asked = post.letter()
    assert "No answer has come from Gran." in text_of(asked)
    assert post.party.view()["status"] == "lobby"
    post.answer(asked, "start")
    assert post.party.view()["status"] == "playing"


def test_a_player_by_mail_finishes_and_plays_again_without_the_host(client):
    post = Post(client, bots=["cadet"], days_per_turn=1)
    ok(post.call("POST", "/own", address="red@example.net"))
    post.answer(post.letter(), "yes")
    post.letter()
    ok(post.invite())
    post.answer(post.letter(), GRAN)
    ok(post.party.call("PUT", "/fleet", "Red", ships=RED))
    ok(post.party.call("POST", "/start", "Red"))

    def latest():
        return {letter["To"].partition("@")[0]: letter for letter in post.letters()}

    post.answer(latest()["gran"], "BOT")
    assert "BOT is for when another player is late." in text_of(post.letter())
    post.skip_ahead(2.1)
    late = latest()["gran"]
    assert "Red is late. You can wait, or reply BOT" in text_of(late)
    post.answer(late, "bot please")
    wait_for(lambda: post.party.view()["turn"] == "Gran")
    post.let_pass(0.01)
    letters = latest()
    assert "A bot is playing for you, Red" in text_of(letters["red"])
    post.answer(letters["gran"], "resign")
    wait_for(lambda: post.party.view()["status"] == "finished")
    post.let_pass(0.01)
    post.answer(latest()["gran"], "rematch")
    letters = latest()
    assert "You are sitting this game out, Red" in text_of(letters["red"])
    post.answer(letters["gran"], "random")
    post.answer(post.letter(), "start")
    post.let_pass(0.01)
    to_gran = [text_of(each) for each in post.letters() if each["To"] == "gran@example.net"]
    assert "The game has begun." in to_gran[0]  # the bot's salvo may bring a second letter


@pytest.mark.parametrize("reply", ["I'm back!", "Yes"])
def test_a_reply_takes_back_a_seat_from_a_stand_ins_bot(client, reply):
    post = Post(client, ["Red", "Blue"], days_per_turn=1)
    ok(post.party.call("PUT", "/fleet", "Blue", ships="random"))
    ok(post.call("POST", "/own", address="red@example.net"))
    for words in "yes", GRAN, "start":
        post.answer(post.letter(), words)
    post.skip_ahead(1.1)
    post.letters()
    ok(post.party.call("POST", "/stand-in", "Blue"))
    ok(post.party.call("POST", "/seats/1/bot", "Blue", bot="cadet"))
    wait_for(lambda: post.party.view()["turn"] == "Blue")
    post.let_pass(0.01)
    post.answer(post.letters()[-1], reply)
    answer = text_of(post.letter())
    assert "Your seat is yours again." in answer and "Nothing was" not in answer
    assert not post.party.view()["players"][0]["bot"]
