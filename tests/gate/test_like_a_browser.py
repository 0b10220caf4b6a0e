"""What Chromium puts up with, the gate puts up with."""

import datetime
import ssl

import certifi
import httpx
import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as encode
from cryptography.hazmat.primitives.asymmetric import ec

from swarm.gate import upstream
from swarm.gate.serving import open_lane
from tests.support.gate import client_of, new_gate

OK, FIVE = b"HTTP/1.1 200 OK\r\n", b"Content-Length: 5\r\n\r\nhello"
CHUNKS = b"\r\n5\r\nhello\r\n0\r\n\r\n"
SLOPPY = {
    "space-before-colon": OK + b"X-Kept : yes\r\n" + FIVE,
    "space-in-name": OK + b"X Bad: 1\r\nX-Kept: yes\r\n" + FIVE,
    "no-colon": OK + b"PHP Notice undefined index\r\n: empty\r\nX-Kept: yes\r\n" + FIVE,
    "accent-in-name": OK + "X-Café: 1\r\n".encode() + FIVE,
    "folded": OK + b"X-Kept: yes\r\n\tindeed\r\n" + FIVE,
    "bare-line-feeds": b"HTTP/1.1 200 OK\nX-Kept: yes\nContent-Length: 5\n\nhello",
    "byte-order-mark": b"\xef\xbb\xbf" + OK + FIVE,
    "loose-status": b"http/1.1  201\r\n" + FIVE,
    "chunked-twice": OK + b"Transfer-Encoding: chunked\r\n" * 2 + CHUNKS,
    "identity": OK + b"Transfer-Encoding: identity\r\n" + FIVE,
    "length-in-words": OK + b"Content-Length: undefined\r\nConnection: close\r\n\r\nhello",
    "longer-than-it-says": OK + FIVE + b" world",
    "body-on-204": b"HTTP/1.1 204 No Content\r\n" + FIVE,
    "early-hints": b"HTTP/1.1 103 Early Hints\r\nLink : </a>\r\n\r\n" + OK + b"X-Kept : yes\r\n" + FIVE,
    "long-head": OK + b"X-Long: " + b"a" * 200_000 + b"\r\n" + FIVE,
    "two-lengths": OK + b"Content-Length: 4\r\n" + FIVE,
}
FETCH_ALL = """async names => {
  const seen = {}
  for (const name of names) {
    seen[name] = await fetch('/' + name).then(
      async answer => [answer.status, answer.headers.get('x-kept'), await answer.text()], () => 'failed')
  }
  return seen
}"""


async def test_sloppy_answers_read_the_same_through_the_gate_as_without_it(browser, serve):
    def raw(handler):
        handler.wfile.write(answer := SLOPPY[handler.path[1:]])
        handler.close_connection = b"close" in answer

    async def read(**options):
        async with await browser[1].new_context(**options) as context:
            await (tab := await context.new_page()).goto(site.url)
            return await tab.evaluate(FETCH_ALL, list(SLOPPY))

    site = serve({"/": "Start"} | {f"/{name}": raw for name in SLOPPY})
    direct = await read()
    async with open_lane(gate := new_gate(site.url), "test") as lane:
        assert await read(proxy={"server": lane.address, "bypass": "<-loopback>"}) == direct
    assert [name for name in SLOPPY if direct[name] == "failed"] == ["two-lengths"]
    # Chromium would hide a connection that broke by asking again.
    assert len([entry for entry in gate.logged if entry.reason]) <= 2


async def test_a_name_under_localhost_is_this_machine(serve):
    site = serve({"/": lambda handler: handler.headers["Host"]})
    url = f"http://app.localhost:{site.server_port}"
    async with client_of(new_gate(url)) as client:
        assert f"app.localhost:{site.server_port}" in (await client.get(url)).text


def home_made_authority():
    """As `openssl req -x509` makes one: it does not say what its key is for."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Our own CA"), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(encode.Encoding.PEM, encode.PrivateFormat.PKCS8, encode.NoEncryption())
    return trustme.CA.from_pem(certificate.public_bytes(encode.Encoding.PEM), private)


def test_a_home_made_ca_passes_pythons_strict_default_and_the_public_ones_stay(serve, monkeypatch):
    def as_in_python_3_13(usual=ssl.create_default_context):
        context = usual()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    (authority := home_made_authority()).cert_pem.write_to_path("ca.pem")
    site = serve({"/": "hi"}, authority.issue_cert("127.0.0.1"))
    monkeypatch.setenv("SSL_CERT_FILE", "ca.pem")
    monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
    with pytest.raises(httpx.ConnectError, match="key usage"):
        httpx.get(site.url, verify=as_in_python_3_13(), trust_env=False)
    ours = upstream.client_context.__wrapped__(verify=True)
    assert httpx.get(site.url, verify=ours, trust_env=False).status_code == 200
    with open(certifi.where()) as public:
        assert ours.cert_store_stats()["x509"] == public.read().count("BEGIN CERTIFICATE") + 1
