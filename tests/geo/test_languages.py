"""A series keeps its language, and what it prints serves a hunter in any other."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from paperfleet.cli.main import app
from paperfleet.errors import PaperfleetError
from paperfleet.game.rules import CLASSIC, Ship
from paperfleet.game.titles import ship_title
from paperfleet.geo.compass import with_letters
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.hunt.assembly import assemble
from paperfleet.geo.hunt.cards import read_card
from paperfleet.geo.hunt.edits import checked_entry
from paperfleet.geo.hunt.entry_reader import read_ships
from paperfleet.geo.hunt.finds import finds_among
from paperfleet.geo.hunt.log import read_log, write_entry, write_header
from paperfleet.geo.hunt.other_readings import bare_card
from paperfleet.geo.hunt.status import assess
from paperfleet.geo.position import travel
from paperfleet.geo.position_reader import read_position, read_typed
from paperfleet.geo.series import upkeep
from paperfleet.geo.series.build import Plan
from paperfleet.geo.series.details import SIZES, Details
from paperfleet.geo.series.listings import log_header, published_lines
from paperfleet.geo.series.model import MAX_TITLE, target_named
from paperfleet.geo.series.mysteries import read_secrets, set_aside_listings
from paperfleet.geo.series.outputs import all_files, reprint_pdf
from paperfleet.geo.series.public import MAX_LISTING_NAME, publish
from paperfleet.geo.series.series_file import read_series, write_series
from paperfleet.geo.titles import mystery_name, target_heading
from paperfleet.i18n import _, call_in_language, in_language, pgettext, translate
from paperfleet.i18n.catalogues import languages
from tests.support.hunt_page import HuntPage
from tests.support.hunts import host
from tests.support.pdf import pages_of, reader_of, text_of
from tests.support.series import SMALL, files, series_of, trails_gpx
from tests.support.series_page import downloaded
from tests.support.speakers import Speaker, english_words

FIXTURES = Path(__file__).parents[1] / "fixtures"
CARD = "N 40 1_.__3 W 111 3_._4_"
FORMATS = "Sum of check edition on card cards"


@cache
def series_in(language, split="digits"):
    """With a card of a second edition."""
    series = series_of(SMALL, language=language, split=split)
    to = travel(series.mysteries["patrol boat"].secret, 40, 900)
    return upkeep.move(series, "patrol boat", to, None, Random(1)).series


def pasted(series, place):
    """All the words of a printed card, as a PDF reader or a phone's camera gives them."""
    (page,) = pages_of(reprint_pdf(series, "a4", [place]))
    lines = []
    page.extract_text(visitor_text=lambda text, *_more: lines.append(text.strip()))
    _remark, _title, *card = filter(None, lines)
    return "\n".join([" ".join(card[:2]), *card[2:]] if place in series.caches else card)


def language_of(pdf):
    return reader_of(pdf).root_object["/Lang"]


def command(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False).stdout


@pytest.mark.parametrize("split", ["digits", "sums"])
@pytest.mark.parametrize("language", languages())
def test_whole_cards_pasted_into_a_log_or_a_page_give_their_lines_alone(language, split):
    series = series_in(language, split)
    cards = {place: pasted(series, place) for place in (*series.caches, *series.fleet)}
    hunt = read_log("\n".join([*log_header(publish(series)), *cards.values()]))
    assert [write_entry(entry) for entry in hunt.entries] == [
        card.log_line if (card := series.card_in(place)) else f"{place}: miss" for place in cards
    ]
    assert assess(hunt).final.position == series.mysteries["final"].secret
    for card in series.cards:
        cell, kind = (str(card.cell), "hit") if card.cell else (None, "sank")
        typed = cards[card.cell or card.ship]
        sent = {"kind": kind, "cell": cell, "ship": card.ship, "card": typed, "note": ""}
        assert checked_entry(series.rules, sent).card == card.text


