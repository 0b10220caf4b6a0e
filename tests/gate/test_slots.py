import heapq

from hypothesis import given
from hypothesis import strategies as st

from swarm.gate.slots import LEASE_SECONDS, SLOW_SECONDS, Claim, HostSlots


def claim(ticket, cap=1, run="run", session="session"):
    return Claim(str(ticket), "host:80", cap, run, session)


def asked(*claims):
    slots = HostSlots()
    for each in claims:
        slots.ask(each, 0)
    return slots


@given(cap=st.integers(1, 8), delays=st.lists(st.tuples(st.floats(0, 1.5), st.floats(0, 0.5)), min_size=1, max_size=60))
def test_whatever_the_jitter_the_server_sees_no_more_than_the_cap(cap, delays):
    slots = asked(*(claim(n, cap, session=str(n % 3)) for n in range(len(delays))))
    arrivals, answers, now = [], [], 0.0
    while len(arrivals) < len(delays):
        for granted in slots.grant(now):
            there, back = delays[int(granted.ticket)]
            arrivals.append(now + there)
            heapq.heappush(answers, (now + there + back, granted))
        change = slots.next_change(now)
        if answers and (change is None or answers[0][0] <= change):
            now, answered = heapq.heappop(answers)
            slots.release(answered, now, sent=True)
        else:
            now = change
    assert max(sum(start <= at < start + 1 for at in arrivals) for start in arrivals) <= cap


def test_waiters_take_turns_by_run_and_then_by_session():
    greedy = [claim(n, 9, "a", "greedy") for n in range(4)]
    modest, other = claim("m", 9, "a", "modest"), [claim(f"b{n}", 9, "b") for n in range(2)]
    assert asked(*greedy, modest, *other).grant(0)[:4] == [greedy[0], other[0], modest, other[1]]


def test_the_lowest_active_cap_wins_until_its_run_leaves():
    slots = asked(claim("careful", 2, "a"), *(claim(n, 5, "b") for n in range(9)))
    assert len(slots.grant(0)) == 2
    slots.forget("a", None, 0)
    assert len(slots.grant(0)) == 3


def test_a_dead_holders_lease_expires():
    slots = asked(claim(1), claim(2))
    assert slots.grant(0) == [claim(1)]
    assert slots.grant(LEASE_SECONDS - 1) == []
    assert slots.grant(LEASE_SECONDS) == [claim(2)]


def test_a_forgotten_sessions_slot_still_rests_in_case_its_request_was_on_the_way():
    slots = asked(claim(1, session="dead"), claim(2, session="dead"), claim(3))
    slots.grant(0)
    assert slots.forget("run", "dead", 0) == [claim(2, session="dead")]
    assert slots.grant(2.5) == []
    assert slots.grant(3.1) == [claim(3)]


def test_a_withdrawal_that_overtakes_its_claim_costs_no_slot():
    slots = HostSlots()
    slots.release(claim(1), 0, sent=False)
    assert not slots.ask(claim(1), 0)
    slots.ask(claim(2), 0)
    assert slots.grant(0) == [claim(2)]


def test_a_429_pauses_the_host_and_then_halves_its_cap_for_a_while():
    slots = asked(claim("first", 10))
    slots.release(slots.grant(0)[0], 0, sent=True, pause=5)
    for n in range(30):
        slots.ask(claim(n, 10), 1)
    assert slots.grant(4.9) == []
    assert len(slots.grant(5)) == 5
    assert len(slots.grant(5 + SLOW_SECONDS)) == 10
