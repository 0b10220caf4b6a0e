"""Fills a running Gitea with invented work: `seed.py PORT`."""

import json
import sys
from base64 import b64encode
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

SITE = f"http://127.0.0.1:{int(sys.argv[1])}"
PARTS = ["rain gauge", "wind vane", "barometer", "solar panel", "radio link", "battery", "mast", "logger"]
JOBS = ["Calibrate the", "Replace the", "Document the", "Test the", "Seal the", "Label the", "Clean the", "Move the"]
LABELS = ["hardware", "firmware", "urgent", "paperwork", "winter", "question"]
PLACES = ["tarn", "beacon", "quarry", "delta", "orchard", "moor", "inlet"]


class Account:
    def __init__(self, name, password):
        self.cookies = CookieJar()
        self.open = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies)).open
        self.authorization = "Basic " + b64encode(f"{name}:{password}".encode()).decode()
        # A password is slow to check, and a token is not.
        scopes = ["write:issue", "write:repository", "write:user"]
        self.authorization = "token " + self.api(f"/users/{name}/tokens", name="seed", scopes=scopes)["sha1"]
        self.open(f"{SITE}/user/login").close()
        self.form("/user/login", user_name=name, password=password)

    def api(self, path, method="POST", **values):
        headers = {"Authorization": self.authorization, "Content-Type": "application/json"}
        with self.open(Request(f"{SITE}/api/v1{path}", json.dumps(values).encode(), headers, method=method)) as answer:
            return json.loads(answer.read() or "null")

    def form(self, path, **values):
        """Boards have no API."""
        token = {cookie.name: cookie.value for cookie in self.cookies if cookie.name == "_csrf"}
        self.open(SITE + path, urlencode(values | token).encode()).close()


swarm, other = Account("swarm", "swarm-pass-1"), Account("other", "swarm-pass-2")

for n, place in enumerate(PLACES):
    for owner, kind in ((swarm, "maps"), (swarm, "readings"), (other, "photos"), (swarm, "wiring")):
        owner.api("/user/repos", name=f"{place}-{kind}", description=f"The {kind} of site {n + 1}")

for owner, name, repository in ((swarm, "swarm", "budget"), (other, "other", "diary")):
    owner.api("/user/repos", name=repository, private=True, auto_init=True, readme="Default")
    for part in PARTS[:3]:
        owner.api(f"/repos/{name}/{repository}/issues", title=f"Price of a new {part}", body=f"For {name} alone.")

swarm.api("/user/repos", name="station", description="A weather station on a hill", auto_init=True, readme="Default")
STATION = "/repos/swarm/station"
swarm.api(f"{STATION}/collaborators/other", "PUT", permission="write")
labels = [
    swarm.api(f"{STATION}/labels", name=name, color=f"#{40 * n:02x}70a0", description=f"Filed under {name}")["id"]
    for n, name in enumerate(LABELS)
]
milestones = [
    swarm.api(f"{STATION}/milestones", title=f"Visit to the {place}", due_on=f"2031-{n + 2:02}-15T12:00:00Z")["id"]
    for n, place in enumerate(PLACES[:5])
]
issues = []
for n in range(64):
    issue = (other if n % 4 == 3 else swarm).api(
        f"{STATION}/issues",
        title=f"{JOBS[n * 3 % 8]} {PARTS[(n + n // 8) % 8]}",
        body=f"Noticed at the {PLACES[n % 7]}.",
        labels=[labels[n % 6]],
        milestone=milestones[n % 5] if n % 3 else 0,
        assignees=[[], ["swarm"], ["other"]][n % 3],
        closed=n % 7 == 6,
    )
    issues.append(issue["id"])
    for day in range(n % 4 if n % 5 == 0 else 0):
        other.api(f"{STATION}/issues/{issue['number']}/comments", body=f"Looked at it on day {day + 1}.")
for n in range(3):
    swarm.api(f"{STATION}/releases", tag_name=f"v0.{n + 1}", name=f"Field kit {n + 1}", body=f"With the {PARTS[n]}.")
for n, title in enumerate(["Spring repairs", "Second mast", "Open day", "Spare parts"]):
    swarm.form("/swarm/station/projects/new", title=title, content="Planned work.", template_type=1, card_type=0)
    swarm.form("/swarm/station/issues/projects", id=n + 1, issue_ids=",".join(map(str, issues[n * 5 : n * 5 + 5])))
