from datetime import date, time

from django.contrib.auth.models import Permission, User

from .models import Kurs, Lehrkraft, Mitglied, Notiz, Programmpunkt, Raum

FIRST = ["Anna", "Björn", "Clara", "Dirk", "Elif", "Falk", "Greta", "Hannes", "Ines", "Jörg", "Katja"]
LAST = ["Bauer", "Fischer", "Groß", "Krüger", "Lang", "Neumann", "Vogel"]
TOPICS = ["Töpfern", "Yoga", "Spanisch", "Schach", "Nähen", "Fotografie", "Gitarre", "Kochen", "Zeichnen"]

for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
    user = User.objects.create_user(name, f"{name}@example.com", password, is_staff=True)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="verein"))
    Notiz.objects.create(titel=f"Merkzettel von {name}", text="Schlüssel abholen.", besitzer=user)
rooms = [
    Raum.objects.create(name=name, plaetze=seats, ausstattung="Tafel")
    for name, seats in (("Aula", 120), ("Werkstatt", 8), ("Küche", 12), ("Studio", 25))
]
teachers = [Lehrkraft.objects.create(name=f"{FIRST[-i]} {LAST[i]}", email=f"kurs{i}@example.com") for i in range(7)]
courses = []
for i in range(27):
    course = Kurs.objects.create(
        titel=f"{TOPICS[i % 9]} {['für Anfänger', 'am Abend', 'intensiv'][i // 9]}",
        beschreibung="Zehn Termine.",
        beginn=date(2026, i * 5 % 12 + 1, i + 1),
        uhrzeit=time(9 + i % 11),
        gebuehr=9.5 + i * 37 % 140,
        barrierefrei=i % 3 == 0,
        raum=rooms[i % 4],
    )
    course.lehrkraefte.set(teachers[i % 6 : i % 6 + 2])
    courses.append(course)
for i in range(57):
    Mitglied.objects.create(
        name=f"{FIRST[i % 11]} {LAST[i % 7]}",
        ort=["Köln", "Bonn", "Aachen", "Siegburg"][i % 4],
        geburtstag=date(1950 + i * 7 % 55, i % 12 + 1, i % 28 + 1),
        tarif="vef"[i % 3],
    ).kurse.set(courses[i % 25 : i % 25 + 2])
for i, title in enumerate(("Begrüßung", "Jahresbericht", "Kassenprüfung", "Wahlen", "Ausblick"), 1):
    Programmpunkt.objects.create(titel=title, minuten=5 + i * 15 % 40, position=i)
