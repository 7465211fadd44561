"""Reading the owner's JSON files, each of which names its format and version."""

import json
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _, if_english
from paperfleet.i18n.formats import number
from paperfleet.text import decode, excerpt


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


Model = TypeVar("Model", bound=Strict)


def read_document(
    data: bytes | str,
    model: type[Model],
    kind: Literal["series", "draft"],
    newest: int,
    most_bytes: int,
) -> Model:
    is_series, file = kind == "series", f"{kind}.json"
    if len(data) > most_bytes:
        most = number(most_bytes)
        raise PaperfleetError(
            "too_large",
            _("A series has at most {most} bytes.", most=most)
            if is_series
            else _("A draft has at most {most} bytes.", most=most),
        )
    try:
        document = json.loads(text := decode(data))
    except (ValueError, RecursionError) as error:
        raise PaperfleetError(
            "unreadable",
            _("This is not a {file}, or it is cut off or damaged.", file=file),
            getattr(error, "lineno", None),
        ) from None
    if not isinstance(document, dict) or document.get("format") != f"paperfleet {kind}":
        raise PaperfleetError(
            "unreadable",
            _("This is not a series. Use its series.json.")
            if is_series
            else _("This is not a draft. Use its draft.json."),
        )
    if isinstance(version := document.get("version"), int) and version > newest:
        raise PaperfleetError(
            "newer_format",
            _("A newer paperfleet wrote this series. Upgrade paperfleet to open it.")
            if is_series
            else _("A newer paperfleet wrote this draft. Upgrade paperfleet to open it."),
        )
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        # Translators: It fills {fault} in "The series is damaged" and "The draft is damaged".
        cause = if_english(fault["msg"].lower(), _("a value is missing or wrong"))
        blanks = {"place": excerpt(".".join(map(str, fault["loc"]))), "fault": cause}
        raise PaperfleetError(
            "unreadable",
            _("The series is damaged: at {place}, {fault}. Use an earlier copy.", **blanks)
            if is_series
            else _("The draft is damaged: at {place}, {fault}. Use an earlier copy.", **blanks),
        ) from None
