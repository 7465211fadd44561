"""MIME in its many forms, and input that is not mail at all."""

from contextlib import suppress
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Grid
from paperfleet.game.rules import PAPER
from paperfleet.mail.replies.message import MAX_MESSAGE_BYTES, parse_message
from paperfleet.mail.replies.orders import Context, Fire, Ignored, Unclear
from paperfleet.mail.replies.reader import read_reply
from paperfleet.notation.cells import read_shots, write_shots

SALVO = Fire(tuple(read_shots("B2, F4, K12")))


def read(data):
    return read_reply(parse_message(data), Context())


def raw(content_type, body):
    return f"From: red@example.org\nContent-Type: {content_type}\n\n".encode() + body


def with_photo(size):
    message = EmailMessage()
    message["From"] = "red@example.org"
    message.set_content("B2, F4, K12")
    message.add_attachment("H1, H2, H3", filename="notes.txt")
    older = EmailMessage()
    older.set_content("J1, J2, J3")
    message.add_attachment(older)
    message.add_attachment(bytes(size), maintype="image", subtype="jpeg")
    return message.as_bytes()


@pytest.mark.parametrize(
    ("named", "used"),
    [
        ("iso-8859-1", "latin-1"),
        ("iso-8859-1", "utf-8"),
        ("windows-1252", "utf-8"),
        ("utf-16", "utf-16"),
        ("utf-7", "utf-7"),
        ("us-ascii", "utf-8"),
        ("utf-8", "cp1252"),
        ("unknown-8bit", "cp1252"),
        ("hex", "utf-8"),
    ],
)
def test_character_sets_rightly_or_wrongly_named(named, used):
    text = "B2,\xa0F4, K12\n\nEnvoyé de mon iPad"
    assert read(raw(f"text/plain; charset={named}", text.encode(used))) == SALVO


@pytest.mark.parametrize(
    ("named", "used", "name"),
    [("Shift_JIS", "cp932", "髙田"), ("gb2312", "gbk", "王喆"), ("ks_c_5601-1987", "cp949", "똠")],
)
def test_an_older_name_means_its_windows_superset(named, used, name):
    text = f"B2、F4、K12\n\n{name}"
    assert parse_message(raw(f"text/plain; charset={named}", text.encode(used))).text == text


@pytest.mark.parametrize(
    "header",
    ["Message-ID: <[a]@example.org>", "Message-ID: <>", 'Cc: "', "To: a@", "Cc: " + "(" * 5000],
    ids=range(5),
)
def test_a_malformed_header_does_not_hide_the_text(header):
    assert read(f"{header}\n".encode() + raw("text/plain", b"B2, F4, K12")) == SALVO


@pytest.mark.parametrize("name", ["Renée", "=?iso-8859-1?q?Ren=E9e?=", '"Roy, Renée"'])
def test_the_name_in_the_from_line_may_sign_a_bare_reply(name):
    assert read(f"From: {name} <r@example.org>\n\nB2, F4, K12\nLove, Renée".encode()) == SALVO


def test_an_encoding_named_with_stray_space():
    assert read(raw("text/plain\nContent-Transfer-Encoding: Base64 ", b"QjIsIEY0LCBLMTI=")) == SALVO


def test_flowed_text_can_break_inside_a_cell():
    assert (
        read(raw("text/plain; format=flowed; delsp=yes", b"B2, F4, K1 \n2\n> A1, \n> A2")) == SALVO
    )


@pytest.mark.parametrize("size", [10, 3 * MAX_MESSAGE_BYTES])
def test_attachments_are_not_read(size):
    assert read(with_photo(size)) == SALVO


def test_a_cut_off_message_fires_nothing():
    assert isinstance(read(with_photo(10).partition(b"2\n\n--")[0]), Unclear)
    assert isinstance(read(raw("text/plain", b"B2, F4, K12" + b"\n" * MAX_MESSAGE_BYTES)), Unclear)


@pytest.mark.parametrize(
    ("actions", "what"),
    [
        (["delayed"], "a delay notice"),
        (["Delayed", "failed"], "a bounce"),
        (["relayed (to a server that sends no notices)"], "a delivery notice"),
    ],
)
def test_a_reports_action_says_what_it_is(actions, what):
    blocks = "".join(f"\nFinal-Recipient: rfc822; a@b.c\nAction: {each}\n" for each in actions)
    body = f"--x\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; b.c\n{blocks}--x--\n"
    assert read(raw("multipart/report; boundary=x", body.encode())) == Ignored(what)


def test_a_delivery_report_is_a_bounce():
    report = raw("multipart/report; boundary=x", b"--x\n\nB2, F4, K12\n--x--\n")
    assert read(report) == Ignored("a bounce")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "unreadable"),
        (b"B2, F4, K12", "unreadable"),
        (b"From: red@example.org\nSubj", "unreadable"),
        (raw("message/rfc822", b"Content-Type: message/rfc822\n\n" * 2000), "too_large"),
        (raw("text/html", b"<div>" * 2000), "too_large"),
    ],
    ids=["empty", "no headers", "no text", "parts", "tags"],
)
def test_refusals(data, code):
    with pytest.raises(PaperfleetError) as refusal:
        read(data)
    assert refusal.value.code == code


PIECES = [
    *(b"\n", b"\n\n", b"> ", b"-- \n", b"B2", b", ", b"k 12", b"not ", b"sub ", b"\xff", b"\0"),
    *(b"From: a@b.c\n", b"Subject: =?x?b?=?=\n", b"Subject: =?utf-8?q?=FF?=\n", b"--x\n", b"--x--"),
    *(b"Content-Type: multipart/mixed; boundary=x\n", b"Content-Type: text/html; charset*=\xe9'\n"),
    *(b"Content-Transfer-Encoding: base64\n", b"Content-Transfer-Encoding: uuencode\n"),
    *(b"<blockquote>", b"</p>", b"<![", b"<!--", b"&#x110000;", b"&#", b"9" * 5000, b"<", b">"),
    *(b"On 2 March 2027 ", b"wrote:", b"Round 1", b" shots:", b"random", b"\xc4\xb02"),
]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=8), max_size=30), st.booleans())
def test_anything_gives_an_order_or_our_error(pieces, placing):
    for start in b"To: a@b.c\n", raw("text/html", b""), raw("text/plain", b""):
        with suppress(PaperfleetError):
            order = read_reply(parse_message(start + b"".join(pieces)), Context(PAPER, placing))
            assert not isinstance(order, Fire) or all(cell in PAPER.grid for cell in order.shots)


@given(
    st.lists(st.sampled_from(list(Grid(26, 26))), min_size=1, max_size=12, unique=True),
    st.sampled_from([", ", " ", "\n", "; ", ","]),
    st.sampled_from(["", "Hi,\n\n", "FIRE "]),
    st.sampled_from(["", ".", "\n\nLove,\nGran", "\n\n> A1, A2, A3"]),
)
def test_every_salvo_reads_back(cells, between, above, below):
    text = above + write_shots(cells).replace(", ", between) + below
    assert read(raw("text/plain", text.encode())) == Fire(tuple(cells))
