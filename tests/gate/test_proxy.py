"""The gate between a real HTTP client and real servers."""

import asyncio
import select
import socket
import ssl
import threading

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve as serve_websockets

from swarm.gate import upstream
from swarm.gate.serving import open_lane
from swarm.gate.slots import LimiterLost, SlotLimiter
from tests.support.gate import client_of, new_gate
from tests.support.site import Answer, hang

NAVIGATION = {"Upgrade-Insecure-Requests": "1"}


@pytest.mark.parametrize("secure", [False, True])
async def test_requests_pass_unchanged_on_one_connection_and_are_logged(serve, trusted, secure):
    site = serve({"*": lambda h: Answer(h.arrival.body[::-1], 201)}, secure and trusted.issue_cert("127.0.0.1"))
    gate, upload = new_gate(site.url), bytes(range(256)) * 8000
    async with client_of(gate) as client:
        await client.get(f"{site.url}/a%2Fb?x=%20&y")
        response = await client.post(f"{site.url}/big", content=upload)
    assert (response.status_code, response.content) == (201, upload[::-1])
    assert site.asked() == ["GET /a%2Fb?x=%20&y", "POST /big"]
    assert len({arrival.connection for arrival in site.arrivals}) == 1
    assert site.arrivals[0].headers["x-swarm-run"] == gate.run.id
    assert [(entry.outcome, entry.status, entry.host) for entry in gate.logged] == [("sent", 201, site.host)] * 2


async def test_bodies_stream_in_both_directions(serve):
    first_part_read = threading.Event()

    def trickle(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3\r\none\r\n")
        first_part_read.wait(20)
        handler.wfile.write(b"3\r\ntwo\r\n0\r\n\r\n" if first_part_read.is_set() else b"0\r\n\r\n")

    async def upload():
        yield b"ab"
        async with asyncio.timeout(20):
            while not site.arrivals:
                await asyncio.sleep(0.01)
        yield b"cd"

    site, parts = serve({"/": trickle}), []
    async with (
        client_of(new_gate(site.url)) as client,
        client.stream("POST", site.url, content=upload(), headers={"Content-Length": "4"}) as response,
    ):
        async for part in response.aiter_raw():
            parts.append(part)
            first_part_read.set()
    assert (site.arrivals[0].body, parts) == (b"abcd", [b"one", b"two"])


@pytest.mark.parametrize("secure", [False, True])
async def test_websockets_carry_messages_both_ways(trusted, secure):
    async def shout(connection):
        async for message in connection:
            await connection.send(message.upper())

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER) if secure else None
    if tls:
        trusted.issue_cert("127.0.0.1").configure_cert(tls)
    async with serve_websockets(shout, "127.0.0.1", 0, ssl=tls) as server:
        rest = f"{'s' * secure}://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        gate = new_gate(f"http{rest}")
        trust_gate = upstream.client_context(verify=False) if secure else None
        async with open_lane(gate, "test") as lane, connect(f"ws{rest}", proxy=lane.address, ssl=trust_gate) as socket_:
            await socket_.send("hi" * 100_000)
            assert await socket_.recv() == "HI" * 100_000
    assert [entry.status for entry in gate.logged] == [101]


async def test_an_untrusted_certificate_gets_no_request_unless_the_target_opts_out(serve, authority):
    site, other = (serve({"/": "hi"}, authority.issue_cert("127.0.0.1")) for _ in range(2))
    async with client_of(new_gate(site.url)) as client:
        with pytest.raises(httpx.TransportError):
            await client.get(site.url)
        assert client.lane.failures[site.host].startswith(upstream.UNTRUSTED_CERTIFICATE)
    assert not site.arrivals
    async with client_of(new_gate(site.url, insecure_tls=True)) as client:
        assert (await client.get(site.url)).status_code == 200
        with pytest.raises(httpx.TransportError):
            await client.get(other.url)


