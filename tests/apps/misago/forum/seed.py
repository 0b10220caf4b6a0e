"""An allotment gardeners' forum."""

from datetime import timedelta

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.utils import timezone
from misago.acl.models import Role
from misago.categories.models import Category, RoleCategoryACL
from misago.conf.models import Setting
from misago.core.utils import slugify
from misago.menus.models import MenuItem
from misago.threads.checksums import update_post_checksum
from misago.threads.test import post_thread, reply_thread
from misago.users.avatars import dynamic
from misago.users.models import Ban, Rank

SETTINGS = {
    "forum_name": "Forum Działkowców",
    "forum_address": "http://127.0.0.1/",
    "default_avatar": "dynamic",
    "account_activation": "closed",
    "daily_post_limit": 0,
    "hourly_post_limit": 0,
}
for name, value in SETTINGS.items():
    Setting.objects.change_setting(name, dry_value=value)

now = timezone.now()
Users = get_user_model().objects
people = [Users.create_superuser(n, f"{n}@example.com", f"swarm-pass-{i}") for i, n in enumerate(["swarm", "other"], 1)]
for user in people:
    user.roles.add(*Role.objects.exclude(special_role="anonymous"))
NAMES = "Agata Bartek Celina Dawid Ewa Filip Halina Igor Jadwiga Kamil Lucyna Marek Natalia Olek Renata Szymon"
for n, name in enumerate(NAMES.split() * 2):
    name += ("Nowak", "Zych")[n // 16]
    user = Users.create_user(name, f"{name.lower()}@example.{('org', 'net')[n % 2]}", None)
    user.title = ("", "Pszczelarz", "Skarbnik koła")[n % 3]
    user.joined_on = now - timedelta(days=400 - 7 * n)
    user.profile_fields = {"location": ("Łódź", "Gdańsk", "Poznań", "Kielce")[n % 4]}
    people.append(user)
for user in people:
    dynamic.set_avatar(user)
    user.update_acl_key()
    user.save()

first = Category.objects.get(level=1)
first.name, first.slug, first.description = "Warzywa", "warzywa", "Siew, pielęgnacja i zbiory."
first.save()
categories = [first]
for name, description in [("Sad", "Drzewa i krzewy."), ("Kwiaty", "Rabaty i byliny."), ("Giełda", "Oddam, zamienię.")]:
    category = Category(name=name, slug=slugify(name), description=description)
    category.insert_at(Category.objects.root_category(), position="last-child", save=True)
    for given in RoleCategoryACL.objects.filter(category=first):
        RoleCategoryACL.objects.create(category=category, role=given.role, category_role=given.category_role)
    categories.append(category)
categories = [Category.objects.get(pk=category.pk) for category in categories]

PLANTS = "pomidory jabłonie róże sadzonki ogórki porzeczki dalie nasiona dynie śliwy piwonie cebulki"
TITLES = ["Kiedy sadzić {}?", "Czym nawozić {}", "Moje {} po przymrozku", "Gdzie kupić dobre {}", "Jak zimować {}"]
REPLIES = ["U mnie pomógł kompost.", "Podlewam tylko rano.", "Spróbuj ściółki ze słomy.", "Poczekaj do połowy maja."]
for n in range(60):
    plant = PLANTS.split()[n % 12]
    title, started = TITLES[n % 5].format(plant), now - timedelta(days=61 - n)
    thread = post_thread(categories[n % 4], title, people[n % 9], started_on=started)
    post = thread.first_post
    post.original = f"Mam {plant} na działce numer {n + 11}. Co radzicie?"
    post.parsed = f"<p>{post.original}</p>"
    update_post_checksum(post)
    post.save()
    for k in range(30 if n == 57 else n % 4):
        reply_thread(thread, people[(n + 3 * k + 1) % 34], f"{REPLIES[(n + k) % 4]} Działka {n + k + 100}.")

for n, (name, title) in enumerate(
    [("Zarząd", "Członek zarządu"), ("Seniorzy", "Weteran"), ("Instruktorzy", "Doradca")]
):
    Rank.objects.create(name=name, slug=slugify(name), title=title, description=f"{name} ogrodu.", order=n + 2)
for n in range(35):
    value = (f"reklama{n}", f"*@spam{n}.example", f"192.0.2.{n}")[n % 3]
    Ban.objects.create(check_type=n % 3, banned_value=value, user_message="Spam.", staff_message=f"Zgłoszenie {n + 1}")
for n, (title, url) in enumerate([("Kategorie", "/categories/"), ("Działkowcy", "/users/")]):
    MenuItem.objects.create(menu="footer", title=title, url=url, order=n)
for command in ("rebuildpostssearch", "synchronizecategories", "synchronizeusers", "buildactivepostersranking"):
    call_command(command)
call_command("invalidateversionedcaches")
