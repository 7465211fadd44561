"""The language that someone asks for by name, for what is printed or sent."""

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, current_language
from paperfleet.i18n.catalogues import languages, nearest_language, tag_of
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt, fold


def read_language(tag: str | None) -> str:
    """ "de", "DE" or "de-AT". With none, the language of the work in hand."""
    if not tag:
        return current_language()
    if language := nearest_language(tag_of(fold(tag)).partition(".")[0]):
        return language
    raise PaperfleetError(
        "unreadable",
        _(
            "There is no language called {text}. Choose {choices}.",
            text=excerpt(tag),
            choices=listing(languages(), "or"),
        ),
    )