async def test_a_third_party_gets_reads_but_no_navigation_write_or_credential(serve):
    site, third = serve({"*": "hi"}), serve({"*": "hi"})
    login = {"headers": {"X-Key": {"env": "KEY"}}, "cookies": {"sid": "cookie-value"}}
    async with client_of(new_gate(site.url, {"KEY": "header-value"}, login=login)) as client:
        await client.get(site.url)
        await client.get(f"{third.url}/font", headers={"Cookie": "sid=cookie-value; theirs=1"})
        assert (await client.get(f"{third.url}/page", headers=NAVIGATION)).status_code == 204
        assert (await client.post(f"{third.url}/track")).status_code == 403
    assert site.arrivals[0].headers["x-key"] == "header-value"
    assert third.asked() == ["GET /font"]
    assert third.arrivals[0].headers["cookie"] == "theirs=1"
    assert not {"x-key", "x-swarm-run"} & third.arrivals[0].headers.keys()


async def test_read_only_sends_reads_and_the_login_alone(serve):
    site = serve({"*": "hi"})
    async with client_of(new_gate(site.url, read_only=True)) as client:
        await client.get(site.url)
        await client.put(f"{site.url}/before")
        client.lane.login_paths = {"/login"}
        await client.post(f"{site.url}/session", headers={"Referer": f"{site.url}/login"})
        await client.post(f"{site.url}/seen", headers={"Referer": f"{site.url}/home"})
    assert site.asked() == ["GET /", "POST /session"]


async def test_deletes_pass_only_with_permission(serve):
    site = serve({"*": "hi"})
    async with client_of(new_gate(site.url)) as client:
        await client.delete(f"{site.url}/items/1")
        await client.post(f"{site.url}/items/1/delete")
        await client.post(f"{site.url}/items/1", headers={"X-HTTP-Method-Override": "delete"})
        client.lane.may_delete = True
        await client.delete(f"{site.url}/items/2")
    assert site.asked() == ["DELETE /items/2"]


@pytest.mark.parametrize(
    ("path", "headers", "cookie", "fetches"),
    [
        ("/app.js", {}, True, 1),
        ("/logo.svg", {}, False, 1),
        ("/logo.svg", {"Cache-Control": "public"}, True, 1),
        ("/icon.svg", {}, True, 2),
        ("/app.js", {"Vary": "Cookie", "Set-Cookie": "a=b"}, True, 2),
        ("/app.min.js", {"Vary": "Cookie", "Cache-Control": "no-cache"}, True, 1),
        ("/app.min.js", {"Cache-Control": "no-store"}, True, 3),
        ("/personal.js", {"Vary": "Cookie"}, True, 3),
        ("/personal.svg", {}, True, 3),
        ("/app.js", {"Cache-Control": "private"}, False, 3),
        ("/data.json", {"Cache-Control": "public"}, False, 3),
        ("/page", {"Cache-Control": "public"}, False, 3),
    ],
)
async def test_lanes_share_only_assets_that_are_the_same_for_everyone(serve, path, headers, cookie, fetches):
    site = serve({path: lambda h: Answer(h.headers["Cookie"] if "personal" in path else "same", headers=headers)})
    gate = new_gate(site.url)
    for session in ("one", "two", "three"):
        async with client_of(gate, session) as client:
            response = await client.get(site.url + path, headers={"Cookie": f"id={session}"} if cookie else {})
            assert response.text == (f"id={session}" if "personal" in path else "same")
    assert len(site.arrivals) == fetches
    assert "set-cookie" not in response.headers


