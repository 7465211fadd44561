"""The fonts that every PDF embeds, and users' text made ready for them."""

import re
import unicodedata
from collections import Counter
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal

from anyascii import anyascii
from arabic_reshaper import reshape
from bidi.algorithm import get_display  # the pure Python one, which also runs in a browser
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _

Font = Literal["DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSansMono-Bold"]
REGULAR: Font = "DejaVuSans"
BOLD: Font = "DejaVuSans-Bold"
MONO: Font = "DejaVuSansMono"
MONO_BOLD: Font = "DejaVuSansMono-Bold"

# What `embedded` puts round a name. The library predates Unicode's isolates, so these stand in.
_OPEN = "\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT EMBEDDING}"
_CLOSE = "\N{POP DIRECTIONAL FORMATTING}\N{LEFT-TO-RIGHT MARK}"
_MARKS = frozenset(_OPEN + _CLOSE)
_WORD = re.compile(r"[\S\u00a0\u202f]+")  # a line never breaks at a no-break space
_SKIN_TONES = re.compile("[\U0001f3fb-\U0001f3ff]")
_EMOJI_NAMES = re.compile(r"(?::[\w+-]+:)+")  # as anyascii writes them


@cache
def load(font: Font) -> TTFont:
    """Register a font with ReportLab. DejaVu comes with matplotlib, which is slow to import."""
    spec = find_spec("matplotlib")
    package = Path(spec.origin).parent if spec and spec.origin else None
    if not package or not (file := package / "mpl-data/fonts/ttf" / f"{font}.ttf").is_file():
        raise PaperfleetError(
            "unavailable",
            _("The font for printing is missing. Run: {command}", command="pip install matplotlib"),
        )
    loaded = TTFont(font, str(file))
    pdfmetrics.registerFont(loaded)
    return loaded


def embedded(name: str) -> str:
    """A name for one of our sentences. If right-to-left, it won't reorder the words beside it."""
    return f"{_OPEN}{name}{_CLOSE}" if _is_right_to_left(name) else name


def _in_glyphs(text: str, font: Font) -> str:
    """The characters to draw, still in reading order and with their direction marks.

    A script that the font lacks is spelled in Latin letters, and an emoji is named in brackets.
    """
    glyphs = load(font).face.charToGlyph
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    joined: str = reshape(unicodedata.normalize("NFC", text))
    kept = (char for char in joined if char in _MARKS or not _is_hidden(char))
    runs = groupby(kept, key=lambda char: char in _MARKS or ord(char) in glyphs)
    return "".join("".join(run) if known else _spell("".join(run)) for known, run in runs)


def _in_drawing_order(text: str) -> str:
    if text.isascii():
        return text
    has_embedded_name = _OPEN in text or _CLOSE in text
    direction = "R" if _is_right_to_left(text) and not has_embedded_name else "L"
    return _without_marks(str(get_display(text, base_dir=direction)))


def _is_right_to_left(text: str) -> bool:
    """By most of its letters, not by the first: an English sentence may start with a name."""
    kinds = Counter(map(unicodedata.bidirectional, text))
    return kinds["R"] + kinds["AL"] > kinds["L"]


def _without_marks(text: str) -> str:
    return text if text.isascii() else "".join(char for char in text if char not in _MARKS)


def _is_hidden(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs") or "\ufe00" <= char <= "\ufe0f"


def _spell(text: str) -> str:
    spelled = anyascii(_SKIN_TONES.sub("", text))
    return _EMOJI_NAMES.sub(_in_brackets, spelled) or ("" if _SKIN_TONES.match(text) else "?")


def _in_brackets(names: re.Match[str]) -> str:
    words = re.findall("[^:_]+", names[0])
    return f"({' '.join(words)})"


def width_of(text: str, size: float, font: Font = REGULAR) -> float:
    """How wide `text` is when drawn, in points."""
    return _width(_in_glyphs(text, font), size, font)


def _width(glyphs: str, size: float, font: Font) -> float:
    return float(load(font).stringWidth(_without_marks(glyphs), size))


def fit(text: str, width: float, size: float, font: Font = REGULAR) -> tuple[str, float]:
    """A line as drawn, left to right, and its size: shrunk by up to a third, then cut short."""
    glyphs = _in_glyphs(text, font)
    natural = _width(glyphs, size, font)
    if natural <= width:
        return _in_drawing_order(glyphs), size
    smallest = size * 2 / 3
    if (shrunk := size * width / natural) >= smallest:
        return _in_drawing_order(glyphs), shrunk
    room = width - _width("…", smallest, font)
    start = glyphs[: _count_fitting(glyphs, room, smallest, font)].rstrip()
    return _in_drawing_order(f"{start}…"), smallest


def wrap(text: str, width: float, size: float, font: Font = REGULAR) -> list[str]:
    """Break text into lines, losing nothing: a word that is too long for one line is split."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in _WORD.findall(paragraph):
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


def _count_fitting(glyphs: str, width: float, size: float, font: Font) -> int:
    used = 0.0
    for count, char in enumerate(glyphs):
        if (used := used + _width(char, size, font)) > width:
            return count
    return len(glyphs)
