"""Paper sizes. This module does not load ReportLab, so the server may import it."""

from typing import Literal

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.i18n.catalogues import ENGLISH
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt, fold

Paper = Literal["letter", "a4"]
Lettering = Literal["usual", "large"]
# Width and height in points.
PAGE_SIZES: dict[Paper, tuple[float, float]] = {"letter": (612, 792), "a4": (595.28, 841.89)}


def usual_paper(language: str) -> Paper:
    return "letter" if language == ENGLISH else "a4"


def read_paper(name: str) -> Paper:
    for paper in PAGE_SIZES:
        if fold(name).removeprefix("us ") == paper:
            return paper
    raise PaperfleetError(
        "unreadable",
        _(
            "There is no paper size called {text}. Choose {choices}.",
            text=excerpt(name),
            choices=listing(PAGE_SIZES, "or"),
        ),
    )
