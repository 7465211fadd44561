"""A series keeps its language, so that a card printed years later is like the others."""

from dataclasses import replace

from paperfleet.errors import PaperfleetError
from paperfleet.geo.series.copies import revised
from paperfleet.geo.series.model import Series
from paperfleet.i18n import _
from paperfleet.i18n.catalogues import languages
from paperfleet.i18n.formats import listing
from paperfleet.routing.languages import read_language
from paperfleet.text import excerpt


def with_language(series: Series, asked: str | None) -> Series:
    """As it is, unless another is asked for."""
    return revised(series, replace(series, language=read_language(asked))) if asked else series


def language_to_print(series: Series) -> str:
    """It may have been built where there was one more catalogue."""
    if series.language not in languages():
        raise PaperfleetError(
            "unavailable",
            _(
                "This series is in the language {text}, which is missing here. Choose {choices}.",
                text=excerpt(series.language),
                choices=listing(languages(), "or"),
            ),
        )
    return series.language
