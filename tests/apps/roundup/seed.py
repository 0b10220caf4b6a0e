from roundup import instance, password

TOPICS = ["Imprimante bloquée", "Badge refusé", "Facture absente", "Réseau lent", "Chauffage coupé", "Écran noir"]
PLACES = ["Lyon", "Nantes", "Lille", "Brest", "Nice", "Dijon", "Metz", "Tours", "Pau", "Caen", "Albi"]

db = instance.open("tracker").open("admin")
users = [
    db.user.create(
        username=name, password=password.Password(secret, config=db.config), address=f"{name}@example.com", roles="User"
    )
    for name, secret in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2"))
]
keywords = [db.keyword.create(name=name) for name in ("matériel", "locaux", "compta", "urgent")]
# A page holds fifty.
for i in range(62):
    db.issue.create(
        title=f"{TOPICS[i % 6]} à {PLACES[i % 11]}",
        priority=str(i % 5 + 1),
        status=str(i % 7 + 1),
        keyword=[keywords[i % 4]],
        assignedto=[*users, None][i % 3],
    )
db.commit()