def test_the_heading_of_another_ships_card_is_not_dropped():
    sent = {"kind": "hit", "cell": "A1", "ship": "submarine", "note": ""}
    typed = f"TREFFER! Zerstörer {CARD}"
    assert checked_entry(CLASSIC, sent | {"card": typed}).card == typed


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("C6: agua", "C6: miss"),
        ("c6 WASSER, schöner Ort", "C6: miss  # schöner Ort"),
        ("C6 : à l’eau", "C6: miss"),
        ("C6 a l'eau", "C6: miss"),
        ("C6: kein Treffer", "C6: miss"),
        ("C6: Treffer", "C6: hit"),
        ("C6 : touche !", "C6: hit"),
        ("C6: nicht gefunden", "C6: missing"),
        ("C6: no encontrado", "C6: missing"),
        ("C6: trouvée", "C6: found"),
        ("C6: miss # Auf zum Versteck!", "C6: miss  # Auf zum Versteck!"),
        (f"E5 ¡TOCADO! Destructor {CARD}", f"E5: destroyer, {CARD}"),
        (
            f"E5: Zerstoerer, {CARD} kaertchen hierlassen. im log nichts verraten",
            f"E5: destroyer, {CARD}",
        ),
        ("E5: Treffer, U-Boot, A=3", "E5: submarine, A=3"),
        ("E5 : porte-avions touché, A=3", "E5: aircraft carrier, A=3"),
        ("Schiffe versenken E5: Wasser", "E5: miss"),
        ("U-Boot versenkt: A=3", "Sank submarine: A=3"),
        ("Hundido el acorazado: A=3", "Sank battleship: A=3"),
        ("Tu as coulé mon cuirassé COULÉ ! Pour la finale : A=3", "Sank battleship: A=3"),
        ("Formel Zerstörer: N 40 1A.BCD", "Formula destroyer: N 40 1A.BCD"),
        ("Formule finale : N 40 1A.BCD", "Formula final: N 40 1A.BCD"),
        ("Final gefunden", "Found final"),
        ("C6 Treffer auf dem U-Boot", "C6: submarine"),
        ("C6 tocado en el portaviones", "C6: aircraft carrier"),
        ("C6 touché contre-torpilleur", "C6: destroyer"),
        ("C6 touché torpilleur", "C6: patrol boat"),
        (f"E5 Isarflotte TREFFER! Zerstörer {CARD}", f"E5: destroyer, {CARD}"),
        ("J’ai trouvé la finale", "Found final"),
    ],
)
def test_a_log_takes_any_languages_words_and_is_kept_in_its_own(typed, kept):
    assert [write_entry(entry) for entry in read_log(typed).entries] == [kept]


@pytest.mark.parametrize(
    "typed",
    ["A1, A2 y I3: agua", "A1 et A2 et I3 : à l’eau", "Wasser: A1 A2 und I3", "A1 A2 e I3 agua"],
)
def test_a_list_of_cells_is_joined_in_any_language(typed):
    assert [str(entry.cell) for entry in read_log(typed).entries] == ["A1", "A2", "I3"]


@pytest.mark.parametrize(
    "heading",
    ["Tag 2", "Jour 2 :", "Día 2", "Samstag, 2. März 2027", "le 1er janv.", "Sabado 2 de enero"],
)
def test_a_day_may_be_headed_in_any_language(heading):
    assert len(read_log(f"A1 agua\n{heading}\nA2 agua").entries) == 2
    with pytest.raises(PaperfleetError, match="Can't read"):
        read_log(f"A1 agua\n{heading} B=4\nA2 agua")


@pytest.mark.parametrize(
    "typed",
    [
        "Serie: Isar|Spielfeld: 6x6|Schiffe: Kreuzer 3 und Zerstoerer 2|Berühren: nein|Diagonal: ja"
        "|Final: keins|Edition Zerstörer: 2",
        "Chasse : Isar|Grille : 6x6|Navires : croiseur 3, Zerstörer 2|Se toucher : non"
        "|Diagonales : oui|Finale : non|Édition destroyer : 2",
        "Titulo: Isar|Cuadrícula: 6x6|Barcos: crucero 3 y destructor 2|Tocarse: no|Diagonales: sí"
        "|Final: ninguno|Edición destructor: 2",
    ],
)
def test_a_logs_header_is_read_in_any_language(typed):
    assert "|".join(write_header(read_log(typed.replace("|", "\n")))) == (
        "Hunt: Isar|Grid: 6x6|Ships: cruiser 3, destroyer 2|Touching: no|Diagonals: yes"
        "|Final: none|Edition destroyer: 2"
    )


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("faulty", ["A1: zzz", "Edition zzz: 2"])
def test_the_header_line_that_a_refusal_suggests_is_read(language, faulty):
    with in_language(language), pytest.raises(PaperfleetError) as refusal:
        read_log(faulty)
    example = re.findall(r"\w+(?: [\w -]+)?: [\w ,-]*[0-9]", refusal.value.message)[-1]
    assert write_header(read_log(example))[-1] in (
        "Ships: battleship 4, cruiser 3",
        "Edition aircraft carrier: 2",
    )


