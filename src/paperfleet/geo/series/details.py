"""What an owner says of one cache in its listing: description, hint, size and ratings."""

import re
from dataclasses import asdict, dataclass, replace

from paperfleet.geo.cache import MAX_HINT, Cache, one_line, read_prose
from paperfleet.i18n import N_
from paperfleet.text import fold
from paperfleet.wording.recognising import any_wording, as_typed, made_once, translations

# A listing that is downloaded again holds the rules that we added. They start with one of these.
# Translators: A listing that is read back is cut at this sentence or the next two, so begin each
# with words, not a blank. A later change of wording misses listings that are published.
CELL_OPENING = N_("This is cell {cell} of {title}, a game of Battleship played by caching.")
SHIP_OPENING = N_(
    "The cache is NOT at the posted coordinates. To find it, hit every cell of the {ship} in "
    "{title}, and collect its {cards}."
)
FINAL_OPENING = N_("The cache is NOT at the posted coordinates. This is the final of {title}.")
# Translators: Sizes of container, as geocaching.com has them in your language.
SIZES = (N_("Micro"), N_("Small"), N_("Regular"), N_("Large"), N_("Other"))


@made_once
def _added() -> re.Pattern[str]:
    """Finds an opening in any language: a listing keeps the one it was written in."""
    openings = CELL_OPENING, SHIP_OPENING, FINAL_OPENING
    return re.compile("|".join(map(any_wording, openings)))


@made_once
def _sizes() -> dict[str, str]:
    return {typed: size for size in SIZES for typed in as_typed(translations(size))}


def _container(typed: str) -> str:
    """A GPX has the English word."""
    if typed in ("", *SIZES):
        return typed
    return "" if fold(typed) == "not chosen" else _sizes().get(fold(typed), one_line(typed))


@dataclass(frozen=True, slots=True)
class Details:
    description: str = ""
    hint: str = ""
    container: str = ""
    difficulty: float | None = None
    terrain: float | None = None

    @staticmethod
    def of(cache: Cache) -> "Details":
        ratings = cache.difficulty, cache.terrain
        return Details(cache.description.plain, cache.hint, cache.container, *ratings).tidied()

    def tidied(self) -> "Details":
        return replace(
            self,
            description=read_prose(self.description and _added().split(self.description)[0]).text,
            hint=one_line(self.hint, MAX_HINT),
            container=_container(self.container),
        )

    def over(self, earlier: "Details") -> "Details":
        """What these leave out stays as it was."""
        return replace(earlier, **{key: value for key, value in asdict(self).items() if value})

    def on(self, cache: Cache) -> Cache:
        return replace(
            cache,
            description=read_prose(self.description),
            hint=self.hint,
            container=self.container,
            difficulty=self.difficulty,
            terrain=self.terrain,
        )


def as_cell(cache: Cache) -> Cache:
    """A cache from the owner's file, with only what a series keeps of it."""
    return Details.of(cache).on(Cache(cache.code, cache.name, cache.position, cache.cell))
