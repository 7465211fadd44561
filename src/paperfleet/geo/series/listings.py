"""The words of each listing, and the GPX that carries them."""

from typing import NamedTuple

from paperfleet.game.grid import Cell
from paperfleet.game.titles import ship_title
from paperfleet.geo.cache import LISTED_CODE, Cache
from paperfleet.geo.files.gpx import write_caches
from paperfleet.geo.hunt.entries import Hunt
from paperfleet.geo.hunt.log import write_header
from paperfleet.geo.series.details import CELL_OPENING, FINAL_OPENING, SHIP_OPENING, SIZES
from paperfleet.geo.series.history import change_lines
from paperfleet.geo.series.model import FINAL
from paperfleet.geo.series.public import PublicSeries
from paperfleet.i18n import N_, _, ngettext, pgettext, translate
from paperfleet.i18n.formats import labelled, listing, number

NO_SPOILERS_REQUEST = N_(
    "Please don't say in your log, or show in a photo, whether a cache was a "
    "hit or a miss, or what its card says. Copy the card, and leave it in the "
    "cache for the next hunter."
)
HOW_TO_COMBINE = {
    "digits": N_(
        "Each card shows some digits of a position. Lay them over one another to "
        "fill in all the blanks."
    ),
    "sums": N_(
        "Add up the first number of every card, and keep as many of the last "
        "digits as one card has. They are the latitude: a total of 31234567 means "
        "12° 34.567. The second numbers give the longitude in the same way. Leave "
        "the check numbers out."
    ),
}
_EITHER_HEMISPHERE = N_(
    "If a number is headed NS or EW, the first digit of its total gives the "
    "letter: 1 for N or E, and 2 for S or W."
)


class Listing(NamedTuple):
    key: str  # a cell, a ship or "final"
    cache: Cache
    text: str

    @property
    def filename(self) -> str:
        return f"{self.key}.txt" if self.cache.cell else f"mystery-{self.key}.txt".replace(" ", "-")

    @property
    def parts(self) -> dict[str, str]:
        """By the fields of a listing's form. One that the owner has not given is empty."""
        cache = self.cache
        return {
            pgettext("a cache's listing", "Name"): cache.name,
            pgettext("a cache's listing", "Type"): _("Traditional") if cache.cell else _("Mystery"),
            _("Coordinates"): str(cache.position),
            _("Size"): translate(cache.container) if cache.container in SIZES else cache.container,
            _("Difficulty"): _rating(cache.difficulty),
            _("Terrain"): _rating(cache.terrain),
            pgettext("a cache's listing", "Hint"): cache.hint,
        }

    def as_file(self) -> str:
        head = "\n".join(labelled(field, value) for field, value in self.parts.items() if value)
        return f"{head}\n\n{self.text}\n"


def _rating(stars: float | None) -> str:
    return number(stars, decimals=bool(stars % 1)) if stars else ""


def rules_of(series: PublicSeries) -> list[str]:
    grid = series.rules.grid
    ships = listing(f"{ship_title(ship.name)} ({ship.length})" for ship in series.rules.ships)
    rules = [
        _(
            "Each of the {count} cells from A1 to {last} is a cache. They don't lie "
            "in a grid on the ground, so keep a grid of your own.",
            count=len(grid),
            last=Cell(grid.rows - 1, grid.cols - 1),
        ),
        _(
            "A fleet is hidden in the grid, each ship across or down: {ships}. Ships may touch.",
            ships=ships,
        ),
        _(
            "Find a cache to fire at its cell. A miss holds no coordinates. A hit "
            "holds a card with the ship's name and part of the coordinates of its "
            "mystery cache."
        ),
        _("You need all of a ship's cards.") + " " + how_to_combine(series),
        _("Only finding its mystery cache sinks a ship."),
    ]
    if not series.has_final:
        return [*rules, _("Sink every ship to win.")]
    return [*rules, _("Each ship's mystery holds a card for the final. Find the final to win.")]


def how_to_combine(series: PublicSeries) -> str:
    near_a_line = series.split == "sums" and any(
        abs(cache.position.lat) < 0.1 or not 2 < abs(cache.position.lon) < 178
        for cache in series.mysteries.values()
    )
    return (
        translate(HOW_TO_COMBINE[series.split]) + f" {translate(_EITHER_HEMISPHERE)}" * near_a_line
    )


