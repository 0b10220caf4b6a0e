"""Serves from npm packages what the app's templates ask of CDNs."""

import json
import re
from functools import cache

from django.conf import settings
from django.http import JsonResponse

_CDN = re.compile(rb"https://cdn\.jsdelivr\.net/(?:npm|gh/jenil)/([\w.]+)@[^/]+/")
_ICON_SCRIPT = re.compile(rb'<script src="https://code\.iconify\.design/[^"]+">')
_OWN_ICON_SCRIPT = (
    b'<script>IconifyProviders = {"": {resources: [location.origin], path: "/icons/"}}</script>'
    b'<script src="/static/iconify-icon/dist/iconify-icon.min.js">'
)
_PLAIN_ICON = {"body": '<circle cx="8" cy="8" r="6" fill="currentColor"/>', "width": 16, "height": 16}


def without_cdns(get_response):
    def respond(request):
        response = get_response(request)
        if not response.streaming and "html" in response.get("Content-Type", ""):
            response.content = _ICON_SCRIPT.sub(_OWN_ICON_SCRIPT, _CDN.sub(rb"/static/\1/", response.content))
        return response

    return respond


@cache
def _icon_set(prefix):
    path = settings.NODE_MODULES / "@iconify-json" / prefix / "icons.json"
    return json.loads(path.read_text()) if path.exists() else {}


def icons(request, prefix):
    """The sets that the app seldom uses are not installed, and their icons are dots."""
    known = _icon_set(prefix)
    size = {side: known[side] for side in ("width", "height") if side in known}
    found = {name: known.get("icons", {}).get(name, _PLAIN_ICON) for name in request.GET.get("icons", "").split(",")}
    return JsonResponse({"prefix": prefix, "icons": found} | size)
