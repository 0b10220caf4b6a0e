"""The schema as it is now. A change needs a migration in migrations/versions/, and a new REVISION."""

from sqlalchemy import JSON, BigInteger, Column, Integer, MetaData, Table, Text

REVISION = "0001"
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
