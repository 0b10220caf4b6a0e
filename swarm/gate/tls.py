"""The key with which the gate ends the browser's TLS. Only the Chromium that we launch trusts it."""

import base64
import datetime
import hashlib
import ssl
import tempfile
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as encode
from cryptography.hazmat.primitives.asymmetric import ec


class GateKey(NamedTuple):
    context: ssl.SSLContext
    # For --ignore-certificate-errors-spki-list, under which one certificate serves every host name.
    spki: str


def new_gate_key() -> GateKey:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "swarm gate")])
    now = datetime.datetime.now(datetime.UTC)
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=now - datetime.timedelta(days=1),
        not_valid_after=now + datetime.timedelta(days=30),
    ).sign(key, hashes.SHA256())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.NamedTemporaryFile() as pem:
        pem.write(key.private_bytes(encode.Encoding.PEM, encode.PrivateFormat.PKCS8, encode.NoEncryption()))
        pem.write(certificate.public_bytes(encode.Encoding.PEM))
        pem.flush()
        context.load_cert_chain(pem.name)
    public = key.public_key().public_bytes(encode.Encoding.DER, encode.PublicFormat.SubjectPublicKeyInfo)
    return GateKey(context, base64.b64encode(hashlib.sha256(public).digest()).decode())
