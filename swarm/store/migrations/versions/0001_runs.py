"""Runs, findings and issue links."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "runs",
        Column("id", Text, primary_key=True),
        Column("target", Text, nullable=False, index=True),
        Column("url", Text, nullable=False),
        Column("build", Text, nullable=False),
        Column("fleet", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("at_ms", BigInteger, nullable=False),
        Column("verified", Integer, nullable=False),
        Column("new", Integer, nullable=False),
        Column("fixed", Integer, nullable=False),
        Column("folder", Text, nullable=False),
        Column("summary", JSON, nullable=False),
    )
    op.create_table(
        "sessions",
        Column("run_id", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("persona", Text, nullable=False),
        Column("round", Integer, nullable=False),
        Column("steps", Integer, nullable=False),
    )
    op.create_table(
        "sightings",
        Column("run_id", Text, primary_key=True),
        Column("fingerprint", Text, primary_key=True),
        Column("status", Text),
        Column("proof", Text, nullable=False),
        Column("personas", JSON, nullable=False),
        Column("locations", JSON, nullable=False),
    )
    op.create_table(
        "findings",
        Column("target", Text, primary_key=True),
        Column("fingerprint", Text, primary_key=True),
        Column("invariant", Text, nullable=False),
        Column("severity", Text, nullable=False),
        Column("summary", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("first_seen_ms", BigInteger, nullable=False),
        Column("as_of_ms", BigInteger, nullable=False),
        Column("run_id", Text, nullable=False),
        Column("url", Text, nullable=False),
        Column("finding", JSON, nullable=False),
        Column("proven", JSON, nullable=False),
        Column("muted_reason", Text),
        Column("muted_until_ms", BigInteger),
    )
    op.create_table(
        "issue_links",
        Column("target", Text, primary_key=True),
        Column("fingerprint", Text, primary_key=True),
        Column("place", Text, nullable=False),
        Column("number", Integer, nullable=False),
        Column("url", Text, nullable=False),
        Column("state", Text, nullable=False),
        Column("closed_at", Text, nullable=False),
        Column("as_of_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "maps",
        Column("target", Text, primary_key=True),
        Column("url", Text, nullable=False),
        Column("map", JSON, nullable=False),
        Column("as_of_ms", BigInteger, nullable=False),
    )
