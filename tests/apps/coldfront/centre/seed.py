from datetime import date, timedelta

from coldfront.core.allocation import models as allocations
from coldfront.core.field_of_science.models import FieldOfScience
from coldfront.core.grant.models import Grant, GrantFundingAgency, GrantStatusChoice
from coldfront.core.project import models as projects
from coldfront.core.research_output.models import ResearchOutput
from coldfront.core.resource.models import Resource, ResourceType
from django.contrib.auth.models import User

METHODS = ["Modelling", "Mapping", "Forecasting", "Imaging", "Sampling", "Simulating", "Measuring"]
SUBJECTS = [
    "glaciers",
    "proteins",
    "tides",
    "galaxies",
    "aquifers",
    "alloys",
    "dialects",
    "wetlands",
    "neurons",
    "monsoons",
    "enzymes",
]
PEOPLE = ["Sam Warm", "Olive Thery", "Ada Brook", "Ben Okafor", "Chloé Marin", "Dev Patel", "Eva Lind", "Finn Doyle"]


def named(model, name):
    return model.objects.get(name=name)


users = []
for n, person in enumerate(PEOPLE):
    first, last = person.split()
    name, password = (("swarm", "other")[n], f"swarm-pass-{n + 1}") if n < 2 else (last.lower(), None)
    user = User.objects.create_user(name, f"{name}@example.com", password, first_name=first, last_name=last)
    user.userprofile.is_pi = True
    user.userprofile.save()
    users.append(user)
swarm, other, *colleagues = users

resources = [
    Resource.objects.create(name=name, description=f"The {name} system", resource_type=named(ResourceType, kind))
    for name, kind in [("Aurora", "Cluster"), ("Boreas", "Cluster"), ("Cirrus", "Cloud"), ("Depot", "Storage")]
]
sciences = list(FieldOfScience.objects.filter(is_selectable=True).order_by("pk")[:40:5])
agencies = list(GrantFundingAgency.objects.exclude(name="Other").order_by("pk"))
today = date.today()

for n in range(1, 71):
    lead = other if n > 64 else colleagues[n % 6] if n % 4 == 0 else swarm
    title = f"{METHODS[n % 7]} {SUBJECTS[n % 11]}"
    project = projects.Project.objects.create(
        title=title,
        pi=lead,
        description=f"{title} with the centre's machines, over {2 + n % 4} years.",
        field_of_science=sciences[n % len(sciences)],
        status=named(projects.ProjectStatusChoice, "New" if n % 5 == 0 else "Active"),
    )
    roles = {colleagues[(n + 1) % 6]: "User", colleagues[(n + 2) % 6]: "User", lead: "Manager"}
    if lead != other:
        roles[swarm] = "Manager"
    for user, role in roles.items():
        projects.ProjectUser.objects.create(
            project=project,
            user=user,
            role=named(projects.ProjectUserRoleChoice, role),
            status=named(projects.ProjectUserStatusChoice, "Active"),
        )
    allocation = allocations.Allocation.objects.create(
        project=project,
        status=named(allocations.AllocationStatusChoice, "Expired" if n % 6 == 0 else "Active"),
        start_date=today - timedelta(days=200 + n),
        end_date=today + timedelta(days=-n if n % 6 == 0 else 100 + n * 37 % 200),
        justification=f"Time for the study of {SUBJECTS[n % 11]}.",
        is_changeable=True,
    )
    allocation.resources.add(resources[n % 4])
    for user in roles:
        allocations.AllocationUser.objects.create(
            allocation=allocation, user=user, status=named(allocations.AllocationUserStatusChoice, "Active")
        )
    for k, kind in enumerate(("Pilot", "Equipment")):
        Grant.objects.create(
            project=project,
            title=f"{kind} award {n}",
            grant_number=f"G-{1000 + 2 * n + k}",
            role="CoPI",
            grant_pi_full_name=PEOPLE[(n + k) % 8],
            funding_agency=agencies[(n + k) % len(agencies)],
            other_award_number=f"A-{n}{k}",
            grant_start=today - timedelta(days=300 + n),
            grant_end=today + timedelta(days=400 + n),
            percent_credit="50",
            direct_funding=str(9000 + 100 * n),
            total_amount_awarded=str(20000 + 500 * n),
            status=named(GrantStatusChoice, "Active"),
        )
    ResearchOutput.objects.create(
        project=project, title=f"Data set {n}", description=f"Readings of {SUBJECTS[n % 11]}.", created_by=lead
    )
