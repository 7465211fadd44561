"""That a message was read is kept when its game is deleted."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.drop_index("ix_mail_replies_player", "mail_replies")
    with op.batch_alter_table("mail_replies") as replies:
        replies.drop_column("player")
