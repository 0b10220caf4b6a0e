from datetime import UTC, datetime

from acct_mgr.api import AccountManager
from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Component, Milestone, Priority, Ticket, Version
from trac.wiki.model import WikiPage

TROUBLES = ["Lamp flickers", "Fog horn is silent", "Buoy drifts", "Battery runs low", "Lens is cracked", "No signal"]
PLACES = ["North Pier", "Gull Rock", "the ferry dock", "Old Quay", "the marina", "South Mole", "Seal Point"]
COMPONENTS = ["Beacons", "Buoys", "Power", "Radio"]
MILESTONES = ["Spring survey", "Summer refit", "Winter storms"]
VERSIONS = ["2024.1", "2024.2", "2025.1"]


def add(model, **values):
    record = model(env)
    for name, value in values.items():
        setattr(record, name, value)
    record.insert()


env = Environment("project")
for name, secret in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
    AccountManager(env).set_password(name, secret)
    for right in ("TICKET_ADMIN", "MILESTONE_ADMIN", "WIKI_ADMIN"):
        PermissionSystem(env).grant_permission(name, right)

for example in [*Component.select(env), *Milestone.select(env), *Version.select(env)]:
    example.delete()
for name in COMPONENTS:
    add(Component, name=name, owner="other", description=f"Upkeep of the harbour's {name.lower()}.")
for i, name in enumerate(MILESTONES):
    add(Milestone, name=name, due=datetime(2031, 4 * i + 3, 15, 12, tzinfo=UTC), description="All stations visited.")
for i, name in enumerate(VERSIONS):
    add(Version, name=name, time=datetime(2024, 4 * i + 1, 10, 12, tzinfo=UTC))

priorities = [priority.name for priority in Priority.select(env)]
for i in range(62):
    ticket = Ticket(env)
    ticket.populate(
        {
            "summary": f"{TROUBLES[i % 6]} at {PLACES[i % 7]}",
            "description": f"Seen on the round of week {i % 50 + 1}.",
            "status": "new",
            "reporter": ["swarm", "other"][i % 2],
            "owner": ["swarm", "other", "other"][i % 3],
            "type": ["defect", "task", "enhancement"][i % 3],
            "priority": priorities[i % 5],
            "component": COMPONENTS[i % 4],
            "milestone": MILESTONES[i // 2 % 3],
            "version": VERSIONS[i // 5 % 3],
            "hours": str(i * 7 % 23 + 1),
        }
    )
    ticket.insert()

# Trac's own manual is most of a new wiki, and a team's wiki is not like that.
with env.db_transaction as db:
    db("DELETE FROM wiki")
pages = {
    "WikiStart": "= Harbour Lights =\nSee NightRounds and SpareParts.",
    "NightRounds": "= Night rounds =\nStart at North Pier.",
    "SpareParts": "= Spare parts =\nLamps are in the shed.",
}
for name, text in pages.items():
    page = WikiPage(env, name)
    page.text = text
    page.save("other", "")