@pytest.mark.parametrize(
    ("typed", "example"),
    [
        (f"{CARD} (edición 2 en 2 tarjetas)", "edition 2 on 3 cards"),
        (f"{CARD} (Ausgabe 2)", "edition 2 on 3 cards"),
        ("Somme 3 sur 3 : N 8367630 E 21020209 contrôle 38", "Sum 2 of 5"),
        ("N 8367630 E 21020209", "Sum 2 of 5"),
    ],
)
def test_a_hunter_who_translates_a_cards_line_is_told_to_copy_it(typed, example):
    with pytest.raises(PaperfleetError, match=f"Copy all of it, like .?{example}"):
        read_card(typed)
    assert bare_card(typed) is None


def test_an_edition_may_have_the_accent_that_a_french_keyboard_gives_it():
    assert read_card(f"{CARD} (édition 2 on 2 cards)") == read_card(
        f"{CARD} (edition 2 on 2 cards)"
    )


@pytest.mark.parametrize(
    "heading", ["", "Schiff;Koordinaten\n", "Barco;Coordenadas\n", "Was;Position\n"]
)
def test_a_row_with_decimal_commas_is_not_taken_for_the_headings(heading):
    rows = "U-Boot;N 48° 13,516 E 011° 23,153\nFinal;N 48° 14,311 E 011° 23,693"
    caches = read_caches((heading + rows).encode())
    assert [str(cache.position)[:12] for cache in caches] == ["N 48° 13.516", "N 48° 14.311"]
    if "Was" not in heading:
        assert [cache.name for cache in caches] == ["U-Boot", "Final"]


@pytest.mark.parametrize("language", languages())
def test_each_catalogue_brings_its_compass_and_no_word_has_two_meanings(language):
    for letter, english in zip("NSEW", ("north", "south", "east", "west"), strict=True):
        words = call_in_language(language, pgettext, "typed in a position", english).split(", ")
        assert {with_letters(word) for word in words} == {letter}


def test_a_card_for_the_final_with_no_ship_named_is_not_added_to_the_line_above():
    with pytest.raises(PaperfleetError) as refusal:
        read_log(f"E5: Zerstörer\nVERSENKT! Fürs Final:\n{CARD}")
    assert refusal.value.line == 2


@pytest.mark.parametrize("language", languages())
def test_what_is_shown_of_ships_results_and_sizes_is_read_back_in_english(language):
    series = series_in(language)
    miss = next(cell for cell in series.caches if not series.card_in(cell))
    for cell in miss, series.cards[0].cell:
        series = upkeep.retire(series, cell).series
    targets = Plan().targets
    with in_language(language):
        results = [
            pgettext("a cache's result", kind) for kind in ("miss", "hit", "found", "missing")
        ]
        published = published_lines(publish(series))
        titles = [ship_title(ship.name) for ship in CLASSIC.ships]
        names = [mystery_name("W" * MAX_TITLE, target) for target in targets]
        sizes = [translate(size) for size in SIZES]
        headings = _("Cell"), _("latitude"), _("longitude"), _("Size"), _("Terrain")
    kinds = [read_log(f"A1: {word}").entries[0].kind for word in results]
    assert kinds == ["miss", "hit", "found", "missing"]
    lines = {write_entry(entry) for entry in read_log("\n".join(published)).entries}
    assert lines == {f"{miss}: miss", series.cards[0].log_line}
    assert read_ships(", ".join(titles)) == CLASSIC.ships
    assert [target_named(name, targets) for name in names] == targets
    assert max(map(len, names)) <= MAX_LISTING_NAME
    rows = [f"A{n};40,2;-111,6;{size};2,5" for n, size in enumerate(sizes, 1)]
    caches = read_caches("\n".join([";".join(headings), *rows]).encode())
    assert [Details.of(cache) for cache in caches] == [
        Details(container=size, terrain=2.5) for size in SIZES
    ]
    assert (str(caches[0].cell), *caches[0].position) == ("A1", 40.2, -111.6)


