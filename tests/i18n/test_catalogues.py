"""The catalogues keep in step with the source, and no translation can break a sentence."""

from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from scripts import catalogues, messages

FILES = sorted(catalogues.FOLDER.glob("*.po"))
HITS = ("{player} has one hit", "{player} has {spelled} hits")
LINK = 'Read <a href="{url}">the <b>rules</b></a>.'


def faults(english, translation, language="de"):
    catalogue = Catalog(language)
    catalogue.add(english, translation)
    saved = read_po(BytesIO(catalogues.written(catalogue)))
    return [fault.split(": ")[1] for fault in catalogues.faults(saved)]


@pytest.mark.slow
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_translation_has_a_wrong_blank_or_tag(file):
    assert not list(catalogues.faults(catalogues.read(file)))


@pytest.mark.slow
def test_the_template_is_current_and_three_languages_are_complete():
    """Any other language may be unfinished."""
    template = messages.extract()
    assert catalogues.TEMPLATE.read_bytes() == catalogues.written(template), (
        "Run python -m scripts.catalogues"
    )
    for language in "es", "de", "fr":
        catalogue = catalogues.read(catalogues.FOLDER / f"{language}.po")
        assert not [message.id for message in catalogues.missing(catalogue, template)], language


@pytest.mark.parametrize(
    ("english", "translation", "expected"),
    [
        ("{a} hit {b}", "{b} von {a} getroffen", []),
        ("{a} hit {b}", "", []),
        ("{player} won", "{Spieler} gewinnt", ["nothing fills {Spieler}", "{player} is missing"]),
        ("{player} won", "{player} gewinnt {", ["a blank is a plain {name}"]),
        ("{player} won", "{player} {player.name}", ["a blank is a plain {name}"]),
        ("Won", "{count} gewonnen", ["nothing fills {count}"]),
        (HITS, ("{player} hat einen", "{player} hat {count}"), []),
        (HITS, ("{player} hat einen", "{player} hat viele"), ["{count} is missing"]),
        (HITS, ("{player} hat einen", ""), ["a plural form is empty"]),
        (LINK, '<a href="{url}">Die <b>Regeln</b></a> lesen.', []),
        (LINK, '<a href="{url}">Die <b>Regeln</a></b>.', ["its tags close in the wrong order"]),
        (LINK, '<a href="{url}">Die Regeln</a>.', ["its markup is not that of the English"]),
        ("The {ship}", "[ship|m:Der|Das] {ship}", []),
        (
            "The {ship}",
            "[boot|m:Der|Das] {ship}",
            ["[boot|m:Der|Das] is on no blank of this message"],
        ),
        (HITS, ("{player} a [count|=0:zéro|une]", "{player} a {spelled}"), []),
        ("Won", "<img src=x>Gewonnen", ["its markup is not that of the English"]),
        ("A and B", "A &amp; B", ["its markup is not that of the English"]),
    ],
)
def test_a_wrong_blank_or_tag_is_named(english, translation, expected):
    assert faults(english, translation) == expected


def test_a_singular_that_also_serves_21_must_show_its_count():
    forms = ("{player} 1", "{player} {count}", "{player} {count}")
    assert faults(HITS, forms, "uk") == ["{count} is missing"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "SOURCE", tmp_path)
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogues, "TEMPLATE", tmp_path / "paperfleet.pot")
    (tmp_path / "a.py").write_text('_("It is your turn")\nngettext("One hit", "{count} hits", n)')
    return tmp_path


def test_a_language_starts_with_its_plural_rule_and_counts_what_it_lacks(project, capsys):
    def counted(*languages):
        assert catalogues.main(list(languages)) == 0
        return capsys.readouterr().out

    assert counted("pl") == "pl.po: 2 of 2 missing\n"
    polish = catalogues.read(file := project / "pl.po")
    assert polish.num_plurals >= 3
    polish["It is your turn"].string = "Twoja kolej"
    file.write_bytes(saved := catalogues.written(polish))
    assert (counted("pl"), file.read_bytes()) == ("pl.po: 1 of 2 missing\n", saved)

    (project / "a.py").write_text('_("It is your turn.")')
    assert counted() == "pl.po: 1 of 1 missing\n"
    assert catalogues.read(file)["It is your turn."].string == "Twoja kolej"


def test_the_command_fails_on_a_wrong_blank_and_gives_its_line(project, capsys):
    catalogues.main(["de"])
    file = project / "de.po"
    file.write_text(file.read_text().replace('turn"\nmsgstr ""', 'turn"\nmsgstr "{du}"'))
    assert catalogues.main([]) == 1
    line = file.read_text().splitlines().index('msgid "It is your turn"') + 1
    assert f"de.po, line {line}: nothing fills {{du}}" in capsys.readouterr().out


def test_an_unknown_language_is_refused_and_nothing_is_written(project):
    with pytest.raises(SystemExit, match="xx is no language"):
        catalogues.main(["de", "xx"])
    assert not list(project.glob("*.po*"))
