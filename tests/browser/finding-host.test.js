import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.document = { documentElement: { dataset: {} } };
globalThis.localStorage = { getItem: () => null, setItem() {} };
const PEERS = "../../src/paperfleet/browser/static/js/peers";
const { connectedHost, greetPeers } = await import(`${PEERS}/finding-host.js`);
const { fingerprintsIn, newTableKeys, prove } = await import(`${PEERS}/keys.js`);
const { PROTOCOL } = await import(`${PEERS}/meeting.js`);

const described = (certificate) => ({ sdp: `a=fingerprint:sha-256 ${certificate}\r\n` });
const connectionTo = (certificate) => ({
  remoteDescription: described(certificate),
  localDescription: described("00"),
});

test("a proof doesn't pass to whoever takes the host's id while it is checked", async ({
  mock,
}) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const { table, keys } = await newTableKeys();
  const [host, guest] = ["AA", "00"].map((certificate) => fingerprintsIn(described(certificate)));
  for (const isReplaced of [false, true]) {
    const peers = { red: connectionTo("AA") };
    async function request({ nonce }) {
      const proof = await prove(keys, { nonce, host, guest });
      if (isReplaced) peers.red = connectionTo("BB");
      return { proof, protocol: PROTOCOL };
    }
    const ping = () => Promise.reject(new Error("gone"));
    const room = { getPeers: () => peers, makeAction: () => ({ request }), ping };
    greetPeers(table, room);
    await room.onPeerJoin("red");
    const found = connectedHost()?.peer;
    room.onPeerLeave("red");
    assert.equal(found, isReplaced ? undefined : "red");
  }
});
