import json
from itertools import product

from django.conf import settings
from modoboa.admin.models import Alias, Domain, Mailbox
from modoboa.core.models import LocalConfig, User
from oauth2_provider.models import Application

TRADES = ["atelier", "boulangerie", "cave", "ferme", "librairie", "moulin"]
TOWNS = ["albi", "brest", "dijon", "metz"]
PEOPLE = [("Agnès", "Roux"), ("Bruno", "Petit"), ("Chloé", "Garnier"), ("Denis", "Faure"), ("Élise", "Blanc")]

config = LocalConfig.objects.get()
OFF = {
    "core": ["check_new_versions", "send_statistics", "send_new_versions_email", "enable_api_communication"],
    "admin": ["enable_mx_checks", "enable_spf_checks", "enable_dkim_checks", "enable_dmarc_checks"],
    "pdfcredentials": ["enabled_pdfcredentials"],
}
OFF["admin"] += ["enable_autoconfig_checks", "enable_dnsbl_checks", "handle_mailboxes"]
for app, names in OFF.items():
    config.parameters.set_values(dict.fromkeys(names, False), app=app)
config.save()

# An address on the loopback interface is accepted with any port.
Application.objects.create(
    name="modoboa_frontend",
    client_id=json.loads((settings.WHITENOISE_ROOT / "config.json").read_text())["OAUTH_CLIENT_ID"],
    client_type="public",
    authorization_grant_type="authorization-code",
    algorithm="RS256",
    redirect_uris="http://127.0.0.1/login/logged",
    post_logout_redirect_uris="http://127.0.0.1/",
    skip_authorization=True,
)
swarm = User.objects.get(username="swarm")
for user, password in [(swarm, "swarm-pass-1"), (User(username="other", is_superuser=True), "swarm-pass-2")]:
    user.language = "fr"
    user.set_password(password)
    user.save()

for n, (trade, town) in enumerate(product(TRADES, TOWNS)):
    domain = Domain(name=f"{trade}-{town}.example", quota=0, default_mailbox_quota=50 + 10 * (n % 5), enabled=n % 7 < 6)
    domain.save(creator=swarm)
    if n % 2:
        continue
    addresses = []
    for first, last in (PEOPLE * 2)[n % 5 : n % 5 + 2]:
        address = f"{last.lower()}@{domain.name}"
        user = User(username=address, email=address, first_name=first, last_name=last, language="fr", password="!")
        user.save(creator=swarm)
        user.role = "SimpleUsers"
        Mailbox(address=last.lower(), domain=domain, user=user, quota=50, use_domain_quota=True).save(creator=swarm)
        addresses.append(address)
    alias = Alias(address=f"contact@{domain.name}", domain=domain, description=f"Accueil de {town.title()}")
    alias.save(creator=swarm)
    alias.set_recipients(addresses)
