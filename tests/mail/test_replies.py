"""Replies as people and their mail programs write them."""

import re
from dataclasses import replace
from email.message import EmailMessage
from string import ascii_letters, digits, punctuation

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperfleet.game.rules import CLASSIC, PAPER
from paperfleet.mail.keywords import Word
from paperfleet.mail.replies.forms import read_lines
from paperfleet.mail.replies.message import parse_message
from paperfleet.mail.replies.orders import (
    NOTHING,
    Confirm,
    Context,
    Fire,
    Ignored,
    Move,
    Place,
    Unclear,
)
from paperfleet.mail.replies.quotes import own_words
from paperfleet.mail.replies.reader import read_reply
from paperfleet.notation.cells import read_fleet, read_shots

CELLS = "B2, B9, F4, G1, K12, D10, D11"
SALVO = Fire(tuple(read_shots(CELLS)))
FLEET = "battleship A1-A5, cruiser C4-F7, destroyer J1-J3, sub K9-L10"
GAME = "Paper Battleship <games@example.org>"
HISTORY = (
    f"Round 8, Blue, three shots: A4, E6, J7\nOne hit on your sub.\n\nReference: pf-{'a' * 26}"
)
QUOTED = "\n".join(f"> {line}" for line in HISTORY.split("\n"))
NAMES = {"own_names": ["Red Smith"], "other_names": ["Blue"]}
ROUND_NINE = Context(PAPER, placing=False, round=9, allowance=7, **NAMES)
LOBBY = Context(PAPER, placing=True, **NAMES)
PLACED = Place(read_fleet(PAPER, FLEET))


def read(text=None, html=None, context=ROUND_NINE, **headers):
    message = EmailMessage()
    for name, value in ({"From": "red@example.org", "Subject": "Re: round 9"} | headers).items():
        message[name.replace("_", "-")] = value
    if text is not None:
        message.set_content(text)
    if html is not None:
        (message.set_content if text is None else message.add_alternative)(html, subtype="html")
    return read_reply(parse_message(message.as_bytes()), context)


INTRODUCTIONS = [
    f"On Tue, Mar 2, 2027 at 8:05 PM {GAME} wrote:",
    "On Tue, Mar 2, 2027 at 8:05 PM Paper Battleship <\ngames@example.org> wrote:",
    f"On Tuesday, March 2, 2027 at 08:05:11 PM EST, {GAME}\nwrote:",
    "Am Di., 2. März 2027 um 20:05 Uhr schrieb Paper Battleship <\ngames@example.org>:",
    "Am 02.03.27 um 20:05 schrieb Paper Battleship:",
    f"Le mar. 2 mars 2027 à 20:05, {GAME} a écrit :",
    "El mar, 2 mar 2027 a las 20:05, Paper Battleship (<games@example.org>)\nescribió:",
    f"Il giorno mar 2 mar 2027 alle ore 20:05 {GAME} ha scritto:",
    f"Op di 2 mrt 2027 om 20:05 schreef {GAME}:",
    f"Em ter., 2 de mar. de 2027 às 20:05, {GAME} escreveu:",
    f"wt., 2 mar 2027 o 20:05 {GAME} napisał(a):",
    f"tis 2 mars 2027 kl. 20:05 skrev {GAME}:",
    f"вт, 2 мар. 2027 г. в 20:05, {GAME}:",
    "вт, 2 мар. 2027 г. в 20:05, Paper Battleship <\ngames@example.org>:",
    f"2027年3月2日(火) 20:05 {GAME}:",
    f"{GAME} 于2027年3月2日周二 20:05写道：",
    f"{GAME} hat am 02.03.2027 20:05 CET geschrieben:",
    f"{GAME} writes:",
    "Paper Battleship wrote:",
    f"---- On Tue, 02 Mar 2027 20:05:11 -0500 {GAME} wrote ---",
    f"-----Original Message-----\nFrom: {GAME}\nSent: 2 March 2027 20:05\nSubject: Your turn\n",
    f"________________________________\nFrom: {GAME}\nSent: Tuesday\nTo: Red\nSubject: Your turn\n",
    "From: Paper Battleship\nSent: Tuesday, March 2\nTo: Red\nSubject: Your turn\n",
    f"*From:* {GAME}\n*Sent:* 2 March 2027 20:05\n*To:* Red\n",
    f"Von: {GAME}\nGesendet: Dienstag, 2. März 2027 20:05\nAn: Red\nBetreff: Zug\n",
    f"Gesendet: Dienstag, 02. März 2027 um 20:05 Uhr\nVon: {GAME}\nAn: Red\nBetreff: Zug",
    f"De : {GAME}\nEnvoyé : mardi 2 mars 2027 20:05\nÀ : Red\nObjet : Tour\n",
    f"Pengirim: {GAME}\nTanggal: 2 Maret 2027 20.05\nKepada: Red\nSubjek: Giliran\n",
    "\u202bבתאריך 2 במרץ 2027 ב-20:05 מאת \u202aBattleship\u202c <games@example.org>:\u202c",
    "-------- Ursprüngliche Nachricht --------",
    "Paper Battleship by mail, game K7M2QX",
]


