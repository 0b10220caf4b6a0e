"""The verdict, the pair diff, recurrence and correlation."""

import copy
import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swarm.findings.correlation import correlate, finding_hash
from swarm.findings.pairs import PairDiff, Remark, diff
from swarm.findings.recurrence import recurring, reportable
from swarm.findings.verdict import cap, judge, worst
from swarm.records.correlation import AuditFinding
from tests.support.sessions import finding, report

READY = report().model_dump(mode="json")
# For each condition, its place and every value that passes.
CONDITIONS = {
    ("driver",): {"ok"},
    ("record", "terminalReason"): {"goal-reached"},
    ("record", "authState"): {"n/a-no-auth-encountered", "authenticated-via-bootstrap"},
    ("record", "originPolicyResult"): {"same-origin-only", "n/a"},
    ("record", "lifecycle", "status"): {"verified", "not-applicable"},
}
FAILING = st.sampled_from([None, "", "unheard-of", "partial", "auth-wall-untested", "tool-error", "degraded"])
SESSIONS = st.tuples(
    st.fixed_dictionaries({place: st.sampled_from(sorted(passing)) for place, passing in CONDITIONS.items()}),
    st.dictionaries(st.sampled_from(list(CONDITIONS)), FAILING, max_size=2),
    st.lists(st.tuples(st.sampled_from(["P0", "P1", "P2", "P3", "P2", "P3", None]), st.booleans()), max_size=3),
)
REMARKS = st.lists(
    st.builds(
        Remark,
        st.sampled_from(["", "Save", "save", "Cart"]),
        st.sampled_from(["P0", "P1"]),
        st.lists(st.sampled_from(["the", "total", "Total!", "wrong", "slow", "cart"]), max_size=4).map(" ".join),
    ),
    max_size=6,
)


def session_with(values, findings=()):
    session = copy.deepcopy(READY)
    for (*path, key), value in values.items():
        holder = session
        for name in path:
            holder = holder[name]
        holder.pop(key) if value is None else holder.update({key: value})
    return session | {"findings": [{"severity": level, "preventedTask": fatal} for level, fatal in findings]}


@given(SESSIONS)
def test_ready_needs_every_condition_and_each_failed_one_is_named(drawn):
    passing, failing, findings = drawn
    session = session_with(passing | failing, findings)
    verdict, blockers, _ = judge(session)
    serious = {level for level, _ in findings} - {"P2", "P3"}
    assert len(blockers) == len(failing) + len(serious)
    assert (verdict == "Ready for users") == (not failing and not serious)
    assert (verdict == "Blocked") == (("P0", True) in findings and ("record", "terminalReason") in failing)
    for claimed in ("Ready for users", "Needs work", "Blocked"):
        capped = cap(claimed, session)
        assert (capped.stored if capped else claimed) == worst([claimed, verdict])


def test_an_empty_record_fails_and_lifecycle_alone_has_its_own_label():
    assert judge({}).verdict == "Needs work"
    assert (
        judge(session_with({("record", "lifecycle", "status"): "partial"})).reason
        == "Goal reached — lifecycle unverified"
    )
    assert worst(["Needs work", "Blocked", "Ready for users"]) == "Blocked"


@given(REMARKS, REMARKS)
def test_a_diff_puts_each_finding_in_one_class_whichever_side_is_first(a, b):
    pair, swapped = diff(a, b), diff(b, a)
    assert sorted([i for i, _ in pair.consensus] + list(pair.a_only)) == list(range(len(a)))
    assert sorted([j for _, j in pair.consensus] + list(pair.b_only)) == list(range(len(b)))
    assert 0 <= pair.rate == swapped.rate <= 1
    assert not diff([a[i] for i in pair.a_only], [b[j] for j in pair.b_only]).consensus


def test_overlap_is_by_element_and_severity_or_by_words_and_best_first():
    a = [
        Remark("x", "P1", "total wrong in the cart today"),
        Remark("y", "P1", "The cart total is wrong."),
        Remark("Save", "P0", ""),
    ]
    b = [Remark("z", "P2", "cart total wrong"), Remark("save", "P0", "other"), Remark("x", "P2", "cart total slow")]
    assert diff(a, b) == PairDiff(consensus=((1, 0), (2, 1)), a_only=(0,), b_only=(2,))
    assert (diff(a, b).rate, diff(a, b).reading, diff([], []).rate) == (0.5, "healthy", 0)
    assert (diff(a, a).reading, diff(a, []).reading) == ("too alike", "disjoint")


@pytest.mark.parametrize(
    ("confidence", "seen_before", "reported"),
    [(0.59, False, []), (0.6, False, ["P1"]), (0.7, False, ["P0"]), (0.79, True, ["P1"]), (0.8, True, ["P0"])],
)
def test_confidence_thresholds(confidence, seen_before, reported):
    earlier = [report(finding())] * seen_before
    assert [each.severity for each in reportable([finding(confidence=confidence)], earlier)] == reported


def test_a_finding_recurs_by_fingerprint_or_by_overlap():
    reworded = finding(element="other", observed="quite different", confidence=0.65)
    alike = finding(fingerprint="b", element="other", observed="Quite different!")
    alone = finding(fingerprint="c", element="menu", observed="the menu hides")
    reports = [report(finding(), alone, at_ms=1), report(reworded, at_ms=2), report(alike, at_ms=3)]
    assert [tuple(each[1:]) for each in recurring(reports)] == [(3, 1, 3)]
    assert not recurring(reports, only_p0=True)
    assert len(recurring([*reports, report(finding(), at_ms=4)], only_p0=True)) == 1


def suspect(name, file, severity="HIGH", run="new", detail="payment button fails silently"):
    return AuditFinding(id=name, run_id=run, severity=severity, category="", primary_file=file, detail_snapshot=detail)


@pytest.mark.parametrize(
    ("url", "candidates", "expected"),
    [
        ("/check-out", [suspect("a", "pages/03_Check_Out.py")], ("a", "confirmed_hit", "route")),
        ("/#/pay?x=1", [suspect("a", "src\\Pay.vue", "LOW")], ("a", "severity_understated", "route")),
        ("/?page=Pay", [suspect("a", "pay.js")], ("a", "confirmed_hit", "route")),
        ("/x", [suspect("a", "payment/button.js")], ("a", "confirmed_hit", "fuzzy")),
        ("/index", [suspect("a", "index.js")], ("", "audit_missed", "")),
        ("/pay", [suspect("a", "pay.js", detail="unrelated words here")], ("", "audit_missed", "")),
        (
            "/pay",
            [suspect("a", "pay.js", "LOW"), suspect("b", "pay.js", run="old")],
            ("a", "severity_understated", "route"),
        ),
        ("/pay", [suspect("a", "pay.js", "LOW"), suspect("b", "pay.js")], ("b", "confirmed_hit", "route")),
    ],
)
def test_correlation(url, candidates, expected):
    row = correlate("s", finding(url=f"http://app.test{url}"), candidates)
    assert (row.audit_finding_id, row.type, row.tier) == expected


def test_the_hash_is_of_compact_json_in_a_fixed_order():
    text = '{"element":"pay","code":"p0","route":"http://a/b","expected":"","observed":"né"}'
    assert (
        finding_hash(finding(element=" Pay ", url="http://a/B", observed="NÉ"))
        == hashlib.sha256(text.encode()).hexdigest()
    )
