"""The schema as it is now. A change needs a migration in migrations/versions/, and a new REVISION."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, Integer, MetaData, Table, Text, true

REVISION = "0003"
metadata = MetaData()

runs = Table(
    "runs",
    metadata,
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
# One persona's turn in a round of a run.
sessions = Table(
    "sessions",
    metadata,
    Column("run_id", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("persona", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("steps", Integer, nullable=False),
)
# What a run saw of a cause, whether or not it was verified.
sightings = Table(
    "sightings",
    metadata,
    Column("run_id", Text, primary_key=True),
    Column("fingerprint", Text, primary_key=True),
    Column("status", Text),
    Column("proof", Text, nullable=False),
    Column("personas", JSON, nullable=False),
    Column("locations", JSON, nullable=False),
)
# Every cause that was ever verified.
findings = Table(
    "findings",
    metadata,
    Column("target", Text, primary_key=True),
    Column("fingerprint", Text, primary_key=True),
    Column("invariant", Text, nullable=False),
    Column("severity", Text, nullable=False),
    Column("summary", Text, nullable=False),
    # Without regard to muting.
    Column("status", Text, nullable=False),
    Column("first_seen_ms", BigInteger, nullable=False),
    # The start of the run that the status is from. A run that is loaded late does not undo a newer one.
    Column("as_of_ms", BigInteger, nullable=False),
    Column("run_id", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("finding", JSON, nullable=False),
    Column("proven", JSON, nullable=False),
    Column("muted_reason", Text),
    Column("muted_until_ms", BigInteger),
    # It stays new or regressed until a run that verified it has also finished.
    Column("reported", Boolean, nullable=False, server_default=true()),
)
# Those by rule. The mute of one finding is in its own row.
mutes = Table(
    "mutes",
    metadata,
    Column("target", Text, primary_key=True),
    Column("selector", Text, primary_key=True),
    Column("mute", JSON, nullable=False),
)
issue_links = Table(
    "issue_links",
    metadata,
    Column("target", Text, primary_key=True),
    Column("fingerprint", Text, primary_key=True),
    Column("place", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("url", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("closed_at", Text, nullable=False),
    Column("as_of_ms", BigInteger, nullable=False),
)
maps = Table(
    "maps",
    metadata,
    Column("target", Text, primary_key=True),
    Column("url", Text, nullable=False),
    Column("map", JSON, nullable=False),
    Column("as_of_ms", BigInteger, nullable=False),
)
app_models = Table(
    "app_models",
    metadata,
    Column("target", Text, primary_key=True),
    Column("url", Text, nullable=False),
    Column("app", JSON, nullable=False),
    Column("as_of_ms", BigInteger, nullable=False),
)
# A described person, for one app.
personas = Table(
    "personas",
    metadata,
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
persona_sessions = Table(
    "persona_sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("persona", Text, nullable=False),
    Column("app_url", Text, nullable=False, index=True),
    Column("repo_name", Text),
    Column("at_ms", BigInteger, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("report", JSON, nullable=False),
)
persona_pairs = Table(
    "persona_pairs",
    metadata,
    Column("session_a", Text, primary_key=True),
    Column("session_b", Text, primary_key=True),
    Column("consensus", Integer, nullable=False),
    Column("a_only", Integer, nullable=False),
    Column("b_only", Integer, nullable=False),
    Column("rate", Float, nullable=False),
    Column("verdict", Text, nullable=False),
)
# An audit of an app's code, imported from another tool.
audit_runs = Table(
    "audit_runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("repo_name", Text, nullable=False, index=True),
    Column("commit_sha", Text),
    Column("at_ms", BigInteger, nullable=False),
)
audit_findings = Table(
    "audit_findings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("run_id", Text, nullable=False, index=True),
    Column("severity", Text, nullable=False),
    Column("category", Text, nullable=False),
    Column("primary_file", Text, nullable=False),
    Column("detail_snapshot", Text, nullable=False),
)
correlations = Table(
    "correlations",
    metadata,
    Column("session_id", Text, primary_key=True),
    Column("finding_hash", Text, primary_key=True),
    Column("audit_finding_id", Text, primary_key=True),
    Column("type", Text, nullable=False),
    Column("tier", Text, nullable=False),
    Column("score", Float, nullable=False),
)
