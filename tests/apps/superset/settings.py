import os

SECRET_KEY = "for tests only, and long enough to sign with"
SQLALCHEMY_DATABASE_URI = f"sqlite:///{os.environ['SUPERSET_HOME']}/site.db?check_same_thread=false&timeout=30"
UPLOAD_FOLDER = f"{os.environ['SUPERSET_HOME']}/uploads/"
LOG_LEVEL = "WARNING"
RATELIMIT_ENABLED = False
AUTH_RATE_LIMITED = False
FEATURE_FLAGS = {"ALERT_REPORTS": False}
# The charts read an SQLite file, which is opened read-only.
PREVENT_UNSAFE_DB_CONNECTIONS = False
# These load map tiles.
VIZ_TYPE_DENYLIST = ["mapbox", "cartodiagram"] + [
    f"deck_{kind}"
    for kind in [
        "arc",
        "contour",
        "geojson",
        "grid",
        "heatmap",
        "hex",
        "multi",
        "path",
        "polygon",
        "scatter",
        "screengrid",
    ]
]
