"""Turn alerts: the server's key, each seat's devices, and the queue."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "alert_keys",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("private_key", sa.Text, nullable=False),
    )
    room = sa.ForeignKey("rooms.code", ondelete="CASCADE")
    op.create_table(
        "alert_devices",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("room", sa.Text, room, nullable=False, index=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("asked_at", sa.Double, nullable=False, index=True),
    )
    device = sa.ForeignKey("alert_devices.id", ondelete="CASCADE")
    op.create_table(
        "alert_queue",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, device, nullable=False, index=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False, index=True),
        sa.Column("failures", sa.Integer, nullable=False),
    )
