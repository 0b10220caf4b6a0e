"""Each target's app model and mutes by rule, and whether a finished run has reported a finding."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Text, true

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "app_models",
        Column("target", Text, primary_key=True),
        Column("url", Text, nullable=False),
        Column("app", JSON, nullable=False),
        Column("as_of_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "mutes",
        Column("target", Text, primary_key=True),
        Column("selector", Text, primary_key=True),
        Column("mute", JSON, nullable=False),
    )
    op.add_column("findings", Column("reported", Boolean, nullable=False, server_default=true()))
    op.execute(
        "UPDATE findings SET reported = false WHERE status IN ('new', 'regressed') "
        "AND run_id IN (SELECT id FROM runs WHERE status <> 'done')"
    )
