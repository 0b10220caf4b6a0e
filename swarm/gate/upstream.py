"""The gate's connections to servers: certificates, the user's own proxy, and why a connection failed."""

import email.utils
import functools
import socket
import ssl
import time
import urllib.request
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

import httpcore

from swarm.records.urls import host_of, is_loopback

# Connecting and the TLS handshake each get this long, which keeps both inside a slot's lease.
CONNECT_SECONDS = 8.0
# Shorter than servers' usual five seconds, so that we do not write to a connection as they close it.
_KEEP_ALIVE_SECONDS = 4.0
FAILURES = (httpcore.NetworkError, httpcore.ProtocolError, httpcore.TimeoutException, httpcore.ProxyError)
UNTRUSTED_CERTIFICATE = "its certificate is not trusted"


def new_pool(url: str, verify: bool) -> httpcore.AsyncConnectionPool:
    return httpcore.AsyncConnectionPool(
        ssl_context=client_context(verify), proxy=_proxy_for(url), keepalive_expiry=_KEEP_ALIVE_SECONDS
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
    if isinstance(error, httpcore.ProxyError):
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
    return context


def _proxy_for(url: str) -> httpcore.Proxy | None:
    parts = urlsplit(url)
    proxies = urllib.request.getproxies()
    address = proxies.get(parts.scheme) or proxies.get("all")
    # As in a browser, loopback is never proxied: the proxy's loopback is another machine.
    if not address or is_loopback(parts.hostname or "") or urllib.request.proxy_bypass(host_of(url)):
        return None
    proxy = urlsplit(address if "://" in address else f"http://{address}")
    if proxy.scheme not in ("http", "https"):
        raise httpcore.ProxyError(f"{proxy.scheme} proxies are not supported; set an http one")
    auth = (unquote(proxy.username), unquote(proxy.password or "")) if proxy.username else None
    return httpcore.Proxy(f"{proxy.scheme}://{proxy.netloc.rpartition('@')[2]}", auth=auth)
