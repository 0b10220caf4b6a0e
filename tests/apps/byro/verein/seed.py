from datetime import date, timedelta

from byro.bookkeeping.models import Account
from byro.common.models import Configuration
from byro.mails.models import EMail, MailTemplate
from byro.members.models import Member, Membership
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import translation

FIRST = ["Anke", "Bernd", "Clara", "Dirk", "Elif", "Frauke", "Günter", "Hanna", "Ingo", "Jörg", "Katrin"]
LAST = [
    "Albers",
    "Brandt",
    "Çelik",
    "Dietrich",
    "Engel",
    "Fuchs",
    "Groß",
    "Huber",
    "Jansen",
    "Krüger",
    "Lorenz",
    "Möller",
    "Nowak",
]
STREETS = ["Deichweg", "Hafenstraße", "Am Markt", "Lindenallee", "Mühlengasse"]
TOPICS = ["Anrudern", "Bootstaufe", "Jahresversammlung", "Arbeitsdienst", "Sommerfest", "Regatta"]
FORM = "member__number member__name member__address member__email MemberProfile__nick MemberProfile__phone_number"

translation.activate("de")
with transaction.atomic():
    for number, name in enumerate(("swarm", "other"), 1):
        User.objects.create_superuser(name, f"{name}@example.com", f"swarm-pass-{number}")
    config = Configuration.get_solo()
    config.name, config.address = "Ruderverein Nordufer e.V.", "Bootshaus 1\n24103 Kiel"
    config.language, config.currency = "de", "EUR"
    config.mail_from, config.backoffice_mail = "verein@example.com", "vorstand@example.com"
    fields = [{"name": name} for name in FORM.split()] + [
        {"name": "membership__start", "default_date": "beginning_month"},
        {"name": "membership__interval", "default": "1"},
        {"name": "membership__amount", "default": "20"},
    ]
    config.registration_form = [field | {"position": n} for n, field in enumerate(fields, 1)]
    config.save()

    start = (date.today() - timedelta(days=100)).replace(day=1)
    for n in range(1, 131):
        member = Member.objects.create(
            number=str(n),
            name=f"{FIRST[n % 11]} {LAST[n % 13]}",
            address=f"{STREETS[n % 5]} {n}\n24103 Kiel",
            email=f"mitglied{n}@example.com",
        )
        profile = member.profile_profile
        profile.nick, profile.phone_number = f"{FIRST[n % 11].lower()}{n}", f"0431 555{n:04}"
        profile.save()
        end = start + timedelta(days=45) if n % 9 == 0 else None
        Membership.objects.create(member=member, start=start, end=end, amount=10 + 5 * (n % 4), interval=1)
        if n % 4 == 0:
            member.update_liabilites()
    for topic in TOPICS:
        MailTemplate.objects.create(subject=f"Einladung: {topic}", text=f"Wir laden ein: {topic}.")
        Account.objects.create(name=f"Kosten {topic}", account_category="expense")
    for n in range(1, 19):
        EMail.objects.create(
            to=f"mitglied{n}@example.com", subject=f"{TOPICS[n % 6]}, Gruppe {n}", text="Bitte melde dich bis Freitag."
        )
