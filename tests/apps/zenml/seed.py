"""The stacks, secrets and service accounts of a team that makes forecasts for farms."""

from itertools import product

from zenml.client import Client
from zenml.enums import StackComponentType as Kind
from zenml.models import ServerSettingsUpdate, UserUpdate

TOPICS = ["frost", "harvest", "soil", "drought", "pollen", "blight", "yield", "rainfall", "grazing"]
STAGES = ["trial", "staging", "live"]

client = Client()
store = client.zen_store
client.create_user("other", is_admin=True)
for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
    # With these answers given, signing in leads past the survey.
    answers = {"finished_onboarding_survey": True, "overview_tour_done": True}
    update = UserUpdate(
        full_name=name.title(), password=password, active=True, email_opted_in=False, user_metadata=answers
    )
    store.update_user(client.get_user(name).id, update)
store.update_server_settings(
    ServerSettingsUpdate(
        server_name="forecasts", enable_analytics=False, display_announcements=False, display_updates=False
    )
)

for number, (stage, topic) in enumerate(product(STAGES, TOPICS)):
    name = f"{topic}-{stage}"
    runner = client.create_stack_component(f"{name}-runner", "local", Kind.ORCHESTRATOR, {})
    parts = {Kind.ORCHESTRATOR: runner.id, Kind.ARTIFACT_STORE: "default"}
    if number % 3 == 0:
        settings = {"uri": f"images.example.com/{topic}"}
        registry = client.create_stack_component(f"{name}-images", "default", Kind.CONTAINER_REGISTRY, settings)
        parts[Kind.CONTAINER_REGISTRY] = registry.id
    client.create_stack(name, parts)
    client.create_secret(f"{name}-feed", {"station": f"north-{number + 1}", "phrase": f"made-up-{topic}"})
    account = client.create_service_account(f"{name}-bot", description=f"Publishes the {topic} forecast ({stage})")
    client.create_api_key(account.id, "nightly", description="For the run after midnight")
