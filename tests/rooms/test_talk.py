import pytest

from paperfleet.errors import PaperfleetError
from paperfleet.rooms import actions, lobby, talk
from tests.support.table import Party, ok, refusal


def test_a_remark_reaches_the_stream_as_a_view_and_does_not_disturb_the_turn(server):
    party = Party.start(server.http, days_per_turn=1)
    due_at = party.play_round()["due_at"]
    with party.events() as events:
        next(events)
        assert party.call("POST", "/remarks", "Red", text="Take that!").status_code == 201
        heard = next(events)
    assert (heard["event"], "round" in heard, heard["due_at"]) == ("view", False, due_at)
    assert heard["remarks"] == [{"player": "Red", "text": "Take that!", "after_round": 1}]
    assert ok(party.call("PATCH", "", "Red", remarks=False))["remarks"] == []
    assert refusal(party.call("POST", "/remarks", "Blue", text="Hey")) == (409, "remarks_off")


def test_each_seat_has_its_own_rate(make_client):
    party = Party.gather(make_client(rate_limits=True))
    answers = [party.call("POST", "/remarks", "Red", text="👏") for _ in range(11)]
    assert [answer.status_code for answer in answers] == [201] * 10 + [429]
    ok(party.call("POST", "/remarks", "Blue", text="👏"))


TABLE = lobby.join(actions.create_table("Red", "red", [], {}), "Blue", "blue")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" two\r\nlines\u200b ", "two lines"),
        ("<b>&", "<b>&"),
        ("👨‍👩‍👧 ❤️", "👨‍👩‍👧 ❤️"),
        ("é" * 200,) * 2,
    ],
)
def test_a_remark_is_one_line_of_text(typed, kept):
    assert talk.say(TABLE, 1, typed).remarks[0].text == kept


@pytest.mark.parametrize("typed", ["", " \u200d", "a\x00", "a\u202eb", "\ud800", "x" * 201])
def test_a_remark_that_is_empty_hidden_or_long_is_refused(typed):
    with pytest.raises(PaperfleetError):
        talk.say(TABLE, 1, typed)


def test_a_chatterbox_uses_up_only_their_own_share():
    table = TABLE
    for _ in range(talk.MAX_REMARKS // 2):
        table = talk.say(table, 1, "Ha")
    with pytest.raises(PaperfleetError, match="used up"):
        talk.say(table, 1, "Ha")
    assert talk.say(table, 2, "Hush").remarks[-1].player == "Blue"


def test_a_visitor_who_renames_and_rejoins_uses_up_nobody_elses_remarks():
    table = talk.say(TABLE, 2, "Hello")
    for visit in range(3):
        table = lobby.join(table, "Pest", "pest")
        for _ in range(talk.MAX_REMARKS_EACH):
            table = talk.say(table, table.seats_made, "Ha")
        table = lobby.rename(table, table.seats_made, f"Pest {visit}")
        with pytest.raises(PaperfleetError, match="used up"):
            talk.say(table, table.seats_made, "Ha")
        table = lobby.remove(table, table.seats_made)
    remarks = talk.say(table, 1, "Hush").remarks
    assert (remarks[0].text, remarks[-1].text, len(remarks)) == ("Hello", "Hush", talk.MAX_REMARKS)
