from datetime import date

import pytest
from jinja2 import Environment

from paperfleet.game.titles import ship_title
from paperfleet.i18n import catalogues, formats, in_language, ngettext, templates
from tests.support.pseudo import TAG, accented


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("*", "en"),
        ("zz, EL-gr;q=0.8, en;q=0.7", TAG),
        ("en-US,en;q=0.9,el;q=0.8", "en"),
        ("el;q=0", "en"),
        ("en;q=x,el;q=0.1", TAG),
    ],
)
def test_the_best_known_language_is_chosen(pseudo_known, header, language):
    assert catalogues.best_language(header) == language


def test_a_language_lasts_only_as_long_as_its_work(pseudo_known):
    with in_language(TAG):
        assert [ship_title("sub"), ship_title("raft")] == [accented("sub"), "raft"]
        assert formats.number(1234.5, 1) == "1.234,5"
    assert ship_title("sub") == "sub"


def test_a_weekday_is_written_in_full():
    with in_language("de"):
        assert formats.weekday(date(2026, 6, 3)) == "Mittwoch, 3. Juni"


def test_english_counts_lists_and_dates():
    hits = [ngettext("{spelled} hit", "{spelled} hits", count) for count in (0, 1, 21)]
    assert formats.listing(hits) == "no hits, one hit and 21 hits"
    assert formats.listing("abc", "or") == "a, b or c"
    assert formats.day(date(2026, 6, 3)) == "3 June 2026"


def test_a_blank_and_stray_markup_stay_text_in_a_template():
    templates.install(pages := Environment(autoescape=True))
    page = pages.from_string("""{{ _('<b>{name}</b> "won" <img>', name="<i>{name}") }}""")
    assert page.render() == "<b>&lt;i&gt;{name}</b> &#34;won&#34; &lt;img&gt;"
