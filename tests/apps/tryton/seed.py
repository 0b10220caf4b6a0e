from decimal import Decimal

from proteus import Model, config

TRADES = ["Bakery", "Foundry", "Joinery", "Logistics", "Nursery", "Printers", "Textiles"]
NAMES = ["Abbott", "Byrne", "Castro", "Dalton", "Eriksen", "Fischer", "Gupta", "Holm", "Ibarra", "Jensen", "Keane"]
CITIES = ["Leeds", "Ghent", "Porto", "Malmö", "Turin"]
WOODS = ["Ash", "Beech", "Cedar", "Elm", "Maple", "Oak", "Pine"]
GOODS = ["bench", "cabinet", "desk", "frame", "ladder", "shelf", "stool", "table", "tray"]

config.set_trytond("sqlite:///erp")
User, Group, Party, Template, Unit = map(
    Model.get, ("res.user", "res.group", "party.party", "product.template", "product.uom")
)
Company, Currency = Model.get("company.company"), Model.get("currency.currency")


def saved(model, **values):
    record = (Model.get(model) if isinstance(model, str) else model)(**values)
    record.save()
    return record


euro = saved(Currency, name="Euro", code="EUR", symbol="€")
company = saved(Company, party=saved(Party, name="Wharf Furniture"), currency=euro)
for number, login in enumerate(("admin", "swarm", "other")):
    if number:
        user = User(name=login.title(), login=login, password=f"swarm-pass-{number}")
        user.groups.extend(Group.find([("name", "in", ["Party Administration", "Product Administration"])]))
    else:
        (user,) = User.find([("login", "=", login)])
    user.companies.append(Company(company.id))
    user.company = company
    user.save()
config.set_trytond("sqlite:///erp")
Party, Template, Unit = map(Model.get, ("party.party", "product.template", "product.uom"))

kinds = [saved("party.category", name=name).id for name in ("Customer", "Supplier", "Carrier", "Prospect")]
for n in range(1, 67):
    party = Party(name=f"{NAMES[n % 11]} {TRADES[n % 7]}")
    address = party.addresses[0] if party.addresses else party.addresses.new()
    address.street, address.postal_code, address.city = f"{n} Mill Lane", str(4000 + n), CITIES[n % 5]
    party.contact_mechanisms.new(type="email", value=f"office{n}@example.com")
    party.categories.append(Model.get("party.category")(kinds[n % 4]))
    party.save()

ranges = [saved("product.category", name=name).id for name in ("Garden", "Kitchen", "Office", "Workshop")]
(unit,) = Unit.find([("name", "=", "Unit")])
for n in range(1, 63):
    template = Template(name=f"{WOODS[n % 7]} {GOODS[n % 9]}", code=f"P{n * 17 % 100:03}", type="goods")
    template.default_uom, template.list_price = unit, Decimal(15 + n * 13 % 240)
    template.categories.append(Model.get("product.category")(ranges[n % 4]))
    template.save()
