import os

STATE = os.environ["STATE"]

ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
SECRET_KEY = "for-tests-only-" * 4
API_TOKEN_PEPPERS = {1: SECRET_KEY}
DATABASES = {"default": {"NAME": "postgres", "USER": "app", "HOST": f"{STATE}/db", "CONN_MAX_AGE": 300}}
REDIS = {name: {"URL": f"unix://{os.environ['REDIS_SOCKET']}"} for name in ("tasks", "caching")}
MEDIA_ROOT = f"{STATE}/media"

ISOLATED_DEPLOYMENT = True
CENSUS_REPORTING_ENABLED = COPILOT_ENABLED = False
RELEASE_CHECK_URL = None
MAPS_URL = ""
PAGINATE_COUNT = 25
DEFAULT_DASHBOARD = [
    {"widget": "extras.ObjectCountsWidget", "title": title, "width": 4, "height": 3, "config": {"models": models}}
    for title, models in {
        "Organization": ["dcim.site", "tenancy.tenant", "tenancy.contact"],
        "Equipment": ["dcim.rack", "dcim.device", "circuits.circuit"],
        "Addresses": ["ipam.prefix", "ipam.ipaddress", "ipam.vlan"],
    }.items()
]
