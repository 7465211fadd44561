"""The words that a reply can give as commands. Each language's catalogue has its own."""

from enum import Enum

from babel import Locale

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
        # type, and no everyday word of another language. Every language's keywords always work.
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


def language_name(language: str) -> str:
    """In that language. As a reply, it asks for letters in it."""
    name = Locale.parse(language).get_display_name() or language
    return name[0].upper() + name[1:]
