"""The part of a language's catalogue that scripts use, as a script for `js/lib/i18n.js`."""

import json
from functools import cache

from paperfleet.i18n.catalogues import read_po


@cache
def script_catalogue(language: str) -> bytes:
    catalogue = read_po(language)
    messages = {}
    for message in catalogue:
        forms = [message.string] if isinstance(message.string, str) else message.string or [""]
        in_script = any(file.endswith(".js") for file, _line in message.locations)
        if in_script and all(forms) and not message.fuzzy:
            english = message.id if isinstance(message.id, str) else message.id[0]
            messages[f"{message.context}\x04{english}" if message.context else english] = forms
    # A catalogue's plural rule is an expression in C, which JavaScript reads alike.
    rule = f"(n) => Number({catalogue.plural_expr})"
    table = json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.catalogue = {{ formOf: {rule}, messages: {table} }};\n".encode()
