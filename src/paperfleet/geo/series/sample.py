"""A sample series, and the made-up files that it is built from."""

import csv
import io
import math
from collections.abc import Iterable
from random import Random

from paperfleet.game.grid import Grid
from paperfleet.geo.files.reader import read_caches
from paperfleet.geo.position import Position, travel
from paperfleet.geo.series.advice import Advice
from paperfleet.geo.series.build import Plan, build_series
from paperfleet.geo.series.model import Series, Split
from paperfleet.geo.series.mysteries import read_secrets
from paperfleet.i18n import N_, call_in_language, translate
from paperfleet.i18n.catalogues import ENGLISH

# Translators: The name of a made-up series, to look at. At most 40 characters.
SAMPLE_TITLE = N_("Sample Battleship")

_CENTRE = Position(46.2897, -119.1341)
_SPACING = 380  # metres; with the jitter, no two hides come near the 161 m rule
_JITTER = 90


def build_sample(
    split: Split = "digits", seed: int | None = None, language: str = ENGLISH
) -> tuple[Series, list[Advice]]:
    title = call_in_language(language, translate, SAMPLE_TITLE)
    plan = Plan(title, split=split, seed=seed, language=language)
    caches, secrets = map(read_caches, sample_files(plan.rules.grid, plan.targets, title=title))
    return build_series(caches, read_secrets(secrets, plan.targets), plan)


def sample_files(
    grid: Grid, targets: list[str], centre: Position = _CENTRE, title: str = SAMPLE_TITLE
) -> tuple[bytes, bytes]:
    """A caches file and a secrets file, as CSV. The same game always gives the same two."""
    rng = Random(1)
    spots = _sunflower(centre, len(grid) + len(targets), rng)
    rng.shuffle(spots)
    caches = zip((f"{title} - {cell}" for cell in grid), spots, strict=False)
    return _as_csv(caches), _as_csv(zip(targets, spots[len(grid) :], strict=True))


def _sunflower(centre: Position, count: int, rng: Random) -> list[Position]:
    """Evenly spread, with no rows to be seen."""
    even = (travel(centre, 137.508 * n, _SPACING * math.sqrt(n + 0.5) / 1.5) for n in range(count))
    return [travel(spot, rng.uniform(0, 360), rng.uniform(0, _JITTER)) for spot in even]


def _as_csv(places: Iterable[tuple[str, Position]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([("Name", "Coordinates"), *((n, str(at)) for n, at in places)])
    return file.getvalue().encode("utf-8-sig")  # the mark makes a spreadsheet read ° rightly
