"""Which language a server answers in, and its scripts in that language."""

import re

import pytest

from paperfleet.browser.script_translation import translated
from paperfleet.i18n import catalogues, in_language, ngettext
from paperfleet.server import assets

BRAZILIAN = r"""
msgid ""
msgstr ""
"Language: pt_BR\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

msgid "Menu"
msgstr "Card\"ápio\n"

msgctxt "noun"
msgid "Download"
msgstr "Transferência"

msgid "a hit"
msgid_plural "{count} hits"
msgstr[0] "um acerto"
msgstr[1] "{count} acertos"

msgid "a miss"
msgid_plural "{count} misses"
msgstr[0] "um erro"
msgstr[1] ""

#, fuzzy
msgid "Fire"
msgstr "Incêndio"
"""
PAGE = {"Accept": "text/html"}


@pytest.fixture
def brazilian(tmp_path, monkeypatch):
    def forget():
        for cached in catalogues._files, catalogues.best_language, assets.assets_edition:
            cached.cache_clear()

    (tmp_path / "pt_BR.po").write_text(BRAZILIAN, encoding="utf-8")
    monkeypatch.setattr(catalogues, "_OWN_FOLDER", tmp_path)  # whichever others there come to be
    forget()
    yield
    forget()


def language_of(page):
    return re.search(r'<html lang="(.*?)"', page.text)[1]


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({}, "en"),
        ({"Accept-Language": "pt-br"}, "pt-BR"),
        ({"Accept-Language": "nl,pt-PT;q=0.9,en;q=0.8"}, "pt-BR"),
        ({"Accept-Language": "pt-BR", "Cookie": "a=b; paperfleet-language=en"}, "en"),
        ({"Accept-Language": "pt-BR", "Cookie": "paperfleet-language=gone"}, "pt-BR"),
    ],
)
def test_a_page_follows_the_choice_and_then_the_browser(brazilian, client, headers, language):
    page = client.get("/rules", headers=PAGE | headers)
    assert language_of(page) == language
    assert {"Accept-Language", "Cookie"} <= set(page.headers["Vary"].split(", "))
    assert client.get("/manifest.webmanifest", headers=headers).json()["lang"] == language


def test_a_scripts_request_names_its_own_language(brazilian, client):
    headers = {"Accept-Language": "en", "Cookie": "paperfleet-language=pt-BR"}
    assert language_of(client.get("/rules", headers=headers)) == "en"


def test_a_new_catalogue_is_all_that_a_language_takes(brazilian, client):
    page = client.get("/", headers={"Accept-Language": "pt"}).text
    assert "pt-BR" in re.search(r'data-languages="(.*?)"', page)[1].split()
    folder = re.search(r'src="(.*)every-page\.js"', page)[1]
    script = client.get(f"{folder}i18n.js")
    assert "Number((n > 1))" in script.text
    assert "immutable" in script.headers["Cache-Control"]


def test_an_unfinished_plural_is_english_by_the_english_rule(brazilian):
    with in_language("pt_BR"):
        assert ngettext("a hit", "{count} hits", 0) == "um acerto"
        assert ngettext("a miss", "{count} misses", 0) == "0 misses"


@pytest.mark.parametrize(
    ("script", "served"),
    [
        (
            "[_(\n\"Menu\",\n), richText('Menu', {})]",
            r'[_(⏎"Card\"ápio\n",⏎), richText("Card\"ápio\n", {})]',
        ),
        ('pgettext("noun", "Download")', 'pgettext("", "Transferência")'),
        (
            'ngettext("a hit", "{count} hits", n)',
            'ngettext(["um acerto", "{count} acertos"], "", n)',
        ),
        ('ngettext("a miss", "{count} misses", n)', None),
        ('_("Fire") + _("Download") + my_("Menu") + "Menu"', None),
    ],
)
def test_only_whole_translations_are_put_into_a_script(brazilian, script, served):
    assert translated(script, "pt_BR") == (served or script).replace("⏎", "\n")
