"""What an action gives back: data for JSON, or a file."""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Download:
    """A file for the browser to save."""

    content: bytes | str
    filename: str  # may be a user's text
    media_type: str