FILE = {"Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}


@pytest.mark.parametrize(
    ("headers", "accounts", "fetches"),
    [
        ({"Cache-Control": "no-cache"}, 1, 4),
        ({"Cache-Control": "no-cache", "ETag": '"1"'}, 1, 3),
        ({"Cache-Control": "max-age=0, must-revalidate", "ETag": '"1"'}, 1, 3),
        ({"Vary": "Cookie", "Cache-Control": "max-age=60"}, 2, 3),
        ({}, 2, 3),
        ({"Cache-Control": "no-cache", **FILE}, 2, 1),
    ],
)
async def test_one_accounts_script_never_reaches_another(serve, headers, accounts, fetches):
    def script(cookie):
        return "a library" if FILE.items() <= headers.items() else f"user = '{cookie[3:6]}'"

    site = serve({"/me.js": lambda handler: Answer(script(handler.headers["Cookie"]), headers=headers)})
    login = {
        "url": "/login",
        "accounts": [{"username": name, "password_env": "PW"} for name in ("ann", "bob")[:accounts]],
    }
    gate = new_gate(site.url, {"PW": "a-password"}, login=login)
    for cookie in ("id=ann1", "id=ann2", "id=ann1", "id=bob1"):
        async with client_of(gate) as client:
            assert (await client.get(f"{site.url}/me.js", headers={"Cookie": cookie})).text == script(cookie)
    assert len(site.arrivals) == fetches


async def test_retry_after_holds_the_whole_host_back(serve):
    site = serve({"/busy": Answer(status=429, headers={"Retry-After": "2"}), "/": "hi"})
    async with client_of(new_gate(site.url)) as client:
        await client.get(f"{site.url}/busy")
        await client.get(site.url)
    assert site.arrivals[1].at - site.arrivals[0].at >= 2


async def test_no_limiter_no_traffic(serve):
    class Gone(SlotLimiter):
        async def acquire(self, claim):
            raise LimiterLost

    site = serve({"/": "hi"})
    async with client_of(new_gate(site.url, limiter=Gone())) as client:
        with pytest.raises(httpx.TransportError):
            await client.get(site.url)
        assert client.lane.limiter_lost
    assert not site.arrivals


async def test_a_request_given_up_in_the_queue_is_never_sent(serve):
    site = serve({"*": "hi"})
    async with client_of(new_gate(site.url, rps_cap=1)) as client:
        await client.get(f"{site.url}/first")
        with pytest.raises(httpx.ReadTimeout):
            await client.get(f"{site.url}/given-up", timeout=0.1)
        await client.get(f"{site.url}/last")
    assert site.asked() == ["GET /first", "GET /last"]


async def test_twenty_open_long_polls_leave_others_70_percent_of_the_cap(serve):
    site = serve({"/poll": hang, "/quick": "hi"})

    async def keep_asking(client):
        while True:
            await client.get(f"{site.url}/quick")

    async with client_of(new_gate(site.url, rps_cap=10)) as client:
        tasks = [asyncio.create_task(client.get(f"{site.url}/poll")) for _ in range(20)]
        while len(site.arrivals) < 20:
            await asyncio.sleep(0.05)
        tasks += [asyncio.create_task(keep_asking(client)) for _ in range(15)]
        # Counted from the moment that the last poll opens, so the time its slot is held is included.
        opened, seconds = site.arrivals[19].at, 15
        await asyncio.sleep(seconds)
        assert not any(task.done() for task in tasks)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    others = [arrival for arrival in site.arrivals if arrival.path == "/quick" and arrival.at < opened + seconds]
    assert len(others) >= 0.7 * 10 * seconds
    assert site.peak() <= 10


async def test_the_users_proxy_carries_http_and_https_but_not_loopback(serve, trusted, monkeypatch):
    inner = serve({"/": "through the tunnel"}, trusted.issue_cert("app.example.test"))

    def tunnel(handler):
        with socket.create_connection(("127.0.0.1", inner.server_port)) as server:
            handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            peers = {server: handler.connection, handler.connection: server}
            while (ready := select.select(list(peers), [], [], 5)[0]) and (data := ready[0].recv(65536)):
                peers[ready[0]].sendall(data)
        handler.close_connection = True

    proxy, local = serve({"app.example.test:443": tunnel, "*": "from the proxy"}), serve({"/": "direct"})
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://ann:p%40ss@{proxy.host}")
    monkeypatch.setenv("no_proxy", "")
    async with client_of(new_gate("http://app.example.test")) as client:
        assert "from the proxy" in (await client.get("http://app.example.test/")).text
        assert "through the tunnel" in (await client.get("https://app.example.test/")).text
        assert "direct" in (await client.get(local.url)).text
    assert proxy.asked() == ["GET http://app.example.test/", "CONNECT app.example.test:443"]
    assert {arrival.headers["proxy-authorization"] for arrival in proxy.arrivals} == {"Basic YW5uOnBAc3M="}
