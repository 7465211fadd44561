"""Response bodies, described for OpenAPI. `rooms.views` writes them; a test holds them equal."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Ships = dict[str, str]


class ResponseBody(BaseModel):
    model_config = ConfigDict(strict=True)


class Fault(ResponseBody):
    code: str = Field(examples=["already_called"])
    message: str = Field(examples=["C3 was already called in round 1."])
    line: int | None = Field(None, description="Only when the input was a file.")


class Error(ResponseBody):
    error: Fault


class SeatToken(ResponseBody):
    token: str = Field(description="Send it as `Authorization: Bearer TOKEN`. It is shown once.")


class RoomCode(ResponseBody):
    code: str


class HostedGame(SeatToken, RoomCode):
    pass


class Fleet(ResponseBody):
    ships: Ships


class Ship(ResponseBody):
    name: str
    length: int
    shots: int


class Rules(ResponseBody):
    base: Literal["paper", "classic", "salvo"]
    grid: str
    ships: list[Ship]
    shots: int | Literal["ships"]
    diagonals: bool
    touching: bool
    reports: Literal["ship", "count", "cell"]


class Round(ResponseBody):
    round: int
    player: str
    shots: list[str]
    hits: dict[str, dict[str, int]] = Field(description="By player, then by ship.")
    sunk: dict[str, list[str]]
    counts: dict[str, int] | None = Field(None, description="Only if reports just count hits.")
    cells: dict[str, Ships] | None = Field(None, description="Only if reports tell cells.")
    called_by: str | None = Field(None, description="Only for a player with a pencil.")


class Player(ResponseBody):
    name: str
    seat: int = Field(description="An id that stays the same when seats are reordered.")
    host: bool
    bot: str | None
    finished_by: str | None = Field(
        description="The bot that took over a person's seat and kept it."
    )
    placed: bool
    by_mail: bool
    pencil: bool = Field(description="Has no device: the host calls their shots.")
    state: Literal["in", "sunk", "resigned"]
    shots: int
    afloat: list[str]


class You(ResponseBody):
    name: str
    seat: int
    host: bool
    fleet: Ships | None


class Options(ResponseBody):
    hints: bool
    days_per_turn: float | None
    deadline: bool
    bot_pause: float
    remarks: bool


class Notice(ResponseBody):
    id: int
    kind: str
    text: str
    after_round: int


class Person(ResponseBody):
    name: str
    seat: int
    host: bool
    pencil: bool
    needs_link: bool = Field(False, description="If they sit out: their link ended with a bot.")


class Member(Person):
    stand_in: bool
    away: bool = Field(description="Whether a stand-in holds the caller's seat or role.")


class Remark(ResponseBody):
    player: str
    text: str
    after_round: int


class Forecast(ResponseBody):
    turns: int = Field(description="About how many each player will get.")
    suggested_grid: str | None = Field(description="If this grid gives too few.")
    suggested_turns: int | None


class View(ResponseBody):
    code: str
    version: int = Field(description="Goes up with every change.")
    status: Literal["lobby", "playing", "finished"]
    turn: str | None
    allowance: int | None
    winners: list[str] = Field(description="Two or more is a tie.")
    places: dict[str, int] | None = Field(
        None, description="Once it is over. Those who went out together share a place."
    )
    next_round: int | None
    due_at: float | None = Field(description="In a slow game, when the turn is late: Unix time.")
    players: list[Player]
    rules: Rules
    rules_summary: str
    options: Options
    hints_allowed: bool
    notices: list[Notice]
    rematch: str | None = Field(description="The room code of the rematch.")
    room: str = Field(description="The code of the room's first game.")
    stand_in: str | None
    sitting_out: list[Person]
    former_host: str | None = Field(description="If the host was elected: who can take it back.")
    election: bool = Field(description="Whether the host has been away for a whole game.")
    results_version: int = Field(
        description="Goes up when a result is entered, changed or deleted."
    )
    second_table: str | None = Field(description="A game's code, for those who find no seat here.")
    remarks_made: int = Field(description="With those that `remarks` has no more room for.")
    remarks: list[Remark]
    by_resignation: bool
    forecast: Forecast | None = Field(description="In a lobby of Paper Battleship.")
    rounds: list[Round]
    member: Member | None = Field(None, description="For a player, or someone who sits out.")
    you: You | None = Field(None, description="Only for a player.")
    fleets: dict[str, Ships] | None = Field(None, description="Only when the game is over.")


class Room(ResponseBody):
    room: str
    games: list[str] = Field(description="Their codes, oldest first. The last is the present one.")


class Standing(ResponseBody):
    name: str
    games: int
    wins: int = Field(description="A tie is not a win.")
    ties: int


class Year(ResponseBody):
    year: int
    players: list[Standing]


class HeadToHead(ResponseBody):
    players: list[str]
    games: int = Field(description="Those in which both played.")
    wins: list[int] = Field(description="Each one's, in those games.")
    ties: int = Field(description="With each other.")


class PastGame(ResponseBody):
    id: str = Field(description="A game's code, or the id of a result on paper.")
    on_paper: bool
    date: str
    players: list[str]
    winners: list[str]
    finished_by: dict[str, str] = Field(description="The bot, for each seat that one took over.")


class Voter(ResponseBody):
    name: str
    seat: int
    votes_for: int | None


class Ballot(ResponseBody):
    open: bool
    needed: int = Field(description="The votes that make a majority.")
    voters: list[Voter] = Field(description="Each of them can also be elected.")


class Standings(ResponseBody):
    players: list[Standing] = Field(description="Best first.")
    years: list[Year] = Field(description="Newest first.")
    head_to_head: list[HeadToHead] = Field(description="Among the 40 who have played most.")
    games: list[PastGame] = Field(description="Newest first.")


ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Error, "description": "Refused. Nothing has changed."},
    503: {"model": Error, "description": "Try again shortly."},
}
