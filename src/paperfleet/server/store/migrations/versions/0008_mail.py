"""Each correspondent's language, and notes as kinds with their arguments."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for table in "mail_players", "mail_last_letters":
        op.add_column(table, sa.Column("language", sa.Text, nullable=False, server_default="en"))
    op.add_column("mail_players", sa.Column("asked_at", sa.Double))
    op.drop_column("mail_players", "doubted_lines")
    connection = op.get_bind()
    for table in "mail_outbox", "mail_last_letters":
        rows = sa.table(table, sa.column("id"), sa.column("note"))
        for row in connection.execute(sa.select(rows)).all():
            note = json.dumps([["TEXT", {"text": row.note}]] if row.note else [])
            connection.execute(sa.update(rows).where(rows.c.id == row.id).values(note=note))
