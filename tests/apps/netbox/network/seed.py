from datetime import date, timedelta

from circuits.models import Circuit, CircuitType, Provider
from core.models import ObjectType
from dcim import models as dcim
from django.utils.text import slugify
from extras.models import Tag
from ipam.models import VLAN, IPAddress, Prefix
from tenancy.models import Contact, ContactGroup, ContactRole, Tenant
from users.models import ObjectPermission, User
from virtualization.models import Cluster, ClusterType, VirtualMachine

TOWNS = ["Alder", "Birch", "Cedar", "Elm", "Fern", "Hazel", "Larch", "Maple", "Rowan", "Willow"]
FIRST_NAMES = ["Ada", "Ben", "Chloé", "Dev", "Eva", "Finn", "Gita", "Hugo"]
LAST_NAMES = ["Brook", "Okafor", "Marin", "Patel", "Lindqvist", "Doyle", "Núñez"]


def add(model, /, tags=(), **values):
    record = model(**values)
    record.full_clean()
    record.save()
    if tags:
        record.tags.set(tags)
    return record


def named(model, name, **values):
    return add(model, name=name, slug=slugify(name), **values)


def pick(choices, n):
    return choices[n % len(choices)]


rights = ObjectPermission.objects.create(name="Network team", actions=["view", "add", "change", "delete"])
types = ObjectType.objects.public()
rights.object_types.set(
    [
        *types.filter(app_label__in=["circuits", "dcim", "ipam", "tenancy", "virtualization"]),
        *types.filter(app_label="extras", model__in=["tag", "journalentry", "imageattachment"]),
    ]
)
for name, password in ("swarm", "swarm-pass-1"), ("other", "swarm-pass-2"):
    rights.users.add(User.objects.create_user(name, f"{name}@example.com", password))

tags = [named(Tag, name) for name in ("Audited", "Critical", "Leased", "Monitored")]
regions = [named(dcim.Region, name) for name in ("Coast", "Highlands", "Lakes")]
tenants = [named(Tenant, name) for name in ("Clinics", "Libraries", "Schools", "Town halls", "Water board")]
groups = [named(ContactGroup, name) for name in ("Facilities", "On call", "Suppliers")]
for name in "Billing", "Emergency", "Technical":
    named(ContactRole, name)
for n in range(56):
    name = f"{pick(FIRST_NAMES, n)} {pick(LAST_NAMES, n)}"
    title = pick(["Caretaker", "Engineer", "Account manager"], n)
    contact = add(Contact, name=name, title=title, phone=f"+44 1632 960{n:03}", email=f"{slugify(name)}@example.com")
    contact.groups.add(pick(groups, n))

sites = [
    named(
        dcim.Site,
        pick(TOWNS, n) + ("ford", "bridge", "wick")[n // 10],
        status=pick(["active", "active", "active", "planned"], n),
        region=pick(regions, n),
        tenant=pick(tenants, n),
        facility=f"Block {n + 1}",
        time_zone="Europe/London",
        physical_address=f"{3 * n + 2} Station Road",
        tags=tags[n % 3 : n % 3 + 2],
    )
    for n in range(30)
]
racks = [add(dcim.Rack, name=f"Rack {n + 1:02}", site=site, status="active") for n, site in enumerate(sites[:12])]
makers = [named(dcim.Manufacturer, name) for name in ("Brightwire", "Kestrel", "Northgate")]
roles = [named(dcim.DeviceRole, name) for name in ("Switch", "Router", "Firewall", "Server")]
models = [
    add(dcim.DeviceType, manufacturer=pick(makers, n), model=model, slug=slugify(model))
    for n, model in enumerate(["Access 24", "Edge 400", "Guard 90", "Store 12"])
]
for model in models:
    for port in "eth0", "eth1":
        add(dcim.InterfaceTemplate, device_type=model, name=port, type="1000base-t")
for n in range(64):
    rack, role = pick(racks, n // 4), pick(roles, n)
    add(
        dcim.Device,
        name=f"{rack.site.slug}-{role.slug}-{n + 1:02}",
        site=rack.site,
        rack=rack,
        role=role,
        device_type=pick(models, n),
        tenant=pick(tenants, n),
        status=pick(["active", "active", "offline", "planned", "active"], n),
        serial=f"SN{48211 + 137 * n}",
        tags=tags[n % 3 : n % 3 + 2],
    )

for n, site in enumerate(sites):
    vlan = add(VLAN, vid=10 + 35 * n, name=f"{site.name} office", status="active", tenant=site.tenant)
    add(Prefix, prefix=f"10.20.{n}.0/24", status="active", vlan=vlan, description=f"Desks in {site.name}")
for n in range(80):
    status = pick(["active", "active", "reserved", "dhcp"], n)
    add(IPAddress, address=f"10.20.{n % 4}.{10 + n}/24", status=status, dns_name=f"desk-{n + 1}.example.com")

providers = [named(Provider, name) for name in ("Fenland Fibre", "Moorline", "Tidal Telecom")]
kinds = [named(CircuitType, name) for name in ("Dark fibre", "Internet access")]
for n in range(34):
    add(
        Circuit,
        cid=f"LN-{2100 + 13 * n}",
        provider=pick(providers, n),
        type=pick(kinds, n),
        status="active",
        tenant=pick(tenants, n),
        install_date=date(2022, 2, 7) + timedelta(days=29 * n),
        commit_rate=pick([20_000, 100_000, 1_000_000], n),
    )

cluster = add(Cluster, name="County hall", type=named(ClusterType, "KVM"), status="active")
for n in range(32):
    add(
        VirtualMachine,
        name=f"{pick(['mail', 'files', 'print', 'web'], n)}-{n // 4 + 1:02}",
        cluster=cluster,
        status=pick(["active", "active", "offline"], n),
        vcpus=pick([1, 2, 4, 8, 16], n),
        memory=pick([512, 2000, 4000, 8000, 16000, 32000], n),
        disk=20_000 * (n % 7 + 1),
    )
