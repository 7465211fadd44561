"""Building a series from the owner's caches and secret positions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random, SystemRandom

from paperfleet.errors import PaperfleetError
from paperfleet.game.fleet import Fleet, random_fleet
from paperfleet.game.grid import Cell
from paperfleet.game.rules import CLASSIC, Rules
from paperfleet.geo.cache import LISTED_CODE, Cache, one_line
from paperfleet.geo.series.advice import Advice, advise, advise_on_cells
from paperfleet.geo.series.cells import AssignedCells, assign_cells
from paperfleet.geo.series.details import Details, as_cell
from paperfleet.geo.series.model import (
    FINAL,
    MAX_TITLE,
    Card,
    Mystery,
    Series,
    Split,
    first_mark,
)
from paperfleet.geo.series.mysteries import check_latitudes, make_posted, set_aside_listings
from paperfleet.geo.series.splitting import split_position
from paperfleet.geo.series.verify import verify_cards
from paperfleet.geo.titles import series_title
from paperfleet.i18n import _, call_in_language
from paperfleet.i18n.catalogues import ENGLISH


@dataclass(frozen=True, slots=True)
class Plan:
    """The owner's choices."""

    title: str = ""
    owner: str = ""
    rules: Rules = CLASSIC
    has_final: bool = True
    split: Split = "digits"
    fleet: Fleet | None = None  # at random
    seed: int | None = None
    language: str = ENGLISH

    @property
    def targets(self) -> list[str]:
        return [ship.name for ship in self.rules.ships] + [FINAL] * self.has_final

    def rng(self, purpose: str) -> Random:
        """A stream of its own for each purpose, so that nothing public depends on the fleet."""
        return SystemRandom() if self.seed is None else Random(f"{self.seed} {purpose}")


def usual_split(planned: bool) -> Split:
    """To know that a mystery is on a trail and some of its digits is nearly to know the spot."""
    return "sums" if planned else "digits"


def lay_out(caches: Sequence[Cache], plan: Plan) -> tuple[AssignedCells, dict[str, Cache]]:
    """The caches in their cells, and any listings of the mysteries that came with them."""
    extra = len(caches) > len(plan.rules.grid)
    cells, listed = set_aside_listings(caches, plan.targets if extra else [])
    return assign_cells(cells, plan.rules.grid, plan.rng("cells")), listed


def build_series(
    caches: Sequence[Cache], secrets: Mapping[str, Cache], plan: Plan
) -> tuple[Series, list[Advice]]:
    """A series whose cards are verified to work, and what its owner should look at again."""
    dealt, listed = lay_out(caches, plan)
    # With the secrets mixed in, to guess the seed is not enough to undo a posted position.
    salt = str([secrets[target].position.ticks for target in plan.targets])
    mysteries = _mysteries(secrets, listed, plan.rng(f"posted {salt}"))
    fleet = plan.fleet or random_fleet(plan.rules, plan.rng("fleet"))
    owner = plan.owner or next((cache.owner for cache in dealt.caches.values()), "")
    title = check_title(plan.title, plan.language)
    series = Series(
        title=title,
        owner=one_line(owner),
        rules=plan.rules,
        split=plan.split,
        caches={cell: as_cell(cache) for cell, cache in dealt.caches.items()},
        fleet=fleet,
        mysteries=mysteries,
        cards=_cards(fleet, mysteries, plan.split, plan.rng(f"cards {salt}")),
        mark=first_mark(title, dealt.caches[Cell(0, 0)].position),
        language=plan.language,
    )
    verify_cards(series)
    return series, advise_on_cells(dealt) + advise(series)


def check_title(title: str, language: str = ENGLISH) -> str:
    if len(title := one_line(title)) > MAX_TITLE:
        raise PaperfleetError(
            "too_large",
            _("A title has at most {most} characters, to fit a listing's name.", most=MAX_TITLE),
        )
    return title or call_in_language(language, series_title)


def _mysteries(
    secrets: Mapping[str, Cache], listed: Mapping[str, Cache], rng: Random
) -> dict[str, Mystery]:
    hidden = {target: waypoint.position.rounded() for target, waypoint in secrets.items()}
    check_latitudes(hidden)
    mysteries = {}
    for target, secret in hidden.items():
        waypoint, listing = secrets[target], listed.get(target)
        own = waypoint.posted or (listing and (listing.posted or listing.position))
        if listing and own and own.rounded() == secret:
            own = None  # a download with corrected coordinates: that is no posted position
        posted = own.rounded() if own else make_posted(secret, hidden.values(), rng)
        code = (listing or waypoint).code
        details = Details.of(waypoint).over(Details.of(listing or waypoint))
        mysteries[target] = Mystery(
            secret, posted, code if LISTED_CODE.fullmatch(code) else "", details
        )
    return mysteries


def _cards(
    fleet: Fleet, mysteries: Mapping[str, Mystery], split: Split, rng: Random
) -> tuple[Card, ...]:
    cards: list[Card] = []
    for target, mystery in mysteries.items():
        places: list[tuple[str, Cell | None]]
        if target == FINAL:
            places = [(ship, None) for ship in fleet]
        else:
            places = [(target, cell) for cell in fleet[target]]
        texts = split_position(mystery, len(places), split, rng)
        cards += [Card(*place, text) for place, text in zip(places, texts, strict=True)]
    return tuple(cards)
