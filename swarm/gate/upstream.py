"""The gate's connections to servers: certificates, and why a connection failed."""

import email.utils
import functools
import os
import socket
import ssl
import time
from collections.abc import Mapping

import certifi
import httpcore
import socksio

from swarm.gate.lenient import LenientBackend
from swarm.gate.proxies import proxy_for

# Connecting and the TLS handshake each get this long, which keeps both inside a slot's lease.
CONNECT_SECONDS = 8.0
# Shorter than servers' usual five seconds, so that we do not write to a connection as they close it.
_KEEP_ALIVE_SECONDS = 4.0
FAILURES = (
    httpcore.NetworkError,
    httpcore.ProtocolError,
    httpcore.TimeoutException,
    httpcore.ProxyError,
    socksio.SOCKSError,
)
UNTRUSTED_CERTIFICATE = "its certificate is not trusted"


def new_pool(url: str, verify: bool) -> httpcore.AsyncConnectionPool:
    return httpcore.AsyncConnectionPool(
        ssl_context=client_context(verify),
        proxy=proxy_for(url),
        keepalive_expiry=_KEEP_ALIVE_SECONDS,
        network_backend=LenientBackend(),
    )


def why_failed(error: BaseException) -> str:
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return f"{UNTRUSTED_CERTIFICATE} ({cause.verify_message})"
        if isinstance(cause, ssl.SSLError):
            return "the TLS handshake failed (does it speak plain http?)"
        if isinstance(cause, socket.gaierror):
            return "its name does not resolve"
        cause = cause.__cause__ or cause.__context__
    if isinstance(error, httpcore.ProxyError | socksio.SOCKSError):
        return f"the proxy refused ({error})"
    if isinstance(error, httpcore.TimeoutException):
        return "the connection timed out"
    if isinstance(error, httpcore.ConnectError):
        return "nothing accepts connections there"
    return "it closed the connection without a valid answer"


def pause_asked(status: int, headers: Mapping[str, str]) -> float:
    """How long the server wants to be left alone."""
    if status not in (429, 503):
        return 0
    least = 1.0 if status == 429 else 0.0
    after = headers.get("retry-after", "").strip()
    if after.isdecimal():
        return max(least, float(after))
    date = email.utils.parsedate_tz(after)
    return max(least, email.utils.mktime_tz(date) - time.time()) if date else least


@functools.cache
def client_context(verify: bool) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if not verify:
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    elif os.environ.get("SSL_CERT_FILE"):
        # The user's CA comes on top of the public ones, which CDNs, trackers and models still need.
        context.load_verify_locations(certifi.where())
    return like_a_browser(context)


def like_a_browser(context: ssl.SSLContext) -> ssl.SSLContext:
    """From 3.13, Python refuses a CA that lacks key usage or a key identifier, as most home-made ones do."""
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
