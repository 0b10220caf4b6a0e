from datetime import date, timedelta

from django_scopes import scopes_disabled
from pretalx.common.models.settings import GlobalSettings
from pretalx.event.domain.event import create_event
from pretalx.event.domain.organiser import create_organiser_with_team
from pretalx.person.models import SpeakerProfile, User
from pretalx.schedule.models import Room
from pretalx.submission.models import Question, Submission, SubmissionType, Tag, Track

SUBJECTS = ["mapas", "archivos", "bibliotecas", "huertos", "museos", "radios", "escuelas", "trenes", "ríos", "mercados"]
ANGLES = ["Datos abiertos de", "Historia de", "El futuro de", "Cómo cuidar", "Redes de", "Software para"]
FIRST = ["Ana", "Bruno", "Carmen", "Diego", "Elena", "Félix", "Gema", "Hugo", "Inés", "Jorge"]
LAST = ["Molina", "Navarro", "Ortega", "Prieto", "Quintana", "Rubio"]


def person(email, name, password=None):
    user = User(email=email, name=name, locale="es", timezone="Europe/Madrid")
    user.set_password(password)
    user.save()
    return user


GlobalSettings().settings.update_check_enabled = False
with scopes_disabled():
    staff = [person("swarm@example.com", "Sara", "swarm-pass-1"), person("other@example.com", "Óscar", "swarm-pass-2")]
    organiser, team = create_organiser_with_team(name="Cultura Abierta", slug="cultura", users=staff)
    team.all_events = team.can_change_event_settings = team.can_change_submissions = team.is_reviewer = True
    team.save()
    opens = date.today() + timedelta(days=120)
    event = create_event(
        organiser=organiser,
        name="Jornadas de Cultura Abierta",
        slug="jornadas",
        locales=["es"],
        locale="es",
        is_public=True,
        date_from=opens,
        date_to=opens + timedelta(days=2),
        timezone="Europe/Madrid",
        email="jornadas@example.com",
    )
    SubmissionType.objects.create(event=event, name="Taller", default_duration=90)
    kinds = list(event.submission_types.all())
    tracks = [
        Track.objects.create(event=event, name=name, description=f"Todo sobre {name.lower()}", color=color, position=n)
        for n, (name, color) in enumerate({"Ciudad": "#1f77b4", "Memoria": "#d62728", "Técnica": "#2ca02c"}.items())
    ]
    tags = [Tag.objects.create(event=event, tag=tag, color="#555555") for tag in ("destacada", "debut", "remota")]
    for n, name in enumerate(["Auditorio", "Sala Azul", "Sala Verde", "Patio"]):
        Room.objects.create(event=event, name=name, description=f"Planta {n}", capacity=200 - 45 * n, position=n)
    for n, text in enumerate(["¿Qué material necesitas?", "¿A qué público te diriges?"]):
        Question.objects.create(event=event, question=text, variant="string", target="submission", position=n)
    for n in range(60):
        user = person(f"ponente{n}@example.com", f"{FIRST[n * 7 % 10]} {LAST[n // 10]}")
        speaker = SpeakerProfile.objects.create(
            user=user, event=event, name=user.name, biography=f"Trabaja con {SUBJECTS[n % 10]}."
        )
        proposal = Submission.objects.create(
            event=event,
            title=f"{ANGLES[n // 10]} {SUBJECTS[n * 3 % 10]}",
            abstract=f"Lo que aprendimos en {n % 8 + 2} años de trabajo.",
            description="Una presentación con ejemplos y tiempo para preguntas.",
            notes="Prefiero hablar por la mañana.",
            submission_type=kinds[n % 2],
            track=tracks[n % 3],
            content_locale="es",
            state=["submitted", "submitted", "accepted", "confirmed", "rejected"][n % 5],
        )
        proposal.speakers.add(speaker)
        proposal.tags.set(tags[: n % 4])
