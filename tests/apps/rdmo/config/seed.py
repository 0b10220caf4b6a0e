from itertools import product

from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from rdmo.domain.models import Attribute
from rdmo.options.models import Option
from rdmo.overlays.models import Overlay
from rdmo.projects.models import Membership, Project, Snapshot
from rdmo.questions.models import Catalog, Page, Question, Section
from rdmo.tasks.models import Task

Site.objects.update(domain="example.com", name="Plans de gestion")
site = Site.objects.get()
swarm = User.objects.create_user("swarm", "swarm@example.com", "swarm-pass-1", first_name="Sophie", last_name="Roux")
other = User.objects.create_user("other", "other@example.com", "swarm-pass-2", first_name="Olivier", last_name="Petit")
swarm.role.editor.add(site)
swarm.role.manager.add(site)
# Both have dismissed the tutorial.
for user, name in product((swarm, other), ("projects", "project", "issue_send")):
    Overlay.objects.create(user=user, site=site, url_name=name, current="")
PREFIX = "https://example.com/terms"


def element(model, path, **values):
    name = {"key" if model is Attribute else "uri_path": path}
    return model.objects.create(uri_prefix=PREFIX, comment=f"Relu par le comité ({path}).", **name, **values)


QUESTIONS = {
    "Collecte": {"origine": "D'où viennent les données ?", "format": "Quels formats utilisez-vous ?"},
    "Conservation": {"lieu": "Où sont-elles conservées ?", "contact": "Qui en est responsable ?"},
}
catalogs = [element(Catalog, name.lower(), title_lang1=f"Plan {name}") for name in ("simple", "complet")]
for order, (title, questions) in enumerate(QUESTIONS.items()):
    section = element(Section, title.lower(), title_lang1=title)
    page = element(Page, f"{title.lower()}/page", title_lang1=title)
    section.pages.add(page)
    for place, (key, text) in enumerate(questions.items()):
        values = {"text_lang1": text, "attribute": element(Attribute, key), "widget_type": "text", "value_type": "text"}
        page.questions.add(element(Question, key, **values), through_defaults={"order": place})
    for catalog in catalogs[order:]:
        catalog.sites.add(site)
        catalog.sections.add(section, through_defaults={"order": order})
for text in ("Tableur", "Image", "Texte", "Audio", "Carte", "Logiciel"):
    element(Option, text.lower(), text_lang1=text, help_lang1=f"Fichiers de type {text.lower()}")
for verb in ("Anonymiser", "Archiver", "Documenter", "Publier"):
    element(Task, verb.lower(), title_lang1=f"{verb} les données", text_lang1="À faire avant la fin du projet.")

SUBJECTS = "Sols", "Glaciers", "Abeilles", "Dialectes", "Rivières", "Moulins", "Vignes", "Tourbières", "Fossiles"
for number, (region, subject) in enumerate(product(("Jura", "Morvan", "Vercors", "Cantal", "Quercy"), SUBJECTS)):
    project = Project.objects.create(
        title=f"{subject} du {region}",
        description=f"Campagne de terrain numéro {number + 1}, sur {number % 4 + 2} ans.",
        catalog=catalogs[number % 2],
        site=site,
    )
    Membership.objects.create(project=project, user=swarm, role="owner")
    if number % 5 == 0:
        Membership.objects.create(project=project, user=other, role="owner" if number % 10 else "author")
    for title in ("Version initiale", "Version relue"):
        Snapshot.objects.create(project=project, title=title, description=f"{title} du plan {number + 1}.")