@pytest.mark.parametrize("language", languages())
def test_a_series_gpx_is_known_again_in_english(language):
    series = series_in(language)
    listed = read_caches(all_files(series)["public/caches.gpx"]())
    assert {Details.of(cache).description for cache in listed} == {""}
    untyped = [replace(cache, kind="") for cache in listed[:-1]]
    assert list(set_aside_listings(untyped, SMALL.targets)[1]) == list(series.fleet)
    found = [replace(cache, found=True) for cache in listed if not cache.cell]
    finds = finds_among([*listed[:16], *found], series.rules, [*listed[:16], *found]).entries
    assert [entry.place for entry in finds] == ["sank destroyer", "sank patrol boat", "won"]
    secrets = read_caches(all_files(series)["private/secrets.gpx"](), children=True)
    assert len(read_secrets(secrets, SMALL.targets)) == 3


def test_a_posted_position_may_be_marked_in_any_language():
    file = "Nombre;Coordenadas\nDestructor;40,2 -111,6\nZerstörer Listing;40,21 -111,6\n"
    (secret,) = read_secrets(read_caches(file.encode()), ["destroyer"]).values()
    assert (secret.position.lat, secret.posted.lat) == (40.2, 40.21)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Nord 50° 41,209 Ost 7° 03,518", "N 50° 41.209 E 007° 03.518"),
        ("Sur 33 26,500 Oeste 70 39,250", "S 33° 26.500 W 070° 39.250"),
        ("NORD 48 23,400 OUEST 4 29,100", "N 48° 23.400 W 004° 29.100"),
        ("48° 23,400 nord 4° 29,100 est", "N 48° 23.400 E 004° 29.100"),
        ("Süd 22 34,000 Osten 17 05,000", "S 22° 34.000 E 017° 05.000"),
    ],
)
def test_whole_words_and_decimal_commas_are_read_in_a_position_and_on_a_card(typed, meant):
    assert str(read_position(typed)) == str(assemble([typed]).position) == meant
    halves = re.sub(",[0-9]", ",_", typed), re.sub("(,[0-9])[0-9]", r"\1_", typed)
    assert str(assemble(list(halves)).position) == meant


@pytest.mark.parametrize("language", languages())
def test_o_is_never_guessed_from_the_readers_language(language):
    with in_language(language):
        for read in read_position, lambda text: assemble([text]).faults[0]:
            try:
                fault = read("N 50 41,209 O 7 03,518")
            except PaperfleetError as error:
                fault = error
            assert fault.code == "ambiguous"


@pytest.mark.parametrize(
    "typed",
    [
        "Breite 50,6868 Länge 7,0586",
        "50 Grad 41,208 Minuten Nord 7 Grad 3,516 Minuten Ost",
        "N 50° 41,208 E 7° 03,516 ¡buena suerte!",
        "N 50° 41,208 E 7° 03,516 « bonne chance ! »",
    ],
)
def test_other_languages_labels_and_marks_are_no_obstacle(typed):
    assert str(read_position(typed)) == "N 50° 41.208 E 007° 03.516"


@pytest.mark.parametrize("remark", ["danach sieben Schritte", "más doce", "huit pas", "Peilung"])
def test_a_remark_that_moves_a_position_is_refused_in_them_too(remark):
    with pytest.raises(PaperfleetError, match="could change the position"):
        read_typed(f"N 50° 41,208 E 7° 03,516 {remark}")


def test_a_series_file_has_a_new_version_only_if_it_needs_one():
    stored = (FIXTURES / "series-4.json").read_text()
    assert (series := read_series(stored)).language == "de"
    assert write_series(series) == stored
    assert json.loads(write_series(replace(series, language="en")))["version"] == 2
    assert read_series((FIXTURES / "series-3.json").read_text()).language == "en"
    with pytest.raises(PaperfleetError, match=r'"xx", which is missing here. Choose en, .*es'):
        all_files(read_series(stored.replace('"de"', '"xx"')))


@pytest.mark.parametrize("language", languages())
def test_a_series_own_ship_keeps_its_name_though_that_is_a_title_in_the_readers_language(language):
    titles = (call_in_language(language, ship_title, name) for name in ("cruiser", "patrol boat"))
    ships = tuple(Ship(title.lower(), 2) for title in titles)
    series = series_of(SMALL, rules=replace(SMALL.rules, ships=ships))
    with in_language(language):
        assert read_series(write_series(series)).rules.ships == ships
        assert read_log("\n".join([*log_header(publish(series)), "A1: miss"])).rules.ships == ships