@pytest.mark.parametrize("history", [HISTORY, QUOTED], ids=["unmarked", "marked"])
@pytest.mark.parametrize("introduction", INTRODUCTIONS)
def test_history_is_left_out_above_or_below(introduction, history):
    plain = {"Subject": "Re: Paper Battleship"}
    assert read(f"{CELLS}\n\n{introduction}\n{history}", **plain) == SALVO
    assert read(f"{introduction}\n{history}\n\n{CELLS}", **plain) == SALVO
    assert read(f"Thinking!\n\n{introduction}\n{history}", **plain) == NOTHING


@pytest.mark.parametrize(
    "text",
    [
        CELLS.lower(),
        *(CELLS.replace(", ", between) for between in (" ", "", ";", "\n", "\n\n", ".\n")),
        "- " + CELLS.replace(", ", "\n- "),
        "* " + CELLS.replace(", ", "\n* "),
        "\n".join(f"{n}. {cell}" for n, cell in enumerate(SALVO.shots, 1)),
        "b 2, b 9, f 4, g 1, k 12, d 10, d 11",
        "B-2, B-9, F-4, G-1, K-12, D-10 and D–11.",
        "Ｂ２、Ｂ９、Ｆ４、Ｇ１、Ｋ１２、Ｄ１０、Ｄ１１",
        "Fire:\n" + CELLS.replace(", ", "\n"),
        f"Hi all,\n\n{CELLS}\n\nLove,\nGran and Grandad xx",
        f"HI BLUE, {CELLS} PLEASE. THANKS - RED",
        f"Good evening Mum,\n{CELLS}\n\nlove you\nnana <3",
        f"{CELLS}\n\nBest regards,\nRed Smith",
        f"{CELLS}\n\n-- \nRed\n12 Elm Street, Apt B4\nDon't wait for luck, make it.",
        f"{CELLS}\nSay: wait, not B2! Only kidding. STOP",
        f"{CELLS} Sent from my Moto G7",
        f"{CELLS}Von meinem Galaxy A12 gesendet",
        *(
            f"{CELLS}\n\n{footer}"
            for footer in (
                "Sent from my Galaxy A12, please excuse typos",
                "Sent from my Android device with K-9 Mail. Please excuse my brevity.",
                "Diese Nachricht wurde von meinem Android-Gerät mit K-9 Mail gesendet.",
                "Envoyé de mon appareil Android avec Courriel K-9 Mail.",
                "Enviado desde mi iPhone",
                "Get Outlook for iOS<https://example.org/o0ukef>",
                "Sent from Mail<https://example.org/?LinkId=550986> for Windows 10",
                "Sent from my Verizon, Samsung Galaxy smartphone",
                "Sent from my T-Mobile 5G Device",
                "Sent with Proton Mail secure email.",
                "Yahoo Mail: Search, Organize, Conquer",
                "发自我的iPhone",
                "iPhoneから送信",
            )
        ),
        f"{CELLS}On Mar 2, 2027 8:05 PM, {GAME} wrote:Round 8: A4, E6, J7One hit",
        f"{CELLS} From: {GAME} Sent: Tuesday Round 8: A4, E6, J7",
        f"Sent from my iPad\n\n{QUOTED}\n{CELLS}",
        f"{CELLS}\n\n> Round 8, Blue, three shots: A4,\nE6, J7\n> One hit on your sub.",
    ],
)
def test_a_bare_salvo_fires(text):
    assert read(text) == SALVO


@pytest.mark.parametrize(
    "line",
    [
        f"FIRE {CELLS}",
        f"Fire: {CELLS.lower()}!",
        f"Round 9, seven shots: {CELLS}",
        f"round 9, 7 shots: {CELLS}.",
        f"Round 9, Red Smith, seven shots: {CELLS}",
    ],
)
def test_a_line_of_its_own_fires_among_chat_unless_there_are_other_cells(line):
    chat = "Stop sinking me! We have a 5 hour drive at 10:30, see https://example.org/a1"
    assert read(f"{chat}\n{line}\nHow is the dog?") == SALVO
    for other in "Or H5?", "Not B2", "NO", "STOP", "FIRE A1 A2 A3 A4 A5 A6 A7":
        assert not isinstance(read(f"{line}\n{other}"), Move)


