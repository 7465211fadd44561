"""The pages' handwriting: Kalam, from its package, cut down from 430 kB to its Latin letters."""

from functools import cache
from io import BytesIO
from threading import Lock
from typing import Any

# site.css gives each file's range, so a page fetches the rarer letters only if it shows one.
_WESTERN = (
    *range(0x20, 0x100),
    0x152,
    0x153,
    0x1E9E,
    *range(0x2010, 0x2027),
    0x202F,
    0x2039,
    0x203A,
)
# Kalam lacks these, so each borrows the nearest shape that it has.
_BORROWED = {"ẞ": "ß", "\N{NARROW NO-BREAK SPACE}": " ", "\N{NON-BREAKING HYPHEN}": "-"}
_EXTENDED = tuple(range(0x100, 0x180))
FONTS = {
    f"hand-{weight}{suffix}.woff": (weight, letters)
    for weight in (400, 700)
    for suffix, letters in (("", _WESTERN), ("-extended", _EXTENDED))
}
_one_at_a_time = Lock()

# Kalam's 1 is one slanted stroke, which alone in a cell reads as a slash. Ours has a flag and a
# foot. Each stroke is a start and an end, in thousandths of an em.
_STROKES_OF_ONE = [((320, 680), (245, 70)), ((320, 680), (115, 520)), ((100, 60), (395, 75))]
_WIDTH_OF_ONE = 480
_PEN_RADIUS = {400: 40, 700: 60}


def web_font(name: str) -> bytes:
    with _one_at_a_time:
        return _cut_down(*FONTS[name])


@cache
def _cut_down(weight: int, letters: tuple[int, ...]) -> bytes:
    import fontpkg
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    # Names 0, 13 and 14 are the copyright and the licence, which must travel with the font.
    options = Options(hinting=False, layout_features=["kern"], name_IDs=[*range(7), 13, 14])
    options.notdef_outline = True  # a letter that the device lacks shows as a box, not as nothing
    options.drop_tables += ["GSUB", "TTFA"]
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=letters)
    content = BytesIO()
    with TTFont(fontpkg.path("Kalam", weight=weight), recalcTimestamp=False) as font:
        for table in font["cmap"].tables:
            if table.isUnicode():
                table.cmap |= {ord(new): table.cmap[ord(old)] for new, old in _BORROWED.items()}
        subsetter.subset(font)
        if ord("1") in letters:
            _redraw_one(font, _PEN_RADIUS[weight])
        font.flavor = "woff"
        font.save(content)
    return content.getvalue()


def _redraw_one(font: Any, radius: int) -> None:
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    for start, end in _STROKES_OF_ONE:
        along = complex(*end) - complex(*start)
        ahead = along * radius / abs(along)
        left = ahead * 1j
        head, tail = complex(*end), complex(*start)
        pen.moveTo(_point(tail + left))
        pen.lineTo(_point(head + left))
        pen.qCurveTo(*map(_point, (head + left + ahead, head - left + ahead, head - left)))
        pen.lineTo(_point(tail - left))
        pen.qCurveTo(*map(_point, (tail - left - ahead, tail + left - ahead, tail + left)))
        pen.closePath()
    name, glyph = font.getBestCmap()[ord("1")], pen.glyph()
    glyph.recalcBounds(font["glyf"])
    font["glyf"][name], font["hmtx"][name] = glyph, (_WIDTH_OF_ONE, glyph.xMin)


def _point(at: complex) -> tuple[int, int]:
    return round(at.real), round(at.imag)
