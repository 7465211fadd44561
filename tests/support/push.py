"""A push service on loopback. It decrypts by RFC 8291, and checks the signature by RFC 8292."""

import json
import os
import re
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue
from types import SimpleNamespace

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class PushService:
    """`answers` are given in turn, and then 201. It answers only while `awake` is set."""

    def __init__(self):
        self.answers, self.awake, self._received = [], threading.Event(), SimpleQueue()
        self.awake.set()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                length = int(self.headers.get("Content-Length", 0))
                if len(body := self.rfile.read(length)) < length:
                    return  # the sender was killed halfway
                status = service.answers.pop(0) if service.answers else 201
                service._received.put((self.path, self.headers, body))
                service.awake.wait()
                self.send_response(status)
                self.send_header("Location", "/redirected")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def subscription(self, name):
        keys = {"p256dh": encode(self._public), "auth": encode(self._auth)}
        return {"endpoint": f"{self.url}/{name}", "expirationTime": None, "keys": keys}

    def is_idle(self):
        return self._received.empty()

    def next(self):
        path, headers, body = self._received.get(timeout=60)
        signed, signature, key = re.fullmatch(
            r"vapid t=(.+)\.(.+), ?k=(.+)", headers["Authorization"]
        ).groups()
        halves = decode(signature)[:32], decode(signature)[32:]
        der = utils.encode_dss_signature(*map(int.from_bytes, halves))
        point(decode(key)).verify(der, signed.encode(), ec.ECDSA(SHA256()))
        claims, words = json.loads(decode(signed.split(".")[1])), json.loads(self._decrypt(body))
        return SimpleNamespace(
            to=path[1:], headers=headers, key=key, claims=claims, words=words, **words
        )

    def _decrypt(self, body):
        salt, theirs, record = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), point(theirs))
        about = b"WebPush: info\0" + self._public + theirs
        secret = HKDF(SHA256(), 32, self._auth, about).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")[:-1]

    def close(self):
        self.awake.set()
        self._server.shutdown()
        self._server.server_close()
