"""Keep the catalogues in step with the source, and check their translations.

python -m scripts.catalogues        update each of them, and count what is missing
python -m scripts.catalogues pt     start a language too
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from gettext import c2py
from io import BytesIO
from pathlib import Path

from babel import UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from paperfleet.i18n import NOUNS, choices
from paperfleet.i18n.catalogues import is_translated
from scripts.messages import SOURCE, extract

FOLDER = SOURCE / "locale"
TEMPLATE = FOLDER / "paperfleet.pot"
_BLANK = re.compile(r"\{([a-zA-Z]\w*)\}")
_TAG = re.compile(r"<(/?)(\w+)[^>]*>|&#?\w+;")
_NUMBER = {"count", "spelled"}
# Babel's stand-ins for a name or an address, and a date that would change the file at each run.
_UNFILLED_HEADERS = re.compile(
    rb'^"(POT-Creation-Date|Generated-By|.*(EMAIL@ADDRESS|YEAR-MO-DA|LL@li\.org)).*\n', re.MULTILINE
)


def read(file: Path) -> Catalog:
    with file.open("rb") as opened:
        return read_po(opened, abort_invalid=True)


def written(catalogue: Catalog) -> bytes:
    for message in catalogue:
        # Babel takes "95% interval" for a format, and gettext can't know that {count} may stand
        # for {spelled}. A translator's editor would warn of both.
        message.flags.discard("python-format")
        if "{spelled}" in str(message.id):
            message.flags.discard("python-brace-format")
    write_po(content := BytesIO(), catalogue, width=0, include_previous=True, ignore_obsolete=True)
    return _UNFILLED_HEADERS.sub(b"", content.getvalue())


def forms_of(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def missing(catalogue: Catalog, template: Catalog) -> list[Message]:
    return [
        message
        for message in template
        if message.id and not is_translated(catalogue.get(forms_of(message.id)[0], message.context))
    ]


def faults(catalogue: Catalog) -> Iterator[str]:
    """Each translation that would show a wrong blank, lose one, or break its page."""
    rule = c2py(catalogue.plural_expr)
    # Such a form may say "a" or "both" for its number. One that also serves 21 may not.
    few_only = set(range(catalogue.num_plurals)) - set(map(rule, range(3, 200)))
    nouns = str(catalogue[NOUNS].string) if is_translated(catalogue.get(NOUNS)) else ""
    for message in catalogue:
        translations = forms_of(message.string)
        if not message.id or message.fuzzy or not any(translations):
            continue
        blanks = {*_BLANK.findall(str(message.id)), *["count"] * message.pluralizable}
        for index, text in enumerate(translations):
            for fault in (
                *_faults_of(text, forms_of(message.id), index in few_only),
                *choices.faults(text, blanks, nouns),
            ):
                yield f"line {message.lineno}: {fault}: {text}"


def _faults_of(text: str, english: list[str], few_only: bool) -> Iterator[str]:
    if not text:
        yield "a plural form is empty"
        return
    found = set(_BLANK.findall(text))
    each = [set(_BLANK.findall(form)) for form in english]
    given, needed = set.union(*each), set.intersection(*each)
    if len(english) > 1:
        if each[1] & _NUMBER and not found & _NUMBER and not few_only:
            yield "{count} is missing"
        given, needed = given | _NUMBER, needed - _NUMBER
    yield from (f"nothing fills {{{name}}}" for name in sorted(found - given))
    yield from (f"{{{name}}} is missing" for name in sorted(needed - found))
    if set("{}") & set(_BLANK.sub("", text)):
        yield "a blank is a plain {name}"
    if _tags(text) not in map(_tags, english):
        yield "its markup is not that of the English"
    elif not _is_nested(text) and all(map(_is_nested, english)):
        yield "its tags close in the wrong order"


def _tags(text: str) -> Counter[str]:
    return Counter(tag[0] for tag in _TAG.finditer(text))


def _is_nested(text: str) -> bool:
    opened: list[str] = []
    for closes, name in _TAG.findall(text):
        if not closes:
            opened += [name] if name not in ("", "br") else []
        elif not opened or opened.pop() != name:
            return False
    return not opened


def update(file: Path, template: Catalog) -> Catalog:
    """A reworded message keeps its translation as a fuzzy one, which is not shown."""
    if file.exists():
        catalogue = read(file)
        catalogue.update(deepcopy(template), update_header_comment=True)
    else:
        catalogue = extract(file.stem)
    file.write_bytes(written(catalogue))
    return read(file)


def main(new_languages: list[str]) -> int:
    template, status = extract(), 0
    for language in new_languages:
        try:
            Catalog(language).locale.display_name  # noqa: B018
        except (AttributeError, ValueError, UnknownLocaleError):
            sys.exit(f"{language} is no language's code. Write one like pt or pt_BR.")
    TEMPLATE.write_bytes(written(template))
    for file in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{new}.po" for new in new_languages)}):
        catalogue = update(file, template)
        print(f"{file.name}: {len(missing(catalogue, template))} of {len(template)} missing")
        for fault in faults(catalogue):
            print(f"{file.name}, {fault}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
