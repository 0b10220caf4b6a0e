"""Serves the site in the current folder, and nothing of Zope around it."""

import json
import sys

import instance
import waitress
import Zope2

POLICY = "Content-Security-Policy", "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
FIELDS = "title", "description", "subject", "start", "end", "location", "remoteUrl", "exclude_from_nav"


def items(folder):
    for position, item in enumerate(item for item in folder.objectValues() if item.meta_type.startswith("Dexterity")):
        item._p_activate()
        own = vars(item)
        yield {name: own.get(name) for name in FIELDS} | {
            "id": own["_plone.uuid"],
            "path": "/".join(item.getPhysicalPath()),
            "position": position,
            "text": getattr(own.get("text"), "raw", None),
            "state": [steps[-1]["review_state"] for steps in own.get("workflow_history", {}).values()],
        }
        if item.isPrincipiaFolderish:
            yield from items(item)


def accounts(users):
    for name, password in users.source_users._user_passwords.items():
        roles = users.portal_role_manager._principal_roles.get(name, ())
        groups = users.source_groups._principal_groups.get(name, ())
        details = users.mutable_properties._storage.get(name, {})
        yield {"id": name, "password": password, "roles": sorted(roles), "groups": sorted(groups)} | {
            key: details.get(key) for key in ("fullname", "email", "location")
        }


def dump():
    with Zope2.DB.transaction() as connection:
        park = connection.root()["Application"].park
        groups = park.acl_users.source_groups._groups.values()
        return {"item": list(items(park)), "account": list(accounts(park.acl_users)), "team": list(map(dict, groups))}


def site(environ, start_response):
    path = environ["PATH_INFO"]
    if path == "/__dump":
        start_response("200 OK", [("Content-Type", "application/json")])
        return [json.dumps(dump(), default=str).encode()]
    if path == "/":
        start_response("302 Found", [("Location", "/park/")])
        return []
    if path.split("/")[1] != "park":
        start_response("404 Not Found", [("Content-Type", "text/plain")])
        return [b"Not found"]
    return app(environ, lambda status, headers, *more: start_response(status, [*headers, POLICY], *more))


app = instance.start()
waitress.serve(site, listen=f"127.0.0.1:{sys.argv[1]}", threads=2)
