"""What `lektor server` does for the project in ./site, without Werkzeug's debugger: serve.py PORT."""

import hashlib
import sys
from pathlib import Path

import click
import waitress
from lektor.admin import WebAdmin
from lektor.devserver import BackgroundBuilder
from lektor.metaformat import tokenize
from lektor.project import Project

CONTENT, OUTPUT = Path("site/content").resolve(), str(Path("output").resolve())

# "Open in file manager" would start a program.
click.launch = lambda *_, **__: 0

env = Project.from_path("site").make_env(load_plugins=False)
app = WebAdmin(env, output_path=OUTPUT)


@app.get("/__dump")
def dump():
    tables = {"page": [], "attachment": []}
    for path in sorted(filter(Path.is_file, CONTENT.rglob("*"))):
        name, content = str(path.relative_to(CONTENT)), path.read_bytes()
        if path.suffix == ".lr":
            fields = tokenize(content.splitlines(keepends=True), encoding="utf-8")
            tables["page"].append({key: "".join(lines).strip() for key, lines in fields} | {"id": name})
        else:
            tables["attachment"].append({"id": name, "sha256": hashlib.sha256(content).hexdigest()})
    return tables


builder = BackgroundBuilder(env, OUTPUT)
# The search reads what a build leaves, so the port opens only after the first.
builder.build(update_source_info_first=True)
builder.daemon = True
builder.start()
waitress.serve(app, host="127.0.0.1", port=int(sys.argv[1]), threads=8)
