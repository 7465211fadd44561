"""A record, judged as the companion judges a notebook."""

from paperfleet.notation.reader import Record, read_record


def referee(content: bytes) -> Record:
    """The reader only counts the hits on a hidden fleet. Here some fleet must also fit them."""
    record = read_record(content)
    view = record.game.public
    hidden = [name for name in view.players if name not in record.reveals.fleets]
    if not (hidden and view.rounds):
        return record
    from paperfleet.companion.doubts import contradiction  # it loads NumPy

    if errors := [error for player in hidden if (error := contradiction(view, player))]:
        first = min(errors, key=lambda error: error.round_number)
        first.line = record.lines.get((first.round_number, first.player))
        raise first
    return record
