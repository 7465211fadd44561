"""tests/browser/choices.test.js reads the same cases."""

import json
from gettext import NullTranslations
from pathlib import Path

import pytest
from jinja2 import Environment

from paperfleet import i18n
from paperfleet.game.rules import CLASSIC, PAPER
from paperfleet.game.titles import ship_title
from paperfleet.i18n import catalogues, choices, formats, templates

SHARED = json.loads(
    (Path(__file__).parents[1] / "fixtures/both-languages/choices.json").read_text("utf-8")
)


class Saying(NullTranslations):
    """Every message has the same translation."""

    def __init__(self, translation):
        super().__init__()
        self.translation = translation

    def gettext(self, message):
        return {i18n.NOUNS: SHARED["nouns"], "a": self.translation}.get(message, message)

    def ngettext(self, *_message):
        return self.translation

    pgettext = ngettext

    def plural(self, count):
        return SHARED["forms"][str(count)]


@pytest.mark.parametrize("case", SHARED["cases"], ids=lambda case: case["shown"])
def test_every_call_makes_the_same_choice(case, monkeypatch):
    for module in (i18n, templates):
        monkeypatch.setattr(module, "catalogue", lambda _language: Saying(case["translation"]))
    templates.install(pages := Environment(autoescape=True))
    blanks = case["blanks"]
    assert {
        i18n._("a", **blanks),
        i18n.pgettext("a", "b", **blanks),
        i18n.ngettext("a", "b", 2, **blanks),
        pages.from_string("{{ _('a', **blanks) }}").render(blanks=blanks),
    } == {case["shown"]}
    assert not list(choices.faults(case["translation"], blanks, SHARED["nouns"]))


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("[boat|m:Der|Das]", "no blank"),
        ("[ship|Der|Das]", "known label"),
        ("[ship|x:Der|Das]", "known label"),
        ("[ship|Das]", "known label"),
        ("[ship|m:Der|n:Das]", "last option"),
        ("[ship|m:Der|Das {ship}", "outside"),
        ("[{ship}|m:Der|Das]", "outside"),
        ("[ship|m:[ship|vowel:a|b]|Das]", "outside"),
    ],
)
def test_a_malformed_choice_is_named(translation, fault):
    (found,) = choices.faults(translation, {"ship"}, SHARED["nouns"])
    assert fault in found


@pytest.mark.slow
@pytest.mark.parametrize("language", catalogues.languages())
def test_a_language_that_lists_genders_has_one_for_every_standard_ship(language):
    with i18n.in_language(language):
        nouns = i18n.translate(i18n.NOUNS)
        titles = {ship_title(ship.name) for ship in (*PAPER.ships, *CLASSIC.ships)}
    if language != "en" and nouns == i18n.NOUNS:
        pytest.skip("It lists none.")
    assert not [title for title in titles if not choices.gender_of(title, nouns)]


def test_only_english_capitalises_each_word_of_a_name():
    assert formats.titled("patrol boat") == "Patrol Boat"
    with i18n.in_language("de"):
        assert formats.titled("kleines U-Boot") == "Kleines U-Boot"


@pytest.mark.parametrize(
    ("kind", "listed"),
    [
        ("and", "Ana, Leo e Inés|H3 e I4|Ana e Hilda|Ana y Hierro|Inés y Olga"),
        ("or", "Ana u Olga|3, 5 u 8|9 u 11|9 o 110|Olga o Inés"),
    ],
)
def test_a_spanish_list_is_joined_as_a_browser_joins_it(kind, listed):
    with i18n.in_language("es"):
        for text in listed.split("|"):
            assert formats.listing(text.replace(",", " ,").split()[::2], kind) == text


def test_spanish_does_not_guess_the_gender_of_a_house_rule_s_ship():
    with i18n.in_language("es"):
        said = [
            i18n._("The {ship} was already sunk.", ship=ship) for ship in ("crucero", "fragata")
        ]
    assert said == ["El crucero ya estaba hundido.", "El barco fragata ya estaba hundido."]
