"""What the headings of a spreadsheet mean."""

import re
import unicodedata
from collections.abc import Sequence

from paperfleet.errors import PaperfleetError
from paperfleet.geo.files.hemispheres import letter_for
from paperfleet.i18n import _, pgettext
from paperfleet.text import excerpt, fold
from paperfleet.wording.recognising import as_typed, in_every_language, made_once

# Best first: of two headings for one thing, the earlier word wins.
_HEADINGS = {
    "lat": "latitude lat breitengrad breite latitud latitudine breedtegraad szerokosc sirka "
    "north n south s ns y",
    "lon": "longitude lon long lng langengrad lange laenge longitud longitudine lengtegraad "
    "dlugosc delka east e west w ew x",
    "position": "coordinates coords coord coordinate position koordinaten coordonnees "
    "coordenadas coordinaten latlon latlong latlng latitudelongitude utm gps location",
    "code": "gccode code gc geocode waypointcode waypoint wpt id",
    "name": "name title ship waypointname geocache cache nom nombre naam titel nazwa mystery label",
    "cell": "cell square grid gridcell gridsquare feld",
    "found": "found foundit foundbyme gefunden",
    "hint": "hint hints",
    "container": "container size",
    "difficulty": "difficulty d",
    "terrain": "terrain t",
    "owner": "owner placedby",
    "status": "status",
    "description": "description longdescription desc beschreibung",
}
_FILLER = {"decimal", "degrees", "deg", "dd", "ddm", "dms", "wgs", "gps", "cache", "geocache"}
_FILLER |= {"secret", "real", "actual", "true", "final", "hidden", "corrected"}
_OF_HEMISPHERES = re.compile(
    "(?:gps)?(?:lat|latitude|lon|long|lng|longitude)(?:ref|hem|hemi|hemisphere|dir|direction|ns|ew)"
    "|hem|hemi|hemisphere|(?:hemisphere)?(?:ns|ew|we|nors|eorw|northsouth|eastwest)"
)
# "Westlänge", "LONW". Never an S alone, which may be a plural, or the start as in "slat".
_GLUED = re.compile(
    r"\b(?:w|north|south|east|west|nord|sud|ost)(?=lat|lon|breite|lange)"
    r"|\b(?:lon|long|longitude|deg)(?=w\b)"
)
_LONGEST_HEADING = 60

# The place of each column that we know, by its meaning: "lat", "name", "posted lat"…
Columns = dict[str, int]


def _shown_headings() -> dict[str, str]:
    """As in the spreadsheet that the owner's page hands out, and in a listing's file."""
    return {
        "lat": _("latitude"),
        "lon": _("longitude"),
        "position": _("Coordinates"),
        "name": pgettext("a cache's listing", "Name"),
        "cell": _("Cell"),
        "hint": pgettext("a cache's listing", "Hint"),
        "container": _("Size"),
        "difficulty": _("Difficulty"),
        "terrain": _("Terrain"),
        "description": _("Description"),
    }


def _other_names() -> list[str]:
    # Translators: Other headings, with commas between, for a column of caches' or ships' names.
    return pgettext("typed by an owner", "title, ship, label").split(", ")


@made_once
def _meanings() -> dict[str, tuple[str, int]]:
    """Each word's meaning and rank."""
    shown = {
        "".join(_words(form)): (meaning, len(_HEADINGS[meaning].split()))
        for headings in in_every_language(_shown_headings)
        for meaning, heading in headings.items()
        for form in as_typed([heading])
        if _words(form)
    }
    names = as_typed(name for names in in_every_language(_other_names) for name in names)
    other = {
        "".join(_words(name)): ("name", len(_HEADINGS["name"].split()) + 1)
        for name in names
        if _words(name)
    }
    return (
        other
        | shown
        | {
            word: (meaning, rank)
            for meaning, words in _HEADINGS.items()
            for rank, word in enumerate(words.split())
        }
    )


def posted_words() -> list[str]:
    # Translators: Single words, with every ending, that owners type to mark a mystery's false
    # position, in a heading or a waypoint's name. The first is the one that we suggest.
    words = pgettext("typed by an owner", "posted, published, listed, false, bogus, fake, dummy")
    return words.split(", ")