def test_the_commands_keep_a_series_language_and_speak_english(tmp_path):
    caches, secrets, out = tmp_path / "caches.csv", tmp_path / "secrets.csv", tmp_path / "out"
    for path, content in zip((caches, secrets), files(), strict=True):
        path.write_bytes(content)
    game = "--grid", "4x4", "--ships", "Zerstörer 3, Patrouillenboot 2", "--seed", 1
    said = command("geo", "build", caches, "--secrets", secrets, *game, "-o", out, "--language=DE")
    assert "Schiffe versenken: 19 caches and 7 cards" in said
    command("geo", "retire", out, "A1")
    listing = out / "public/listings/mystery-destroyer.txt"
    assert "Du hast meinen Zerstörer versenkt" in listing.read_text()
    assert {language_of(path.read_bytes()) for path in out.rglob("*.pdf")} == {"de"}
    for options, language in ((["--language", "fr"], "fr"), ([], "de")):
        assert command("geo", "reprint", out, "A2", *options).startswith("Wrote one card")
        assert language_of((out / "private/reprint.pdf").read_bytes()) == language
    command("geo", "files", out, "--out", out, "--language", "es")
    assert "Has hundido mi destructor" in listing.read_text()
    assert read_series((out / "private/series.json").read_bytes()).language == "es"


def test_a_plans_language_is_in_the_command_that_it_suggests(tmp_path):
    (trails := tmp_path / "trails.gpx").write_bytes(trails_gpx([(0, 0), (0, 6000)]))
    options = "--count", 16, "--seed", 1, "--language", "de-AT"
    said = command("geo", "plan", trails, *options, "-o", tmp_path / "draft.json")
    assert said.endswith(" --language de --out FOLDER\n")


@pytest.mark.parametrize("words", [["sheet"], ["puzzle", "--count", 1]])
def test_sheets_and_booklets_take_a_language(words, tmp_path):
    pdf = tmp_path / "made.pdf"
    assert command(*words, "-o", pdf, "--language", "es-MX") == f"Wrote {pdf}.\n"
    assert language_of(pdf.read_bytes()) == "es"
    assert round(reader_of(pdf.read_bytes()).pages[0].mediabox.height) == 842  # A4
    assert not english_words("es") & set(re.findall(r"\w+", text_of(pdf.read_bytes()).lower()))
    with pytest.raises(PaperfleetError, match=r'called "xx". Choose en, .*es'):
        command(*words, "-o", pdf, "--language", "xx")


def test_a_route_prints_in_the_language_asked_for_and_refuses_in_the_askers(client):
    def post(path, asker, **body):
        return client.post(f"/ui/{path}", json=body, headers={"Accept-Language": asker})

    sheet = {"rules": "paper", "players": "2", "paper": "a4"}
    assert language_of(post("sheets", "fr", **sheet).content) == "fr"
    assert language_of(post("sheets", "fr", **sheet, language="de").content) == "de"
    refused = post("sheets", "en", **sheet | {"players": "13"}, language="de").json()["error"]
    assert "2 to 12 players" in refused["message"]
    card = {"series": write_series(series_in("de")), "caches": ["A1"], "paper": "a4"}
    assert language_of(post("series/reprint", "fr", **card).content) == "de"
    assert language_of(post("series/reprint", "fr", **card, language="es").content) == "es"
    public = f"/series/{host(client, series_in('de'))['id']}"
    assert language_of(client.get(f"{public}/tracking-sheet-a4.pdf?language=fr").content) == "fr"


class Reader(Speaker):
    """Sees to it before each tap that no English is shown."""

    def tap(self, message, **blanks):
        dialogs = self.page.locator("dialog[open]")
        scope = dialogs.last if dialogs.count() else self.page
        button = scope.get_by_role("button", name=self.say(message, **blanks), exact=True).last
        expect(button).to_be_visible()
        self.assert_no_english(FORMATS)
        button.click()


