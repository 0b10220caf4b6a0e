from django.contrib.auth.models import User
from examples.models import Comment, Example
from label_types.models import CategoryType
from projects.models import Member, Tag, TextClassificationProject
from roles.models import Role

SOURCES = ["Hotel", "Airline", "Bank", "Library", "Clinic", "Garage", "Bakery", "Cinema"]
THINGS = ["The staff", "The prices", "The opening hours", "The rooms", "The directions", "The queues"]
VERDICTS = ["were a delight", "were as expected", "let us down", "have improved"]
LABELS = {"Praise": "#2e7d32", "Complaint": "#c62828", "Question": "#1565c0", "Suggestion": "#6a1b9a"}

# Only staff can make a project.
swarm = User.objects.create_user("swarm", "swarm@example.com", "swarm-pass-1", is_staff=True)
other = User.objects.create_user("other", "other@example.com", "swarm-pass-2", is_staff=True)
helpers = [User.objects.create_user(name) for name in ("amira", "ben", "chloe", "dmitri")]
admin, annotator = Role.objects.get(name="project_admin"), Role.objects.get(name="annotator")

for n, (kind, source) in enumerate((kind, source) for kind in ("reviews", "letters") for source in SOURCES):
    owner, colleague = (other, swarm) if n % 4 == 3 else (swarm, other)
    project = TextClassificationProject.objects.create(
        name=f"{source} {kind}",
        description=f"What customers wrote to the {source.lower()}.",
        guideline="Give each text the labels that fit.",
        project_type="DocumentClassification",
        created_by=owner,
    )
    project.add_admin()
    if n not in (2, 3):
        Member.objects.create(project=project, user=colleague, role=admin)
    Member.objects.create(project=project, user=helpers[n % 4], role=annotator)
    Tag.objects.create(project=project, text=kind)
    for text, color in LABELS.items():
        CategoryType.objects.create(project=project, text=text, background_color=color, suffix_key=text[0].lower())
    for m in range(24):
        text = f"{THINGS[m % 6]} at the {source.lower()} {VERDICTS[m // 6]}."
        example = Example.objects.create(project=project, text=text)
        if m % 2:
            Comment.objects.create(example=example, user=owner, text=f"Not sure about text {m + 1}.")
