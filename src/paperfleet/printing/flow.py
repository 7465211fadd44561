"""Blocks set one below another, on as many pages as they need."""

from paperfleet.i18n import _
from paperfleet.printing.document import DARK, LEADING, Box, Document
from paperfleet.printing.fonts import BOLD, REGULAR, Font, wrap

GAP = 12
HEADING = 16
_RUNNING_HEAD = 22


class Flow:
    """`running_head` tops every page after the first, so that loose pages can be sorted."""

    def __init__(self, doc: Document, running_head: str) -> None:
        self.doc = doc
        self.left, self.width = doc.body.left, doc.body.width
        self.y = doc.body.top
        self._running_head = running_head
        self._page = 1

    @property
    def room(self) -> float:
        return self.doc.body.bottom - self.y

    @property
    def page_room(self) -> float:
        """The room on a page that has just been turned to."""
        return self.doc.body.height - _RUNNING_HEAD

    def need(self, height: float) -> bool:
        """Turn the page unless `height` fits, and say whether it was turned."""
        if height <= self.room + 0.01 or self.room >= self.page_room:
            return False
        self.doc.new_page()
        self._page += 1
        body = self.doc.body
        baseline = body.top + 8
        self.doc.text(self.left, baseline, self._running_head, 9, width=self.width - 60, shade=DARK)
        self.doc.text(
            body.right, baseline, _("page {page}", page=self._page), 9, align="right", shade=DARK
        )
        self.y = body.top + _RUNNING_HEAD
        return True

    def take(self, height: float) -> Box:
        self.need(height)
        self.y += height
        return Box(self.left, self.y - height, self.width, height)

    def skip(self, height: float = GAP) -> None:
        self.y += height

    def heading(self, text: str, keep_with: float) -> None:
        self.need(HEADING + keep_with)
        draw_heading(self.doc, self.take(HEADING), text)

    def paragraph(self, text: str, size: float, font: Font = REGULAR, indent: float = 0) -> None:
        for line in wrap(text, self.width - indent, size, font):
            box = self.take(size * LEADING)
            self.doc.text(box.left + indent, box.top + size, line, size, font)


def draw_heading(doc: Document, box: Box, text: str) -> None:
    doc.text(box.left, box.top + 10, text, 10.5, BOLD, width=box.width)
