from datetime import UTC, datetime, timedelta

from django.contrib.auth.models import Permission, User
from django.contrib.redirects.models import Redirect
from django.contrib.sites.models import Site
from mezzanine.blog.models import BlogCategory, BlogPost
from mezzanine.conf.models import Setting
from mezzanine.core.models import SitePermission
from mezzanine.pages.models import RichTextPage

CROPS = ["tomates", "pimientos", "judías", "calabazas", "fresas", "limones", "ajos", "lechugas", "melones"]
CHORES = ["Cómo sembrar", "Cuándo regar", "Dónde plantar", "Cómo conservar", "Cuándo recoger"]

site, _ = Site.objects.update_or_create(id=1, defaults={"domain": "example.com", "name": "La Huerta"})
Setting.objects.create(name="SITE_TITLE", value="La Huerta")
Setting.objects.create(name="SITE_TAGLINE", value="Revista de horticultura")

editors = []
for name, secret in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
    user = User.objects.create_user(name, f"{name}@example.com", secret, is_staff=True)
    apps = ["blog", "pages", "forms", "conf", "redirects"]
    user.user_permissions.set(Permission.objects.filter(content_type__app_label__in=apps))
    SitePermission.objects.get_or_create(user=user)[0].sites.add(site)
    editors.append(user)

categories = [BlogCategory.objects.create(title=title) for title in ("Siembra", "Riego", "Plagas", "Cosecha")]
for i in range(52):
    post = BlogPost.objects.create(
        title=f"{CHORES[i % 5]} {CROPS[i % 9]}" + (" en maceta" if i >= 45 else ""),
        content=f"<p>Consejos de temporada para {CROPS[i % 9]}.</p>",
        user=editors[i >= 45],
        status=1 if i % 4 == 0 else 2,
        publish_date=datetime(2025, 1, 6, 9, tzinfo=UTC) + timedelta(days=5 * i),
    )
    post.categories.add(categories[i % 4])
for title in ("Quiénes somos", "Calendario", "Talleres", "Suscripción", "Aviso legal"):
    RichTextPage.objects.create(title=title, content=f"<p>{title} de La Huerta.</p>")
for i in range(45):
    Redirect.objects.create(site=site, old_path=f"/archivo/{2015 + i % 9}/numero-{i + 1}/", new_path="/blog/")
