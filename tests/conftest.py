import contextlib
import os

import pytest
import trustme
from hypothesis import HealthCheck, settings
from playwright.async_api import async_playwright

from swarm.browser.launch import launch
from swarm.gate import upstream
from swarm.gate.tls import new_gate_key
from tests.support.postgres import Postgres
from tests.support.site import Site

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that start Ray and browsers wait in two queues, while the lighter ones run beside them."""
    for item in items:
        # Reaching the cap takes a free core, so those tests never meet the runs that use one up.
        if item.path.name in ("test_cap.py", "test_demo.py", "test_real_apps.py", "test_gitea.py"):
            item.add_marker(pytest.mark.xdist_group("cap and apps"))
        elif item.path.parent.name == "actors":
            item.add_marker(pytest.mark.xdist_group("whole runs"))


@pytest.fixture(autouse=True)
def _own_surroundings(tmp_path, monkeypatch):
    """No test sees the developer's swarm.yaml, settings or cluster."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name in ("RAY_ADDRESS", "AUDIT_DB_URL") or (name.startswith("SWARM_") and name != "SWARM_BROWSER"):
            monkeypatch.delenv(name)


@pytest.fixture
def serve():
    with contextlib.ExitStack() as stack:

        def start(routes, certificate=None):
            site = Site(routes, certificate)
            stack.callback(site.stop)
            return site

        yield start


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    """A certificate authority; `authority.file` is for SSL_CERT_FILE."""
    ca = trustme.CA()
    ca.file = str(tmp_path_factory.mktemp("ca") / "ca.pem")
    ca.cert_pem.write_to_path(ca.file)
    return ca


@pytest.fixture
def trusted(authority, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", authority.file)
    upstream.client_context.cache_clear()
    yield authority
    upstream.client_context.cache_clear()


@pytest.fixture(scope="session")
async def browser():
    """One Chromium for the tests that drive a visit by hand, with the key that it trusts."""
    key = new_gate_key()
    async with async_playwright() as playwright:
        chromium, _ = await launch(playwright, os.environ.get("SWARM_BROWSER"), key.spki)
        yield playwright, chromium, key
        await chromium.close()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def store_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/store.db"
    return request.getfixturevalue("postgres").new_database()
