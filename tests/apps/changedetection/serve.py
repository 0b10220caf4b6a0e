"""The app with no way out to a network, and its records at /__dump."""

import io
import sys

import changedetectionio
import requests
from changedetectionio.flask_app import app


def refuse_network(event, args):
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0] != "127.0.0.1"
    if looks_up or event in ("socket.connect", "socket.sendto"):
        raise ConnectionRefusedError("This installation opens no connections")


def made_up_page(adapter, request, **_):
    response = requests.Response()
    response.status_code, response.url, response.request = 200, request.url, request
    response.headers["Content-Type"] = "text/html; charset=utf-8"
    response.raw = io.BytesIO(b"<html><body><h1>Welcome</h1><p>Open from nine to five</p></body></html>")
    return response


@app.get("/__dump")
def dump():
    data = changedetectionio.datastore.data
    settings = data["settings"]["application"]

    def rows(records, keys):
        return [{"id": uuid} | {key: record.get(key) for key in keys} for uuid, record in list(records.items())]

    # A check rewrites a watch's other keys.
    typed = ["title", "url", "tags", "paused", "notification_muted", "include_filters", "ignore_text", "trigger_text"]
    typed += ["subtractive_selectors", "notification_urls", "notification_title", "time_between_check"]
    return {
        "watch": rows(data["watching"], typed),
        "tag": rows(settings["tags"], typed),
        "setting": [{"id": key, "value": value} for key, value in settings.items() if key != "tags"],
    }


sys.addaudithook(refuse_network)
requests.adapters.HTTPAdapter.send = made_up_page
changedetectionio.main()
