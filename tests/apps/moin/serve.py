from moin.app import create_app

app = create_app()
ACCOUNT = ("name", "email", "enc_password", "disabled")
ITEM = ("name", "namespace", "summary", "tags", "acl", "sha1")


@app.route("/__dump")
def dump():
    """The latest revision of each item that is not in the trash."""
    tables = {"item": [], "account": []}
    for revision in app.storage.documents():
        meta = revision.meta
        table, keys = ("account", ACCOUNT) if meta["namespace"] == "userprofiles" else ("item", ITEM)
        if not meta.get("trash"):
            tables[table].append({"id": meta["itemid"]} | {key: meta.get(key) for key in keys})
    return tables
