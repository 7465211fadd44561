"""A Nostr relay on loopback: as much of NIP-01 as Trystero uses. It keeps no events."""

import json
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve


class Relay:
    def __init__(self):
        self.heard = []  # every message, as it came
        self._subscriptions = {}
        self._server = serve(self._talk, "127.0.0.1", 0, compression=None)
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def _talk(self, client):
        with suppress(ConnectionClosed):
            for text in client:
                self.heard.append(text)
                match json.loads(text):
                    case ["REQ", name, wanted]:
                        self._subscriptions[client, name] = wanted
                        client.send(json.dumps(["EOSE", name]))
                    case ["CLOSE", name]:
                        self._subscriptions.pop((client, name), None)
                    case ["EVENT", event]:
                        client.send(json.dumps(["OK", event["id"], True, ""]))
                        self._pass_on(event)
        for key in [key for key in list(self._subscriptions) if key[0] is client]:
            del self._subscriptions[key]

    def _pass_on(self, event):
        topics = {value for name, value in event["tags"] if name == "x"}
        for (client, name), wanted in list(self._subscriptions.items()):
            is_recent = event["created_at"] >= wanted.get("since", 0)
            if is_recent and event["kind"] in wanted["kinds"] and topics & set(wanted["#x"]):
                with suppress(ConnectionClosed):
                    client.send(json.dumps(["EVENT", name, event]))

    def close(self):
        self._server.shutdown()
