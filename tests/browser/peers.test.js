import assert from "node:assert/strict";
import { test } from "node:test";
import { readRoomCode } from "../../src/paperfleet/browser/static/js/home/room-code.js";
import { tidyGameLink } from "../../src/paperfleet/browser/static/js/lib/game-links.js";
import { fairShare } from "../../src/paperfleet/browser/static/js/peers/fair-share.js";
import * as keys from "../../src/paperfleet/browser/static/js/peers/keys.js";
import { shareAttendance } from "../../src/paperfleet/browser/static/js/peers/other-tabs.js";

const [TABLE, TOKEN] = ["ab".repeat(16), "12".repeat(16)];

test("a link survives messengers", () => {
  const links = [
    ["https://a.example/g/ACDEFH", null, null],
    [`https://a.example/g/ACDEFH#${TOKEN}`, null, TOKEN],
    [`https://a.example/x/g/?watch&id=ACDEFH#join-${TABLE}`, TABLE, null],
    [`https://a.example/g/?id=ACDEFH#join-${TABLE}-${TOKEN}`, TABLE, TOKEN],
  ];
  for (const [link, table, token] of links) {
    const inside = (mark) => link.replace("ACD", `ACD${mark}`).replace(/...$/, `${mark}$&`);
    const sent = [
      ...[".", ").", "!", "…", "%E2%80%9D", "%20"].map((end) => link + end),
      ...["\u200b", "\u00ad", "%E2%80%8B", "%C2%AD"].map(inside),
      ...["%23", "%2523"].map((mark) => `${link.replace("#", mark)}.`),
    ];
    for (const text of sent) {
      assert.equal(tidyGameLink(text), link);
      assert.deepEqual(readRoomCode(`Join us: ${text}`), { code: "ACDEFH", table, token });
    }
  }
});

test("only the host can prove its key, and only on its own connection", async () => {
  const [host, other] = [await keys.newTableKeys(), await keys.newTableKeys()];
  const claim = { nonce: "n", host: "fingerprint:aa", guest: "fingerprint:bb" };
  const proof = await keys.prove(host.keys, claim);
  assert.match(host.table, /^[0-9a-f]{32}$/);
  assert.ok(await keys.isProved(host.table, claim, proof));
  assert.ok(!JSON.stringify(proof).includes(host.keys.d));

  const forged = await keys.prove(other.keys, claim);
  for (const wrong of [forged, { ...proof, signature: forged.signature }, {}, null])
    assert.ok(!(await keys.isProved(host.table, claim, wrong)));
  for (const part of Object.keys(claim))
    assert.ok(!(await keys.isProved(host.table, { ...claim, [part]: "another" }, proof)));

  const described = (...all) =>
    keys.fingerprintsIn({ sdp: all.map((one) => `a=fingerprint:sha-256 ${one}\r\n`).join("") });
  assert.equal(described("AA", "AA"), described("aa"));
  assert.notEqual(described("AA", "BB"), described("AA"));
});

test("a guest's requests are bounded, and a busy guest waits for the others", async () => {
  let time = 0;
  const newShare = fairShare(() => time);
  const [busy, calm] = [newShare(), newShare()];
  const admitted = () => Array.from({ length: 500 }, busy.admits).filter(Boolean).length;
  assert.equal(admitted(), 100);
  time += 1000;
  assert.deepEqual([admitted(), calm.admits()], [10, true]);

  const order = [];
  const job = (name, takes) => async () => {
    await null;
    order.push(name);
    time += takes;
  };
  const heavy = [1, 2, 3].map(() => busy.inTurn(job("heavy", 500)));
  await Promise.all([...heavy, calm.inTurn(job("light", 1))]);
  assert.deepEqual(order, ["heavy", "light", "heavy", "heavy"]);
});

test("the host's tabs tell each other who is present", () => {
  const asked = [];
  const other = {};
  shareAttendance(other, async (path, { token }) => asked.push(`${token} ${path}`));
  const tell = shareAttendance({ postMessage: (data) => other.onmessage({ data }) }, assert.fail);
  tell("/ui/games/ACDEFH/presence", "red");
  tell("/api/games/ACDEFH", "red");
  tell("/api/games/ACDEFH", "blue");
  tell("/api/games/ACDEFH?unattended", "green");
  tell("/api/games/ACDEFH", null);
  const path = "/ui/games/ACDEFH/presence?unattended";
  assert.deepEqual(asked, [`red ${path}`, `blue ${path}`]);
});