@pytest.mark.parametrize(
    "text",
    [
        f"Which of these are still free? {CELLS}",
        f"Here goes: {CELLS}",
        f"Not {CELLS}",
        f"{CELLS}?",
        f"{CELLS}...",
        f"{CELLS} 👎",
        f"{CELLS}\nDont Send",
        f"{CELLS}\nAbbrechen",
        f"{CELLS}\n>:( no, wait",
        f"{CELLS}\n>_< not those",
        f"Hi Wait,\n{CELLS}",
        f"{CELLS}\nSTOP",
        f"{CELLS}\nI resign.",
        f"{CELLS}\n\nLove,\nGran\n\nP.S. H5 for the last",
        f"{CELLS}\n\n-- \nGran\n\nP.S. Ignore that!",
        f"{CELLS}\nRed\nA1 Plumbing and Heating\nApt B4",
        f"{CELLS}\nSent from my iPhone, so the last should end in 2",
        f"{CELLS}\nSay: hello\nand move the last one down",
        f"{CELLS}\n{QUOTED}\nH5",
        f"Ouch, you got me at E6\n{CELLS}",
        f"You got me at E6! {CELLS}",
        "My seven:\n" + CELLS.replace(", ", "\n"),
        "I'll spread them out: B2, B9, F4,\nG1, K12, D10 and D11. Your go!",
        CELLS.replace(", ", " - "),
        CELLS.replace(", D11", "/D11"),
        CELLS.replace(", D11", "\n*D11"),
        f"Don't FIRE {CELLS}",
        f"FIRE {CELLS}?",
        f"I am still thinking about it all, so whatever you do, please do not\nfire {CELLS}",
        f"Round 8, seven shots: {CELLS}",
        f"Round 9, six shots: {CELLS}",
    ],
)
def test_other_words_have_a_salvo_read_back(text):
    order = read(text)
    assert isinstance(order, Confirm)
    assert order.move == SALVO


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("B2, B9", "You have seven shots. I found two cells."),
        ("How are you?\nFIRE B2", "You have seven shots. I found one cell."),
        ("B2, B9, F4, G1, K12, D10, Dq", "I found six cells."),
        (f"{CELLS}, H5", "I found eight cells."),
        ("B2, B9, B2", "B2 is in this salvo twice."),
        (CELLS.replace("D11", "D13"), "D13"),
        (f"{CELLS}\nor\nA1 A2 A3 A4 A5 A6 A7", "more than one place (B2 and A1)"),
        ("1A, 2B", "The letter comes first"),
        ("2b 9b 4f 1g 12k 10d 11d", "The letter comes first"),
        (f"{CELLS}\n\n{HISTORY}", "I can't tell your words from"),
        ("word " * 3000 + CELLS, "too long"),
        ("Sorry, I'm away until Monday. Please wait for me.", "I found nothing"),
        ("Later.\n\n-- \nRed\nB4, B5, B6\nSTOP", "I found nothing"),
    ],
    ids=lambda text: text[:30],
)
def test_what_changes_nothing_says_why(text, said):
    assert said in read(text).reason.worded()


def test_a_short_salvo_is_read_back_however_often_it_is_sent():
    short = read("B2, B9", context=Context())
    assert read("B2, B9").move == short == Fire(SALVO.shots[:2])
    asked = replace(ROUND_NINE, offer=short)
    for again in "B2 B9", "Yes I am sure\nFIRE B2 B9", "B2, B9 is wrong":
        assert read(again, context=asked).move == short
    assert read("FIRE", context=asked) is Word.YES
    assert read("Oh I need to correct my shots", context=asked) == NOTHING


