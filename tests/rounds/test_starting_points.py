"""Where personas and experiments are sent once the journeys have run."""

from swarm.appmodel.agenda import Agenda
from swarm.records.run import Result
from swarm.rounds.own_rules import OwnRules
from swarm.rounds.prepare import with_own_rules
from tests.support.audit import prepared
from tests.support.site import closed_port_url
from tests.support.stockroom import saved


async def test_the_pages_that_journeys_reach_come_first_and_goals_choose_among_them():
    url, agenda = closed_port_url(), Agenda()
    journeys = saved("two.md", '# Sell\ngo to "/sell"\n# Buy\ngo to "/buy"')
    personas = saved("cast.yaml", "- {name: buyer, goals: [buy, Suppliers]}\n- {name: anyone}")
    run = with_own_rules(prepared(url, "out", journeys=journeys, persona=personas))

    async def carry_out(order):
        return Result(reached=(f"{url}/{order.rule.name.lower()}",))

    rules = OwnRules(run, agenda, carry_out)
    await rules.carry_out((), 100)

    def sent(number):
        return [(each.persona, each.url.removeprefix(url)) for each in rules.follow_ups(number)]

    assert sent(1) == [("buyer", "/buy"), ("anyone", "/sell"), ("anyone", "/buy")]
    assert sent(2) == [("buyer", "/buy")]
    assert rules.with_open_goals(run.personas[0]).goals == ("Suppliers",)
    agenda.begin(run.url, (), seed=1)
    assert {agenda.lease("lab", "").trip.way[0].value for _ in range(3)} == {run.url, f"{url}/sell", f"{url}/buy"}
