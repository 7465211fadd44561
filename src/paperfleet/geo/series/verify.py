"""Verifying a series by solving its cards, with the code that a hunter uses."""

from paperfleet.errors import PaperfleetError
from paperfleet.geo.hunt.assembly import assemble
from paperfleet.geo.hunt.entries import Hunt
from paperfleet.geo.hunt.log import read_log, write_header
from paperfleet.geo.hunt.status import assess
from paperfleet.geo.series.model import FINAL, Series, the_mystery
from paperfleet.i18n import _


def verify_cards(series: Series) -> None:
    """Each set of cards must give its position, and must not give it with a card short."""
    header = write_header(Hunt(rules=series.rules, has_final=series.has_final))
    status = assess(read_log("\n".join(header + [card.log_line for card in series.cards])))
    for target, mystery in series.mysteries.items():
        texts = [card.text for card in series.cards_for(target)]
        solved = status.final if target == FINAL else status.ships[target]
        reached = solved.position if solved else None
        if reached is None or reached.ticks != mystery.secret.ticks:
            blanks = {"mystery": the_mystery(target), "secret": mystery.secret}
            fault = (
                _(
                    "The cards for {mystery} lead to {position}, not to {secret}.",
                    position=reached,
                    **blanks,
                )
                if reached
                else _("The cards for {mystery} lead to no position, not to {secret}.", **blanks)
            )
            remedy = _("To move a mystery, use: {command}", command="paperfleet geo move")
            raise PaperfleetError("bad_series", " ".join([fault, remedy]))
        if any(assemble(texts[:n] + texts[n + 1 :]).position for n in range(len(texts))):
            raise PaperfleetError(
                "bad_series",
                _("One of the cards for {mystery} is not needed.", mystery=the_mystery(target)),
            )
