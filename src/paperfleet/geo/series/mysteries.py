"""Finding the mysteries in the owner's files, and posting them where they give nothing away."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from paperfleet.errors import PaperfleetError
from paperfleet.geo.cache import MYSTERY, Cache
from paperfleet.geo.files.columns import posted_words, says_posted
from paperfleet.geo.position import Position, distance, travel
from paperfleet.geo.series.digits import whole_minutes_matter
from paperfleet.geo.series.model import FARTHEST_POSTED, target_named, the_mystery
from paperfleet.geo.titles import ship_in_listing, target_title
from paperfleet.i18n import _
from paperfleet.i18n.formats import listing
from paperfleet.text import excerpt, fold

MAX_LATITUDE = 89

_NEAREST_POSTED = 300
_DRAWS = 30


def read_secrets(waypoints: Sequence[Cache], targets: list[str]) -> dict[str, Cache]:
    """Each target's waypoint, with its posted position if the file gives one."""
    secrets: dict[str, Cache] = {}
    posted: dict[str, Cache] = {}
    strays = []
    for waypoint in waypoints:
        target = target_named(waypoint.code, targets) or target_named(waypoint.name, targets)
        if target is None:
            strays.append(excerpt(waypoint.name))
            continue
        known = posted if says_posted(waypoint.label) else secrets
        if target in known:
            raise PaperfleetError(
                "bad_series",
                _(
                    'Both {one} and {other} name {mystery}. Keep one, or call one "{name}".',
                    one=excerpt(known[target].label),
                    other=excerpt(waypoint.label),
                    mystery=the_mystery(target),
                    name=f"{target_title(target)} {posted_words()[0]}",
                ),
            )
        known[target] = waypoint
    if missing := [target for target in targets if target not in secrets]:
        lacking, every = (
            listing(map(target_title, missing), "or"),
            listing(map(target_title, targets)),
        )
        # Translators: {ships} is a list of bare titles. Put it after a colon if they would need
        # articles.
        sentences = [_("There is no secret position for the {ships}.", ships=lacking)]
        if strays:
            sentences.append(_("Nothing goes by {names}.", names=listing(strays[:6], "or")))
        sentences.append(_("Name one waypoint after each of these: {ships}.", ships=every))
        raise PaperfleetError("bad_series", " ".join(sentences))
    return {target: _with_posted(secrets[target], posted.get(target)) for target in targets}


def _with_posted(secret: Cache, posted: Cache | None) -> Cache:
    if posted is None:
        return secret
    return replace(secret, posted=posted.position, notes=secret.notes + posted.notes)


def set_aside_listings(
    caches: Sequence[Cache], targets: list[str]
) -> tuple[list[Cache], dict[str, Cache]]:
    """A download of a whole series has its mysteries too. They are not cells."""
    cells, listed = [], {}
    for cache in caches:
        is_mystery = not cache.cell and (cache.kind == MYSTERY or _says_sunk(cache.name))
        target = target_named(cache.name, targets) if is_mystery else None
        if target and target not in listed:
            listed[target] = cache
        else:
            cells.append(cache)
    return cells, listed


def _says_sunk(name: str) -> bool:
    return bool(re.search(r"\bs[au]nk my\b", fold(name)) or ship_in_listing(name))


def check_latitudes(positions: Mapping[str, Position]) -> None:
    for target, position in positions.items():
        if abs(position.lat) > MAX_LATITUDE:
            raise PaperfleetError(
                "bad_series",
                _(
                    "{position} is too near a pole for {mystery}: the limit is {most}°.",
                    position=position,
                    mystery=the_mystery(target),
                    most=MAX_LATITUDE,
                ),
            )


def make_posted(secret: Position, all_secrets: Iterable[Position], rng: Random) -> Position:
    """A false position. Seen from it, the secret is about as likely anywhere in the circle."""
    keep_off = [secret, *all_secrets]
    least, most = _NEAREST_POSTED**2, (FARTHEST_POSTED - 50) ** 2
    for _draw in range(_DRAWS):
        posted = travel(secret, rng.uniform(0, 360), math.sqrt(rng.uniform(least, most))).rounded()
        clear = all(distance(posted, other) >= _NEAREST_POSTED for other in keep_off)
        if clear and whole_minutes_matter(secret, posted):
            break
    return posted
