"""The user's own proxy, as the usual variables name it."""

import contextlib
import fnmatch
import ipaddress
import re
import urllib.request
from urllib.parse import unquote, urlsplit

import httpcore

from swarm.records.urls import host_of, is_loopback

# Desktops write a bare `socks` for version 5.
_SCHEMES = {"http": "http", "https": "https", "socks": "socks5", "socks5": "socks5", "socks5h": "socks5"}


def proxy_for(url: str) -> httpcore.Proxy | None:
    """Raises ProxyError for a proxy that cannot be used."""
    parts, proxies = urlsplit(url), urllib.request.getproxies()
    address = proxies.get(parts.scheme) or proxies.get("all")
    # As in a browser, loopback is never proxied: the proxy's loopback is another machine.
    if not address or is_loopback(parts.hostname or "") or _is_exempt(host_of(url), proxies.get("no", "")):
        return None
    try:
        proxy = urlsplit(address if "://" in address else f"http://{address}")
        scheme = _SCHEMES[proxy.scheme]
        port = ":1080" if proxy.port is None and scheme == "socks5" else ""
    except (KeyError, ValueError):
        # The address is not quoted, since it may hold a password.
        raise httpcore.ProxyError("its address must be http://, https:// or socks5://HOST:PORT") from None
    auth = (unquote(proxy.username), unquote(proxy.password or "")) if proxy.username else None
    return httpcore.Proxy(f"{scheme}://{proxy.netloc.rpartition('@')[2]}{port}", auth=auth)


def _is_exempt(host: str, no_proxy: str) -> bool:
    if not no_proxy:
        # macOS keeps a list of its own.
        return bool(urllib.request.proxy_bypass(host))
    name, _, port = host.rpartition(":")
    return any(_covers(entry, name.strip("[]"), port) for entry in re.findall(r"[^\s,;]+", no_proxy.lower()))


def _covers(entry: str, name: str, port: str) -> bool:
    if with_port := re.fullmatch(r"(\[.*\]|[^:]*):(\d+)", entry):
        return with_port[2] == port and _covers(with_port[1], name, port)
    entry = re.sub(r"[\[\]]", "", entry)
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(name) in ipaddress.ip_network(entry, strict=False)
    domain = entry.removeprefix("*.").strip(".")
    return any(fnmatch.fnmatchcase(name.rstrip("."), pattern) for pattern in (domain, f"*.{domain}"))
