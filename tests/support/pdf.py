"""Reading back what was printed."""

from dataclasses import dataclass
from io import BytesIO

from pypdf import PdfReader


@dataclass(frozen=True)
class Printed:
    text: str
    x: float
    y: float
    size: float
    font: str


def reader_of(pdf):
    return PdfReader(BytesIO(pdf))


def pages_of(pdf):
    return reader_of(pdf).pages


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in pages_of(pdf)).split())


def strings_on(page):
    """Each string with the point at which it starts, y upwards."""
    strings = []

    def note(text, _page_matrix, matrix, font, size):
        if text.strip():
            name = font["/BaseFont"].partition("+")[2]
            strings.append(Printed(text.strip(), matrix[4], matrix[5], size, name))

    page.extract_text(visitor_text=note)
    return strings
