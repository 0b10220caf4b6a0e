"""The mailing lists of a valley's clubs."""

from itertools import product

import django
from django.core.management import call_command

from valley import core

CLUBS = "allotments", "anglers", "archers", "bakers", "birders", "brass", "chess", "choir", "cyclists", "drama", "film"
PEOPLE = list(product(("Ada", "Bram", "Cora", "Dev", "Edda", "Finn", "Gita", "Hugo"), ("Lowe", "Nash", "Orr", "Pym")))
PEOPLE += product(("Ivo", "Jude", "Kit", "Lena", "Milo", "Nell"), ("Quill", "Roe", "Sand", "Tate"))
APPROVED = {"pre_verified": True, "pre_confirmed": True, "pre_approved": True}


def seed():
    from allauth.account.models import EmailAddress
    from django.contrib.auth.models import User
    from django.contrib.sites.models import Site
    from django_mailman3.lib.mailman import get_mailman_client
    from django_mailman3.models import MailDomain

    Site.objects.update(name="Valley clubs")
    for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
        user = User.objects.create_user(name, f"{name}@example.com", password, is_superuser=name == "swarm")
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    client = get_mailman_client()
    domain = client.create_domain("example.com", description="Clubs of the valley")
    MailDomain.objects.create(site_id=1, mail_domain="example.com")
    for n, (club, kind) in enumerate(product(CLUBS, ("news", "talk"))):
        made = domain.create_list(f"{club}-{kind}")
        made.settings["description"] = f"The {club} club's {kind}"
        made.settings["info"] = f"Meets in room {n + 1} of the old school."
        made.settings.save()
        made.add_owner("other@example.com" if n % 8 == 3 else "swarm@example.com")
        for first, last in PEOPLE if n < 2 else PEOPLE[n : n + 4]:
            made.subscribe(f"{first}.{last}@example.org".lower(), f"{first} {last}", **APPROVED)
        for word in ("offers", "prizes", "loans"):
            made.bans.add(f"{word}@example.net")


core.start()
django.setup()
call_command("migrate", verbosity=0)
seed()
