import json
from datetime import UTC, date, datetime, time, timedelta
from importlib.resources import files
from itertools import product

from django.contrib.auth.models import Permission, User
from django.core import serializers
from django.core.management import call_command
from django.db import transaction
from wger.exercises.models import ExerciseBase
from wger.manager.models import Day, Schedule, ScheduleStep, Set, Setting, Workout
from wger.nutrition.models import Ingredient, Meal, MealItem, NutritionPlan, WeightUnit
from wger.weight.models import WeightEntry

FIXTURES = """gym languages groups licenses days_of_week setting_repetition_units setting_weight_units language_config
gym_config equipment muscles categories"""
ENGLISH = 2
KINDS = ["Baked", "Boiled", "Dried", "Fresh", "Frozen", "Smoked", "Steamed"]
FOODS = ["apple", "barley", "carrot", "chickpea", "haddock", "leek", "lentil", "pear", "potato", "tofu", "trout"]
WORKOUTS = ["Winter base", "Hill season", "Back to basics", "Short lunch break", "Rowing support"]
PLANS = ["Race week", "Office days", "Lean spring", "Hiking trip"]

for fixture in FIXTURES.split():
    call_command("loaddata", f"{fixture}.json", verbosity=0)
# These were written for older models.
with transaction.atomic():
    for fixture in ["exercise-base-data", "exercises"]:
        rows = json.loads((files("wger.exercises") / "fixtures" / f"{fixture}.json").read_text())
        for row in serializers.deserialize("python", rows, ignorenonexistent=True):
            row.object.creation_date = row.object.update_date = datetime(2022, 10, 1, tzinfo=UTC)
            row.save()

ingredients = []
for n, (kind, food) in enumerate(product(KINDS, FOODS)):
    protein, carbohydrates, fat = 2 + n % 17, 5 + n * 7 % 40, 1 + n % 9
    ingredients.append(
        Ingredient.objects.create(
            name=f"{kind} {food}",
            language_id=ENGLISH,
            status=Ingredient.STATUS_ACCEPTED,
            energy=4 * (protein + carbohydrates) + 9 * fat,
            protein=protein,
            carbohydrates=carbohydrates,
            carbohydrates_sugar=n % 5,
            fat=fat,
            fibres=1 + n % 6,
            sodium=1,
            license_author="The club kitchen",
        )
    )
for name in ["Cup", "Handful", "Ladle", "Slice", "Spoon"]:
    WeightUnit.objects.create(name=name, language_id=ENGLISH)

exercises = list(ExerciseBase.objects.filter(exercises__language=ENGLISH).distinct().order_by("id")[:40])
ExerciseBase.objects.exclude(id__in=[exercise.id for exercise in exercises]).delete()
rights = Permission.objects.filter(content_type__model__in=["ingredient", "weightunit", "ingredientweightunit"])
for username, password, share in [("swarm", "swarm-pass-1", slice(0, -1)), ("other", "swarm-pass-2", slice(-1, None))]:
    user = User.objects.create_user(username, f"{username}@example.com", password)
    user.user_permissions.set(rights)
    schedule = Schedule.objects.create(user=user, name=f"Season of {username}", start_date=date.today())
    for n, name in enumerate(WORKOUTS[share]):
        workout = Workout.objects.create(user=user, name=name, description=f"Planned for {4 + n} weeks.")
        ScheduleStep.objects.create(schedule=schedule, workout=workout, duration=4 + n, order=n)
        for d, description in enumerate(["Legs and core", "Arms and back"]):
            day = Day.objects.create(training=workout, description=description)
            day.day.set([1 + d, 4 + d])
            for order in range(2):
                group = Set.objects.create(exerciseday=day, sets=3, order=order)
                Setting.objects.create(set=group, exercise_base=exercises[4 * n + 2 * d + order], reps=8 + n, order=1)
    for n, description in enumerate(PLANS[share]):
        plan = NutritionPlan.objects.create(user=user, description=description, language_id=ENGLISH)
        for m, name in enumerate(["Breakfast", "Lunch", "Supper"]):
            meal = Meal.objects.create(plan=plan, name=name, time=time(7 + 6 * m), order=m)
            for order in range(2):
                ingredient = ingredients[13 * n + 4 * m + order]
                MealItem.objects.create(meal=meal, ingredient=ingredient, amount=80 + 20 * order, order=order)
    for n in range(30):
        WeightEntry.objects.create(user=user, date=date.today() - timedelta(3 + 3 * n), weight=70 + n * 7 % 11)
