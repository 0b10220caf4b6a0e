"""An observatory's handbook, entered through the wiki's own forms."""

from moin.app import create_app

app = create_app()
TOPICS = {
    "telescope": "Refractor Dobsonian Cassegrain Binoculars Solarscope Astrograph",
    "planet": "Mercury Venus Mars Jupiter Saturn Uranus Neptune",
    "deepsky": "Andromeda Pleiades Hyades Orion Whirlpool Sombrero Triangulum",
    "club": "Membership Keys Parking Library Outreach Kitchen",
}
ADVICE = ["Bring a red torch.", "Best after midnight.", "Ask the warden first.", "Mind the dew.", "Sign the logbook."]
clients = [app.test_client(), app.test_client()]
for n, name in enumerate(["swarm", "other"]):
    form = {"login_username": name, "login_password": f"swarm-pass-{n + 1}", "login_submit": "1"}
    assert clients[n].post("/+login", data=form).status_code == 302


def save(n, name, text, summary, tags, comment):
    form = {"content_form_data_text": text, "meta_form_summary": summary, "meta_form_tags": tags, "comment": comment}
    query = {"itemtype": "default", "contenttype": "text/x.moin.wiki;charset=utf-8", "template": ""}
    form |= {"meta_form_name": name, "meta_form_acl": "None"}
    clients[n % 2].post(f"/+modify/{name}", query_string=query, data=form)
    assert summary in clients[0].get(f"/+meta/{name}").text


pages = [(name, topic) for topic, names in TOPICS.items() for name in names.split()]
for n, (name, topic) in enumerate(pages):
    text = f"= {name} =\n{ADVICE[n % 5]} See also [[{pages[n - 3][0]}]].\n" + " * Checked this season.\n" * (n % 4)
    save(n, name, text, f"Notes on {name}", topic + ", beginner" * (n % 3 == 0), f"Start the page on {name}")
for n in range(23):
    nights = "".join(f" * Night {k + 1}: {pages[k][0]}\n" for k in range(n + 1))
    save(n, "Logbook", f"= Logbook =\n{nights}", "What we observed", "club", f"Add night {n + 1}")
links = "".join(f" * [[{name}]]\n" for name in ["Logbook", *(name for name, _ in pages[::3])])
save(0, "Home", f"= Hilltop Observatory =\nThe members' handbook.\n{links}", "Start here", "club", "Welcome")
