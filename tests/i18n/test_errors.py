"""No error that a player can meet is worded outside the catalogue."""

import ast
from fnmatch import fnmatchcase
from pathlib import Path

import paperfleet

SOURCE = Path(paperfleet.__file__).parent
# The command line's own words, and what only a server's operator reads.
IN_ENGLISH = (
    "admin/* arena/* cli/* terminal/* study/* */commands.py */commands/* routing/command_line.py "
    "geo/series/folder.py mail/settings.py server/assets.py server/serv*.py server/store/* "
    "alerts/endpoints.py server/tunnels.py "
    "site/build.py site/bytecode.py site/fetching.py site/packs.py site/peers.py"
)


def unmarked_lines(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith("PaperfleetError"):
            messages = call.args[1:2] + [k.value for k in call.keywords if k.arg == "message"]
            if any(map(has_words, messages)):
                yield call.lineno


def has_words(node):
    """Whether it spells out words of its own, rather than join what calls give."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str) and any(map(str.isalpha, node.value))
    if isinstance(node, ast.IfExp):
        return has_words(node.body) or has_words(node.orelse)
    joins = isinstance(node, ast.JoinedStr | ast.BinOp | ast.BoolOp)
    return joins and any(map(has_words, ast.iter_child_nodes(node)))


def test_the_check_tells_marked_from_unmarked():
    source = """PaperfleetError("a", "No.")
PaperfleetError("a", f"No {x}.")
PaperfleetError("a", message=_("No.") if x else "No" + y)
PaperfleetError("a", _("No."))
PaperfleetError("a", f"{_('No.')} {x}")"""
    assert sorted(unmarked_lines(source)) == [1, 2, 3]


def test_every_error_goes_through_the_catalogue():
    files = {path.relative_to(SOURCE).as_posix(): path for path in SOURCE.rglob("*.py")}
    unmarked = [
        f"{name}:{line}"
        for name, path in sorted(files.items())
        if not any(fnmatchcase(name, pattern) for pattern in IN_ENGLISH.split())
        for line in unmarked_lines(path.read_text(encoding="utf-8"))
    ]
    assert not unmarked, "\n".join(unmarked)
