"""The app, and its rows at /__dump."""

from fittrackee import create_app, db

app = create_app()
app.config["BCRYPT_LOG_ROUNDS"] = 4


@app.get("/__dump")
def dump():
    tables = {}
    for name, table in db.metadata.tables.items():
        key = [column.name for column in table.primary_key or table.columns]
        rows = [{c: str(value) for c, value in row.items()} for row in db.session.execute(table.select()).mappings()]
        tables[name] = [row | {"id": "-".join(row[column] for column in key)} for row in rows]
    return tables
