"""Two people's workouts and equipment, entered through the app's own API."""

from datetime import UTC, datetime, timedelta

from fittrackee import create_app, db
from fittrackee.users.models import User

# By sport: its id, its name, and minutes for a kilometre.
SPORTS = [(1, "Vélo", 3), (3, "Randonnée", 14), (5, "Course", 6), (6, "Marche", 11)]
PLACES = ["au lac", "en forêt", "le long du canal", "sur la côte", "au col", "dans les vignes", "en ville"]
NOTES = ["Vent de face", "Bonnes jambes", "Pluie fine", "Genou sensible", "Grand soleil"]
EQUIPMENT = [("Baskets bleues", 1), ("Bottines de montagne", 1), ("Vélo de route", 2), ("Vieux VTT", 2)]

app = create_app()
app.config["BCRYPT_LOG_ROUNDS"] = 4
now = datetime.now(UTC)


def post(path, body, token=""):
    answer = app.test_client().post(f"/api/{path}", json=body, headers={"Authorization": f"Bearer {token}"})
    assert answer.status_code < 300, answer.text
    return answer.json


for name, password, workouts in [("swarm", "swarm-pass-1", 68), ("other", "swarm-pass-2", 30)]:
    email = f"{name}@example.com"
    with app.app_context():
        user = User(username=name, email=email, password=password)
        user.is_active, user.language, user.timezone, user.accepted_policy_date = True, "fr", "Europe/Paris", now
        user.first_name, user.last_name, user.location, user.bio = name.title(), "Moreau", "Annecy", "Sort le dimanche."
        db.session.add(user)
        db.session.commit()
    token = post("auth/login", {"email": email, "password": password})["auth_token"]
    for label, kind in EQUIPMENT:
        post("equipments", {"label": label, "equipment_type_id": kind, "description": f"{label}, au garage."}, token)
    for n in range(workouts):
        sport, activity, pace = SPORTS[n % 4]
        distance = 3 + n * 37 % 190 / 10
        workout = {
            "sport_id": sport,
            "title": f"{activity} {PLACES[n % 7]} {n + 1}",
            "workout_date": f"{now - timedelta(days=1 + 2 * n):%Y-%m-%d} {7 + n % 11:02}:30",
            "distance": distance,
            "duration": int(distance * pace * 60) + 7 * n,
            "ascent": 40 + n * 13 % 300,
            "descent": 35 + n * 17 % 300,
            "description": f"Une boucle {PLACES[n % 7]}, avec une pause à mi-chemin.",
            "notes": NOTES[n % 5],
        }
        post("workouts/no_gpx", workout, token)
