import os

from mezzanine.utils.conf import set_dynamic_settings

SECRET_KEY = NEVERCACHE_KEY = "only-for-tests"
ALLOWED_HOSTS = ["127.0.0.1"]
DEBUG = False
SITE_ID = 1
LANGUAGE_CODE = "es"
LANGUAGES = [("es", "Español")]
USE_I18N = USE_TZ = True
TIME_ZONE = "Europe/Madrid"
USE_MODELTRANSLATION = False
ROOT_URLCONF = "revista.urls"
PROJECT_ROOT = os.getcwd()
STATIC_URL, STATIC_ROOT = "/static/", os.path.abspath("static")
MEDIA_URL, MEDIA_ROOT = "/media/", os.path.abspath("media")
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.path.abspath("site.db")}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTHENTICATION_BACKENDS = ["mezzanine.core.auth_backends.MezzanineBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PACKAGE_NAME_FILEBROWSER, PACKAGE_NAME_GRAPPELLI = "filebrowser_safe", "grappelli_safe"
OPTIONAL_APPS = (PACKAGE_NAME_FILEBROWSER, PACKAGE_NAME_GRAPPELLI)

# A setting that is given here cannot be edited on the settings page. These would call other hosts.
AKISMET_API_KEY = BITLY_ACCESS_TOKEN = GOOGLE_ANALYTICS_ID = ""
COMMENTS_DISQUS_SHORTNAME = COMMENTS_DISQUS_API_PUBLIC_KEY = COMMENTS_DISQUS_API_SECRET_KEY = ""
SSL_ENABLED, SSL_FORCE_HOST = False, ""

INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in ("admin", "auth", "contenttypes", "redirects", "sessions", "sites")),
    *(f"django.contrib.{name}" for name in ("sitemaps", "messages", "staticfiles")),
    *(f"mezzanine.{name}" for name in ("boot", "conf", "core", "generic", "pages", "blog", "forms", "galleries")),
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "mezzanine.core.request.CurrentRequestMiddleware",
    "mezzanine.core.middleware.AdminLoginInterfaceSelectorMiddleware",
    "mezzanine.core.middleware.SitePermissionMiddleware",
    "mezzanine.pages.middleware.PageMiddleware",
]
PROCESSORS = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    *(f"django.template.context_processors.{name}" for name in ("i18n", "static", "media", "request", "tz")),
    "mezzanine.conf.context_processors.settings",
    "mezzanine.pages.context_processors.page",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]

set_dynamic_settings(globals())
