"""The coach's use cases: hints during a game, and the review of a game or a record.

The solver is imported where it is used, so that the server's process never loads NumPy.
"""

import pickle

from paperfleet.coach.replays import replay_to_json
from paperfleet.errors import PaperfleetError
from paperfleet.game.engine import Game
from paperfleet.game.view import View
from paperfleet.i18n import _
from paperfleet.notation.cells import read_shots
from paperfleet.notation.reader import read_record
from paperfleet.routing.answers import Json

REVIEW_STEP_SECONDS = 0.2


def check_hints_allowed(allowed: bool) -> None:
    if not allowed:
        raise PaperfleetError(
            "forbidden", _("Hints are off in this game. The host can turn them on.")
        )


def check_finished(game: Game | None) -> Game:
    """A review tells where each player's ships are, by the cells that it lets them spare."""
    if game is None or not game.public.finished:
        raise PaperfleetError("not_finished", _("The review comes when the game is over."))
    return game


def hint(view: View, allowed: bool, opponent: str | None = None) -> Json:
    check_hints_allowed(allowed)
    from paperfleet.coach.hints import hint

    return hint(view, opponent).as_json()


def places(view: View, allowed: bool) -> Json:
    check_hints_allowed(allowed)
    from paperfleet.coach.places import places_left

    return places_left(view)


def read_game(record: bytes) -> Game:
    return read_record(record).game


def replay(record: bytes) -> Json:
    return replay_to_json(read_game(record))


def review(game: Game) -> Json:
    from paperfleet.coach.review import review

    return review(game).as_json()


def review_step(game: Game, so_far: bytes | None) -> tuple[bytes | None, Json | None]:
    """A little more of a review: its progress, or in the end the review itself.

    Progress stays pickled between steps, as its classes would load NumPy.
    """
    from paperfleet.coach.review import Progress, review_more, summary

    progress = pickle.loads(so_far) if so_far else Progress()
    progress = review_more(game, progress, REVIEW_STEP_SECONDS)
    if len(progress.rounds) < len(game.public.rounds):
        return pickle.dumps(progress), None
    return None, summary(game, progress).as_json()


def revisit_round(game: Game, number: int, salvo: str | None = None) -> Json:
    """The hint as it stood before a round, or the verdict on another `salvo` in its place."""
    from paperfleet.coach.review import hint_before_round, retry_round

    if salvo is None:
        return hint_before_round(game, number).as_json()
    return retry_round(game, number, read_shots(salvo))


def likeliest_in_round(game: Game, number: int) -> Json:
    from paperfleet.coach.review import likeliest_before_round

    return likeliest_before_round(game, number).as_json()


def revisit_record(record: bytes, number: int, salvo: str | None = None) -> Json:
    return revisit_round(read_game(record), number, salvo)
