"""python server.py PORT"""

import sys

from roundup.cgi.wsgi_handler import RequestDispatcher
from waitress import serve

roundup = RequestDispatcher("tracker")


def app(environ, start_response):
    if not environ["PATH_INFO"].startswith("/tracker/"):
        start_response("302 Found", [("Location", "/tracker/")])
        return []
    # Roundup writes its address into its links, and a proxy in front has another port.
    roundup.tracker.config["TRACKER_WEB"] = f"http://{environ['HTTP_HOST']}/tracker/"
    environ["SCRIPT_NAME"], environ["PATH_INFO"] = "/tracker", environ["PATH_INFO"].removeprefix("/tracker")
    return roundup(environ, start_response)


serve(app, host="127.0.0.1", port=int(sys.argv[1]))
