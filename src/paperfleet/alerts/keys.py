"""The server's key pair (VAPID), and a device's public key. All are P-256, in URL-safe base 64."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def new_private_key() -> str:
    secret = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    return _encode(secret.to_bytes(32))


def public_key_of(private_key: str) -> str:
    key = ec.derive_private_key(int.from_bytes(_decode(private_key)), ec.SECP256R1()).public_key()
    return _encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def is_public_key(text: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(text))
    except ValueError:
        return False
    return True


def _encode(key: bytes) -> str:
    return urlsafe_b64encode(key).rstrip(b"=").decode()


def _decode(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")
