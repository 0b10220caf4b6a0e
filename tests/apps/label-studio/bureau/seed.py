"""A town's advice bureau labels the messages that it gets."""

import django
from django.test import Client

django.setup()

from organizations.functions import create_organization  # noqa: E402
from users.models import User  # noqa: E402

FIRST = ["Ada", "Bruno", "Chloé", "Dev", "Elin", "Farid", "Greta", "Hugo"]
LAST = ["Alder", "Birch", "Cedar", "Hazel", "Larch"]
SERVICES = ["Library", "Ferry", "Market", "Museum", "Pool", "Tram", "Clinic", "Garden", "Theatre"]
CHANNELS = ["letters", "reviews", "surveys", "calls"]
REMARKS = ["opened late", "was spotless", "had friendly staff", "cost too much", "was crowded", "ran on time", "leaked"]
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
MOODS = ["Positive", "Negative", "Neutral"]
COLOURS = ["#FFFFFF", "#FF4C25", "#9AC422", "#34988D", "#617ADA"]
CONFIG = """<View>
  <Text name="text" value="$text"/>
  <Choices name="mood" toName="text" choice="single" showInLine="true">
    <Choice value="Positive"/>
    <Choice value="Negative"/>
    <Choice value="Neutral"/>
  </Choices>
  <Header value="Note"/>
  <TextArea name="note" toName="text" maxSubmissions="1" editable="true"/>
</View>"""


def person(name, first, last, password=None):
    return User.objects.create_user(f"{name}@example.com", password, username=name, first_name=first, last_name=last)


def post(path, body):
    answer = client.post(f"/api/{path}", body, content_type="application/json")
    assert answer.status_code == 201, answer.content
    return answer.json()


def task(number, service):
    text = f"On {DAYS[number % 5]} the {service.lower()} {REMARKS[number % 7]} (message {number + 1})."
    made = {"data": {"text": text, "writer": f"{FIRST[number % 8]} {LAST[number % 5]}", "stars": number * 3 % 5 + 1}}
    if number % 3 == 0:
        mood = {"from_name": "mood", "to_name": "text", "type": "choices", "value": {"choices": [MOODS[number % 2]]}}
        made["annotations"] = [{"result": [mood], "completed_by": people[number % 2].id}]
    return made


people = [person("swarm", "Sam", "Warm", "swarm-pass-1"), person("other", "Olive", "Thorn", "swarm-pass-2")]
people += [person(f"{first[:3]}.{last}".lower(), first, last) for first in FIRST for last in LAST]
bureau = create_organization(title="Advice bureau", created_by=people[0])
for member in people[1:]:
    bureau.add_user(member)
User.objects.update(active_organization=bureau, allow_newsletters=False, phone="555 0100")

client = Client()
token = client.get("/user/login/").cookies["csrftoken"].value
client.post("/user/login/", {"email": "swarm@example.com", "password": "swarm-pass-1", "csrfmiddlewaretoken": token})
for index in range(66):
    service, channel, year = SERVICES[index % 9], CHANNELS[index % 4], 2023 + index // 36
    project = {
        "title": f"{service} {channel} {year}",
        "description": f"What people said about the {service.lower()} in {channel}.",
        "expert_instruction": "Choose the writer's mood. Add a note if it is unclear.",
        "color": COLOURS[index % 5],
        "label_config": CONFIG,
    }
    key = post("projects/", project)["id"]
    # The newest are listed first, and have several pages of tasks.
    post(f"projects/{key}/import", [task(number, service) for number in range(75 if index >= 62 else 4 + index % 5)])
    if index >= 60:
        for name in ("archive", "reports"):
            post("webhooks/", {"project": key, "url": f"https://{name}.example.com/hooks/{key}", "is_active": False})
