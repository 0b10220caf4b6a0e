from hypothesis import given
from hypothesis import strategies as st

from swarm.explore.trail import Trail
from swarm.records.actions import Action, goto
from swarm.records.steps import Page, Step

ACTIONS = st.sampled_from("abc").map(lambda path: goto(f"http://a.test/{path}")) | st.builds(
    Action, kind=st.sampled_from(["press", "reload", "wait", "tab_through"]), value=st.sampled_from("123")
)


@given(st.lists(st.tuples(ACTIONS, st.booleans()), max_size=30), st.integers(0, 5))
def test_every_plan_starts_at_a_url_and_ends_with_the_steps_that_were_compared(moves, span):
    trail, taken, url = Trail(), [], ""
    for action, begins_move in [(goto("http://a.test/"), True), *moves]:
        if begins_move:
            trail.begin_move()
        before, url = url, action.value if action.kind == "goto" else url
        trail.add(Step(action=action, url_before=before, page=Page(url=url)))
        taken.append(action)
    compared = tuple(taken[-span - 1 :])
    plans = trail.plans(needs_action=True, span=span)
    assert {(plan[0].kind, plan[-len(compared) :]) for plan in plans} == {("goto", compared)}
