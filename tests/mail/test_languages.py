"""Letters in Spanish, German and French, and replies as their readers write them."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from paperfleet.game.fleet import random_fleet
from paperfleet.game.rules import CLASSIC, PAPER
from paperfleet.i18n import in_language
from paperfleet.i18n.catalogues import languages, read_po
from paperfleet.mail import letters, sheet
from paperfleet.mail.keywords import Word, keywords
from paperfleet.mail.replies.forms import read_lines
from paperfleet.mail.replies.orders import NOTHING, Confirm, Context, Ignored, Move, Place, Switch
from paperfleet.mail.replies.vocabulary import vocabulary
from tests.mail.test_pseudo_language import shown_in
from tests.mail.test_replies import CELLS, GAME, HISTORY, LOBBY, PLACED, ROUND_NINE, SALVO, read
from tests.support.mailroom import text_of
from tests.support.post import Post, link_of
from tests.support.table import ok

ASKED = replace(ROUND_NINE, offer=SALVO)
SIX, LAST = CELLS.rsplit(", ", 1)
each_reader = pytest.mark.parametrize("language", ["en", "es", "de", "fr"])


def read_in(language, text, context=ROUND_NINE, **headers):
    with in_language(language):
        return read(text, context=context, **headers)


@each_reader
def test_every_language_s_keywords_work_for_every_reader(language):
    for word, spellings in {
        Word.YES: "SÍ|si|¡Sí, por favor!|Sí, claro|Ja, klar|Oui, bien sûr|Ja, gerne|Oui\u202f!|yes",
        Word.NO: "No, gracias|Nein danke|Non merci",
        Word.START: "EMPEZAR|Start|commencer",
        Word.RANDOM: "Azar|Al azar, por favor|au hasard|ZUFALL|«\u00a0HASARD\u00a0»",
        Word.RESIGN: "rendirse|„AUFGEBEN“|Abandonner.",
        Word.REMATCH: "¡Revancha!|REVANCHE|Belle partie.\nREVANCHE\u00a0!",
        Word.STOP: "PARAR|Stopp|STOP",
    }.items():
        for text in spellings.split("|"):
            assert read_in(language, text) is word, text


@each_reader
def test_a_salvo_fires_with_the_manners_of_any_language(language):
    for text in (
        f"Hola, abuela:\n\n{SIX} y {LAST}\n\nUn abrazo,\nRed\n\nEnviado desde mi iPhone",
        f"Liebe Oma,\n{SIX} und {LAST}\nLiebe Gruesse, dein Red\n\nVon meinem iPhone gesendet",
        f"Coucou Blue\u00a0!\n{SIX} et {LAST}\nBisous,\nTa mamie\n\nEnvoyé de mon iPad",
        f"Hola, cariño:\n{CELLS}\nBesos y abrazos de tu tía",
        f"Meine liebe Blue,\n{CELLS}\nDanke und Gruß von deinem Opa",
        f"Salut cousine,\n{CELLS}\nTa cousine Red",
        CELLS.replace(",", "\u202f;"),
        f"¡Fuego! {CELLS}",
        f"¿Qué tal el viaje?\n¡Fuego {CELLS}!\nYa me contarás.",
        f"Wie war die Reise?\nFeuer: {CELLS}\nErzähl mal.",
        f"Tu vas bien\u00a0?\nFEU\u00a0: {CELLS}\u00a0!\nRaconte.",
        f"Ay.\nRonda 9, siete disparos: {CELLS}",
        f"Autsch.\nRunde 9, 7 Schüsse: {CELLS}",
        f"Aïe.\nTour 9, sept tirs\u00a0: {CELLS}",
        f"{CELLS}\nDecir: no, es broma\nSagen: nicht B2\nDire\u00a0: pas H5",
        f"{CELLS}\n\nVon meinem/meiner Galaxy gesendet",
        f"{CELLS}\n\nGesendet mit der Telekom Mail App",
        f"{CELLS}\n\nObtener Outlook para Android",
        f"{CELLS}\n\nTélécharger Outlook pour iOS",
        f"{CELLS}\n\nEnvoyé depuis l’application Mail Orange",
        f"{CELLS}\n\n> Runde 8, drei Schüsse: A4, E6 und\nJ7\n> Ein Treffer.",
    ):
        assert read_in(language, text) == SALVO, text


AVAST = "<https://www.avast.com/sig-email?utm_medium=email&utm_content=webmail>"
ANCHOR = "<#m_627_DAB4FAD8-2DD7-40BB-A1B8-4E2AA1F9FDF2>"
SCANNED = "---\n{}\nhttps://www.avast.com/antivirus".format


@pytest.mark.parametrize(
    "footer",
    [
        "Holen Sie sich Outlook für iOS",
        "Gesendet von Yahoo Mail auf Android",
        "Yahoo Mail: Suchen, organisieren, erobern",
        "Yahoo Mail: Busca, organiza, conquista",
        "Provenance\u00a0: Courrier pour Windows 10",
        "Gesendet mit der Telekom Mail App\n<https://kommunikationsdienste.t-online.de/redirects/x>",
        SCANNED("This email has been checked for viruses by Avast antivirus software."),
        SCANNED("Diese E-Mail wurde von Avast Antivirus-Software auf Viren geprüft."),
        SCANNED(
            "El software de antivirus Avast ha analizado este correo electrónico en busca de virus."
        ),
        SCANNED(
            "L'absence de virus dans ce courrier électronique a été vérifiée par le logiciel "
            "antivirus Avast."
        ),
        *(
            f"{AVAST}\n{said}www.avast.com\n{AVAST}\n{ANCHOR}"
            for said in (
                "Virus-free.\n",
                "Virenfrei.",
                "Libre\nde virus. ",
                "Garanti\nsans virus. ",
            )
        ),
    ],
)
def test_a_footer_is_left_out_but_no_doubt_beside_it(footer):
    assert read(f"{CELLS}\n\n{footer}") == SALVO
    assert read(f"Oui\n\n> {HISTORY[:20]}\n\n{footer}", context=ASKED) is Word.YES
    for doubt in "lieber nicht", "par erreur", "A5":
        for place in range(len(lines := footer.split("\n")) + 1):
            text = "\n".join([CELLS, "", *lines[:place], doubt, *lines[place:]])
            assert not isinstance(read(text), Move), text


@pytest.mark.parametrize(
    ("given", "signed"), [("Élodie", "Elodie"), ("Ines", "Inés"), ("Jürgen", "Juergen")]
)
def test_a_name_may_be_signed_with_or_without_its_accents(given, signed):
    context = replace(ROUND_NINE, own_names=[given], other_names=["Zoé"])
    assert read(f"Salut Zoe,\n{CELLS}\n{signed}", context=context) == SALVO
    assert isinstance(read(f"{CELLS}\nnö", context=replace(context, own_names=["Noé"])), Confirm)


@pytest.mark.parametrize("language", ["es", "fr"])
def test_a_word_of_one_letter_is_not_taken_for_a_row_unasked(language):
    salvo, fleet = f"{SIX} a 11", "battleship L1-L5, cruiser K1-K4, sub J1-J2, destroyer C1 a 3"
    for text, context in (salvo, ROUND_NINE), (f"Hmm\nFIRE {salvo}", ROUND_NINE), (fleet, LOBBY):
        assert read_in(language, text, context).move == read_in("en", text, context)
    assert isinstance(read_in(language, f"{SIX} a11"), Move)
    assert isinstance(read_in(language, f"{SIX}, A 11"), Move)


@each_reader
def test_a_doubt_in_any_language_fires_nothing(language):
    doubts = "si|sí|no|o|u|ni|espera|mañana|ja|nein|nicht|kein|oder|halt|morgen|non|pas|ou|ne|sauf"
    for word in doubts.split("|"):
        for text in f"{word} {CELLS}", f"{SIX} {word} {LAST}", f"{CELLS}\n{word}":
            assert not isinstance(read_in(language, text), Move), text
    for text in "¿Sí?", "Si...", "Si quieres", "Ja, aber", "Oui mais non", "¿Fuego", "Pas feu":
        assert not isinstance(read_in(language, text, ASKED), Move), text
    assert read_in(language, "Abandon", ASKED) == NOTHING


@pytest.mark.parametrize(
    ("language", "text", "context"),
    [
        ("es", "¡Ja!", ASKED),
        ("fr", f"{CELLS}\nnan", ROUND_NINE),
        ("de", f"{CELLS}\nmom", ROUND_NINE),
    ],
)
def test_a_word_that_is_harmless_only_elsewhere_fires_nothing(language, text, context):
    assert isinstance(read_in("en", text, context), Move)
    assert isinstance(read_in(language, text, context), Confirm)


def test_a_name_that_is_another_language_s_keyword_is_a_name():
    assert not isinstance(read("Thanks, Si", context=replace(ASKED, own_names=["Si"])), Move)
    assert not isinstance(read("Hi Si", context=replace(ASKED, other_names=["Si"])), Move)
    assert not isinstance(
        read("Back soon.\nAzar", context=replace(LOBBY, own_names=["Azar"])), Move
    )
    assert read(f"{CELLS}\nAzar", context=replace(ROUND_NINE, own_names=["Azar"])) == SALVO
    assert read_in("es", "Sí", replace(ASKED, own_names=["Si"])) is Word.YES


def test_a_german_noun_that_was_wrapped_is_not_alone_on_its_line():
    above = "Das war wirklich eine sehr lange Partie, und darum möchte ich heute keine"
    assert isinstance(read_in("de", f"{above}\nRevanche."), Confirm)
    assert isinstance(read_in("de", f"{above}\nFeuer {CELLS}"), Confirm)
    assert read_in("de", f"{above}\nFEUER {CELLS}") == SALVO


def test_no_word_of_a_list_is_a_keyword():
    known = vocabulary()
    lists = known.greeting, known.sign_off, known.relative, known.conjunction, known.preposition
    for words in known.keywords.values():
        assert not re.search("|".join(lists), "\n".join(words))


@pytest.mark.parametrize(
    "introduction",
    [
        f"En martes, 2 de marzo de 2027, 20:05:11 CET, {GAME}\nescribió:",
        f"De: {GAME}\nEnviado el: martes, 2 de marzo de 2027 20:05\nPara: Red\nAsunto: Turno\n",
        f"Le 2 mars 2027 à 20:05, {GAME} a\nécrit\u00a0:",
        f"De\u00a0: {GAME}\nEnvoyé\u00a0: mardi 2 mars 2027 20:05\nÀ\u00a0: Red\n",
        f"envoyé : 2 mars 2027 à 20:05\nde : {GAME}\nà : Red\nobjet : Tour\n",
        "----- Mail original -----",
        "-------- Message d’origine --------",
        "Début du message réexpédié\u00a0:",
        "Hundir la flota por correo, partida K7M2QX",
        "Schiffe versenken per E-Mail, Partie K7M2QX",
        "Bataille navale par e-mail, partie K7M2QX",
    ],
)
def test_history_is_left_out(introduction):
    for subject in "AW: Partie", "RE\u00a0: partie":
        assert read(f"{CELLS}\n\n{introduction}\n{HISTORY}", Subject=subject) == SALVO
    assert read(f"Hmm\n\n{introduction}\n{HISTORY}") == NOTHING


def test_an_absence_notice_is_ignored():
    for said in "Fuera de la oficina", "Abwesenheitsnotiz", "Absent(e) du bureau\u00a0":
        assert isinstance(read("Sí", Subject=f"{said}: Re: partida"), Ignored)


@each_reader
def test_a_fleet_is_placed_in_any_language(language):
    for text in (
        "Acorazado de A1 a A5, el crucero en C4-F7, destructor J1-J3 y mi submarino del K9 al L10",
        "Schlachtschiff von A1 bis A5\nKreuzer (4): C4-F7\nZerstoerer J1-J3 und das Uboot K9-L10",
        "Cuirasse de A1 à A5, croiseur C4-F7, destroyer (3)\u00a0: J1-J3 et sous marin en K9 L10",
    ):
        assert read_in(language, text, LOBBY) == PLACED, text


@pytest.mark.parametrize("rules", [PAPER, CLASSIC], ids=["paper", "classic"])
@pytest.mark.parametrize("language", languages())
def test_a_fleet_is_read_as_it_is_shown_and_each_ship_has_its_own_initials(language, rules):
    fleet = random_fleet(rules, Random(1))
    with in_language(language):
        shown, rows = letters.places(fleet), sheet.lobby_board(rules.grid, fleet).rows.values()
    assert read(shown.replace("-", "\u2011"), context=replace(LOBBY, rules=rules)) == Place(fleet)
    assert len({square.ship for row in rows for square in row} - {""}) == len(fleet)


def test_a_language_s_name_asks_for_it_only_if_bare():
    for text, language in ("espanol", "es"), ("Auf Deutsch, bitte!", "de"), ("En français", "fr"):
        assert read(text) == Switch(language)
    assert read("Bitte auf Deutsch") == Switch("de")
    assert read("Pas en français") == read("Deutsch?") == NOTHING


def invite(post, language, name="Gran"):
    address = f"{name}@example.net"
    return post.call("POST", "/invitations", name=name, address=address, language=language)


def test_an_invitation_in_the_wrong_language(client):
    post = Post(client)
    assert "Choose en" in invite(post, "tlh").json()["error"]["message"]
    ok(invite(post, "fr-CA"))
    invitation = post.letter()
    assert (invitation["Content-Language"], post.people()[0]["language"]) == ("fr", "fr")
    offered = text_of(invitation).partition("English")[2].partition(".")[0]
    assert ["Deutsch" in offered, "Español" in offered, "Français" in offered] == [
        True,
        True,
        False,
    ]

    path, same = "/" + post.people()[0]["id"], {"name": "Oma", "address": "gran@example.net"}
    ok(post.call("PUT", path, **same, language="es"))
    ok(post.call("PUT", path, **same))
    assert (post.people()[0]["language"], post.letters()) == ("es", [])

    post.answer(invitation, "Deutsch")
    again = post.letter()
    assert again["Subject"] == f"Schiffe versenken per E-Mail, Partie {post.party.code}"
    assert "auf Deutsch" in text_of(again)
    assert post.people()[0]["state"] == "invited"
    assert not post.people()[0]["problem"]


def test_an_invitee_who_could_not_read_the_asks_still_gets_their_language(client):
    post = Post(client)
    ok(invite(post, "en"))
    invitation, answered = post.letter(), []
    for text in "¿Qué?", "No entiendo", "Por favor, en español", "Hmm", "Deutsch":
        post.answer(invitation, text)
        answered.append([letter["Content-Language"] for letter in post.letters()])
    assert answered == [["en"], ["en"], ["es"], [], []]


def test_a_player_changes_language_by_a_reply_or_in_a_page(client):
    post = Post(client)
    post.answer(post.start_with_gran(), "So: E1 E2 E3 E4 E5 E6 E7")
    post.answer(post.letter(), "Français\nDire : merci")
    asking = post.letter()
    assert asking["Content-Language"] == "fr"
    assert post.party.view()["remarks"][0]["text"] == "merci"

    url, german = f"/ui/games/{post.party.code}/mail/language", {"Accept-Language": "de"}
    ok(client.put(url, headers=post.party.headers("Red") | german))
    assert post.people()[0]["language"] == "fr"
    ok(client.put(url, headers=link_of(asking)[1] | german))
    post.answer(asking, "Oui")
    assert (len(post.salvos()), post.letter()["Content-Language"]) == (2, "de")


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\{\w+\}|\S+://\S+|pf-\w+", "", text).lower()))


@cache
def only_english(language):
    """The words of the English messages that no translation has."""
    messages = [message for message in read_po(language) if message.id]
    english, translated = (
        words_in(" ".join(" ".join(it) if isinstance(it, list | tuple) else it for it in texts))
        for texts in zip(*((each.id, each.string) for each in messages), strict=True)
    )
    return english - translated


@pytest.mark.slow
def test_a_game_by_mail_is_finished_with_no_english_shown_or_typed(client):
    post = Post(client, ["Inés"], days_per_turn=2)
    url, host = f"/ui/games/{post.party.code}/mail", post.party.headers("Inés")
    sent = {"es": [], "de": [], "fr": []}

    def latest(language):
        for letter in post.letters():
            sent[letter["To"].partition("@")[0]].append(letter)
        return sent[language][-1]

    def reply(language, *lines):
        style = {"es": "html", "de": "unmarked", "fr": "bare"}[language]
        post.answer(
            latest(language), ("<br>" if style == "html" else "\n").join(lines), style=style
        )

    def place(language, column):
        """With the ships' names as the letter has them."""
        plain = latest(language).get_body(["plain"]).get_content()
        ships = zip("ABCD", re.findall(r"(?m)^ +(.+\((\d)\)\s?:) ", plain), strict=True)
        reply(
            language,
            *(f"{ship} {row}{column}-{row}{column + int(n) - 1}" for row, (ship, n) in ships),
        )

    host["Accept-Language"] = "es"
    ok(client.post(f"{url}/own", headers=host, json={"address": "es@example.net"}))
    for language, name in ("de", "Jörg"), ("fr", "Zoé"):
        body = {"name": name, "address": f"{language}@example.net", "language": language}
        ok(client.post(f"{url}/invitations", headers=host, json=body))
    for language, yes, column in ("es", "¡Sí!", 7), ("de", "Ja, gern", 1), ("fr", "Oui !", 1):
        reply(language, yes)
        place(language, column)
    reply("es", "EMPEZAR")

    reply("es", "Quizá A1 A2 A3 A4 A5 D1 y D2")
    reply("es", "Sí")
    latest("de")
    post.let_pass(2.5)
    for mistake in "Hmm", "B1, B1", "Z9":
        reply("de", mistake)
    reply("de", "Hallo Inés,", "D7, D8 und H1", "Liebe Grüße", "Sagen: Ahoi")
    reply("fr", "Ça va\u00a0?", "FEU\u00a0: H2, H3 et H4\u00a0!")
    reply("es", "Hola:", "¡Fuego! B1 B2 B3 B4 C1 y H5", "Un beso")
    reply("de", "AUFGEBEN")
    reply("fr", "H6")
    reply("es", "C2 C3 I1 I2 I3 I4")
    view = ok(post.party.call("GET", "", "Inés"))
    assert (view["winners"], len(view["rounds"])) == (["Inés"], 6)
    reply("fr", "REVANCHE")
    reply("de", "ZUFALL")
    reply("es", "PARAR")
    latest("es")

    data = words_in(f"{post.party.code} {sent['es'][-1]['Subject'][-6:]} English")
    for language, received in sent.items():
        with in_language(language):
            taught = [keywords()[name] for name in ("YES", "RANDOM", "FIRE", "RESIGN", "STOP")]
        assert all(keyword in " ".join(map(text_of, received)) for keyword in taught)
        for letter in received:
            plain, html = (letter.get_body([kind]).get_content() for kind in ("plain", "html"))
            assert (letter["Content-Language"], f'lang="{language}"' in html) == (language, True)
            shown = f"{letter['From'].addresses[0].display_name} {plain} {shown_in(html)}"
            assert not (words_in(shown) - data) & only_english(language), plain
            with in_language(language):  # no line would act if it came back unquoted
                for line in plain.splitlines():
                    assert not isinstance(read_lines([line], Context(PAPER, False)), Move), line
