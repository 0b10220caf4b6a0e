import re
import sys
from pathlib import Path

import waitress
from django.core.wsgi import get_wsgi_application
from whitenoise import WhiteNoise

site = WhiteNoise(get_wsgi_application(), root="htdocs", autorefresh=True)

from django.contrib.sites.models import Site  # noqa: E402
from djblets.siteconfig.models import SiteConfiguration  # noqa: E402
from reviewboard.admin.widgets import NewsWidget, admin_widgets_registry  # noqa: E402

# The database names the folders in which it was seeded.
config = SiteConfiguration.objects.get_current()
for kind in ("media", "static"):
    config.set(f"site_{kind}_root", str(Path("htdocs", kind).absolute()))
config.set("logging_directory", str(Path("logs").absolute()))
config.save()
# It would fetch a feed from another host.
admin_widgets_registry.unregister(NewsWidget)


def guarded(environ, start_response):
    """Any member of staff may use these pages, which name folders and servers, and can lock everyone out."""
    if re.match(r"/admin/(settings|extensions|integrations|licenses|security|log)/", environ["PATH_INFO"]):
        start_response("403 Forbidden", [("Content-Type", "text/html")])
        return [b'<!doctype html><html lang="en"><title>Forbidden</title><h1>403 Forbidden</h1></html>']
    # Behind a proxy, its links must name the port that the browser asked for.
    current = Site.objects.get_current()
    if current.domain != environ.get("HTTP_HOST", current.domain):
        current.domain = environ["HTTP_HOST"]
        current.save()
        SiteConfiguration.objects.clear_cache()
    return site(environ, start_response)


waitress.serve(guarded, listen=f"127.0.0.1:{sys.argv[1]}")
