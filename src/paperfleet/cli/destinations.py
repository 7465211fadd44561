"""Checking, before a long game or match, that its result can be saved."""

import os
from pathlib import Path

from paperfleet.errors import PaperfleetError


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise PaperfleetError("unwritable", f"{path} is a folder. Give a file's name.")
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise PaperfleetError("unwritable", f"Can't write {path}. Check its folder.")
