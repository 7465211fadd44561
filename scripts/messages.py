"""Find every sentence that goes through gettext, in Python, templates and scripts.

Babel's extractors pass over what they can't parse. These name it as a fault.
A comment that starts with "Translators:", just above a call's line, goes with its message.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from babel.messages import Catalog
from jinja2 import Environment, nodes

from paperfleet.browser.script_translation import SCRIPT_CALL

SOURCE = Path(__file__).parents[1] / "src/paperfleet"
# How many of each call's first arguments are literals.
_LITERALS = {"_": 1, "N_": 1, "richText": 1, "ngettext": 2, "pgettext": 2}
_NOTE = re.compile(
    r"^[ ?:]*(?:(#|//) Translators: (.*(?:\n *\1 .*)*)|\{# Translators: ((?s:.*?)) #\})\n",
    re.MULTILINE,
)
_ADVICE = """\
# Keep each {blank} and <tag>, in any order. A form may have {count} in place of {spelled}.
# {ship} and {target} hold ships' titles, with no article: see "aircraft carrier".
# Words that agree with a blank are a choice: [ship|m:Der|n:Das|Das Schiff] {ship}. The first option
# whose label fits is shown, or else the last, which has no label. A label is a gender from the
# message "aircraft carrier=n, …", vowel for what starts with one, =0 for just that number, or ~1
# for any number with the plural form of 1: [player|vowel:d’|de ]{player}, [most|~1:tir|tirs].
# {player} and {host} are names of any gender. A capital {WORD} is a mail keyword.
# Leave these as they are: cells (C3), positions and their N, S, E and W, file names, commands
# and "paperfleet". A button that a sentence quotes is worded as on the button.
# A short button, such as "Keep it", serves things of any gender.
#"""


@dataclass(frozen=True)
class Call:
    file: str
    line: int
    function: str
    literals: Sequence[object]
    blanks: frozenset[str] | None = None  # those that it fills, where the source shows them
    note: str = ""  # for translators

    @property
    def forms(self) -> list[str]:
        """The message, or its singular and plural."""
        literals = self.literals[: _LITERALS[self.function]]
        if len(literals) < _LITERALS[self.function] or not all(map(_is_text, literals)):
            raise ValueError(f"{self.file}:{self.line}: {self.function}() needs plain literals.")
        return list(map(str, literals[1:] if self.function == "pgettext" else literals))


def _is_text(literal: object) -> bool:
    return isinstance(literal, str) and literal != ""


def calls_in_python(file: str, source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in _LITERALS:
            literals = [one.value if isinstance(one, ast.Constant) else None for one in node.args]
            names = [keyword.arg or "" for keyword in node.keywords]
            known = name != "N_" and all(names)
            yield Call(file, node.lineno, name, literals, frozenset(names) if known else None)


def calls_in_template(file: str, source: str) -> Iterator[Call]:
    for node in Environment().parse(source).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name) and node.node.name in _LITERALS:
            literals = [one.value if isinstance(one, nodes.Const) else None for one in node.args]
            blanks = None if node.dyn_kwargs else frozenset(one.key for one in node.kwargs)
            yield Call(file, node.lineno, node.node.name, literals, blanks)


def calls_in_script(file: str, source: str) -> Iterator[Call]:
    for call in SCRIPT_CALL.finditer(source):
        # Python's escapes are JavaScript's, for all that a sentence needs.
        literals = [text and ast.literal_eval(text) for text in call.groups()[1:]]
        yield Call(file, source.count("\n", 0, call.start()) + 1, call[1], literals)


_READERS = {
    ".py": calls_in_python,
    ".html": calls_in_template,
    ".txt": calls_in_template,
    ".js": calls_in_script,
}


def calls_in(file: str, source: str) -> list[Call]:
    calls = list(_READERS[Path(file).suffix](file, source))
    notes = {
        source.count("\n", 0, note.end()) + 1: re.sub(
            r"\n *(?:(?:#|//) )?", " ", note[2] or note[3]
        )
        for note in _NOTE.finditer(source)
    }
    if stray := notes.keys() - {call.line for call in calls}:
        raise ValueError(f"{file}:{min(stray)}: the note for translators is above no message.")
    if source.count("Translators:") != len(notes):
        raise ValueError(f"{file}: a note for translators must start its own line.")
    return [replace(call, note=notes.get(call.line, "")) for call in calls]


def all_calls() -> Iterator[Call]:
    for path in sorted(SOURCE.rglob("*")):
        if path.suffix in _READERS:
            yield from calls_in(path.relative_to(SOURCE).as_posix(), path.read_text("utf-8"))


def extract(language: str | None = None) -> Catalog:
    """A catalogue with every message, and no translation."""
    catalogue = Catalog(
        language, project="paperfleet", charset="utf-8", fuzzy=False, header_comment=_ADVICE
    )
    for call in all_calls():
        forms = call.forms
        context = str(call.literals[0]) if call.function == "pgettext" else None
        message = forms[0] if len(forms) == 1 else tuple(forms)
        notes = [call.note] if call.note else []
        catalogue.add(message, locations=[(call.file, None)], auto_comments=notes, context=context)
    return catalogue
