"""The bodies of requests about games."""

from typing import Annotated, Any, Literal, cast

from pydantic import Field

from paperfleet.game.rules import MAX_PLAYERS
from paperfleet.rooms.actions import SettingChanges
from paperfleet.rooms.talk import MAX_REMARK
from paperfleet.routing.bodies import Body

MAX_DAYS_PER_TURN = 365
MAX_BOT_PAUSE = 10

Name = Annotated[str, Field(description="1 to 40 printable characters.", examples=["Red"])]
BotName = Annotated[str, Field(description="cadet, captain or admiral.", examples=["captain"])]


class GameSettings(Body):
    """Whatever is left out stays as it is."""

    rules: str | dict[str, Any] | None = Field(
        None, description="paper, classic or salvo; or house rules, keyed as in a rules file."
    )
    grid: str | None = Field(None, description="Rows by columns.", examples=["14x16"])
    hints: bool = Field(False, description="Allow hints in a game among people.")
    days_per_turn: float | None = Field(
        None, gt=0, le=MAX_DAYS_PER_TURN, description="Makes it a slow game."
    )
    deadline: bool = Field(False, description="Hand a late player's seat to a bot.")
    bot_pause: float = Field(0, ge=0, le=MAX_BOT_PAUSE, description="Seconds before a bot fires.")
    remarks: bool = Field(True, description="Whether players can send remarks.")

    def changes(self) -> SettingChanges:
        keys = set(GameSettings.model_fields)
        return cast(SettingChanges, self.model_dump(include=keys, exclude_unset=True))


class NewGame(GameSettings):
    """The rules are those of `paper` unless given."""

    name: Name
    bots: list[BotName] | None = Field(None, max_length=MAX_PLAYERS)


class Named(Body):
    name: Name


class ChosenBot(Body):
    bot: BotName = "captain"


class Placement(Body):
    ships: dict[str, str] | Literal["random"] = Field(
        description='Each ship and its two ends, or "random".',
        examples=[
            {"battleship": "A1-A5", "cruiser": "C4-F7", "destroyer": "J1-J3", "sub": "K9-L10"}
        ],
    )


class Salvo(Body):
    round: int = Field(description="The number of this round: the view's `next_round`.")
    shots: list[str] = Field(examples=[["C3", "C8"]])


class SeatOrder(Body):
    order: list[int] = Field(max_length=MAX_PLAYERS, description="Every seat's id, once.")


class NewRemark(Body):
    text: str = Field(description=f"Up to {MAX_REMARK} characters.", examples=["Take that!"])


class PaperResult(Body):
    players: list[Name] = Field(max_length=MAX_PLAYERS)
    winners: list[Name] = Field(max_length=MAX_PLAYERS, description="Two or more is a tie.")
    date: str | None = Field(None, description="Today unless given.", examples=["2019-12-25"])


class RulesFile(Body):
    toml: str