@made_once
def _posted() -> set[str]:
    typed = as_typed(word for words in in_every_language(posted_words) for word in words)
    return {"".join(_words(form)) for form in typed}


def says_posted(text: str) -> bool:
    return not _posted().isdisjoint(_words(text))


def is_everyday_word(heading: str) -> bool:
    """What is under it then decides: "Published", "Listing", or "Case", French for a cell."""
    words = _words(heading)
    return len(words) == 1 and words[0] not in (*_HEADINGS["cell"].split(), "posted")


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", plain_heading(text))


def read_headings(row: Sequence[str]) -> Columns | None:
    """The columns, if this row is a header that says where the positions are."""
    ranked: dict[str, list[tuple[int, int]]] = {}
    for place, heading in enumerate(row):
        if known := _meaning(heading):
            meaning, rank = known
            ranked.setdefault(meaning, []).append((rank, place))
    columns = {meaning: min(places)[1] for meaning, places in ranked.items()}
    if not ({"lat", "lon"} <= columns.keys() or "position" in columns):
        return None
    numbers = sum(bool(re.match(r"[NSEW]? ?-?[0-9]", field)) for field in row)
    if (
        numbers > 1
        and "lat" in columns
        and re.fullmatch("[^a-z]*[ns][^a-z]*", row[columns["lat"]].lower())
    ):
        return None  # a position, whose letters are fields of their own
    is_for_listings = {"cell", "hint"} <= columns.keys()  # like the one that the page hands out
    if "name" not in columns and "description" in columns and not is_for_listings:
        columns["name"] = columns.pop("description")
    for meaning in ("lat", "lon") if {"lat", "lon"} <= columns.keys() else ("position",):
        ranks = sorted(ranked[meaning])
        if len(ranks) > 1 and ranks[0][0] == ranks[1][0]:
            one, other = (excerpt(row[place]) for _rank, place in ranks[:2])
            raise PaperfleetError(
                "ambiguous",
                _(
                    "The columns {one} and {other} mean the same. Remove or rename one.",
                    one=one,
                    other=other,
                ),
            )
    return columns


def plain_heading(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[°º]", " ", heading)
    plain = unicodedata.normalize("NFKD", fold(spaced).replace("ł", "l"))
    return _GLUED.sub(r"\g<0> ", plain.encode("ascii", "ignore").decode())


def hemisphere_columns(row: Sequence[str], columns: Columns) -> list[int]:
    """Those that hold only a letter, such as "N/S" or "Latitude ref"."""
    return [
        place
        for place, heading in enumerate(row)
        if place not in columns.values()
        and _OF_HEMISPHERES.fullmatch(
            re.sub("[^a-z]", "", plain_heading(heading[:_LONGEST_HEADING]))
        )
    ]


def _meaning(heading: str) -> tuple[str, int] | None:
    if len(heading) > _LONGEST_HEADING or re.search(r"[0-9][.,][0-9]", heading):
        return None
    plain = plain_heading(heading)
    words = re.findall("[a-z]+", re.sub(r"\(.*\)|\[.*\]", "", plain))
    if re.fullmatch(r"[a-z] ?-?[0-9]+", plain):
        return None  # E5 is a cell, not east
    posted, meanings = says_posted(heading), _meanings()
    words = [word for word in words if word not in _posted()]
    telling = [word for word in words if word not in _FILLER]
    known = meanings.get("".join(words)) or meanings.get("".join(telling))
    if not known and sum(bool(letter_for(word)) for word in telling) in (1, 2):
        bare = meanings.get("".join(word for word in telling if not letter_for(word)))
        if bare and bare[0] in ("lat", "lon", "position"):
            # Beside "Latitude", a "Latitude N/S" holds only letters.
            known = (
                bare[0],
                bare[1] + bool(_OF_HEMISPHERES.fullmatch("".join(words))) * len(meanings),
            )
    if posted:
        meaning, rank = known or ("" if words else "position", 0)
        return (f"posted {meaning}", rank) if meaning else None
    return known