@pytest.mark.parametrize("word", Word)
def test_a_keyword_acts_if_bare_and_some_if_alone_on_a_line(word):
    for text in (
        word.name,
        f'"{word.value}"',
        f"Hi Blue,\n{word.value.title()}, thanks!\nLove, Gran",
    ):
        assert read(f"{text}\n\n> Reply STOP to stop.\n> resign") is word
    needs_bare = word in (Word.RESIGN, Word.YES, Word.NO, Word.START)
    order = read(f"What a week it has been.\n{word.name}\nSpeak on Sunday")
    assert order.move is word if needs_bare else order is word


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("I would resign, but I am winning!", Word.RESIGN),
        ("Resign, Blue!", Word.RESIGN),
        ("Resign, Dad!", Word.RESIGN),
        ("Hey Dad, resign!", Word.RESIGN),
        ("Dear Blue, resign please", Word.RESIGN),
        ("Please resign", Word.RESIGN),
        ("You got me at E6. I resign.", Word.RESIGN),
        ("Say: I have found every ship that you have, so it may be time to\nRESIGN", Word.RESIGN),
        ("Must stop now. Love Gran", Word.STOP),
        ("Stop using Outlook", Word.STOP),
        ("I was going to write you a good deal more, but now I really must\nstop.", Word.STOP),
        ("Rematch?", Word.REMATCH),
        ("Yes, no problem!", Word.YES),
        ("Yes! Random is fine.", Word.RANDOM),
    ],
)
def test_a_keyword_among_words_is_read_back(text, word):
    assert read(text).move is word


BARE = {
    CELLS: SALVO,
    CELLS.replace(", ", "\n"): SALVO,
    FLEET: PLACED,
    **{word.name: word for word in (Word.RESIGN, Word.YES, Word.NO, Word.START)},
}
# Each frame has places for added words: before, within and after all that may be in a bare reply.
FRAMES = [
    "^{}^",
    "^Hi ^Blue,^\n^{}^\n\n^Love,^\n^Gran^\n\n^Sent from ^my iPhone^",
    "^{}^\n^" + QUOTED,
]
OTHER_WORDS = st.sampled_from(
    [
        "Dont Send",
        "Abbrechen",
        "not",
        "No",
        "wait",
        "Oops",
        "?",
        "👎",
        "違う",
        "12",
        "H5",
        "I",
        "Stop",
    ]
) | st.from_regex(r"[A-Za-zÀ-ÿа-я]{1,5}q[a-z]{0,5}", fullmatch=True)


@settings(max_examples=400)
@given(
    st.sampled_from(list(BARE)),
    st.sampled_from(FRAMES),
    st.lists(OTHER_WORDS, min_size=1, max_size=3).map(" ".join),
    st.sampled_from([" {} ", "\n{}\n", ", {}. ", "\n\n{}!\n\n"]),
    st.data(),
)
def test_no_words_added_to_a_bare_reply_do_what_cannot_be_undone(bare, frame, words, form, data):
    def order_of(text):
        return read_lines(own_words(text), LOBBY if bare == FLEET else ROUND_NINE)

    pieces = frame.format(bare.replace(", ", ", ^", 1)).split("^")
    assert order_of("".join(pieces)) == BARE[bare]
    pieces.insert(data.draw(st.integers(1, len(pieces) - 1)), form.format(words))
    order = order_of("".join(pieces))
    assert not isinstance(order, Move) or (order is Word.STOP and words == "Stop")


@given(
    st.lists(st.sampled_from(list(PAPER.grid)), min_size=1, max_size=7, unique=True),
    st.sampled_from([", ", " ", "\n", ","]),
    st.sampled_from(["{}", "Hi Blue,\n{}\nLove, Gran"]),
    st.data(),
)
def test_one_slip_of_the_thumb_fires_what_was_typed_or_nothing(cells, between, frame, data):
    meant = between.join(map(str, cells))
    at = data.draw(st.integers(0, len(meant)))
    keys = [*ascii_letters, *digits, *punctuation, " ", "\n"]
    some = data.draw(st.lists(st.sampled_from(keys), min_size=8, max_size=8))
    slips = [meant[:at] + key + meant[at + lost :] for key in ["", *some] for lost in (0, 1)]
    slips.append(meant[:at] + meant[at : at + 2][::-1] + meant[at + 2 :])
    for typed in slips:
        order = read_lines(
            own_words(frame.format(typed)), replace(ROUND_NINE, allowance=len(cells))
        )
        assert typed != meant or order == Fire(tuple(cells))
        if isinstance(order, Fire):
            assert len(set(order.shots)) == len(cells)
            assert all(cell in PAPER.grid for cell in order.shots)
            written = re.findall(r"([A-Z])[ -]?0?([0-9]+)", typed.upper())
            assert list(map(str, order.shots)) == list(map("".join, written))
            assert len(re.findall("[0-9]+", typed)) == len(cells)


def test_one_shot():
    classic = Context(CLASSIC, placing=False, round=9, allowance=1)
    assert read("c3.", context=classic) == read("I'll try C3", context=classic).move
    assert "The letter comes first" in read("3C", context=classic).reason.worded()


