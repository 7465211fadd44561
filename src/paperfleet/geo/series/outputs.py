"""Every file of a series, by its path in the owner's folder."""

import io
import zipfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from paperfleet.game.grid import Cell
from paperfleet.geo.files.gpx import write_waypoints
from paperfleet.geo.series.advice import advise
from paperfleet.geo.series.checklist import checklist
from paperfleet.geo.series.language import language_to_print
from paperfleet.geo.series.listings import listings, series_gpx
from paperfleet.geo.series.model import Links, Series
from paperfleet.geo.series.pdfs.cards import cards_pdf
from paperfleet.geo.series.pdfs.map import map_pdf
from paperfleet.geo.series.pdfs.owner_lists import answer_grid_pdf, packing_list_pdf
from paperfleet.geo.series.pdfs.tracking import tracking_pdf
from paperfleet.geo.series.public import PublicSeries, publish
from paperfleet.geo.series.reports import report, reviewer_note
from paperfleet.geo.series.series_file import write_series
from paperfleet.geo.titles import target_title
from paperfleet.i18n import _, call_in_language
from paperfleet.printing.paper import PAGE_SIZES, Paper

# Each file is made only when it is asked for.
Files = dict[str, Callable[[], bytes]]


def all_files(series: Series, paper: Paper | None = None, link: str = "") -> Files:
    """`paper` is for the owner's own lists. Cards and tracking sheets come in both sizes."""
    language = language_to_print(series)
    files = call_in_language(language, _files, series, paper or series.usual_paper, link)
    return {path: partial(call_in_language, language, make) for path, make in files.items()}


def reprint_pdf(series: Series, paper: Paper, places: Sequence[Cell | str]) -> bytes:
    return call_in_language(language_to_print(series), cards_pdf, series, paper, places)


def _files(series: Series, paper: Paper, link: str) -> Files:
    secrets = {target_title(target): mystery.secret for target, mystery in series.mysteries.items()}
    link = link or (series.links.public if series.links else "")
    return {
        **({"private/private-link.txt": partial(_link_note, series.links)} if series.links else {}),
        "private/series.json": lambda: write_series(series).encode(),
        **{f"private/cards-{size}.pdf": partial(cards_pdf, series, size) for size in PAGE_SIZES},
        "private/packing-list.pdf": partial(packing_list_pdf, series, paper),
        "private/answer-grid.pdf": partial(answer_grid_pdf, series, paper),
        "private/map.pdf": partial(map_pdf, series, paper),
        "private/secrets.gpx": partial(
            write_waypoints, _("{title}: secrets", title=series.title), secrets, series.mark
        ),
        "private/reviewer-note.txt": lambda: reviewer_note(series).encode(),
        "private/report.txt": lambda: report(series, advise(series)).encode(),
        "private/checklist.txt": lambda: checklist(series).encode(),
        **public_files(publish(series), link),
    }


def _link_note(links: Links) -> bytes:
    note = _(
        "This link opens the series that is online, with all its secrets. Keep it to yourself."
    )
    return f"{note}\n\n{links.private}\n".encode()


def public_files(series: PublicSeries, link: str = "") -> Files:
    """In the language of whoever asks, but for the caches' names."""
    files: Files = {"public/caches.gpx": partial(series_gpx, series, link)}
    for size in PAGE_SIZES:
        files[f"public/tracking-sheet-{size}.pdf"] = partial(tracking_pdf, series, size, link)
    for listing in listings(series, link):
        files[f"public/listings/{listing.filename}"] = listing.as_file().encode
    return files


def zipped(files: Mapping[str, Callable[[], bytes]]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, make in files.items():
            archive.writestr(path, make())
    return file.getvalue()
