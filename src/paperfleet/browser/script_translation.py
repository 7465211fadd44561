"""A script in another language: each message's English is replaced by its translation.

So a page loads only the sentences of the scripts that it runs, and only in one language.
"""

import ast
import json
import re

from paperfleet.i18n.catalogues import ENGLISH, is_translated, read_po

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
# The function, and up to two literals that it is called with.
SCRIPT_CALL = re.compile(
    r"(?<![\w$])(?<!function )(_|richText|ngettext|pgettext)\("
    rf"(?:\s*({_STRING})\s*(?:,\s*({_STRING})\s*)?[,)])?"
)
_ENGLISH_PLURAL_RULE = "=> Number(n !== 1);"  # in js/lib/i18n.js


def translated(script: str, language: str) -> str:
    """Lines keep their numbers. A message with no translation stays as it is."""
    if language == ENGLISH:
        return script
    catalogue = read_po(language)

    def translated_call(call: re.Match[str]) -> str:
        if not call[2]:
            return call[0]
        # Python's escapes are JavaScript's, for all that a sentence needs.
        function, first, second = call[1], *(it and ast.literal_eval(it) for it in call.group(2, 3))
        message = catalogue.get(second, first) if function == "pgettext" else catalogue.get(first)
        if not (message and is_translated(message)):
            return call[0]
        words = message.string
        literals: dict[str, list[object]] = {"ngettext": [words, ""], "pgettext": ["", words]}
        return _with_literals(call, literals.get(function, [words]))

    # A catalogue's plural rule is an expression in C, which JavaScript reads alike.
    script = script.replace(_ENGLISH_PLURAL_RULE, f"=> Number({catalogue.plural_expr});")
    return SCRIPT_CALL.sub(translated_call, script)


def _with_literals(call: re.Match[str], literals: list[object]) -> str:
    text = call[0]
    for group, literal in reversed(list(enumerate(literals, start=2))):
        start, end = (place - call.start() for place in call.span(group))
        text = text[:start] + json.dumps(literal, ensure_ascii=False) + text[end:]
    return text
