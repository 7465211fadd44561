"""A room's people, tokens and roles move out of its games, into one row."""

import json
from itertools import groupby

import sqlalchemy as sa
from alembic import op

from paperfleet.rooms import old_format

revision = "0009"
down_revision = "0008"

_games = sa.table("games", sa.column("code"), sa.column("setup"))
_room_games = sa.table("room_games", *map(sa.column, ("code", "room", "number", "result")))


def upgrade() -> None:
    rooms = op.create_table(
        "rooms",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    connection = op.get_bind()
    in_order = (
        sa.select(_room_games.c.room, _room_games.c.code)
        .join(_games, _games.c.code == _room_games.c.code)
        .order_by(_room_games.c.room, _room_games.c.number)
    )
    for room, rows in groupby(connection.execute(in_order).all(), lambda row: row.room):
        for code in (codes := [row.code for row in rows]):
            this_game = _games.c.code == code
            stored = connection.execute(sa.select(_games.c.setup).where(this_game)).scalar_one()
            setup = json.dumps(old_format.setup_from(old := json.loads(stored), room))
            connection.execute(sa.update(_games).where(this_game).values(setup=setup))
        state = json.dumps(old_format.room_from(codes, old))
        connection.execute(sa.insert(rooms).values(code=room, version=0, state=state))
    # They are worked out again, now with the seats that a bot finished.
    connection.execute(sa.update(_room_games).values(result=None))
    op.drop_index("room_games_in_order", "room_games")
    op.drop_column("room_games", "number")
    op.create_index("room_games_by_room", "room_games", ["room"])
