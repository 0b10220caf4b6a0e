import random
from datetime import datetime, timedelta
from itertools import product as pairs

from django.contrib.auth.models import Group, User
from django.contrib.sites.models import Site
from django.core.management import call_command
from tcms.bugs.models import Bug
from tcms.management.models import Build, Classification, Component, Priority, Product, Tag, Version
from tcms.testcases.models import Category, TestCase, TestCaseStatus
from tcms.testplans.models import PlanType, TestPlan
from tcms.testruns.models import Environment, TestExecutionStatus, TestRun

PRODUCTS = {
    "Ticket machine": ["Card reader", "Coin slot", "Printer", "Touch screen"],
    "Journey planner": ["Timetable", "Map", "Fare table", "Alerts"],
    "Station gate": ["Barcode scanner", "Paddles", "Display", "Event log"],
}
CHECKS = ["starts after a power cut", "works offline", "answers within a second", "survives an update", "logs errors"]
chance = random.Random(7)

call_command("refresh_permissions", interactive=False, verbosity=0)
Site.objects.update(domain="127.0.0.1", name="Rail test lab")
swarm = User.objects.create_superuser("swarm", "swarm@example.com", "swarm-pass-1")
people = [swarm, User.objects.create_user("other", "other@example.com", "swarm-pass-2", is_staff=True)]
people += [User.objects.create_user(name, f"{name}@example.com", is_staff=True) for name in ("ada", "bram", "cleo")]
Group.objects.get(name="Tester").user_set.add(*people)
tags = [Tag.objects.create(name=name) for name in ("smoke", "nightly", "hardware", "safety")]
for name in ("Bench rig", "Pilot station", "Cold chamber"):
    Environment.objects.create(name=name, description=f"{name}, booked by the day")
kind = Classification.objects.create(name="Passenger systems")
priorities, plan_types = list(Priority.objects.all()), list(PlanType.objects.all())
results = list(TestExecutionStatus.objects.all())
confirmed = TestCaseStatus.objects.get(is_confirmed=True)

for name, parts in PRODUCTS.items():
    product = Product.objects.create(name=name, classification=kind, description=f"{name} for the northern line")
    categories = [Category.objects.create(product=product, name=title) for title in ("Functional", "Resilience")]
    versions = [Version.objects.create(product=product, value=value) for value in ("1.0", "1.1", "2.0")]
    for version, number in pairs(versions, range(1, 13)):
        Build.objects.create(version=version, name=f"{name.split()[1]}-{version.value}.{number}")
    for part in parts:
        component = Component.objects.create(product=product, name=part, initial_owner=swarm, description=part)
        cases = [
            TestCase.objects.create(
                summary=f"{part} {check}",
                text=f"Switch the rig on, and see that the {part.lower()} {check}.",
                notes="Needs the bench rig.",
                requirement=f"REQ-{chance.randint(100, 999)}",
                category=chance.choice(categories),
                priority=chance.choice(priorities),
                case_status=confirmed,
                is_automated=chance.random() < 0.4,
                author=chance.choice(people),
                default_tester=chance.choice(people),
            )
            for check in CHECKS
        ]
        version = chance.choice(versions)
        plan = TestPlan.objects.create(
            name=f"{part} acceptance",
            text=f"What the {part.lower()} must pass before a release.",
            product=product,
            product_version=version,
            extra_link=f"https://example.com/specs/{part.lower().replace(' ', '-')}",
            type=chance.choice(plan_types),
            author=chance.choice(people),
        )
        for case in cases:
            case.add_component(component)
            case.add_tag(chance.choice(tags))
            plan.add_case(case)
        for build, case in zip(Build.objects.filter(version=version).order_by("-pk")[:3], cases, strict=False):
            start = datetime(2026, 3, 2, 9) + timedelta(days=chance.randint(0, 200))
            run = TestRun.objects.create(
                summary=f"{part} on {build.name}",
                notes="Book the rig a day ahead.",
                plan=plan,
                build=build,
                manager=chance.choice(people),
                default_tester=chance.choice(people),
                planned_start=start,
                planned_stop=start + timedelta(days=2),
            )
            for each in cases:
                run.create_execution(each)
            for execution in run.executions.all():
                execution.status = chance.choice(results)
                execution.save()
            Bug.objects.create(
                summary=f"Fails on {build.name}: {case.summary}",
                product=product,
                version=version,
                build=build,
                reporter=chance.choice(people),
                assignee=chance.choice(people),
            )
