"""`serve.py seed` makes a school of 72 learners in six classes. `serve.py PORT` serves it with no way out."""

import sys

import waitress
from kolibri.utils.main import initialize

FIRST = ["Amara", "Bayo", "Chidi", "Dalia", "Emeka", "Farah", "Gita", "Hamid"]
LAST = ["Idris", "Juma", "Kamau", "Lungu", "Mensah", "Nair", "Okoro", "Patel", "Rao"]
SUBJECTS = ["Algebra", "Biology", "Drawing", "Geography", "History", "Reading"]


def refuse_network(event, args):
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname") and args[0] != "127.0.0.1"
    if looks_up or event in ("socket.connect", "socket.sendto"):
        raise ConnectionRefusedError("This installation opens no connections")


def seed():
    from kolibri.core.auth.models import Classroom, Facility, FacilityUser, LearnerGroup
    from kolibri.core.device.utils import provision_device
    from kolibri.core.lessons.models import Lesson

    school = Facility.objects.create(name="Hillside School")
    school.dataset.reset_to_default_settings("formal")
    school.dataset.learner_can_login_with_no_password = False
    school.dataset.save()
    provision_device(default_facility=school, language_id="en", allow_guest_access=False)
    for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
        admin = FacilityUser(username=name, full_name=f"{name.title()} Admin", facility=school)
        admin.gender = admin.birth_year = "NOT_SPECIFIED"
        admin.set_password(password)
        admin.save()
        school.add_admin(admin)
    classes = [Classroom.objects.create(name=subject, parent=school) for subject in SUBJECTS]
    for room in classes:
        for table in ("Window table", "Door table"):
            LearnerGroup.objects.create(name=table, parent=room)
        for week in range(1, 4):
            about = f"What we do in week {week}."
            Lesson.objects.create(title=f"{room.name} {week}", description=about, collection=room, created_by=admin)
    for n in range(78):
        first, last = FIRST[n % 8], LAST[n % 9] if n < 72 else "Tembo"
        user = FacilityUser.objects.create(
            username=f"{first}_{last}".lower(),
            full_name=f"{first} {last}",
            password=admin.password,
            facility=school,
            id_number=f"HS-{300 + n}",
            birth_year=str(2008 + n % 7 if n < 72 else 1910 + n),
            gender=("FEMALE", "MALE", "NOT_SPECIFIED")[n % 3],
        )
        if n < 72:
            classes[n % 6].add_member(user)
        else:
            school.add_role(user, "classroom assignable coach")
            classes[n % 6].add_coach(user)


sys.addaudithook(refuse_network)
initialize(skip_update=sys.argv[1] != "seed")
if sys.argv[1] == "seed":
    seed()
else:
    from kolibri.deployment.default.wsgi import application

    waitress.serve(application, listen=f"127.0.0.1:{sys.argv[1]}")