@pytest.mark.parametrize(
    "html",
    [
        f"<div>{CELLS}</div><blockquote type=cite><div>A4, E6, J7</div></blockquote>",
        f"<blockquote>A4, E6<blockquote>H1</blockquote>J7</blockquote><p>{CELLS}",
        f"<head><style>h1, h2 {{}}</style><title>A1</title><body><h1>{CELLS}</h1>",
        "<ol><li>" + CELLS.replace(", ", "<li>") + "</ol>",
        "<table><tr><td>" + CELLS.replace(", ", "</td><td>") + "</table>",
        "B2,&nbsp;B9, F4, G1, <b>K</b>1<span>2</span>,\nD10, D11<!-- H5 --><![if !x]><![endif]>",
        f'{CELLS}<div class="yahoo_quoted">A4, E6</div><p style="display: none">H5</p>',
        f"{CELLS}<br><br><div>--&nbsp;<br>Red<br>Lab C2</div>",
        f"<head><!--[if gte mso 9]><xml>A1</xml><![endif]--></head><body><p>{CELLS}<o:p></o:p>",
        f"<!--[if !mso]><!--><p>{CELLS}</p><!--<![endif]--><!--[if mso]>H5<![endif]-->",
        f"<pre>{CELLS}\n\n&gt; A4, E6</pre>",
    ],
)
def test_html_alone(html):
    assert read(html=html) == SALVO


def test_text_and_html_must_agree():
    assert read("Dont send", f"<p>{CELLS}</p>").move == SALVO
    assert read(f"*{CELLS}*", f"<b>{CELLS}</b>") == SALVO
    run_together = f"Hi{CELLS}love, Gran\nOn 2 March 2027, {GAME} wrote:\n{HISTORY}"
    html = f"Hi<br>{CELLS}<p>love, Gran<div class=yahoo_quoted>{HISTORY}</div>"
    assert read(run_together, html) == SALVO
    assert isinstance(read(CELLS, "<p>H1, H2, H3</p>"), Unclear)
    assert isinstance(read(CELLS, f"<blockquote>{CELLS}</blockquote>"), Confirm)
    assert isinstance(read(CELLS, CELLS.replace("B9", "<s>B9</s>")), Unclear)
    word = "<head><!--[if gte mso 9]><xml></xml><![endif]--></head>"
    assert isinstance(read(CELLS, word + CELLS.replace("B9", "<s>B9</s>")), Unclear)


@pytest.mark.parametrize(
    "text",
    [
        FLEET,
        "Hello!\nBattleship: a1 to a5\nCruiser (4): C4 - F7\nmy destroyer at J1 J2 J3\n"
        "and the submarine from K9 to L10.\nLove, Gran",
        "A1-A5, C4-F7, J1-J3, K9-L10",
    ],
)
def test_a_fleet_is_placed_if_bare_and_else_read_back(text):
    assert read(text, context=LOBBY) == PLACED
    assert read(f"Is this allowed?\n{text}", context=LOBBY).move == PLACED


def test_a_bad_fleet_is_explained_and_a_fleet_is_never_a_salvo():
    assert "covers four cells" in read(FLEET.replace("A5", "A4"), context=LOBBY).reason.worded()
    assert "each ship's name" in read(CELLS, context=LOBBY).reason.worded()
    assert read(FLEET) == read(FLEET, context=Context()) == PLACED


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"Return_Path": "<>"},
        {"From": "Mail Delivery System <MAILER-DAEMON@example.org>"},
        {"Subject": "Réponse automatique : Paper Battleship"},
        {"Subject": "Out of Office: Paper Battleship"},
        {"Subject": "Undeliverable: Paper Battleship"},
        {"Subject": "Fwd: Paper Battleship", "To": "blue@example.org", "Cc": GAME},
    ],
)
def test_what_no_player_sent_us_is_ignored(headers):
    assert isinstance(read(CELLS, **headers), Ignored)


def test_a_keyword_in_the_subject_counts_only_with_no_other_words():
    assert read("\n\nSent from my iPad", Subject="Stop") is Word.STOP
    assert read("You are sinking me", Subject="Stop") == NOTHING


def test_headers_that_people_send_too():
    assert read(CELLS, Auto_Submitted="no", X_Auto_Response_Suppress="All") == SALVO
    assert read(CELLS, Subject="Vacation plans, and my shots") == SALVO


def test_a_forward_counts_only_for_what_is_written_above_it():
    forwarded = f"---------- Forwarded message ---------\nFrom: Blue <blue@example.org>\n\n{CELLS}"
    assert isinstance(read(forwarded, Subject="Fwd: game", To=GAME), Unclear)
    assert read(f"{CELLS}\n\n{forwarded}, H5", Subject="Fwd: game", To=GAME) == SALVO
