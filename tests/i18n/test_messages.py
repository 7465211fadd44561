"""Every sentence is extracted whole, and gets the blanks that it has."""

import re

import pytest

from paperfleet.i18n.templates import MARKUP
from scripts import messages


@pytest.fixture(scope="module")
def calls():
    return list(messages.all_calls())


def faults_of(call):
    for form in call.forms:
        blanks = set(re.findall(r"\{(\w+)\}", form))
        given = {"count", "spelled"} if call.function == "ngettext" else set()
        if set("{}") & set(re.sub(r"\{[a-zA-Z]\w*\}", "", form)):
            yield "a blank is a plain {name}"
        if call.blanks is not None and blanks - given - call.blanks:
            yield f"nothing fills {sorted(blanks - given - call.blanks)}"
        if form != form.strip():
            yield "a space at its end shows that it is glued to something"
        if call.file.endswith(".html") and re.search(r"</?\w|&\w+;", MARKUP.sub("", form)):
            yield "this markup would show as text"


@pytest.mark.slow
def test_every_message_is_a_whole_literal_whose_blanks_are_filled(calls):
    assert {call.file.rpartition(".")[2] for call in calls} >= {"py", "js", "html"}
    assert not [f"{call.file}:{call.line}: {fault}" for call in calls for fault in faults_of(call)]


@pytest.mark.slow
def test_every_file_that_imports_gettext_has_messages(calls):
    imports = re.compile(
        r"import \{? ?[\w, ]*\b(_|ngettext|pgettext|richText)\b.*i18n|i18n import _"
    )
    importing = {
        path.relative_to(messages.SOURCE).as_posix()
        for path in messages.SOURCE.rglob("*")
        if path.suffix in (".py", ".js") and imports.search(path.read_text("utf-8"))
    }
    assert not importing - {call.file for call in calls}


def test_a_script_is_read_past_patterns_and_inside_template_strings():
    source = """const quote = /["'`]/; const a = `${_("It’s \\"here\\"")}`;
        ngettext(\n'a "hit"',\n"{count} hits", n); pgettext("verb", "Fire"); my_("no")"""
    assert [call.forms for call in messages.calls_in_script("a.js", source)] == [
        ['It’s "here"'],
        ['a "hit"', "{count} hits"],
        ["Fire"],
    ]


@pytest.mark.parametrize(
    ("read", "source"),
    [
        (messages.calls_in_script, "_(`Round ${n}`)"),
        (messages.calls_in_script, '_("Round " + n)'),
        (messages.calls_in_script, '_(won ? "Won" : "Lost")'),
        (messages.calls_in_python, '_(f"Round {n}")'),
        (messages.calls_in_template, '{{ _("Round " ~ n) }}'),
    ],
)
def test_a_message_that_is_no_literal_is_a_fault(read, source):
    (call,) = read("file", source)
    with pytest.raises(ValueError, match="file:1"):
        assert call.forms


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("a.py", '# Why.\n# Translators: Keep C3,\n# and A1.\na = _(\n"Noted")\nb = _("Bare")'),
        ("a.js", '  // Translators: Keep C3,\n  // and A1.\n  f(_("Noted"));\n  _("Bare");'),
        ("a.html", '{# Translators: Keep C3,\n   and A1. #}\n{{ _("Noted") }}\n{{ _("Bare") }}'),
    ],
)
def test_a_note_for_translators_goes_into_the_catalogue(file, source, tmp_path, monkeypatch):
    (tmp_path / file).write_text(source)
    monkeypatch.setattr(messages, "SOURCE", tmp_path)
    catalogue = messages.extract()
    assert catalogue["Noted"].auto_comments == ["Keep C3, and A1."]
    assert not catalogue["Bare"].auto_comments


def test_a_note_that_has_lost_its_message_is_a_fault():
    with pytest.raises(ValueError, match=r"a\.py:2"):
        messages.calls_in("a.py", '# Translators: Keep C3.\nprint(\n_("C3"))')


@pytest.mark.slow
def test_no_two_messages_differ_only_in_their_quotation_marks_or_plural(calls):
    """The first kind is translated twice, and the second shares one entry."""
    wordings = {}
    for call in calls:
        context = call.literals[0] if call.function == "pgettext" else None
        key = context, call.forms[0].translate(str.maketrans("’“”", '\'""'))
        wordings.setdefault(key, set()).add(tuple(call.forms))
    assert not [twins for twins in wordings.values() if len(twins) > 1]
