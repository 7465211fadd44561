"""`paperfleet mail`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperfleet.errors import PaperfleetError
from paperfleet.notation.cells import fleet_to_json, write_fleet, write_shots
from paperfleet.routing.command_line import JsonOption, load_rules, print_json, read_file
from paperfleet.text import excerpt

if TYPE_CHECKING:
    from paperfleet.mail.replies.orders import Move, Order

app = typer.Typer(help="Play by e-mail: try the settings, or read a reply.", no_args_is_help=True)

_EFFECTS = {
    "yes": "accept an invitation, or confirm what was read back",
    "no": "decline an invitation, or drop what was read back",
    "start": "start the game, or take up stopped mail again",
    "random": "place the ships at random",
    "resign": "resign",
    "rematch": "open a rematch",
    "bot": "hand a late player's seat to a bot",
    "stop": "stop all mail to the player's address",
}


@app.command()
def read(
    message: Annotated[Path, typer.Argument(metavar="MESSAGE.eml", help="A saved reply, or -.")],
    rules: Annotated[
        str | None, typer.Option(help="Check cells and fleets against a game or house rules.")
    ] = None,
    allowance: Annotated[
        int | None, typer.Option(min=1, help="The player's shots. A shorter salvo is read back.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Show what a reply would do. Needs no server, and changes nothing."""
    from paperfleet.mail.replies.message import parse_message
    from paperfleet.mail.replies.orders import Context, Ignored
    from paperfleet.mail.replies.reader import read_remarks, read_reply

    incoming = parse_message(read_file(message))
    if incoming.damaged and not incoming.automatic:
        raise PaperfleetError("unreadable", f"{message} is cut off or damaged. Save it again.")
    context = Context(load_rules(rules) if rules else None, allowance=allowance)
    order = read_reply(incoming, context)
    document, sentence = _describe(order)
    remarks = [] if isinstance(order, Ignored) else read_remarks(incoming)
    if json:
        print_json(document)
        return
    print(sentence)
    for remark in remarks:
        print(f"This would be passed on to the table: {excerpt(remark, 200)}")


def _describe(order: "Order") -> tuple[dict[str, object], str]:
    from paperfleet.mail.replies.orders import Confirm, Ignored, Switch, Unclear

    match order:
        case Switch(language):
            return {"language": language}, f"This would ask for letters in {language}."
        case Ignored(reason):
            return {"ignored": reason}, f"This would be ignored: it is {reason}."
        case Unclear(note):
            reason = note.worded()
            return {"ask_again": reason}, f"This would change nothing, and be answered: {reason}"
        case Confirm(move, note):
            kind, value, effect = _move(move)
            sentence = f"This would be read back, to {effect} on YES: {note.worded()}"
            return {"confirm" if kind == "shots" else f"confirm_{kind}": value}, sentence
    kind, value, effect = _move(order)
    return {kind: value}, f"This would {effect}."


def _move(move: "Move") -> tuple[str, object, str]:
    from paperfleet.mail.replies.orders import Fire, Place

    match move:
        case Fire(shots):
            return "shots", list(map(str, shots)), f"fire {write_shots(shots)}"
        case Place(fleet):
            return "ships", fleet_to_json(fleet), f"place {write_fleet(fleet)}"
    return "command", move.value, _EFFECTS[move.value]


@app.command()
def test(
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for the test mail.")] = 60,
    json: JsonOption = False,
) -> None:
    """Send a mail to the game's own mailbox, read it back, and say what is wrong."""
    from paperfleet.mail.check import check
    from paperfleet.mail.settings import load_settings, settings_path

    if not (settings := load_settings()):
        raise PaperfleetError(
            "bad_mail_settings",
            f"Mail is not set up, so it is only saved in a folder. Put this in {settings_path()}:"
            '\n  address = "games@example.org"\n  password = "an app password"'
            '\n  smtp = "smtp.example.org"\n  imap = "imap.example.org"',
        )
    findings = []
    for finding in check(settings, wait):
        findings.append(finding)
        if finding.ok and not json:
            print(finding.message, flush=True)
    if faults := [finding.message for finding in findings if not finding.ok]:
        raise PaperfleetError("mail_trouble", "\n".join(faults))
    if json:
        print_json({"checks": {finding.step: finding.message for finding in findings}})
