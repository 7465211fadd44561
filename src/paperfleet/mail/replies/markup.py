"""An HTML body as the plain text that its sender saw, with `>` before quoted lines."""

import re
from html.parser import HTMLParser

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _

MAX_DEPTH = 500
STRUCK_OUT = "\u0336"  # the combining stroke, which is how plain text strikes a word out

_BREAKS = re.compile(r"br|div|tr|li|dd|dt|ul|ol|table|blockquote|pre|address|center|section")
_PARAGRAPHS = re.compile(r"p|hr|h[1-6]")
_EMPTY = re.compile(r"br|hr|img|meta|link|input|col|area|base|wbr")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_QUOTE_CLASS = re.compile(r"yahoo_quoted|protonmail_quote|zmail_extra")


def html_to_text(html: str) -> str:
    reader = _Reader()
    # Word's conditional sections, and tags left open, make the parser fail or go quadratic.
    # The "-->" of "<![endif]-->" stays, as it ends the comment that the section is in.
    html = re.sub(r"<!\[[^<>]{0,200}?(--)?>", lambda end: "-->" if end[1] else "", html)
    html = html.replace("<![", "")
    html = re.sub(r"<(?!!--)(?![^<>]*>)", "&lt;", html)
    reader.feed(html + "\n<br>")
    return "\n".join("".join(line).rstrip() for line in reader.lines)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[str]] = [[]]
        self._open: list[tuple[str, frozenset[str]]] = [("", frozenset())]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" and not self.lines[-1]:
            self.lines.append([])
        self._separate(tag)
        if _EMPTY.fullmatch(tag):
            return
        if tag == "body" or (tag in ("p", "li", "td") and self._open[-1][0] == tag):
            self._close("head" if tag == "body" else tag)
        if len(self._open) > MAX_DEPTH:
            raise PaperfleetError(
                "too_large", _("The HTML is nested more than {most} deep.", most=MAX_DEPTH)
            )
        self._open.append((tag, self._open[-1][1] | _effects(tag, dict(attrs))))

    def handle_endtag(self, tag: str) -> None:
        self._separate(tag)
        self._close(tag)

    def handle_data(self, data: str) -> None:
        effects = self._open[-1][1]
        if "hidden" in effects:
            return
        for index, piece in enumerate(data.split("\n") if "verbatim" in effects else [data]):
            if index:
                self.lines.append([])
            piece = re.sub(r"\s+", " ", piece)
            if "struck" in effects and piece.strip():
                piece = STRUCK_OUT + piece
            if self.lines[-1]:
                self.lines[-1].append(piece)
            elif piece.strip():
                self.lines[-1] += ["> " * ("quoted" in effects), piece.lstrip()]

    def _separate(self, tag: str) -> None:
        if not self.lines[-1]:
            return
        if _PARAGRAPHS.fullmatch(tag) or tag == "blockquote":
            self.lines += [[], []]
        elif _BREAKS.fullmatch(tag):
            self.lines.append([])
        elif tag in ("td", "th"):
            self.lines[-1].append(" ")

    def _close(self, tag: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                return


def _effects(tag: str, attributes: dict[str, str | None]) -> set[str]:
    style = (attributes.get("style") or "").lower()
    found = {
        "hidden": tag in ("head", "style", "script", "title") or _HIDDEN.search(style),
        "quoted": tag == "blockquote" or _QUOTE_CLASS.search(attributes.get("class") or ""),
        "struck": tag in ("s", "strike", "del") or "line-through" in style,
        "verbatim": tag == "pre" or re.search(r"white-space\s*:\s*pre", style),
    }
    return {effect for effect, present in found.items() if present}
