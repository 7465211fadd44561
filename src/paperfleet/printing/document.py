"""Drawing on a PDF's pages. Lengths are in points, and y runs down from the top of the page."""

from dataclasses import dataclass
from io import BytesIO
from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from paperfleet.i18n import current_language
from paperfleet.i18n.catalogues import tag_of
from paperfleet.printing import fonts
from paperfleet.printing.fonts import REGULAR, Font
from paperfleet.printing.paper import PAGE_SIZES, Lettering, Paper

MM = 72 / 25.4
MARGIN = 36  # half an inch, which every home printer can reach
LEADING = 1.3
# Large print is a smaller page, enlarged to fill the paper: 8.5 points come out as 14.
_SCALES: dict[Lettering, float] = {"usual": 1, "large": 1.65}
# Shades of grey, so that a page is the same from any printer.
BLACK, DARK, MID, LIGHT, WHITE = 0.0, 0.3, 0.55, 0.85, 1.0

Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def center(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)

    def below(self, y: float) -> "Box":
        """What is left of the box from `y` down."""
        return Box(self.left, y, self.width, self.bottom - y)

    def tiles(self, across: int, down: int = 1, gap: float = 0) -> list["Box"]:
        """Equal parts, in reading order."""
        width = (self.width - gap * (across - 1)) / across
        height = (self.height - gap * (down - 1)) / down
        return [
            Box(self.left + col * (width + gap), self.top + row * (height + gap), width, height)
            for row in range(down)
            for col in range(across)
        ]


class Document:
    """Text is drawn as it is given: nothing in it is read as markup."""

    def __init__(self, title: str, paper: Paper = "letter", lettering: Lettering = "usual") -> None:
        self._scale = _SCALES[lettering]
        self.width, self.height = (length / self._scale for length in PAGE_SIZES[paper])
        self.body = Box(0, 0, self.width, self.height).inset(MARGIN / self._scale)
        self._file = BytesIO()
        self.canvas = Canvas(
            self._file,
            pagesize=PAGE_SIZES[paper],
            lang=tag_of(current_language()),  # for a screen reader's voice
            invariant=True,  # the same input gives the same bytes
            initialFontName=fonts.load(REGULAR).fontName,  # type: ignore[arg-type]
        )
        self.canvas.setTitle(title.encode(errors="replace").decode())
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("paperfleet")
        self._is_enlarged = False

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        size: float = 10,
        font: Font = REGULAR,
        *,
        width: float | None = None,
        align: Align = "left",
        shade: float = BLACK,
    ) -> float:
        """Draw one line, fitted to `width` if there is one, and say how wide it came out."""
        drawn, size = fonts.fit(text, float("inf") if width is None else width, size, font)
        taken = float(self.canvas.stringWidth(drawn, font, size))
        self._enlarge_page()
        self.canvas.setFont(font, size)
        self.canvas.setFillGray(shade)
        left = x - taken * {"left": 0, "center": 0.5, "right": 1}[align]
        self.canvas.drawString(left, self.height - baseline, drawn)
        return taken

    def label(
        self,
        box: Box,
        text: str,
        size: float = 10,
        font: Font = REGULAR,
        *,
        align: Align = "center",
        shade: float = BLACK,
    ) -> float:
        """Draw one line halfway down a box, fitted to its width."""
        middle, level = box.center
        x = {"left": box.left, "center": middle, "right": box.right}[align]
        baseline = level + 0.36 * fonts.fit(text, box.width, size, font)[1]
        return self.text(x, baseline, text, size, font, width=box.width, align=align, shade=shade)

    def paragraph(
        self, box: Box, text: str, size: float = 10, font: Font = REGULAR, shade: float = BLACK
    ) -> float:
        """Draw wrapped text from the top of a box, and give the y at which it ends."""
        y = box.top
        for line in fonts.wrap(text, box.width, size, font):
            self.text(box.left, y + size, line, size, font, shade=shade)
            y += size * LEADING
        return y

    def line(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        weight: float = 0.5,
        shade: float = BLACK,
        *,
        dashed: bool = False,
        rounded: bool = False,
    ) -> None:
        self._pen(weight, shade, dashed)
        self.canvas.setLineCap(1 if rounded else 0)
        self.canvas.line(start[0], self.height - start[1], end[0], self.height - end[1])

    def rect(
        self,
        box: Box,
        weight: float = 0.5,
        shade: float = BLACK,
        *,
        fill: float | None = None,
        radius: float = 0,
        dashed: bool = False,
    ) -> None:
        """Draw a box. A `weight` of 0 leaves out its outline."""
        self._pen(weight, shade, dashed)
        self.canvas.setFillGray(fill or 0)
        shape = box.left, self.height - box.bottom, box.width, box.height
        stroke, filled = int(weight > 0), int(fill is not None)
        if radius:
            self.canvas.roundRect(*shape, radius, stroke=stroke, fill=filled)
        else:
            self.canvas.rect(*shape, stroke=stroke, fill=filled)

    def new_page(self) -> None:
        self.canvas.showPage()
        self._is_enlarged = False

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    def _enlarge_page(self) -> None:
        """Not until something is drawn, or a page that is turned last would be kept, blank."""
        if self._scale != 1 and not self._is_enlarged:
            self.canvas.scale(self._scale, self._scale)
            self._is_enlarged = True

    def _pen(self, weight: float, shade: float, dashed: bool) -> None:
        self._enlarge_page()
        self.canvas.setLineWidth(weight)
        self.canvas.setStrokeGray(shade)
        self.canvas.setLineCap(0)
        self.canvas.setDash([3, 3] if dashed else [])
