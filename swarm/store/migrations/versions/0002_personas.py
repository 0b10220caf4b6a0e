"""Personas, their sessions and pairs, and code audits."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, Float, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "personas",
        Column("name", Text, primary_key=True),
        Column("app_url", Text, primary_key=True),
        Column("description", Text, nullable=False),
        Column("app_name", Text),
        Column("notes", Text),
        Column("repo_name", Text),
        Column("test_count", Integer, nullable=False, server_default="0"),
        Column("last_tested_at", BigInteger),
        Column("last_verdict", Text),
        Column("last_focus", Text),
    )
    op.create_table(
        "persona_sessions",
        Column("id", Text, primary_key=True),
        Column("persona", Text, nullable=False),
        Column("app_url", Text, nullable=False, index=True),
        Column("repo_name", Text),
        Column("at_ms", BigInteger, nullable=False),
        Column("verdict", Text, nullable=False),
        Column("report", JSON, nullable=False),
    )
    op.create_table(
        "persona_pairs",
        Column("session_a", Text, primary_key=True),
        Column("session_b", Text, primary_key=True),
        Column("consensus", Integer, nullable=False),
        Column("a_only", Integer, nullable=False),
        Column("b_only", Integer, nullable=False),
        Column("rate", Float, nullable=False),
        Column("verdict", Text, nullable=False),
    )
    op.create_table(
        "audit_runs",
        Column("id", Text, primary_key=True),
        Column("repo_name", Text, nullable=False, index=True),
        Column("commit_sha", Text),
        Column("at_ms", BigInteger, nullable=False),
    )
    op.create_table(
        "audit_findings",
        Column("id", Text, primary_key=True),
        Column("run_id", Text, nullable=False, index=True),
        Column("severity", Text, nullable=False),
        Column("category", Text, nullable=False),
        Column("primary_file", Text, nullable=False),
        Column("detail_snapshot", Text, nullable=False),
    )
    op.create_table(
        "correlations",
        Column("session_id", Text, primary_key=True),
        Column("finding_hash", Text, primary_key=True),
        Column("audit_finding_id", Text, primary_key=True),
        Column("type", Text, nullable=False),
        Column("tier", Text, nullable=False),
        Column("score", Float, nullable=False),
    )
