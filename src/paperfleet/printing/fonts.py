"""The fonts that every PDF embeds, and users' text made ready for them."""

import re
import unicodedata
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal

from anyascii import anyascii
from arabic_reshaper import reshape
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from paperfleet.errors import PaperfleetError

Font = Literal["DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSansMono-Bold"]
REGULAR: Font = "DejaVuSans"
BOLD: Font = "DejaVuSans-Bold"
MONO: Font = "DejaVuSansMono"
MONO_BOLD: Font = "DejaVuSansMono-Bold"

_RIGHT_TO_LEFT = "\u0590-\u065f\u066a-\u06ef\u06fa-\u07ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RIGHT_TO_LEFT}](?:[ '.-]*[{_RIGHT_TO_LEFT}])*")


@cache
def load(font: Font) -> TTFont:
    """Register a font with ReportLab. DejaVu comes with matplotlib, which is slow to import."""
    spec = find_spec("matplotlib")
    package = Path(spec.origin).parent if spec and spec.origin else None
    if not package or not (file := package / "mpl-data/fonts/ttf" / f"{font}.ttf").is_file():
        raise PaperfleetError(
            "unavailable", "The font for printing is missing. Run: pip install matplotlib"
        )
    loaded = TTFont(font, str(file))
    pdfmetrics.registerFont(loaded)
    return loaded


def printable(text: str, font: Font = REGULAR) -> str:
    """One line as it must be drawn, left to right, with nothing that would print as a box.

    A script that the font lacks is spelled in Latin letters, and an emoji by its name.
    """
    glyphs = load(font).face.charToGlyph
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    joined: str = reshape(unicodedata.normalize("NFC", text))
    visible = (char for char in joined if not _is_hidden(char))
    runs = groupby(visible, key=lambda char: ord(char) in glyphs)
    spelled = "".join("".join(run) if known else _spell("".join(run)) for known, run in runs)
    return _RIGHT_TO_LEFT_RUN.sub(lambda run: run[0][::-1], spelled)


def _is_hidden(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs") or "\ufe00" <= char <= "\ufe0f"


def _spell(text: str) -> str:
    return anyascii(text) or "?"


def width_of(text: str, size: float, font: Font = REGULAR) -> float:
    """How wide `text` is when drawn, in points."""
    return _width(printable(text, font), size, font)


def _width(drawn: str, size: float, font: Font) -> float:
    return float(load(font).stringWidth(drawn, size))


def fit(text: str, width: float, size: float, font: Font = REGULAR) -> tuple[str, float]:
    """The printable text and a size for it: shrunk by up to a third, then cut with an ellipsis."""
    drawn = printable(text, font)
    natural = _width(drawn, size, font)
    if natural <= width:
        return drawn, size
    smallest = size * 2 / 3
    if (shrunk := size * width / natural) >= smallest:
        return drawn, shrunk
    room = width - _width("…", smallest, font)
    return drawn[: _count_fitting(drawn, room, smallest, font)].rstrip() + "…", smallest


def wrap(text: str, width: float, size: float, font: Font = REGULAR) -> list[str]:
    """Break text into lines, losing nothing: a word that is too long for one line is split."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and width_of(f"{line} {word}", size, font) <= width:
                line += f" {word}"
                continue
            lines += [line] if line else []
            *whole, line = _split_word(word, width, size, font)
            lines += whole
        lines.append(line)
    return lines


def _split_word(word: str, width: float, size: float, font: Font) -> list[str]:
    pieces, used = [""], 0.0
    if width_of(word, size, font) <= width:
        return [word]
    for char in word:
        needed = width_of(char, size, font)
        if pieces[-1] and used + needed > width:
            pieces, used = [*pieces, ""], 0.0
        pieces[-1] += char
        used += needed
    return pieces


def _count_fitting(drawn: str, width: float, size: float, font: Font) -> int:
    used = 0.0
    for count, char in enumerate(drawn):
        if (used := used + _width(char, size, font)) > width:
            return count
    return len(drawn)
