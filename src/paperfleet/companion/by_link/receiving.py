"""Taking in a link, or saying why it changes nothing."""

from dataclasses import replace

from paperfleet.companion.by_link.game import LinkGame
from paperfleet.companion.by_link.messages import (
    Heading,
    Message,
    next_heading,
    read_heading,
    read_message,
)
from paperfleet.errors import PaperfleetError
from paperfleet.i18n import _


def receive(side: LinkGame, link: str) -> LinkGame:
    """A player's own link counts only where it is missing, as in an older copy of the game."""
    heading, held = read_heading(link), side.messages
    at = heading.number
    if heading.game != held[0].heading.game:
        raise PaperfleetError("other_game", _("This link is for another game."))
    if at > len(held):
        raise PaperfleetError(
            "early_link",
            _(
                "This browser has missed some of the game's links, so nothing has changed. "
                "Open the earlier ones from your chat first, in order, your own too."
            ),
        )
    if at and heading != next_heading(held[:at]):
        raise _forked()
    message = read_message(link, held[at - 1] if at else None)
    if at < len(held):
        _check_adds_ending(side, message)
    elif at == 1 and side.is_guest and message.seal != side.seals[side.me]:
        raise _taken(message)
    try:
        return side.with_message(message)
    except PaperfleetError as error:
        refusal = _("This link breaks the rules, so nothing has changed.")
        raise PaperfleetError("illegal_link", f"{refusal} {error.message}") from None


def _check_adds_ending(side: LinkGame, message: Message) -> None:
    at = message.heading.number
    held = side.messages[at]
    if at == 1 and message.seal != held.seal:
        raise _taken(message)
    if replace(message, ending=held.ending) != held:
        raise _forked()
    if message.ending in (None, held.ending):
        raise _nothing_new(side, message.heading)
    if held.ending or at < len(side.messages) - 2:
        raise _forked()


def _nothing_new(side: LinkGame, heading: Heading) -> PaperfleetError:
    if side.is_mine(heading):
        return PaperfleetError(
            "own_link", _("This is your own link, so nothing has changed. It is for your opponent.")
        )
    if heading.number < len(side.messages) - 2:
        return PaperfleetError(
            "stale_link", _("This is an old link, so nothing has changed. Open the newest one.")
        )
    if side.link_to_send:
        return PaperfleetError(
            "repeated_link",
            _(
                "You have opened this link before. If {player} is still waiting, send yours again.",
                player=side.opponent,
            ),
        )
    return PaperfleetError("repeated_link", _("You have opened this link before. It is your turn."))


def _taken(message: Message) -> PaperfleetError:
    return PaperfleetError(
        "forked_link",
        _(
            "This is a second answer to the same invitation, from {player}, so nothing has "
            "changed. An invitation is for one person. Start another game to play them too.",
            player=message.name,
        ),
    )


def _forked() -> PaperfleetError:
    return PaperfleetError(
        "forked_link",
        _(
            "This link doesn't fit the game as it was played here, so nothing has changed. "
            "A turn was played twice, perhaps in two browsers. Use the links that were sent first."
        ),
    )
