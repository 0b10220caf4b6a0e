"""Serves the real widget libraries of tests/widgets/, each widget in a form at /LIBRARY/NAME."""

import hashlib
import json
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from filelock import FileLock

from tests.support.apps import npm_project
from tests.support.site import Answer, page

SOURCES = Path(__file__).parent.parent / "widgets"
FRUIT = ["Apple", "Pear", "Pearl melon", "Plum", "Quince"]
# For tests that cannot afford a library.
DRAWN_LIST = """<div><label id=caption>Fruit</label><div role=combobox tabindex=0 aria-labelledby=caption id=fruit
style="border: 1px solid; height: 20px" onclick="offer.hidden = false" onkeydown="offer.hidden = event.key == 'Escape'">
</div></div><ul role=listbox id=offer hidden onclick="fruit.innerText = event.target.innerText; offer.hidden = true;
fetch('/chosen?' + fruit.innerText)"><li role=option>Pear<li role=option>Plum</ul>"""
_FORM = """<link rel="stylesheet" href="/dist/{library}.css">
<style>.v-application__wrap{{min-height:0!important}}</style>
<main style="width:600px"><h1>Basket</h1><form onsubmit="fetch('/sent', {{method: 'POST', body: JSON.stringify(held)}});
return false"><div class="line"><label>Reference <input name="reference" required></label></div>
<div class="line" id="slot" style="margin:20px 0"></div><div class="line"><label>Note <input name="note"></label></div>
<button>Send</button></form></main><script>stored = {stored}</script><script src="/dist/{library}.js"></script>"""


def bundles():
    """The folder of the built scripts. They are built again only when a source has changed."""
    sources = sorted(SOURCES.iterdir())
    digest = hashlib.sha256(b"".join(each.read_bytes() for each in sources)).hexdigest()[:12]
    folder = Path(tempfile.gettempdir(), "swarm-apps", "packages", f"widget-bundles-{digest}")
    modules = npm_project(SOURCES / "package.json")
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            entries = [each for each in sources if each.stem not in ("package", "host")]
            options = ["--bundle", "--minify", "--log-level=error", "--define:global=window", f"--outdir={folder}"]
            subprocess.run([modules / ".bin/esbuild", *entries, *options], env={"NODE_PATH": modules}, check=True)
    return folder


def gallery():
    """`?stored=TEXT`, given once for each value, is what the widget starts with."""
    built = bundles()

    def answer(handler):
        url = urlsplit(handler.path)
        query, (_, library, name) = parse_qs(url.query), url.path.split("/")
        if library == "dist":
            return Answer((built / name).read_bytes() if (built / name).exists() else "")
        return page(_FORM.format(library=library, stored=json.dumps(query.get("stored", []))))

    def fruit(handler):
        asked = parse_qs(urlsplit(handler.path).query).get("q", ["nothing"])[0]
        return Answer(json.dumps([name for name in FRUIT if asked.lower() in name.lower()]))

    return {"/": "<a href='/'>Home</a>", "/favicon.ico": "", "/sent": "{}", "/fruit": fruit, "*": answer}
