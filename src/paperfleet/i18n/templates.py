"""The same calls in Jinja templates."""

import re
from collections.abc import Callable

from jinja2 import Environment, pass_eval_context
from jinja2.nodes import EvalContext
from markupsafe import Markup

from paperfleet.i18n import agreeing, current_language, formats, spelled
from paperfleet.i18n.catalogues import catalogue, languages, tag_of

# All the markup that a message may hold. The rest of it, and each blank, stays text.
MARKUP = re.compile(r'(</?(?:a|b|strong|em|code|kbd|q)>|<a href="\{\w+\}">|<br>)')
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;"})


def install(templates: Environment) -> None:
    calls: dict[str, Callable[..., object]] = {
        "_": _gettext,
        "ngettext": _ngettext,
        "pgettext": _pgettext,
        "language": lambda: tag_of(current_language()),
        "language_tags": lambda: [tag_of(language) for language in languages()],
        "listing": formats.listing,
        "number": formats.number,
    }
    templates.globals.update(calls)


@pass_eval_context
def _gettext(page: EvalContext, message: str, /, **blanks: object) -> str:
    return _fill(page, catalogue(current_language()).gettext(message), blanks)


@pass_eval_context
def _ngettext(page: EvalContext, one: str, many: str, count: int, /, **blanks: object) -> str:
    form = catalogue(current_language()).ngettext(one, many, count)
    return _fill(page, form, {"count": count, "spelled": spelled(count), **blanks})


@pass_eval_context
def _pgettext(page: EvalContext, context: str, message: str, /, **blanks: object) -> str:
    return _fill(page, catalogue(current_language()).pgettext(context, message), blanks)


def _fill(page: EvalContext, message: str, blanks: dict[str, object]) -> str:
    message = agreeing(message, blanks)
    if not page.autoescape:
        return message.format_map(blanks)
    parts = MARKUP.split(message)
    parts[::2] = [text.translate(_ESCAPES) for text in parts[::2]]
    return Markup("".join(parts)).format_map(blanks)
