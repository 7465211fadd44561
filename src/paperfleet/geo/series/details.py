"""What an owner says of one cache in its listing: description, hint, size and ratings."""

import re
from dataclasses import asdict, dataclass, replace
from functools import lru_cache

from paperfleet.geo.cache import MAX_HINT, Cache, one_line, read_prose
from paperfleet.i18n import N_
from paperfleet.i18n.catalogues import catalogue, languages

# A listing that is downloaded again holds the rules that we added. They start with one of these.
# Translators: A listing that is read back is cut at this sentence or the next two, so begin each
# with words, not a blank. A later change of wording misses listings that are published.
CELL_OPENING = N_("This is cell {cell} of {title}, a game of Battleship played by caching.")
SHIP_OPENING = N_(
    "The cache is NOT at the posted coordinates. To find it, hit every cell of the {ship} in "
    "{title}, and collect its {cards}."
)
FINAL_OPENING = N_("The cache is NOT at the posted coordinates. This is the final of {title}.")


@lru_cache(maxsize=4)
def _added(tags: tuple[str, ...]) -> re.Pattern[str]:
    """Finds an opening in any of these languages: a listing keeps the one it was written in."""
    openings = (
        catalogue(tag).gettext(one)
        for tag in tags
        for one in (CELL_OPENING, SHIP_OPENING, FINAL_OPENING)
    )
    patterns = (r"\s+".join(map(re.escape, opening.split())) for opening in openings)
    return re.compile(re.sub(r"\\{\w+\\}", ".{1,80}?", "|".join(patterns)))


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
            description=read_prose(_added(tuple(languages())).split(self.description)[0]).text,
            hint=one_line(self.hint, MAX_HINT),
            container="" if self.container.lower() == "not chosen" else one_line(self.container),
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
