"""The customers of a maker of coffee machines."""

import os
from datetime import date, timedelta

from common.models import Department
from crm.models import ClientType, Company, Contact, Country, Lead, LeadSource
from django.contrib.auth.models import Group, Permission, User
from django.core.management import call_command
from tasks.models import Task, TaskStage

FIRST = ["Giulia", "Marco", "Elena", "Paolo", "Chiara", "Luca", "Sara", "Davide", "Irene", "Nicolò", "Marta"]
LAST = ["Rossi", "Ferrari", "Greco", "Bruno", "Gallo", "Conti", "Costa", "Rizzo", "Moretti", "Barbieri", "Serra"]
LAST += ["Leone", "Villa"]
TRADES = ["Caffè", "Albergo", "Trattoria", "Forno", "Gelateria", "Enoteca", "Mensa", "Osteria", "Bar", "Locanda"]
TOWNS = ["Torino", "Bari", "Parma", "Lecce", "Trieste", "Siena", "Como"]
JOBS = ["Richiamare", "Inviare il listino a", "Visitare", "Preparare un'offerta per"]

call_command("setupdata")
User.objects.update(is_active=False, password="!")
department = Department.objects.first()
managers = Group.objects.get(name="managers")
for group in Group.objects.all():
    group.permissions.remove(*Permission.objects.filter(content_type__app_label__in=["massmail", "voip"]))
    group.permissions.remove(*Permission.objects.filter(content_type__model="crmemail"))
users = []
for name, password in ("swarm", "swarm-pass-1"), ("other", "swarm-pass-2"):
    users.append(User.objects.create_user(name, f"{name}@example.com", password, is_staff=True))
    users[-1].groups.add(managers, department)

italy = Country.objects.get(name="Italy")
kinds, sources = (list(model.objects.filter(department=department)) for model in (ClientType, LeadSource))
for n in range(130):
    owner = users[n % 10 == 9]
    firm = f"{TRADES[n % 10]} {LAST[n % 13]}"
    shared = {"owner": owner, "department": department, "country": italy, "city_name": TOWNS[n % 7]}
    shared |= {"lead_source": sources[n % len(sources)], "address": f"Via dei Mille {n + 1}"}
    shared |= {"description": f"Interesse per {n % 4 + 1} macchine"}
    company = Company.objects.create(
        full_name=firm, email=f"ditta{n}@example.com", phone=f"+39 011 555{n:04}", type=kinds[n % len(kinds)], **shared
    )
    person = {"first_name": FIRST[n % 11], "last_name": LAST[n % 13], "title": "Titolare"}
    Contact.objects.create(
        company=company, email=f"contatto{n}@example.com", phone=f"+39 02 556{n:04}", **person, **shared
    )
    person = {"first_name": FIRST[(n + 4) % 11], "last_name": LAST[n * 5 % 13], "title": "Acquisti"}
    Lead.objects.create(
        company_name=f"Nuova {firm}", email=f"lead{n}@example.com", phone=f"+39 06 557{n:04}", **person, **shared
    )
    day = date(2027, 3, 1) + timedelta(n * 7 % 90)
    task = Task.objects.create(
        name=f"{JOBS[n % 4]} {firm}",
        description=f"Cliente di {TOWNS[n % 7]}",
        owner=owner,
        stage=TaskStage.objects.get(default=True),
        due_date=day,
        next_step="Telefonare",
        next_step_date=day,
    )
    task.responsible.add(owner)
# The app's background threads would keep the process alive.
os._exit(0)
