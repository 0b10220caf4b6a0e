"""The user's own proxy."""

import os
import socket
import subprocess

import httpx
import pytest

from swarm.gate import proxies
from swarm.trackers.http import Http, Unavailable
from tests.support.apps import from_debian
from tests.support.cluster import eventually
from tests.support.gate import client_of, new_gate
from tests.support.site import Answer, closed_port_url


@pytest.fixture(autouse=True)
def _no_proxy_of_the_developers(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("no_proxy", "exempt", "proxied"),
    [
        (".inner.test", "app.inner.test", "app.winner.test"),
        ("a.test, INNER.test", "inner.test", "inner.test.other.test"),
        ("a.test *.inner.test", "deep.app.inner.test", "winner.test"),
        ("192.0.2.0/25", "192.0.2.77:3000", "192.0.2.200"),
        ("192.0.2.*", "192.0.2.7", "198.51.100.7"),
        ("192.0.2.1", "192.0.2.1", "192.0.2.10"),
        ("2001:db8::/48,192.0.2.0/24", "[2001:db8::5]", "[2001:db8:1::5]"),
        ("[2001:db8::5]:3000", "[2001:db8::5]:3000", "[2001:db8::5]"),
        ("app.test:3000", "app.test:3000", "app.test:4000"),
    ],
)
def test_no_proxy_is_obeyed(monkeypatch, no_proxy, exempt, proxied):
    monkeypatch.setenv("http_proxy", "127.0.0.1:3128")
    monkeypatch.setenv("no_proxy", no_proxy)
    assert proxies.proxy_for(f"http://{exempt}/") is None
    assert proxies.proxy_for(f"http://{proxied}/").url.port == 3128
    monkeypatch.setenv("no_proxy", "*")
    assert proxies.proxy_for(f"http://{proxied}/") is None


@pytest.fixture
def socks(monkeypatch):
    """A real SOCKS server's address. Loopback, where the test's servers are, goes through it."""
    monkeypatch.setattr(proxies, "is_loopback", lambda _: False)
    port = int(closed_port_url().rpartition(":")[2])
    command = [from_debian("microsocks", "microsocks"), "-i", "127.0.0.1", "-p", str(port), "-u", "ann", "-P", "p@ss"]

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            eventually(listens)
            yield f"127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.mark.parametrize("secure", [False, True])
async def test_a_socks_proxy_carries_the_gate_and_the_tracker(serve, trusted, socks, monkeypatch, secure):
    site = serve({"*": Answer("[1]")}, secure and trusted.issue_cert("127.0.0.1"))
    monkeypatch.setenv("all_proxy", f"socks5h://ann:p%40ss@{socks}")
    async with client_of(new_gate(site.url)) as client:
        assert (await client.get(site.url)).text == "[1]"
    assert Http(site.url, {}).read("issues") == [1]
    monkeypatch.setenv("all_proxy", f"socks://ann:wrong@{socks}/")
    async with client_of(new_gate(site.url)) as client:
        with pytest.raises(httpx.TransportError):
            await client.get(site.url)
        assert client.lane.failures[site.host].startswith("the proxy refused")
    with pytest.raises(Unavailable):
        Http(site.url, {}).read("issues")
    assert len(site.arrivals) == 2


@pytest.mark.parametrize("address", ["socks4://ann:secret@127.0.0.1:1080", "http://ann:secret@127.0.0.1:port"])
async def test_a_proxy_that_cannot_be_used_is_explained_without_its_password(serve, monkeypatch, address):
    monkeypatch.setattr(proxies, "is_loopback", lambda _: False)
    monkeypatch.setenv("all_proxy", address)
    site = serve({})
    async with client_of(new_gate(site.url)) as client:
        with pytest.raises(httpx.TransportError):
            await client.get(site.url)
    with pytest.raises(Unavailable) as refusal:
        Http(site.url, {})
    for message in (client.lane.failures[site.host], str(refusal.value)):
        assert ("socks5://HOST:PORT" in message, "secret" in message, site.arrivals) == (True, False, [])
