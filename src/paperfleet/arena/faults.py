"""What a bot did wrong, as a sentence for its author."""

import re
import signal
from dataclasses import dataclass
from pathlib import Path

_LONGEST = 400
_ERROR_LINE = re.compile(r"^(?!\s).*(?:Error|Exception|error:|panic|bwrap:).*", re.MULTILINE)
JAVA_DID_NOT_COMPILE = "error: compilation failed"


class BotFaultError(Exception):
    """In words that follow the bot's name: "took over 5 s". A bot may have written some of them."""

    def __init__(self, words: str) -> None:
        line = " ".join(words.split())[:_LONGEST]
        super().__init__("".join(char if char.isprintable() else "?" for char in line))


class OutOfTimeError(BotFaultError):
    pass


@dataclass(frozen=True, slots=True)
class Fault:
    bot: str
    round: int  # 0 before the first round
    message: str

    def __str__(self) -> str:
        when = f"In round {self.round}" if self.round else "Before round 1"
        return f"{when}, {self.bot} {self.message}"


def describe_crash(status: int, printed: str, file: str) -> str:
    """From the last that it printed, as Python, Node and Java report an error."""
    name = Path(file).name
    printed = printed.replace(file, name)
    errors = _ERROR_LINE.findall(printed)
    if not errors:
        if status - 128 in signal.valid_signals():
            return f"crashed: its process ended ({signal.strsignal(status - 128)})."
        return f"crashed: its process ended with status {status}, and gave no answer."
    if JAVA_DID_NOT_COMPILE in errors:
        return f"doesn't compile: {errors[0]}"
    python_lines = re.findall(rf'{re.escape(name)}", line (\d+)', printed)  # innermost last
    lines = python_lines[-1:] or re.findall(rf"{re.escape(name)}:(\d+)", printed)
    place = f" at line {lines[0]}" if lines else ""
    return f"crashed{place}: {errors[-1]}"
