import pytest

from swarm.gate import scope
from swarm.gate.intent import intent_of
from swarm.records.settings import Settings

LIMITS = scope.Scope(
    "http://app.test/",
    Settings(
        allowed_hosts="SSO.test, *.cdn.test, https://api.test:8443/",
        exclude_paths=["^/billing", "mode=admin"],
        prod_url_patterns=r"//live\.",
    ),
)


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://app.test/a", None),
        ("https://app.test/a", None),
        ("https://sso.test:444/", None),
        ("http://a.cdn.test/", None),
        ("https://api.test:8443/", None),
        ("https://api.test/", scope.OFF_SITE),
        ("http://app.test:81/", scope.OFF_SITE),
        ("http://app.test.evil.test/", scope.OFF_SITE),
        ("http://app.test@evil.test/", scope.OFF_SITE),
        ("http://evilcdn.test/", scope.OFF_SITE),
        ("file:///etc/hosts", scope.OFF_SITE),
        ("http://live.cdn.test/", scope.PRODUCTION),
        ("http://app.test/Billing/2", scope.EXCLUDED),
        ("http://app.test/%62illing", scope.EXCLUDED),
        ("http://app.test/#/billing", scope.EXCLUDED),
        ("http://app.test/?mode=admin", scope.EXCLUDED),
        ("http://app.test/help/billing", None),
    ],
)
def test_where_a_persona_may_go(url, reason):
    assert LIMITS.off_limits(url) == reason


def test_credentials_do_not_follow_a_downgrade_to_http():
    assert not scope.Scope("https://app.test/", Settings()).is_target("http://app.test/")


def test_allow_destructive_never_opens_production():
    limits = scope.Scope("http://app.test/", Settings(allow_destructive=True, prod_url_patterns=r"//live\."))
    refusals = [
        limits.refusal(intent_of("POST", f"http://{n}.test/", {}), {}, logging_in=False, may_delete=True)
        for n in ("live", "x")
    ]
    assert refusals == [scope.PRODUCTION, None]


def test_a_websocket_counts_as_a_write():
    limits = scope.Scope("http://app.test/", Settings(read_only=True))
    refusal = limits.refusal(
        intent_of("GET", "http://app.test/", {}), {"upgrade": "websocket"}, logging_in=False, may_delete=False
    )
    assert refusal == scope.READ_ONLY
