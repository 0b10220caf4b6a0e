from hypothesis import given
from hypothesis import strategies as st

from swarm.proof.shrink import MAX_TRIES, shrink
from swarm.records.actions import Action, goto
from tests.support.audit import PLAIN, audit
from tests.support.site import Answer, page

STEPS = st.lists(st.tuples(st.booleans(), st.booleans()), max_size=20)


@given(STEPS)
async def test_shrinking_keeps_the_cause_the_writes_and_the_budget(steps):
    middle = [Action(kind="press", value=str(n), wrote=wrote) for n, (_, wrote) in enumerate(steps)]
    plan = (goto("/"), *middle, Action(kind="reload"))
    needed = {action for action, (matters, _) in zip(middle, steps, strict=True) if matters}
    tries = []

    async def reproduce(candidate):
        tries.append(candidate)
        return candidate if needed <= set(candidate) else None

    shortest = await shrink(plan, reproduce)
    assert needed | {plan[0], plan[-1]} | {action for action in plan if action.wrote} <= set(shortest)
    assert len(tries) <= MAX_TRIES
    if len(steps) <= 3:
        assert all(action in needed or action.wrote for action in shortest[1:-1])


async def test_an_earlier_visit_may_go_unless_it_makes_a_record_that_is_used_later():
    name, save = "swmabcdefgh", Action(kind="click", label="Save", wrote=True)
    making = (goto("/new"), Action(kind="fill", value=name), save)
    using = (goto("/list"), Action(kind="click", label=name))

    async def always(candidate):
        return candidate

    assert await shrink((goto("/other"), save, *making, *using), always) == making + using[1:]


async def test_fields_that_do_not_matter_leave_the_steps(serve, out):
    fields = "".join(f'<label>{name} <input name="{name}"></label>' for name in ("City", "Coupon", "Phone"))
    site = serve(
        {
            "/": f'<form method="post" action="/buy">{fields}<button>Buy</button></form>',
            "/buy": lambda handler: Answer(page("Bought"), 200 if b"Coupon=&" in handler.arrival.body else 500),
        }
    )
    (finding,) = (await audit(site.url, out, persona=PLAIN, max_actions=5)).verified()
    assert [step.split('"')[-2] for step in finding["evidence"]["repro_steps"][1:]] == ["Coupon", "Buy"]
