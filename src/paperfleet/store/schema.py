"""The tables of games. Each other feature adds its own to `metadata`, in its own module."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("code", Text, primary_key=True),
    Column("version", Integer, nullable=False),  # goes up by one with every change
    Column("setup", Text, nullable=False),  # JSON: rules, seats, fleets and options
    Column("turn_since", Double, nullable=False),
    Column("due_at", Double),  # when the server must act: a bot's turn, or a deadline
    Index(
        "games_due",
        "due_at",
        sqlite_where=text("due_at IS NOT NULL"),
        postgresql_where=text("due_at IS NOT NULL"),
    ),
)

moves = Table(
    "moves",
    metadata,
    Column("code", Text, ForeignKey("games.code", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),  # the game's, after this move
    Column("seat", Integer, nullable=False),
    Column("shots", Text),  # "C3 C8", or null for a resignation
    sqlite_with_rowid=False,
)

# One row for each act that counts towards a rate limit, when servers share a database.
rate_hits = Table(
    "rate_hits",
    metadata,
    Column("key", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
    Index("rate_hits_by_key", "key", "expires_at"),
)
