"""What a letter says. It tells how things stand when it is sent, so the newest is all one needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from random import Random

from paperfleet.game.fleet import Fleet, random_fleet
from paperfleet.game.titles import game_title, ship_title
from paperfleet.game.view import View
from paperfleet.i18n import _, current_language, formats, ngettext
from paperfleet.i18n.catalogues import languages
from paperfleet.i18n.formats import labelled, listing, weekday
from paperfleet.mail import sheet
from paperfleet.mail.correspondents import Correspondent
from paperfleet.mail.keywords import keywords, language_name
from paperfleet.notation.cells import write_line
from paperfleet.rooms.table import Seat, Table
from paperfleet.wording.rules import summarise_rules


@dataclass(frozen=True)
class Letter:
    headline: str
    notes: Sequence[str] = ()  # what became of their reply, and the like
    todo: str = ""  # the one thing to do next
    details: Sequence[str] = ()
    choices: Sequence[str] = ()
    sample: Sequence[str] = ()
    events: Sequence[sheet.Event] = ()
    remarks: Sequence[sheet.Said] = ()
    boards: Sequence[sheet.Board] = ()
    fleets: Sequence[str] = ()
    damage: Sequence[sheet.Damage] = ()
    closing: str = ""
    link: str = "seat"  # or "accept", "confirm" or none
    footer: str = ""
    may_talk: bool = False
    round: int | None = None  # the round that a reply may fire
    offer: str | None = None  # the move that a YES makes
    is_answer: bool = False


def invitation(table: Table, player: Correspondent) -> Letter:
    game = game_title(table.rules.base)
    if not table.rules.shared_grid:
        # Translators: {game} is "Classic" or "Salvo". It fills {game} in an invitation.
        game = _("{game} Battleship", game=game)
    if player.by_host:
        headline = _("{host} invites you to play {game}", host=table.host.name, game=game)
        todo = _("Hello, {player}. To join, reply {YES}.", player=player.name, **keywords())
    else:
        headline = _("Your turns in {game}, by e-mail", game=game)
        todo = _("Hello, {player}. To get them, reply {YES}.", player=player.name, **keywords())
    how = _(
        "You can play the whole game from your inbox. When it is your turn you get an e-mail, "
        "and you reply with your shots. There is nothing to install, and no account."
    )
    footer = _("If you do nothing, you will get no more mail.")
    details = [how, *_pace(table), other_languages()]
    return Letter(headline, todo=todo, details=details, link="accept", footer=footer)


def other_languages() -> str:
    """Each goes by its own name, which stands out to someone who can't read the rest."""
    names = (language_name(each) for each in languages() if each != current_language())
    return _("For another language, reply with its name: {names}.", names=listing(names, "or"))


def farewell(notes: Sequence[str]) -> Letter:
    return Letter(_("This is the last e-mail about this game"), details=notes, link="")


def status(table: Table, seat: Seat, notes: Sequence[str]) -> Letter:
    if not table.plays(seat):
        letter = _sitting_out(table, seat)
    else:
        letter = _in_play(table, seat) if table.game else _in_lobby(table, seat)
    remarks = sheet.remarks(table, seat)
    return replace(letter, notes=notes, remarks=remarks, may_talk=table.options.remarks)


def _sitting_out(table: Table, seat: Seat) -> Letter:
    if table.game:
        todo = _("You will get an e-mail when the next game opens.")
    else:
        todo = _("To play after all, reply {YES}.", **keywords())
    return Letter(_("You are sitting this game out, {player}", player=seat.name), todo=todo)


def _placing(table: Table, seat: Seat) -> Letter:
    example = random_fleet(table.rules, Random())
    how = [
        _("Or place them yourself."),
        summarise_rules(table.rules)[0],
        _("Reply with each ship and its two ends, like this:"),
    ]
    return Letter(
        _("Place your ships, {player}", player=seat.name),
        todo=_("Reply {RANDOM}, and they will be placed for you.", **keywords()),
        details=[" ".join(how)],
        sample=[
            f"{ship_title(name)} ({len(line)}): {write_line(line)}"
            for name, line in example.items()
        ],
        boards=[sheet.lobby_board(table.rules.grid, None)],
    )


