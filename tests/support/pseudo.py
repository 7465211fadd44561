"""A pseudo-language: English with its vowels accented, and a third longer.

It borrows the tag of Greek, so that lists and dates from Babel and Intl show no English either.
"""

import re

import pytest

TAG = "el"
_KEPT = re.compile(r"(\{\w+\}|<[^>]+>)")
_ACCENTS = str.maketrans(
    {"a": "áá", "e": "éé", "i": "í", "o": "óó", "u": "úú", "y": "ý"}
    | dict(zip("AEIOUYcnszCNSZkm", "ÁÉÍÓÚÝçñšžÇÑŠŽķḿ", strict=True))
)
_NEVER_TRANSLATED = {"paperfleet"}
PAGE_TEXT = """() => {
    const names = ["aria-label", "aria-description", "title", "placeholder", "alt", "label"];
    const texts = [document.title];
    for (const element of document.body.querySelectorAll("*")) {
        if (element.closest("script, style, noscript, textarea, [translate=no]")) continue;
        texts.push(...names.map((name) => element.getAttribute(name) ?? ""));
        for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
    }
    return texts.join("\\n");
}"""


def accented(message):
    parts = _KEPT.split(message)
    parts[::2] = [text.translate(_ACCENTS) for text in parts[::2]]
    return "".join(parts)


def assert_all_marked(text, data=""):
    """`data` has the words that may stand as they are: the test's names, and fixed formats."""
    plain = re.compile(r"(?<!\w)[A-Za-z]{2,}(?!\w)")
    allowed = _NEVER_TRANSLATED | set(plain.findall(data.lower()))
    lines = re.sub(r"\S+://\S+|\S+@\S+", "", text).splitlines()
    assert not text.isascii(), f"Nothing is in the pseudo-language: {text[:200]}"
    unmarked = [line for line in lines if set(plain.findall(line.lower())) - allowed]
    assert not unmarked, "\n".join(dict.fromkeys(unmarked))


def assert_page_marked(page, data=""):
    """Hidden text and labels for screen readers too. `translate="no"` marks a fixed format."""
    assert_all_marked(page.evaluate(PAGE_TEXT), data)


def write_catalogue(folder):
    from babel.messages.pofile import write_po

    from scripts.messages import extract

    catalogue = extract(TAG)
    for message in catalogue:
        if message.pluralizable:
            message.string = tuple(map(accented, message.id))
        elif message.id:
            message.string = accented(message.id)
    with (folder / f"{TAG}.po").open("wb") as file:
        write_po(file, catalogue, width=0)


@pytest.fixture(scope="session")
def pseudo_env(tmp_path_factory, not_quick):
    """The environment of a process that knows the pseudo-language."""
    write_catalogue(folder := tmp_path_factory.mktemp("locale"))
    return {"PAPERFLEET_LOCALES": str(folder)}


@pytest.fixture
def pseudo_known(pseudo_env, monkeypatch):
    """This process knows it, so a request can ask for it."""
    from paperfleet.i18n import catalogues

    def forget():
        for cached in (catalogues._files, catalogues.catalogue, catalogues.best_language):
            cached.cache_clear()

    monkeypatch.setenv("PAPERFLEET_LOCALES", pseudo_env["PAPERFLEET_LOCALES"])
    forget()
    yield
    forget()


@pytest.fixture
def in_pseudo(pseudo_known):
    """The test itself runs in it."""
    from paperfleet.i18n import in_language

    with in_language(TAG):
        yield


@pytest.fixture(scope="session")
def pseudo_server(pseudo_env, tmp_path_factory):
    """Open its pages with `locale=TAG`."""
    from contextlib import closing

    from tests.support.server import Server

    with closing(Server(tmp_path_factory.mktemp("server"), env=pseudo_env)) as shared:
        yield shared
    assert "Traceback" not in shared.log, shared.log
