"""House rules: from a TOML file or JSON, and back."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from paperfleet.errors import PaperfleetError
from paperfleet.game.grid import Grid
from paperfleet.game.rules import MAX_SHIPS, Reports, Rules, Ship, built_in
from paperfleet.i18n import _, if_english
from paperfleet.i18n.formats import listing, number
from paperfleet.text import excerpt, fold, toml_lines

MAX_RULES_BYTES = 20_000
_SETTINGS = ("base", "grid", "ships", "shots", "diagonals", "touching", "reports")
_YES_OR_NO = {"yes": True, "true": True, "no": False, "false": False}


class SettingError(PaperfleetError):
    """A fault in one setting, so that a reader can point at its line."""

    setting = ""


def read_rules(data: bytes | str) -> Rules:
    """Read a house rules file."""
    if len(data) > MAX_RULES_BYTES:
        raise PaperfleetError(
            "too_large", _("A rules file has at most {most} bytes.", most=number(MAX_RULES_BYTES))
        )
    lines = toml_lines(data)
    try:
        settings = tomllib.loads("\n".join(lines))
    except RecursionError:
        raise PaperfleetError("too_large", _("The rules' brackets are nested too deep.")) from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        # Translators: It fills {cause} in "The rules are not valid TOML".
        cause = if_english(str(error).split(" (at")[0][:80], _("a line can't be read"))
        raise PaperfleetError(
            "unreadable",
            _(
                "The rules are not valid TOML: {cause}. Write each like this: {example}",
                cause=cause,
                example='grid = "10x10"',
            ),
            int(place[1]) if place else len(lines),
        ) from None
    if not settings:
        raise PaperfleetError(
            "unreadable",
            _("The rules file is empty. Start with: {example}", example='base = "paper"'),
        )
    try:
        return rules_from_json(settings)
    except SettingError as error:
        starts = (
            n for n, line in enumerate(lines, 1) if fold(line).lstrip("[").startswith(error.setting)
        )
        error.line = next(starts, None)
        raise


def rules_from_json(settings: Mapping[str, Any] | str) -> Rules:
    """A built-in game by its name, or a table of changes to one."""
    if isinstance(settings, str):
        return built_in(settings)
    given = {fold(key): value for key, value in settings.items()}
    changes: dict[str, Any] = {}
    for setting, value in given.items():
        try:
            changes[setting] = _read_setting(setting, value)
        except PaperfleetError as error:
            placed = SettingError(error.code, error.message)
            placed.setting = setting
            raise placed from None
    base: Rules = changes.pop("base", built_in("paper"))
    return replace(base, **changes)


def _read_setting(setting: str, value: Any) -> object:
    word = fold(value) if isinstance(value, str) else None
    match setting, value:
        case "base", str():
            return built_in(value)
        case "grid", str() | int():
            return Grid.parse(str(value))
        case "ships", list():
            return tuple(_read_ship(entry) for entry in value[: MAX_SHIPS + 1])
        case "shots", _ if word in ("ships", "by ship"):
            return None
        case "shots", _ if (shots := _number(value)) is not None:
            return shots
        case "diagonals" | "touching", _ if isinstance(value, bool) or word in _YES_OR_NO:
            return _YES_OR_NO[word] if word else value
        case "reports", _ if word in get_args(Reports):
            return word
    raise PaperfleetError("bad_rules", _advice(setting))


def _advice(setting: str) -> str:
    match setting:
        case "base":
            values = listing(['"paper"', '"classic"', '"salvo"'], "or")
        case "diagonals" | "touching":
            values = listing(["true", "false"], "or")
        case "reports":
            values = listing(['"ship"', '"count"', '"cell"'], "or")
        case "grid":
            return _('Set {setting} to rows by columns, like "12x12".', setting=setting)
        case "ships":
            example = '[{name = "frigate", length = 3, shots = 1}]'
            return _("Set {setting} to a list like {example}.", setting=setting, example=example)
        case "shots":
            return _(
                'Set {setting} to a number, or "{value}" for what the ships afloat give.',
                setting=setting,
                value="ships",
            )
        case _:
            return _(
                "There is no setting called {text}. The settings are {settings}.",
                text=excerpt(setting),
                settings=listing(_SETTINGS),
            )
    return _("Set {setting} to {values}.", setting=setting, values=values)


def _read_ship(entry: object) -> Ship:
    fields = {fold(key): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    if stray := sorted(fields.keys() - {"name", "length", "shots"}):
        raise PaperfleetError(
            "bad_rules",
            # Translators: The file's keys are "name", "length" and "shots": give them in English
            # too.
            _(
                "A ship has a name, a length and shots, but no {text}. Settings for the "
                "whole game go above the first ship.",
                text=excerpt(stray[0]),
            ),
        )
    name = fields.get("name")
    length, shots = _number(fields.get("length")), _number(fields.get("shots", 1))
    if not isinstance(name, str) or length is None or shots is None:
        raise PaperfleetError("bad_rules", _advice("ships"))
    return Ship(" ".join(unicodedata.normalize("NFC", name).split()), length, shots)


def _number(value: object) -> int | None:
    """A whole number, even one in quotes."""
    if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value.strip()):
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """Every setting, in the form that `rules_from_json` reads."""
    return {
        "base": rules.base,
        "grid": str(rules.grid),
        "ships": [{"name": s.name, "length": s.length, "shots": s.shots} for s in rules.ships],
        "shots": rules.shots or "ships",
        "diagonals": rules.diagonals,
        "touching": rules.touching,
        "reports": rules.reports,
    }