def _in_lobby(table: Table, seat: Seat) -> Letter:
    if not seat.fleet:
        return _placing(table, seat)
    if seat.id not in (table.host.id, table.stand_in_id):
        todo = _(
            "There is nothing to do now. You will get an e-mail when {host} starts the game.",
            host=table.host.name,
        )
    elif len(table.seats) > 1 and all(person.fleet for person in table.people):
        todo = _("Everyone at the table is ready. Reply {START} to begin.", **keywords())
    else:
        todo = _("There is nothing to do now. You will get an e-mail when the others are ready.")
    return Letter(
        _("Your ships are placed, {player}", player=seat.name),
        todo=todo,
        details=[
            _("At the table so far: {names}.", names=listing(each.name for each in table.seats)),
            _(
                "To move your ships before the start, reply {RANDOM} or send new places.",
                **keywords(),
            ),
        ],
        boards=[sheet.lobby_board(table.rules.grid, seat.fleet)],
        fleets=[_("Your ships: {fleet}", fleet=places(seat.fleet))],
    )


def places(fleet: Fleet) -> str:
    return ", ".join(f"{ship_title(name)} {write_line(line)}" for name, line in fleet.items())


def _in_play(table: Table, seat: Seat) -> Letter:
    view, name = table.view(seat), seat.name
    since = sheet.last_turn(view)
    shown = Letter(
        "",
        events=sheet.events(view, table.notices, since),
        boards=sheet.boards(view, since),
        fleets=[_("Your ships: {fleet}", fleet=places(seat.fleet or {}))],
        damage=sheet.damage(view),
    )
    if view.finished:
        return replace(
            shown,
            headline=_result(view),
            todo=_("A rematch is open: look for its own e-mail.")
            if table.rematch
            else _("Thank you for playing. For another game, reply {REMATCH}.", **keywords()),
            events=shown.events[-2 * len(view.players) :],
            fleets=[labelled(each, places(fleet)) for each, fleet in table.started.fleets.items()],
        )
    if name not in view.standing:
        todo = _("There is nothing more to do. You will get one more e-mail, to say who won.")
        return replace(shown, headline=_("You are out, {player}", player=name), todo=todo)
    if seat.away:
        headline = _("A bot is playing for you, {player}", player=name)
        todo = _("To take your seat back, reply to this e-mail with any words.")
        return replace(shown, headline=headline, todo=todo)
    shown = replace(shown, footer=_("To give up this game, reply {RESIGN}.", **keywords()))
    if view.turn != name:
        todo = _("There is nothing to do now. You will get an e-mail when it is your turn.")
        return replace(shown, headline=_("It is {player}'s turn", player=view.turn), todo=todo)
    return _your_turn(table, view, shown)


def _result(view: View) -> str:
    if view.winners == (view.me,):
        return _("You won, {player}!", player=view.me)
    if len(view.winners) == 1:
        return _("The game is over: {player} won", player=view.winners[0])
    return _("The game is over: {names} tied", names=listing(view.winners))


def _your_turn(table: Table, view: View, shown: Letter) -> Letter:
    number, allowance = table.rounds_played + 1, view.allowance or 1
    first = all(played.player != view.me for played in view.rounds)
    own = {cell for cells in (view.fleet or {}).values() for cell in cells}
    example = min(view.uncalled(), key=own.__contains__)  # a beginner may fire just that
    how_to_play = [" ".join(summarise_rules(table.rules)[1:]), how_to_chat()] if first else []
    return replace(
        shown,
        headline=_("Your turn, {player}: round {round}", player=view.me, round=number),
        todo=ngettext(
            "Reply with your {spelled} shot, as a letter and a number, like {cell}.",
            "Reply with your {spelled} shots, each as a letter and a number, like {cell}.",
            allowance,
            cell=example,
        ),
        details=[*how_to_play, *deadline(table)],
        closing=ngettext(
            "It is your turn. Reply with {spelled} shot.",
            "It is your turn. Reply with {spelled} shots.",
            allowance,
        ),
        round=number,
    )


def how_to_chat() -> str:
    return _(
        "To fire and chat in one reply, put the word {FIRE} and your shots on a line of their own.",
        **keywords(),
    )


def _pace(table: Table) -> list[str]:
    if not (days := table.options.days_per_turn):
        return []
    # Plural forms are chosen by whole numbers, and a fraction takes that of two.
    allowed = ngettext(
        "Each turn may take {days} day.",
        "Each turn may take {days} days.",
        2 if days % 1 else int(days),
        days=formats.number(days, len(f"{days:f}".rstrip("0").partition(".")[2])),
    )
    if table.options.deadline:
        return [allowed + " " + _("After that, a bot plays for you.")]
    return [allowed + " " + _("Nobody loses for being late.")]


def deadline(table: Table) -> list[str]:
    if not (table.options.deadline and table.late_at):
        return []
    due = datetime.fromtimestamp(table.late_at, UTC)
    return [
        _(
            "Please fire by {day}, {time} UTC. After that, a bot takes your seat.",
            day=weekday(due),
            time=f"{due:%H:%M}",
        )
    ]
