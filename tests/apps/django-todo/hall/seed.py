from datetime import date, timedelta

from django.contrib.auth.models import Group, User
from django.core.files.base import ContentFile
from django.utils.text import slugify
from todo.models import Attachment, Comment, Task, TaskList

PEOPLE = {
    "swarm": ("Sam", "Warren", "swarm-pass-1"),
    "other": ("Olive", "Thorne", "swarm-pass-2"),
    "bina": ("Bina", "Kapoor", None),
    "colm": ("Colm", "Devlin", None),
    "freya": ("Freya", "Lund", None),
}
GROUPS = {"Committee": list(PEOPLE), "Finance": ["swarm", "bina"], "Youth club": ["other", "colm"]}
LISTS = {
    ("Committee", "Repairs"): [
        "Clear the gutters",
        "Service the boiler",
        "Paint the porch",
        "Replace the kitchen tap",
        "Sand the stage floor",
        "Test the fire alarm",
        "Mend the car park gate",
        "Paint the kitchen ceiling",
        "Oil the folding doors",
        "Bleed the radiators",
    ],
    ("Committee", "Summer fair"): [
        "Book the marquee",
        "Print the posters",
        "Collect raffle prizes",
        "Hire a brass band",
        "Order paper cups",
        "Find a first aider",
        "Plan the stalls",
        "Borrow trestle tables",
    ],
    ("Committee", "Tickets"): ["Stage light flickers", "Kitchen fridge is noisy", "Side door sticks"],
    ("Finance", "Year end"): [
        "Chase unpaid hire fees",
        "Renew the insurance",
        "Bank the raffle money",
        "Draft a budget",
    ],
    ("Youth club", "Camping trip"): ["Book the minibus", "Collect consent slips", "Air the tents", "Plan the meals"],
}
NOTES = ["Get two quotes first.", "Agreed at the last meeting.", "", "The caretaker has the details."]
REMARKS = ["I can do this on Saturday.", "Left a message, no answer yet."]

users = {
    name: User.objects.create_user(
        name, f"{name}@example.com", password, first_name=first, last_name=last, is_staff=True
    )
    for name, (first, last, password) in PEOPLE.items()
}
for name, members in GROUPS.items():
    Group.objects.create(name=name).user_set.set(users[member] for member in members)
for (group, name), titles in LISTS.items():
    task_list = TaskList.objects.create(name=name, slug=slugify(name), group=Group.objects.get(name=group))
    team = [users[member] for member in GROUPS[group]]
    for n, title in enumerate(titles):
        task = Task(title=title, task_list=task_list, note=NOTES[n % 4], priority=n + 1, completed=n % 4 == 3)
        task.created_by, task.created_date = team[n % len(team)], date.today() - timedelta(days=10 + n * 7 % 30)
        task.due_date = None if n % 5 == 4 else date.today() + timedelta(days=n * 17 % 60 - 5)
        task.save()
        task.assigned_to.set(team[(n + k) % len(team)] for k in range((n + 1) % 3))
        for k, remark in enumerate(REMARKS[: n % 3]):
            Comment.objects.create(task=task, author=team[k], body=remark)
        if n == 1:
            costs = ContentFile(b"Item,Pounds\nLabour,120\nMaterials,45\n", "costs.csv")
            Attachment.objects.create(task=task, added_by=task.created_by, file=costs)