def test_a_hunt_is_won_in_spanish_with_cards_printed_in_german(server, open_page):
    """The owner changes the series to German, and the hunter's outing follows a later switch."""
    plain = series_of(SMALL, language="fr")
    caches = {cell: replace(cache, name="") for cell, cache in plain.caches.items()}
    hosted = host(server.http, replace(plain, caches=caches))
    page = open_page(f"{server.url}/series/manage#{hosted['id']}.{hosted['token']}", locale="es")
    owner = Reader(page, "es")
    expect(page.locator("#language select")).to_have_value("fr")
    page.select_option("#language select", "de")
    owner.tap("Change the language")
    expect(page.locator("#language select")).to_have_value("de")
    saved = downloaded(page, owner.say("Download: {name}", name="series.json"))
    series = read_series(saved.read_bytes())
    assert "TREFFER! Zerstörer" in pasted(series, series.cards[0].cell)

    page.goto(f"{server.url}/hunt?series={hosted['id']}")
    hunt, hunter = HuntPage(page), Reader(page, "es")
    hunter.tap("Start the hunt")
    hunter.tap("Outing")
    page.get_by_role("textbox", name=hunter.say("Start from")).fill("A1")
    hunter.tap("Plan it")
    start = page.locator(".sketch [data-says=start]")
    expect(start).to_have_text(call_in_language("es", pgettext, "of a route", "Start"))
    hunter.tap("Grid")

    def save_card(label, place, verb, **blanks):
        hunt.sheet.get_by_label(hunter.say(label)).fill(pasted(series, place))
        hunter.tap(verb, **blanks)
        expect(hunt.sheet).to_have_count(0)

    miss = next(cell for cell in series.caches if not series.card_in(cell))
    hunt.cell(miss).click()
    hunter.tap("Miss")
    lines = [f"{miss}: miss"]
    for ship, line in series.fleet.items():
        title = call_in_language("es", ship_title, ship)
        for cell in line:
            hunt.cell(cell).click()
            hunter.tap("Hit")
            hunt.sheet.get_by_label(call_in_language("es", target_heading, ship)).check()
            save_card("Its card", cell, "Save the hit")
        hunter.tap("Go to the {target}", target=title)
        expect(hunt.target(ship)).to_contain_text(str(series.mysteries[ship].secret))
        hunter.tap("I found its mystery")
        save_card("Its card for the final", ship, "I sank the {ship}", ship=title)
        lines += [series.card_in(place).log_line for place in (*line, ship)]
        hunter.tap("Grid")
    hunter.tap("Go to the {target}", target=call_in_language("es", target_heading, "final").lower())
    expect(hunt.target("final")).to_contain_text(str(series.mysteries["final"].secret))
    hunter.tap("I found the final")
    expect(hunt.sheet).to_be_visible()
    hunter.tap("I found the final")
    expect(page.get_by_text(hunter.say("You have won!")).first).to_be_visible()
    expect(hunt.signal).to_have_text(hunter.say("All saved"))
    hunter.tap("More")
    log = read_log(hunt.download(hunter.say("Save the log")))
    assert write_header(log)[1:] == log_header(publish(series))
    assert [*map(write_entry, log.entries)] == [*lines, "Found final"]

    hunter.switch_to("Deutsch", "de")
    expect(start).to_have_text(call_in_language("de", pgettext, "of a route", "Start"))


def test_a_french_hunter_with_no_signal_finds_which_ship_a_german_card_names(server, open_page):
    page = open_page(f"{server.url}/hunt", locale="fr")
    hunt, hunter = HuntPage(page), Reader(page, "fr")
    log = "Navires : cuirassé 4, croiseur 3, sous-marin 2\nA1 touché cuirassé\nJ1 touché sous-marin"
    hunt.upload(hunter.say("Open a log"), log.encode(), "journal.txt")
    expect(hunt.signal).to_have_text(hunter.say("All saved"))
    hunt.go_offline()
    hunt.cell("E5").click()
    hunter.tap("Hit")
    hunt.sheet.get_by_text(hunter.say("A card in another language?")).click()
    expect(hunt.sheet.get_by_text(re.compile("^Croiseur.*Kreuzer"))).to_be_visible()
    hunt.sheet.get_by_label("Cuirassé").check()
    hunt.sheet.get_by_label(hunter.say("Its card")).fill(f"TREFFER! Kreuzer\n{CARD}")
    hunter.tap("Save the hit")
    doubt = hunter.say("This card names another ship: {ship}.", ship="croiseur")
    expect(hunt.sheet.get_by_role("alert")).to_have_text(doubt)
    hunt.sheet.get_by_label("Croiseur").check()
    hunter.tap("Save the hit")
    for cell, initials in ("A1", "Cu"), ("E5", "Cr"), ("J1", "S"):
        expect(hunt.cell(cell)).to_have_attribute("data-ship", initials)
