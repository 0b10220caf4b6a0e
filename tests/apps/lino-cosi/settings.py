from lino_cosi.lib.cosi.settings import Site


class Books(Site):
    title = "Harbour Furniture"
    default_ui = "lino_react.react"
    site_locale = None
    demo_fixtures = ("std", "minimal_ledger")


SITE = Books(globals())
SECRET_KEY = "for-tests-only"
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
TIME_ZONE = "UTC"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
WHITENOISE_USE_FINDERS = True
# The site has put these two among the settings.
MIDDLEWARE = ("whitenoise.middleware.WhiteNoiseMiddleware", *globals()["MIDDLEWARE"])
globals()["DATABASES"]["default"]["OPTIONS"] = {"timeout": 20, "transaction_mode": "IMMEDIATE"}
