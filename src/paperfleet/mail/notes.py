"""What a letter has to tell beside how the game stands.

A note waits as the kinds of its sentences and their arguments, and is worded when it is sent.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from paperfleet.i18n import N_, ngettext, translate
from paperfleet.i18n.formats import listing
from paperfleet.mail.keywords import keywords


class Sentence(Enum):
    """The names are stored, and so are those of the blanks. Call one to make a note of it."""

    # Worded already: a refusal by the game in its reader's language, or a row from an old release.
    TEXT = "{text}"
    NOTICE = "notice"  # one of the table's, by its id
    ANSWER = "answer"  # says nothing, but marks the answer to a message
    HAVE_SHOTS = "have shots"
    FOUND_CELLS = "found cells"

    BEGUN = N_("The game has begun.")
    NEW_RULES = N_("The host changed the rules or the grid.")
    NOW_HOST = N_("You are now the host.")
    REMATCH = N_("A rematch! The same players have a new game.")
    LATEST = N_("Here is the latest, once more.")
    # Translators: Name your own language in place of English.
    NEW_LANGUAGE = N_("From now on, your e-mails are in English.")
    SEAT_BACK = N_("Your seat is yours again.")
    SEAT_GONE = N_("You no longer have a seat in this game.")
    ASK_FOR_SEAT = N_("If you would like your seat back, ask {host}.")
    ASK_FOR_LINK = N_("It has a new link: ask {host}.")
    NEW_LINK = N_("Your seat has a new link. Earlier e-mails no longer work: use this one.")
    NEW_LINK_ENDS_MAIL = N_(
        "Your seat has a new link. Open it to ask for your turns by mail again."
    )
    DELETED = N_("Game {code} has been deleted, and with it your seat there and your address.")
    WITHDRAWN = N_(
        "Your address was removed from this game, so replies no longer count. Your seat is still "
        "yours: the link in any earlier e-mail opens it."
    )
    DEADLINE_REMINDER = N_("A reminder: it is your turn, and this game has a deadline.")
    FIRST_REMINDER = N_("A gentle reminder: it is your turn. There is no hurry.")
    LAST_REMINDER = N_("It is still your turn, whenever you are ready. This is the last reminder.")

    DECLINED = N_(
        "You said no, so you will get no more mail. If you change your mind, reply {YES}."
    )
    STOPPED = N_(
        "All mail to this address has stopped, as you asked. Your seat is still yours. "
        "If you change your mind, reply {START}."
    )
    STOPPED_INVITATION = N_(
        "All mail to this address has stopped, as you asked. If you change your mind, reply {YES}."
    )
    STILL_STOPPED = N_(
        "Your reply changed nothing, as mail to this address is stopped. To play on, reply "
        "{START}, and then answer the e-mail that comes."
    )
    STILL_ENDED = N_(
        "Your reply changed nothing, as you no longer play this game by e-mail. Ask the host "
        "if you would like to."
    )
    YES_OR_NO = N_(
        "I can't tell whether your reply is a yes or a no. Please reply with only {YES} or {NO}."
    )
    NOT_JOINED = N_("You have not joined yet.")
    YES_TO_JOIN = N_("You can also reply with only {YES} or {NO}.")
    TOO_LATE_STARTED = N_("Thank you, and sorry. The game has started, so nobody can join.")
    TOO_LATE_FULL = N_("Thank you, and sorry. The table is full.")
    TOO_LATE_NEW_LINK = N_("Thank you, and sorry. That seat has a new link. Ask the host for it.")
    TOO_LATE_WITHDRAWN = N_(
        "Thank you, and sorry. That invitation is no longer open, so you have no seat. "
        "The host can invite you again."
    )

    FIRED = N_("Your shots were fired in round {round}: {shots}.")
    FIRED_ALREADY = N_("Those shots were fired already, in round {round}: {shots}.")
    STILL_YOUR_TURN = N_("It is still your turn. Answer the newest e-mail, or open the game.")
    RESIGNED = N_("You resigned. Thank you for playing.")
    REMARK_PASSED = N_("Your remark was passed on.")
    REMARK_REFUSED = N_("Your remark was not passed on.")
    REMARK_WITHOUT_SEAT = N_(
        "Your remark was not passed on, as you are not playing this game by e-mail."
    )
    NOTHING_PLAIN = N_("I am a program, and I found nothing in your reply that I can act on.")
    MORE_THAN_SHOTS = N_("Your reply has more in it than your shots, so please check them first.")
    MORE_THAN_SHIPS = N_("Your reply has more in it than your ships, so please check them first.")
    MORE_THAN_KEYWORD = N_("I am a program, and I can't tell whether you meant to ask for this.")
    WORD_OR_CELL = N_("I can't tell whether you meant the cell {cell}, so please check first.")
    CELL_TWICE = N_("{cell} is in this salvo twice.")
    TWO_LISTS = N_(
        "I found cells in more than one place ({one} and {other}), and can't tell which you mean "
        "to fire."
    )
    LETTER_FIRST = N_("The letter comes first in a cell: write A1, not 1A.")
    NAME_THE_SHIPS = N_("Write each ship's name and its two ends.")
    STRUCK_OUT = N_("Some of your reply is struck out, so I can't tell what stands.")
    TOO_LONG = N_("Your reply is too long for me to be sure of.")
    DAMAGED = N_("Your reply arrived cut off or damaged.")
    MIXED_WITH_OURS = N_("I can't tell your words from those of the mail that you answered.")
    TEXTS_DIFFER = N_("Your mail program sent two texts that differ.")
    LAST_ANSWER = N_(
        "That is many replies, so this is the last answer for up to a day. Until then a plain "
        "reply still acts, and shots that fire are still confirmed."
    )
    LAST_ASKING = N_("This is the last answer that you will get until you reply {YES} or {NO}.")
    NO_IN_LOBBY = N_("You wrote {NO}. To give up your seat, reply {RESIGN}.")
    ONLY_HOST_STARTS = N_("Only the host, {host}, can start the game.")
    START_AGAIN = N_("No answer has come from {names}. Reply {START} again to begin anyway.")
    SHIPS_FIXED = N_("The game has started, so ships can't move.")
    GAME_OVER = N_("That game is over.")
    TOO_MANY_GAMES = N_("Too many new games came from your address. Try again in ten minutes.")
    OFFER_GONE = N_("What that e-mail read back no longer waits for a {YES}.")
    SHOTS_DROPPED = N_("You said no to those shots. Send your whole salvo again.")
    OFFER_DROPPED = N_("You said no.")
    NO_PLAIN_YES = N_("I can't tell whether your reply is a plain yes.")
    SIGNATURE = N_("If your mail program adds a signature, delete it, or use the link below.")
    EARLIER_OFFER = N_("Your {YES} answered an earlier e-mail. Answer this one.")
    REPLACED_LINK = N_("You answered an e-mail whose link has been replaced. Answer this one.")
    UNKNOWN_LETTER = N_(
        "I can't tell which e-mail your message answers, so it changed nothing. Here is the "
        "latest: reply to it, and quote its text. Only one such message a day is answered."
    )
    NOT_ASKING = N_("The e-mail that you answered was not asking for shots.")
    ROUND_FIRED = N_("You answered an e-mail about round {round}, where your shots were {shots}.")
    ROUND_OVER = N_("You answered an e-mail about round {round}, which is over.")

    def __call__(self, **arguments: int | str | Sequence[str]) -> "Note":
        return Note(((self, arguments),))


@dataclass(frozen=True)
class Note:
    sentences: tuple[tuple[Sentence, Mapping[str, Any]], ...] = ()

    def __add__(self, other: "Note") -> "Note":
        return Note(self.sentences + other.sentences)

    def __bool__(self) -> bool:
        return bool(self.sentences)

    @property
    def is_answer(self) -> bool:
        return any(kind is Sentence.ANSWER for kind, _arguments in self.sentences)

    def worded(self, notices: Mapping[int, str] | None = None) -> str:
        """`notices` has the text of the table's notices, by id."""
        told = (_worded(kind, arguments, notices or {}) for kind, arguments in self.sentences)
        return " ".join(filter(None, told))

    def to_json(self) -> str:
        return json.dumps([[kind.name, arguments] for kind, arguments in self.sentences])

    @classmethod
    def from_json(cls, stored: str) -> "Note":
        return cls(tuple((Sentence[kind], arguments) for kind, arguments in json.loads(stored)))


NO_NOTE = Note()


def _worded(kind: Sentence, arguments: Mapping[str, Any], notices: Mapping[int, str]) -> str:
    match kind:
        case Sentence.ANSWER:
            return ""
        case Sentence.NOTICE:
            return notices.get(arguments["notice"], "")
        case Sentence.HAVE_SHOTS:
            return ngettext(
                "You have {spelled} shot.", "You have {spelled} shots.", arguments["count"]
            )
        case Sentence.FOUND_CELLS:
            return ngettext(
                "I found {spelled} cell.", "I found {spelled} cells.", arguments["count"]
            )
    blanks = {name: listing(it) if isinstance(it, list) else it for name, it in arguments.items()}
    return translate(kind.value, **keywords(), **blanks)
