#!/usr/bin/env bash
# django-helpdesk: server-rendered (Django, jQuery DataTables) ticket tracker. Start at /dashboard/.
# Login at /login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Fixed version: 1.8.0.
# Usage: django-helpdesk.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.2.0).
# Installs on first use, seeds fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-helpdesk 1.2.0 "${1:-}"

install() {
  from_pypi "django-helpdesk==$VERSION" "django==4.2.16" "djangorestframework==3.15.2" "markdown==3.7" \
    "django-bootstrap4-form==4.0.2" "django-model-utils==5.0.0" "django-cleanup==9.0.0" "celery==5.4.0" \
    "akismet==24.5.1" "beautifulsoup4==4.12.3" "lxml==5.3.0" "pillow==11.0.0" "pytz==2024.2" \
    "django-reversion==5.1.0" "setuptools==75.6.0" "packaging==24.2"
  rm -f empty.db
  # The checklist pages load two scripts from outside; serve them with the app's own.
  local helpdesk=(env/lib/python*/site-packages/helpdesk)
  from_npm sortablejs@1.15.6 jquery-sortablejs@1.0.1
  cp node_modules/sortablejs/Sortable.min.js node_modules/jquery-sortablejs/jquery-sortable.js "$helpdesk/static/"
  sed -i -E 's#https://[^"]*/(Sortable.min.js|jquery-sortable.js)#/static/\1#' "$helpdesk"/templates/helpdesk/*.html
}
once install

cat > settings.py <<'PY'
import os
SECRET_KEY = "local-benchmark-only"
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
INSTALLED_APPS = ["django.contrib." + a for a in
                  "admin auth contenttypes sessions messages staticfiles sites humanize".split()]
INSTALLED_APPS += ["bootstrap4form", "helpdesk", "rest_framework"]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware",
              "django.middleware.common.CommonMiddleware",
              "django.middleware.csrf.CsrfViewMiddleware",
              "django.contrib.auth.middleware.AuthenticationMiddleware",
              "django.contrib.messages.middleware.MessageMiddleware"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True,
              "OPTIONS": {"context_processors": ["django.template.context_processors.request",
                                                 "django.contrib.auth.context_processors.auth",
                                                 "django.contrib.messages.context_processors.messages"]}}]
ROOT_URLCONF = "urls"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "site.db", "OPTIONS": {"timeout": 30}}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
SITE_ID = 1
USE_TZ = True
TIME_ZONE = "UTC"
STATIC_URL, MEDIA_URL, MEDIA_ROOT = "/static/", "/media/", os.path.abspath("media")
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
LOGIN_URL, LOGIN_REDIRECT_URL = "helpdesk:login", "helpdesk:home"
LOGGING = {"version": 1, "disable_existing_loggers": False,
           "handlers": {"err": {"class": "logging.StreamHandler"}},
           "loggers": {"django.request": {"handlers": ["err"], "level": "ERROR"}}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # a strong one slows each start and login
HELPDESK_TEAMS_MODE_ENABLED = False
HELPDESK_USE_CDN = False
HELPDESK_TICKETS_TIMELINE_ENABLED = False  # its widget loads web fonts from outside
PY
cat > urls.py <<'PY'
from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.static import serve
urlpatterns = [path("admin/", admin.site.urls),
               path("media/<path:path>", serve, {"document_root": settings.MEDIA_ROOT}),
               path("", include("helpdesk.urls", namespace="helpdesk"))]
PY
export DJANGO_SETTINGS_MODULE=settings PYTHONPATH="$DATA"
if [ ! -e "$APP/empty.db" ]; then  # the migrated, empty database is made once
  "$BIN/python" -m django migrate -v 0
  cp site.db "$APP/empty.db.$PORT"; mv "$APP/empty.db.$PORT" "$APP/empty.db"
fi
cp "$APP/empty.db" site.db

"$BIN/python" - "$PORT" <<'PY'
import datetime as dt, os, sys
import django
django.setup()
import helpdesk
from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone
from helpdesk.models import EmailTemplate, FollowUp, KBCategory, KBItem, PreSetReply, Queue, Ticket

with transaction.atomic():
    if EmailTemplate.objects.count() < 20:
        call_command("loaddata", "emailtemplate.json", verbosity=0)
    Site.objects.update(domain=f"127.0.0.1:{sys.argv[1]}", name="Helpdesk")
    swarm = User.objects.create_superuser("swarm", "swarm@example.com", "swarm-pass-1")
    other = User.objects.create_user("other", "other@example.com", "swarm-pass-2", is_staff=True)
    queues = [Queue.objects.create(title=t, slug=t.lower(), email_address=f"{t.lower()}@example.com",
                                   allow_public_submission=True) for t in ("IT", "Facilities", "Accounts")]
    topics = ["Printer jams", "Door badge rejected", "Invoice is missing", "VPN drops", "Heating is off",
              "Expense claim stuck", "Laptop will not start", "Broken chair", "Wrong tax code",
              "Mailbox is full", "Leaking tap", "Refund request"]
    now = timezone.now().replace(minute=0, second=0, microsecond=0)
    for i in range(48):
        office = ["Oslo", "Lima", "Pune", "Cork"][i // 12]
        t = Ticket.objects.create(
            title=f"{topics[i % 12]} ({office})", queue=queues[i % 3], priority=i * 2 % 5 + 1,
            description=f"{topics[i % 12]} at the {office} office since Monday.",
            submitter_email=f"person{i % 9 + 1}@example.com", assigned_to=[swarm, None, other, None][i % 4],
            status=[1, 1, 1, 2, 1, 3, 4][i % 7], resolution="Sorted out on site." if i % 7 > 4 else None,
            due_date=now.replace(hour=0) + dt.timedelta(days=3 + i % 20) if i % 3 != 2 else None)
        opened = now - dt.timedelta(days=50 - i)
        Ticket.objects.filter(pk=t.pk).update(created=opened)
        FollowUp.objects.create(ticket=Ticket.objects.get(pk=t.pk), title="Ticket Opened", date=opened,
                                public=True, comment=t.description)
    PreSetReply.objects.create(name="Looking into it", body="Thank you, we are looking into it.")
    PreSetReply.objects.create(name="Need more details", body="Could you tell us when this started?")
    faq = KBCategory.objects.create(name="General", title="General", slug="general", description="Common questions")
    for q, a in [("How do I reset my password?", "Use the link on the sign-in page."),
                 ("Where do I send invoices?", "To the accounts queue.")]:
        KBItem.objects.create(category=faq, title=q, question=q, answer=a)
PY
exec "$BIN/python" -m django runserver --noreload --insecure --skip-checks "127.0.0.1:$PORT"
