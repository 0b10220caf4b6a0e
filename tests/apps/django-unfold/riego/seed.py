"""Two accounts, 56 members, 66 plots and 75 bills."""

from datetime import date, timedelta

from django.contrib.auth.models import Permission, User

from riego.models import Parcela, Recibo, Socio

NOMBRES = ["Alba", "Blas", "Celia", "Dario", "Elena", "Fermin", "Gloria"]
APELLIDOS = ["Ibarra", "Jurado", "Lozano", "Molina", "Navas", "Ortega", "Pardo", "Quero"]
PARAJES = ["La Vega", "El Soto", "Las Eras", "El Molino", "La Noria", "Los Llanos"]
CULTIVOS = ["olivo", "almendro", "huerta", "vid"]
CONCEPTOS = ["Cuota", "Derrama", "Consumo", "Limpieza"]

for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
    user = User.objects.create_user(name, f"{name}@example.com", password, is_staff=True)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="riego"))

socios = [
    Socio.objects.create(
        nombre=f"{NOMBRES[n % 7]} {APELLIDOS[n % 8]}",
        correo=f"{NOMBRES[n % 7]}.{APELLIDOS[n % 8]}@example.com".lower(),
        telefono=f"953 000 {100 + n * 7}",
        activo=n % 6 > 0,
        observaciones=f"En la comunidad desde {1990 + n % 30}.",
    )
    for n in range(56)
]
for n in range(66):
    Parcela.objects.create(
        paraje=f"{PARAJES[n % 6]} {n + 1}",
        socio=socios[n * 5 % 56],
        cultivo=CULTIVOS[n % 4],
        superficie=400 + n * 1733 % 21000,
        goteo=n % 3 > 0,
    )
for n in range(75):
    Recibo.objects.create(
        concepto=f"{CONCEPTOS[n % 4]} {n + 101}",
        socio=socios[n * 3 % 56],
        importe=8 + n * 3719 % 40000 / 100,
        vencimiento=date(2026, 1, 10) + timedelta(days=n * 37 % 340),
        pagado=n % 5 < 3,
    )
