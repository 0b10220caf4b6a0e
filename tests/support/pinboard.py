"""A pinboard that is laid out unlike an admin panel: cards, a pager of one icon, and a first screen before its form.

It keeps every law until a switch breaks one.
"""

from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.laws import TEMPLATES
from tests.support.site import Answer, redirect


class Pinboard:
    def __init__(self, *switches):
        self._on, self._size = set(switches).__contains__, 10
        towns = "Ulm Bern Wien Kiel Graz Jena Linz Bonn Chur Hof Trier Gera Zug Thun".split()  # noqa: SIM905
        self.pins = [{"titel": f"Reise nach {town}", "wer": "", "tage": ""} for town in towns]
        self.routes = {"*": self._answer}

    def _answer(self, handler):
        address = urlsplit(handler.path)
        asked = dict(parse_qsl(handler.arrival.body.decode() or address.query, keep_blank_values=True))
        if handler.command == "POST":
            return self._save(asked)
        if address.path == "/menge":
            self._size = self._size if self._on("page size ignored") else int(asked["n"])
            return redirect("/")
        word, number = asked.get("suche", ""), int(asked.get("page", 1))
        found = [(at, pin) for at, pin in enumerate(self.pins) if word.lower() in pin["titel"].lower()][::-1]
        onward = {"suche": word} if word and not self._on("pager drops search") else {}
        body = TEMPLATES.get_template("pinboard.html").render(
            path=address.path,
            word=word,
            cards=found[(number - 1) * self._size : number * self._size],
            onward=len(found) > number * self._size and urlencode(onward | {"page": number + 1}),
            at=asked.get("id", ""),
            pin=self.pins[int(asked["id"])] if "id" in asked else {},
        )
        return Answer(body, headers={"Cache-Control": "no-store"})

    def _save(self, sent):
        if sent["tage"] and not sent["tage"].isdecimal():
            return Answer("Tage?", 422)
        if not sent["id"]:
            self.pins.append({})
        # As many apps do, it keeps what a form leaves out.
        self.pins[int(sent["id"] or -1)] |= sent
        return redirect(f"/#k{sent['id'] or len(self.pins) - 1}x")