def log_header(series: PublicSeries) -> list[str]:
    """The lines with which a hunter's log starts, if the game is not the classic one."""
    hunt = Hunt(rules=series.rules, has_final=series.has_final)
    return [] if hunt == Hunt() else write_header(hunt)


def published_lines(series: PublicSeries) -> list[str]:
    """What the retired caches held, as lines of a hunter's log."""
    miss = pgettext("a cache's result", "miss")
    return [
        f"{cell}: {ship_title(card.ship)}, {card.text}" if card else f"{cell}: {miss}"
        for cell, card in series.published.items()
    ]


def listings(series: PublicSeries, link: str = "") -> list[Listing]:
    """One for each cache. `link` is the address of the series' page, if it has one."""
    common = _common_text(series, link)

    def listed(key: str, cache: Cache, *ours: str) -> Listing:
        # That another cell's cache moved is for that cache's listing to say.
        events = (one for one in series.events if one.kind != "moved" or one.place == cache.cell)
        changes = _section(_("What has changed"), change_lines(events))
        paragraphs = (cache.description.plain, *ours, changes, common)
        return Listing(key, cache, "\n\n".join(filter(None, paragraphs)))

    return [
        listed(str(cache.cell), cache, _cell_opening(series, cache)) for cache in series.caches
    ] + [
        listed(target, cache, _mystery_opening(series, target), _codes_needed(series, target))
        for target, cache in series.mysteries.items()
    ]


def _section(heading: str, lines: list[str]) -> str:
    return "\n".join([heading, *lines]) if lines else ""


def _codes_needed(series: PublicSeries, target: str) -> str:
    """A bonus cache's listing names the caches that lead to it. All cells, so none stands out."""
    ships = [cache for ship, cache in series.mysteries.items() if ship != FINAL and target == FINAL]
    mysteries = [labelled(one.name, one.code) for one in ships if LISTED_CODE.fullmatch(one.code)]
    cells = [f"{one.cell} {one.code}" for one in series.caches if LISTED_CODE.fullmatch(one.code)]
    return _section(
        _("The caches of this series"), list(filter(None, [*mysteries, ", ".join(cells)]))
    )


def _cell_opening(series: PublicSeries, cache: Cache) -> str:
    opening = translate(CELL_OPENING, cell=cache.cell, title=series.title)
    if cache.cell in series.published:
        return f"{opening} " + _(
            "This cache is retired: don't search for it. What it held is given below."
        )
    return f"{opening} " + _("The cache is at the posted coordinates.")


def _mystery_opening(series: PublicSeries, target: str) -> str:
    if target == FINAL:
        return (
            translate(FINAL_OPENING, title=series.title)
            + " "
            + _(
                "Sink every ship: the cards in their mystery caches together give its "
                "position. Sign this log, and you have won."
            )
        )
    ship = ship_title(target)
    cards = ngettext("{spelled} card", "{spelled} cards", series.rules.ship(target).length)
    sentences = [
        translate(SHIP_OPENING, ship=ship, title=series.title, cards=cards),
        _("Sign this log, and you have sunk the {ship}.", ship=ship),
    ]
    if series.has_final:
        sentences.append(_("Copy the card inside: you need it for the final."))
    return " ".join(sentences)


def _common_text(series: PublicSeries, link: str) -> str:
    rules = [f"{step}. {rule}" for step, rule in enumerate(rules_of(series), 1)]
    parts = [_section(_("How to play"), rules), translate(NO_SPOILERS_REQUEST)]
    if series.published:
        parts.append(_section(_("Retired caches, and what they held"), published_lines(series)))
    if header := log_header(series):
        # Translators: A heading over the lines to copy.
        parts.append(_section(_("If you keep your log with paperfleet, start it with"), header))
    if link:
        parts.append(_("The series' page, with a tracking sheet: {link}", link=link))
    return "\n\n".join(parts)


def series_gpx(series: PublicSeries, link: str = "") -> bytes:
    """Every cache that is there to be found."""
    live = [one for one in listings(series, link) if one.cache.cell not in series.published]
    descriptions = {one.cache.code: one.text for one in live}
    return write_caches(series.title, [one.cache for one in live], descriptions)
