import re
from io import BytesIO
from pathlib import Path

from fontTools.ttLib import TTFont

from paperfleet import browser
from tests.support.catalogues import characters_of
from tests.support.table import Party


def test_every_link_and_file_of_the_pages_is_served_from_here(client):
    for page in ("/", "/rules", "/g/ACEFHJ"):
        links = set(re.findall(r'(?:href|src)="([^"#]+)"', client.get(page).text))
        assert len(links) > 5
        for link in links:
            assert link.startswith("/")
            assert client.get(link).status_code == 200, link


def test_the_game_page_does_not_tell_whether_a_code_is_in_use(client):
    party = Party.gather(client)
    assert client.get(f"/g/{party.code}").text == client.get("/g/ACEFHJ").text


def test_the_manifest_has_its_icons(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    for path in ("/favicon.ico", *(icon["src"] for icon in icons)):
        assert client.get(path.removeprefix(".")).content.startswith(b"\x89PNG")


def test_the_handwriting_is_small_spells_latin_names_and_carries_its_licence(client):
    content = client.get("/fonts/hand-700.woff").content
    font = TTFont(BytesIO(content))
    assert len(content) < 25_000
    assert set(map(ord, "Zoë’s cœur 0123456789")) <= font.getBestCmap().keys()
    rarer = TTFont(BytesIO(client.get("/fonts/hand-700-extended.woff").content))
    assert ord("Ł") in rarer.getBestCmap()
    assert "Open Font License" in font["name"].getDebugName(13)
    assert client.get("/fonts/hand-123.woff").status_code == 400


def test_the_handwriting_has_every_letter_and_mark_of_spanish_german_and_french(client):
    """Kalam has no Greek or Cyrillic, so such a language is shown in the device's own font."""
    styles = Path(browser.__file__).parent / "static/css/site.css"
    faces = re.findall(r"(hand-[\w-]+\.woff).*?unicode-range: (.*?);", styles.read_text(), re.S)
    shown = {"400": set(), "700": set()}
    for name, ranges in faces:
        has = TTFont(BytesIO(client.get(f"/fonts/{name}").content)).getBestCmap()
        for first, last in re.findall(r"U\+(\w+)(?:-(\w+))?", ranges):
            shown[name[5:8]] |= has.keys() & range(int(first, 16), int(last or first, 16) + 1)
    wanted = [*characters_of("es", "de", "fr"), *"¿¡ßẞœ«»„“’\u202f"]
    for codes in shown.values():
        assert [char for char in wanted if ord(char) not in codes] == []
