"""What the commands share: options, reading and writing files, and printing JSON."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Grid
from paperfleet.game.rules import Rules, built_in
from paperfleet.i18n.catalogues import languages
from paperfleet.notation.house_rules import read_rules
from paperfleet.text import listing

MAX_FILE_BYTES = 100_000_000

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
RulesOption = Annotated[
    str, typer.Option("--rules", help="paper, classic, salvo, or a TOML file of house rules.")
]
PaperOption = Annotated[
    str | None, typer.Option("--paper", help="letter or a4. By default, letter only for English.")
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--language",
        metavar="LL",
        help=f"Of what it makes for people to read: {listing(languages(), 'or')}.",
    ),
]
GridOption = Annotated[str | None, typer.Option("--grid", help="Rows by columns, like 14x16.")]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="FILE_OR_URL",
        envvar="PAPERFLEET_DATABASE",
        help="A SQLite file, or postgresql://user@host:port/name. "
        "By default, a file in your data folder.",
    ),
]


def print_json(document: object) -> None:
    print(json.dumps(document))


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The bytes of a file, or of standard input if the path is "-"."""
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise PaperfleetError("unreadable", f"Can't read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise PaperfleetError("too_large", f"{path} is larger than the limit of {limit:,} bytes.")
    return data


def write_file(path: Path, data: bytes) -> None:
    """Write a file whole or not at all."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(data)
            return
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise PaperfleetError("unwritable", f"Can't write {path}: {error.strerror}.") from None


def check_pdf_destination(path: Path, as_json: bool) -> None:
    """A slip in `--out` must not replace a file of another kind."""
    if as_json and str(path) == "-":
        raise PaperfleetError(
            "usage", "Standard output can take the PDF or the JSON, but not both."
        )
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(4)
        if start not in (b"%PDF", b""):
            raise PaperfleetError(
                "unwritable", f"{path} is not a PDF. Choose another name for --out."
            )


def write_pdf(path: Path, pdf: bytes, as_json: bool) -> None:
    """To a file, or to standard output if the path is "-"."""
    if str(path) == "-":
        sys.stdout.buffer.write(pdf)
        return
    write_file(path, pdf)
    if as_json:
        print_json({"file": str(path)})
    else:
        print(f"Wrote {path}.")


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Name the file in any of our errors, for commands that read more than one."""
    try:
        yield
    except PaperfleetError as error:
        if not error.file and str(path) not in error.message:
            error.file = str(path)
        raise


def load_rules(name_or_file: str, grid: str | None = None) -> Rules:
    """The value of `--rules`, with that of `--grid`."""
    path = Path(name_or_file)
    if path.suffix or len(path.parts) > 1:
        with in_file(path):
            rules = read_rules(read_file(path))
    else:
        rules = built_in(name_or_file)
    return replace(rules, grid=Grid.parse(grid)) if grid else rules


def data_dir() -> Path:
    from platformdirs import user_data_path

    return user_data_path("paperfleet", appauthor=False)


def database_or_default(database: str | None) -> str:
    return database or str(data_dir() / "paperfleet.db")


def image_format_of(path: Path) -> str:
    """The format that an image's file name asks for."""
    image_format = path.suffix.lower().removeprefix(".")
    if image_format not in ("png", "svg", "pdf"):
        raise PaperfleetError("usage", f"End the name of {path} in .png, .svg or .pdf.")
    return image_format


def check_writable(path: Path) -> None:
    """Before a long game or match, whose result would otherwise be lost."""
    if path.is_dir():
        raise PaperfleetError("unwritable", f"{path} is a folder. Give a file's name.")
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise PaperfleetError("unwritable", f"Can't write {path}. Check its folder.")
