"""A nature park's trails, news, events and staff."""

from datetime import datetime, timedelta

import instance
import pytz
import transaction
import Zope2
from AccessControl.SecurityManagement import newSecurityManager
from AccessControl.users import system
from Testing.makerequest import makerequest
from zope.component.hooks import setSite
from zope.globalrequest import setRequest

PLACES = ["Alder", "Heron", "Quarry", "Beacon", "Mill", "Fern", "Otter", "Larch", "Chapel"]
WAYS = ["Loop", "Ridge", "Path", "Valley", "Steps"]
TAGS = ["Birds", "Families", "Rivers", "Volunteers", "Woodland"]
STAFF = ["Ada Marsh", "Ben Okafor", "Cleo Hart", "Dev Patel", "Eva Lind", "Finn Doyle", "Gus Romero", "Hana Sato"]


def add(folder, kind, title, published=True, **values):
    item = createContentInContainer(folder, kind, checkConstraints=False, title=title, **values)
    if published:
        park.portal_workflow.doActionFor(item, "publish")
    return item


def about(n, sentence):
    text = RichTextValue(f"<p>{sentence} Ask at the visitor centre.</p>", "text/html", "text/x-html-safe")
    return {"description": sentence, "text": text, "subject": (TAGS[n % 5], TAGS[(n + 2) % 5])}


instance.start()
# These need a Zope that has started.
from plone.app.textfield.value import RichTextValue  # noqa: E402
from plone.dexterity.utils import createContentInContainer  # noqa: E402
from plone.namedfile.file import NamedBlobFile  # noqa: E402
from Products.CMFPlone.factory import addPloneSite  # noqa: E402

root = makerequest(Zope2.app())
root.REQUEST["PARENTS"] = [root]
setRequest(root.REQUEST)
newSecurityManager(None, system)
profiles = "plone.app.contenttypes:default", "plone.app.layout:default", "plonetheme.barceloneta:default"
park = addPloneSite(root, "park", title="Harrow Vale Park", extension_ids=profiles, portal_timezone="UTC")
setSite(park)
park.portal_registry["plone.smtp_host"] = "mail.invalid"
park.portal_registry["plone.email_from_address"] = "park@example.com"
park.portal_registry["plone.enable_user_pwd_choice"] = True
park.portal_registry["plone.available_timezones"] = ["UTC"]
# By default, the theme is off at 127.0.0.1.
park.portal_registry["plone.app.theming.interfaces.IThemeSettings.hostnameBlacklist"] = []
# Comments come in a package of their own.
event = park.portal_types["Event"]
event.behaviors = tuple(name for name in event.behaviors if name != "plone.allowdiscussion")

people = [("swarm", "Swarm Warden", "swarm-pass-1", ["Site Administrator"])]
people += [("other", "Other Ranger", "swarm-pass-2", ["Contributor"])]
people += [(name.split()[0].lower(), name, park.portal_registration.generatePassword(), []) for name in STAFF]
for login, name, password, roles in people:
    park.acl_users.userFolderAddUser(login, password, ["Member", *roles], [])
    details = {"fullname": name, "email": f"{login}@example.com", "location": "Harrow Vale"}
    park.portal_membership.getMemberById(login).setMemberProperties(details)
for name in ("Guides", "Rangers"):
    park.portal_groups.addGroup(name.lower(), title=name, description=f"The park's {name.lower()}")

newSecurityManager(None, park.acl_users.getUserById("swarm").__of__(park.acl_users))
trails, news, events, files = (add(park, "Folder", title) for title in ("Trails", "News", "Events", "Leaflets"))
for n in range(42):
    title = f"{PLACES[n % 9]} {WAYS[n % 5]}"
    add(trails, "Document", title, n % 7 != 3, **about(n, f"A trail of {2 + n * 5 % 13} km in the park."))
for n in range(27):
    title = f"{['New signs', 'Nesting season', 'Bridge repairs'][n // 9]} at {PLACES[n * 4 % 9]} Wood"
    add(news, "News Item", title, n % 8 != 5, **about(n, "What visitors to the park should know."))
morning = datetime.now(pytz.utc).replace(hour=9, minute=0, second=0, microsecond=0)
for n in range(24):
    start, place = morning + timedelta(days=10 + n * 11 % 90), f"{PLACES[n * 2 % 9]} Gate"
    title = f"{['Dawn walk', 'Pond dipping', 'Litter pick'][n // 9]} from {place}"
    times = {"start": start, "end": start + timedelta(hours=2), "location": place}
    add(events, "Event", title, **times, **about(n, "Meet a ranger of the park."))
for place in PLACES[:5]:
    leaflet = NamedBlobFile(f"How to reach {place} Gate.\n".encode(), "text/plain", f"{place.lower()}.txt")
    add(files, "File", f"{place} Gate directions", False, file=leaflet)
transaction.commit()
Zope2.DB.close()
