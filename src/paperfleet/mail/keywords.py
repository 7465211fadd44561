"""The words that a reply can give as commands. Each language's catalogue has its own."""

from enum import Enum

from paperfleet.i18n import pgettext


class Word(Enum):
    YES = "yes"
    NO = "no"
    START = "start"
    RANDOM = "random"
    RESIGN = "resign"
    REMATCH = "rematch"
    BOT = "bot"
    STOP = "stop"


def keywords() -> dict[str, str]:
    """As blanks for a sentence, so that a letter teaches only what a reply can say."""
    return {
        # Translators: A player types each keyword as a whole reply. Make each one word, easy to
        # type, and unlike the others. The English ones always work too.
        "YES": pgettext("mail keyword", "YES"),
        "NO": pgettext("mail keyword", "NO"),
        "START": pgettext("mail keyword", "START"),
        "RANDOM": pgettext("mail keyword", "RANDOM"),
        "RESIGN": pgettext("mail keyword", "RESIGN"),
        "REMATCH": pgettext("mail keyword", "REMATCH"),
        "BOT": pgettext("mail keyword", "BOT"),
        "STOP": pgettext("mail keyword", "STOP"),
        "FIRE": pgettext("mail keyword", "FIRE"),
        # Translators: It begins a remark, as in "Say: good shot".
        "SAY": pgettext("mail keyword", "Say"),
    }
