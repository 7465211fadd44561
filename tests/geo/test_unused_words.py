"""Whatever a reader passes over is shown to the person who wrote it."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from paperfleet.cli.main import app
from paperfleet.errors import PaperfleetError
from paperfleet.geo.cache import notes_on
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt import actions as hunt
from paperfleet.geo.hunt.cards import read_card
from paperfleet.geo.position_reader import read_typed
from paperfleet.geo.series import actions as series
from paperfleet.geo.series.bodies import CacheMove, TypedPosition

PLACE = "N 46° 17.382 W 119° 08.047"
SUM = "Sum 2 of 2: N 3616595 W 97023862 check 17"
TOLD = f'Read as {PLACE}. Not used: "mirrored".'


def geo(*args):
    return CliRunner().invoke(app, ["geo", *map(str, args)], catch_exceptions=False)


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        (f"{PLACE}.", ()),
        ("Latitude, longitude: 46.2897, -119.134117", ()),
        ("North 46 deg 17.382 min West 119 deg 08.047 min", ()),
        (f"{PLACE}, go left a bit!", ("go left a bit",)),
        (f"Stage 2: {PLACE} by the Oak (Straße)", ("Stage 2", "by the Oak", "Straße")),
        (f"( {PLACE} mirrored )", ("mirrored",)),
        ("Final at 46.2897, -119.134117 (mirrored)", ("Final at", "mirrored")),
    ],
)
def test_a_positions_unused_words_are_as_typed(text, unused):
    reading = read_typed(text)
    assert (str(reading.position), reading.unused) == (PLACE, unused)


@pytest.mark.parametrize(
    ("card", "remark", "unused"),
    [
        ("N 40 1_.__3 W 111 3_._4_", "{} go left a bit", ("go left a bit",)),
        ("A=3, B=4", "Hit! {} mirrored", ("Hit", "mirrored")),
        ("A=3", "**{}**", ()),
        ("A=3", "Card 2 of 5: {}", ()),
        (SUM, "mirrored {}, wet card", ("mirrored", "wet card")),
        (f"{SUM} (edition 2 on 1 card)", "{} wet", ("wet",)),
        ("", "{}mirrored", ("mirrored",)),
    ],
)
def test_a_card_names_its_remarks_and_means_the_same(card, remark, unused):
    plain, read = read_card(card), read_card(remark.format(card))
    assert (plain.unused, read.unused, read) == ((), unused, plain)


@pytest.mark.parametrize("remark", ["plus seven", "then fifty feet north"])
def test_a_sum_takes_no_remark_that_is_known_to_change_it(remark):
    with pytest.raises(PaperfleetError):
        read_card(f"{SUM} {remark}")


_WORDS = st.lists(st.sampled_from(["Mirrored", "left", "gespiegelt", "à", "左へ"]), max_size=3)


@settings(derandomize=True, deadline=None)
@given(_WORDS, st.sampled_from([PLACE, SUM, "A=3", "N 40 1A.BCD"]), _WORDS)
def test_every_word_is_told_or_refused(before, text, after):
    for read in read_typed, read_card:
        try:
            unused = read(" ".join([*before, text, *after])).unused
        except PaperfleetError:
            continue
        assert " ".join(unused).split() == before + after


@pytest.mark.parametrize(
    "file",
    [
        f"Name,Coordinates\nOak,{PLACE} mirrored",
        f"Name,Coordinates,Posted\nOak,N 46 17.000 W 119 08.000,{PLACE} mirrored",
        f"Oak,{PLACE} mirrored",
        f"Oak,A1,{PLACE},mirrored",
    ],
)
def test_a_spreadsheet_tells_of_a_remark(file):
    assert notes_on(read_caches(file.encode())) == [f'For "Oak": {TOLD}']


def test_commands_tell_on_standard_error(tmp_path):
    told, plain = (geo("position", "--json", text) for text in (f"{PLACE} mirrored", PLACE))
    assert (told.stdout, told.stderr, plain.stderr) == (plain.stdout, f"{TOLD}\n", "")
    log = tmp_path / "log.txt"
    log.write_text(f"C6: patrol boat, {PLACE} mirrored # a note")
    told = geo("hunt", log, "--json")
    assert json.loads(told.stdout)["ships"]["patrol boat"]["stage"] == "located"
    assert (
        told.stderr == f"""The patrol boat's cards give {PLACE}. Not used, from C6: "mirrored".\n"""
    )


def test_the_pages_are_told():
    text = f"{PLACE} mirrored"
    assert series.check_position(TypedPosition(text=text))["notes"] == [TOLD]
    move = CacheMove(series=series.sample()["series"], cache="A1", position=text)
    assert series.move(move)["steps"][0] == TOLD
    view = hunt.view(hunt.start_from_log(f"C6: destroyer, {text}".encode()))
    assert view["targets"]["destroyer"]["unused"] == ['Not used, from C6: "mirrored".']
