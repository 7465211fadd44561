import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperfleet.printing.document import Document
from paperfleet.printing.fonts import BOLD, MONO, REGULAR, fit, load, printable, width_of, wrap
from tests.support.pdf import pages_of, text_of


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Łucja, Дмитрий, Νίκος, Nguyễn", "Łucja, Дмитрий, Νίκος, Nguyễn"),
        ("Zoe\u0308", "Zoë"),
        ("张伟", "ZhangWei"),
        ("🦀 Bo", ":crab: Bo"),
        ("a\x00\u202eb\tc", "ab c"),
        ("דוד לוי: C3", "יול דוד: C3"),
        ("علي", "\ufef2\ufee0\ufecb"),
    ],
)
def test_every_script_prints_as_something_readable(text, drawn):
    assert printable(text) == drawn


@given(st.text(), st.sampled_from([REGULAR, BOLD, MONO]))
def test_nothing_prints_as_a_box(text, font):
    assert set(map(ord, printable(text, font))) <= load(font).face.charToGlyph.keys()


def test_text_shrinks_before_it_is_cut():
    assert fit("Bo", 100, 12) == ("Bo", 12)
    assert fit("Bartholomew", width_of("Bartholomew", 9), 12) == ("Bartholomew", pytest.approx(9))
    cut, size = fit("W" * 40, 100, 12)
    assert (cut[-2:], size) == ("W…", 8)
    assert 90 < width_of(cut, size) <= 100


@given(st.text("iW \n", max_size=80))
def test_wrapping_fits_and_loses_nothing(text):
    lines = wrap(text, 50, 10)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(width_of(line, 10) <= 50 for line in lines)


def test_text_stays_text_and_its_font_travels_with_it():
    hostile = "<b>Łucja</b> &amp; ) Tj (\\"
    doc = Document(hostile)
    doc.text(50, 50, hostile)
    pdf = doc.finish()
    assert text_of(pdf) == hostile
    fonts = pages_of(pdf)[0]["/Resources"]["/Font"].values()
    assert [("/FontFile2" in font.get_object()["/FontDescriptor"]) for font in fonts] == [True]
