"""The bodies of requests about games. They are plain, so that a game starts without pydantic."""

from typing import Annotated, Any, Literal, cast

from paperfleet.game.rules import MAX_PLAYERS
from paperfleet.rooms.actions import SettingChanges
from paperfleet.rooms.talk import MAX_REMARK
from paperfleet.routing.values import Key, PlainBody

MAX_DAYS_PER_TURN = 365
MAX_BOT_PAUSE = 10

Name = Annotated[str, Key(description="1 to 40 printable characters.", examples=["Red"])]
BotName = Annotated[
    str, Key(description="cadet, captain, admiral or fleet-admiral.", examples=["captain"])
]


class GameSettings(PlainBody):
    """Whatever is left out stays as it is."""

    rules: Annotated[
        str | dict[str, Any] | None,
        Key(description="paper, classic or salvo; or house rules, keyed as in a rules file."),
    ] = None
    grid: Annotated[str | None, Key(description="Rows by columns.", examples=["14x16"])] = None
    hints: Annotated[bool, Key(description="Allow hints in a game among people.")] = False
    days_per_turn: Annotated[
        float | None, Key(gt=0, le=MAX_DAYS_PER_TURN, description="Makes it a slow game.")
    ] = None
    deadline: Annotated[bool, Key(description="Hand a late player's seat to a bot.")] = False
    bot_pause: Annotated[
        float, Key(ge=0, le=MAX_BOT_PAUSE, description="Seconds before a bot fires.")
    ] = 0
    remarks: Annotated[bool, Key(description="Whether players can send remarks.")] = True

    def changes(self) -> SettingChanges:
        keys = GameSettings.__annotations__
        return cast(SettingChanges, {key: new for key, new in vars(self).items() if key in keys})


class NewGame(GameSettings):
    """The rules are those of `paper` unless given."""

    name: Name
    bots: Annotated[list[BotName] | None, Key(max_length=MAX_PLAYERS)] = None


class Named(PlainBody):
    name: Name


class NewName(Named):
    same_person: Annotated[
        bool, Key(description="If not, past results keep the old name, and the seat gets a new id.")
    ] = True


class ChosenBot(PlainBody):
    bot: BotName = "captain"


class Placement(PlainBody):
    ships: Annotated[
        dict[str, str] | Literal["random"],
        Key(
            description='Each ship and its two ends, or "random".',
            examples=[
                {"battleship": "A1-A5", "cruiser": "C4-F7", "destroyer": "J1-J3", "sub": "K9-L10"}
            ],
        ),
    ]


class Salvo(PlainBody):
    round: Annotated[int, Key(description="The number of this round: the view's `next_round`.")]
    shots: Annotated[list[str], Key(examples=[["C3", "C8"]])]


class SeatOrder(PlainBody):
    order: Annotated[list[int], Key(max_length=MAX_PLAYERS, description="Every seat's id, once.")]


class NewRemark(PlainBody):
    text: Annotated[
        str, Key(description=f"Up to {MAX_REMARK} characters.", examples=["Take that!"])
    ]


class PaperResult(PlainBody):
    players: Annotated[list[Name], Key(max_length=MAX_PLAYERS)]
    winners: Annotated[list[Name], Key(max_length=MAX_PLAYERS, description="Two or more is a tie.")]
    date: Annotated[str | None, Key(description="Today unless given.", examples=["2019-12-25"])] = (
        None
    )


class RulesFile(PlainBody):
    toml: str


class Link(PlainBody):
    url: Annotated[str, Key(max_length=500)]
