"""Unpacking zipped and gzipped files, within a limit."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _
from paperfleet.text import excerpt

MAX_CACHE_FILE_BYTES = 30_000_000  # also the limit once unzipped
MAX_ZIP_MEMBERS = 200

_ZIP, _GZIP = (b"PK\x03\x04", b"PK\x05\x06"), b"\x1f\x8b"
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def unpack(data: bytes, suffixes: tuple[str, ...]) -> list[tuple[str, bytes]]:
    """The files in a zip that have these suffixes, by name. Any other file has no name."""
    if len(data) > MAX_CACHE_FILE_BYTES:
        raise PaperfleetError(
            "too_large",
            _(
                "The file is larger than the limit of {most} MB.",
                most=MAX_CACHE_FILE_BYTES // 10**6,
            ),
        )
    try:
        return list(_Unpacker(suffixes).files("", data))
    except _FAULTS:
        raise PaperfleetError(
            "unreadable",
            _("The zip is cut off, damaged or locked. Download it again, or unzip it."),
        ) from None


def in_member(name: str, error: PaperfleetError) -> PaperfleetError:
    if not name:
        return error
    message = _("In {file}: {problem}", file=excerpt(name), problem=error.message)
    return PaperfleetError(error.code, message, error.line)


@contextmanager
def naming_member(name: str) -> Iterator[None]:
    try:
        yield
    except PaperfleetError as error:
        raise in_member(name, error) from None


def own_format_of_spreadsheet() -> PaperfleetError:
    return PaperfleetError(
        "unreadable", _("This is a spreadsheet's own file. Save it as CSV, and use that.")
    )


class _Unpacker:
    def __init__(self, suffixes: tuple[str, ...]) -> None:
        self._suffixes = suffixes
        self._bytes_left, self._members_left = MAX_CACHE_FILE_BYTES, MAX_ZIP_MEMBERS

    def files(self, name: str, data: bytes, depth: int = 2) -> Iterator[tuple[str, bytes]]:
        """Two deep, as an account's export is a zip of gzipped files."""
        if depth and data.startswith(_GZIP):
            with gzip.open(io.BytesIO(data)) as file:
                yield from self.files(name.removesuffix(".gz"), self._read(file), depth - 1)
        elif depth and data.startswith(_ZIP):
            self._members_left -= data.count(b"PK\x01\x02")  # before the directory is built
            if self._members_left < 0:
                raise PaperfleetError(
                    "too_large", _("A zip has at most {most} files.", most=MAX_ZIP_MEMBERS)
                )
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for member in self._wanted(archive):
                    with archive.open(member) as packed:
                        yield from self.files(member.filename, self._read(packed), depth - 1)
        else:
            yield name, data

    def _read(self, file: IO[bytes] | gzip.GzipFile) -> bytes:
        content = file.read(self._bytes_left + 1)
        self._bytes_left -= len(content)
        if self._bytes_left < 0:
            raise PaperfleetError(
                "too_large",
                _(
                    "Unzipped, the file is larger than the limit of {most} MB.",
                    most=MAX_CACHE_FILE_BYTES // 10**6,
                ),
            )
        return content

    def _wanted(self, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise own_format_of_spreadsheet()
        members = [
            member
            for member in archive.infolist()
            if (path := PurePosixPath(member.filename.lower().removesuffix(".gz"))).suffix
            in self._suffixes
            and not path.name.startswith(".")
        ]
        # Python unpacks the other methods with no bound on memory.
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise PaperfleetError(
                "unreadable", _("The zip is packed in an unusual way. Unzip it first.")
            )
        return members
