"""The title block of a series' PDFs."""

from paperfleet.i18n import N_, translate
from paperfleet.printing.document import DARK, Box, Document
from paperfleet.printing.fonts import BOLD, embedded

SECRET = N_("Secret: for the owner only")


def draw_title(doc: Document, title: str, series_title: str, remark: str = "") -> Box:
    """Head the page, and give the room that is left. `title` is a message with a `{title}`."""
    body = doc.body
    taken = doc.text(body.right, body.top + 14, remark, 9, align="right", shade=DARK)
    doc.text(
        body.left,
        body.top + 14,
        translate(title, title=embedded(series_title)),
        15,
        BOLD,
        width=body.width - taken - 12,
    )
    doc.line((body.left, body.top + 22), (body.right, body.top + 22), 1)
    return body.below(body.top + 32)
