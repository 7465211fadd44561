/**
 * A table's key is 128 bits of the hash of its host's public key. The public key is shown only to
 * those who have the table's key, so that is both the invitation's secret and a pin of the host.
 */

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const SIGNING = { name: "ECDSA", hash: "SHA-256" };

/** @typedef {{x?: string, y?: string, signature: number[]}} Proof */
/** @typedef {{nonce: string, host: string, guest: string}} Claim the last two are fingerprints */

const bytesOf = (/** @type {unknown[]} */ parts) => new TextEncoder().encode(JSON.stringify(parts));

/** @param {{x?: string, y?: string}} point */
async function tableKeyOf({ x, y }) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf([x, y])), 0, 16);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function newTableKeys() {
  const { privateKey } = await crypto.subtle.generateKey(CURVE, true, ["sign"]);
  const keys = await crypto.subtle.exportKey("jwk", privateKey);
  return { table: await tableKeyOf(keys), keys };
}

/** It names the connection's two certificates, so it is no use on another. @param {Claim} claim */
const signed = ({ nonce, host, guest }) => bytesOf(["paperfleet host", nonce, host, guest]);

/** @param {JsonWebKey} keys @param {Claim} claim @returns {Promise<Proof>} */
export async function prove(keys, claim) {
  const key = await crypto.subtle.importKey("jwk", keys, CURVE, false, ["sign"]);
  const signature = await crypto.subtle.sign(SIGNING, key, signed(claim));
  return { x: keys.x, y: keys.y, signature: [...new Uint8Array(signature)] };
}

/** @param {string} table @param {Claim} claim @param {Proof} proof from a stranger */
export async function isProved(table, claim, proof) {
  try {
    const { x, y, signature } = proof;
    if (!claim.host || signature.length !== 64 || (await tableKeyOf(proof)) !== table) return false;
    const point = { kty: "EC", crv: CURVE.namedCurve, x, y };
    const key = await crypto.subtle.importKey("jwk", point, CURVE, false, ["verify"]);
    return await crypto.subtle.verify(SIGNING, key, Uint8Array.from(signature), signed(claim));
  } catch {
    return false;
  }
}

/** Every certificate that one end's description allows. @param {{sdp: string} | null} description */
export const fingerprintsIn = (description) =>
  [...new Set(description?.sdp.toLowerCase().match(/fingerprint:.*/g))].sort().join();
