"""One-time codes. It uses nothing else of ours: exported tests carry it."""

import base64
from urllib.parse import parse_qsl, urlsplit

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.twofactor.totp import TOTP


def totp_settings(key: str) -> dict[str, str]:
    """`key` is in base32 as an app shows it, or the otpauth:// address in its QR code."""
    given = dict(parse_qsl(urlsplit(key).query)) if key.startswith("otpauth://totp/") else {"secret": key}
    secret = "".join(given.get("secret", "").split()).replace("-", "").rstrip("=")
    return {"digits": "6", "period": "30", "algorithm": "SHA1"} | given | {"secret": secret}


def one_time_code(key: str, at: float) -> str:
    given = totp_settings(key)
    secret = base64.b32decode(given["secret"] + "=" * (-len(given["secret"]) % 8), casefold=True)
    algorithms: dict[str, hashes.SHA1 | hashes.SHA256 | hashes.SHA512]
    algorithms = {"SHA1": hashes.SHA1(), "SHA256": hashes.SHA256(), "SHA512": hashes.SHA512()}
    algorithm = algorithms[given["algorithm"].upper()]
    # Many apps hand out keys of 80 bits.
    generator = TOTP(secret, int(given["digits"]), algorithm, int(given["period"]), enforce_key_length=False)
    return generator.generate(at).decode()
