"""A town's site: 25 pages, and 216 aliases in 6 categories."""

from itertools import product

from cms.api import add_plugin, create_page
from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from djangocms_alias.models import Alias, AliasContent, Category

SECTIONS = {
    "Council": ["Meetings", "Budget", "Elections"],
    "Leisure": ["Swimming pool", "Library", "Playgrounds"],
    "Transport": ["Parking", "Buses", "Road works"],
    "Housing": ["Permits", "Rent support", "Allotments"],
    "Waste": ["Collection days", "Recycling", "Bulky items"],
    "Schools": ["Enrolment", "School meals", "Evening classes"],
}
DISTRICTS = [
    "Millbrook",
    "Ashgrove",
    "Riverside",
    "Oakfield",
    "Harbour",
    "Westgate",
    "Kingsmead",
    "Fernhill",
    "Southbank",
]
BLOCKS = ["opening hours", "contact box", "notice", "directions"]

swarm = User.objects.create_superuser("swarm", "swarm@example.com", "swarm-pass-1")
User.objects.create_superuser("other", "other@example.com", "swarm-pass-2")
Site.objects.update(name="Eastwick", domain="127.0.0.1")


def page(title, parent=None):
    texts = {"menu_title": title, "page_title": f"{title} in Eastwick", "meta_description": f"A guide: {title}."}
    made = create_page(title, "page.html", "en", parent=parent, created_by=swarm, in_navigation=True)
    made.pagecontent_set.update(**texts)
    slot = made.get_placeholders("en").get(slot="content")
    add_plugin(slot, "TextPlugin", "en", body=f"<p>{title}: ask at the town hall on weekdays.</p>")
    return made


page("Welcome").set_as_homepage()
categories = []
for section, titles in SECTIONS.items():
    parent = page(section)
    for title in titles:
        page(title, parent)
    categories.append(Category.objects.create(name=section))

for number, (district, block, category) in enumerate(product(DISTRICTS, BLOCKS, categories)):
    alias = Alias.objects.create(category=category, position=number // 6, site_id=1 if number % 5 else None)
    content = AliasContent.objects.create(
        alias=alias, name=f"{district} {category.name.lower()} {block}", language="en"
    )
    add_plugin(content.placeholder, "TextPlugin", "en", body=f"<p>{district} office, room {number + 1}.</p>")
