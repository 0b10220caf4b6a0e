"""The report says what a run has left changed."""

from swarm.records.events import Touch, Wrote
from swarm.reports.writes import changes_by_record, writes_by_request

OURS = "swmabcdefgh"


def wrote(*touched, marks=()):
    return Wrote(session="lab", request="POST /settings", action="", from_form=True, marks=marks, touched=touched)


def edit(name, was, now):
    return Touch(record="/settings", change=name, field=name.lower(), was=was, now=now)


def test_the_edits_of_a_field_count_as_one_and_what_is_left_changed_comes_first():
    pressed = Touch(record="/settings", change='Click button "Rebuild"')
    writes = [
        wrote(edit("Title", "Shop", OURS), edit("Rows", "10", "25")),
        wrote(edit("Title", OURS, "Shop"), edit("Rows", "25", "50"), edit("Motto", OURS, "")),
        wrote(edit("Title", "Shop", OURS)).model_copy(update={"failed": True}),
        wrote(pressed),
        wrote(pressed),
    ]
    told = ['Rows: from "10" to "50"', 'Click button "Rebuild"', "Edited and put back: Title, Motto"]
    assert changes_by_record(writes) == [("/settings", told)]


def test_a_name_is_given_once_for_a_request():
    assert writes_by_request([wrote(marks=(OURS,))] * 2) == [("POST /settings", 2, [OURS])]
