"""Kinto in memory, filled with the records of a choir: `choir.py PORT`."""

import base64
import json
import sys
from datetime import date, timedelta

import kinto
import waitress
from kinto.authorization import RouteFactory
from pyramid.config import Configurator
from webob import Request, Response

PASSWORDS = {"swarm": "swarm-pass-1", "other": "swarm-pass-2"}
SETTINGS = {
    "kinto.storage_backend": "kinto.core.storage.memory",
    "kinto.cache_backend": "kinto.core.cache.memory",
    "kinto.permission_backend": "kinto.core.permission.memory",
    "kinto.includes": "kinto.plugins.admin kinto.plugins.accounts kinto.plugins.history",
    "kinto.userid_hmac_secret": "for-tests-only",
    "kinto.account_create_principals": "system.Everyone",
    "kinto.account_cache_ttl_seconds": "3600",
    "kinto.bucket_create_principals": "system.Authenticated",
    "kinto.experimental_collection_schema_validation": "true",
    "kinto.experimental_permissions_endpoint": "true",
    "kinto.paginate_by": "25",
    "multiauth.policies": "account",
    "multiauth.policy.account.use": "kinto.plugins.accounts.authentication.AccountsAuthenticationPolicy",
}

FIRST = ["Agnes", "Bruno", "Chloé", "Dmitri", "Esme", "Farid", "Gwen", "Hugo", "Ines"]
LAST = ["Abara", "Birch", "Castell", "Dufour", "Ekberg", "Fenwick", "Gómez"]
MOODS = ["Evening", "Harvest", "Lantern", "Morning", "River", "Snow", "Swallow", "Tide", "Willow"]
FORMS = ["Anthem", "Carol", "Hymn", "Lullaby", "Madrigal", "Motet", "Round", "Song"]
VOICES = ["Soprano", "Alto", "Tenor", "Bass"]
HALLS = ["Corn Hall", "Mill Chapel", "Old School", "Quay Theatre", "Town Library"]

TEXT, WHOLE, NUMBER, BOX = ({"type": kind} for kind in ("string", "integer", "number", "boolean"))
DATE = TEXT | {"format": "date"}
VOICE = TEXT | {"enum": VOICES}
SEVERAL_VOICES = {"type": "array", "items": VOICE, "uniqueItems": True}
WIDGETS = {"notes": {"ui:widget": "textarea"}, "parts": {"ui:widget": "checkboxes"}}


def pick(choices, n):
    return choices[n % len(choices)]


def person(n):
    return f"{pick(FIRST, n)} {pick(LAST, n)}"


def day(n):
    return str(date(2025, 1, 8) + timedelta(days=n))


# For each collection: its fields, of which the first is required, how many records, and the values of the nth.
SHARED = {
    "singers": (
        {"name": TEXT, "voice": VOICE, "joined": DATE, "paid": BOX, "notes": TEXT},
        58,
        lambda n: (person(n), pick(VOICES, n), day(n * 5), n % 3 > 0, f"Folder {n + 1}"),
    ),
    "scores": (
        {"title": TEXT, "composer": TEXT, "copies": WHOLE, "parts": SEVERAL_VOICES, "notes": TEXT},
        64,
        lambda n: (f"{pick(MOODS, n)} {pick(FORMS, n)}", person(n * 4), 4 + n * 23 % 127, VOICES[n % 3 :], "In stock"),
    ),
    "concerts": (
        {"title": TEXT, "hall": TEXT, "date": DATE, "price": NUMBER, "notes": TEXT},
        31,
        lambda n: (f"{pick(MOODS, n)} {pick(FORMS, n)}s", pick(HALLS, n), day(n * 19), 5.5 + n % 11, "Doors at seven"),
    ),
    "expenses": (
        {"item": TEXT, "amount": NUMBER, "date": DATE, "claimant": TEXT},
        54,
        lambda n: (f"{pick(['Hall hire', 'Posters', 'Tuning'], n)} {n + 1}", 7.25 + n * 31 % 173, day(n), person(n)),
    ),
}
OWN = {"reminders": ({"title": TEXT, "due": DATE, "done": BOX}, 4, lambda n: (f"Ring {person(n)}", day(n), n == 0))}

config = Configurator(settings=SETTINGS, root_factory=RouteFactory)
app = kinto.main({}, config)


def put(account, path, data, **more):
    body = json.dumps({"data": data, **more}).encode()
    request = Request.blank(f"/v1{path}", method="PUT", content_type="application/json", body=body)
    if account:
        request.authorization = "Basic " + base64.b64encode(f"{account}:{PASSWORDS[account]}".encode()).decode()
    response = request.get_response(app)
    assert response.status_code == 201, response.text


def fill(account, bucket, collections, writers):
    # The admin hides a collection that does not itself name the account as a writer.
    permissions = {"write": [f"account:{name}" for name in writers]}
    put(account, f"/buckets/{bucket}", {}, permissions=permissions)
    for name, (fields, count, nth) in collections.items():
        path = f"/buckets/{bucket}/collections/{name}"
        properties = {field: kind | {"title": field.capitalize()} for field, kind in fields.items()}
        layout = {
            "schema": {"type": "object", "properties": properties, "required": list(fields)[:1]},
            "uiSchema": {"ui:order": list(fields)} | {field: WIDGETS[field] for field in fields if field in WIDGETS},
            "displayFields": list(fields)[:4],
            "sort": "-last_modified",
        }
        put(account, path, layout, permissions=permissions)
        for n in range(count):
            put(account, f"{path}/records/{name[:-1]}-{n + 1:03}", dict(zip(fields, nth(n), strict=True)))


def seed():
    for name, password in PASSWORDS.items():
        put(None, f"/accounts/{name}", {"password": password})
        fill(name, f"{name}-desk", OWN, [name])
    fill("swarm", "choir", SHARED, PASSWORDS)
    for n, voice in enumerate(VOICES):
        members = [f"account:{name.lower()}" for name in LAST[n : n + 3]]
        put("swarm", f"/buckets/choir/groups/{voice.lower()}-section", {"members": members})


def with_dump(environ, start_response):
    if environ["PATH_INFO"] != "/__dump":
        return app(environ, start_response)
    tables = {kind: [] for kind in ("account", "bucket", "collection", "group", "record")}
    for parent, kinds in list(config.registry.storage._store.items()):
        for kind, rows in tables.items():
            rows += [row | {"id": f"{parent}/{row['id']}"} for row in kinds.get(kind, {}).values()]
    return Response(json.dumps(tables).encode(), content_type="application/json")(environ, start_response)


if __name__ == "__main__":
    seed()
    waitress.serve(with_dump, host="127.0.0.1", port=int(sys.argv[1]), threads=1, connection_limit=500)
