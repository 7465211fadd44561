/** The planning page. The address's fragment is the key of the draft that is open. */

import { byId, fill, h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { keepSafeNote } from "../../lib/keep-safe.js";
import { action } from "../../lib/notify.js";
import { callTool, encoded, onFile, problem } from "../requests.js";
import { startEditor } from "./editor.js";
import { OpenDraft } from "./state.js";
import { addDraft, emptyDraft, storedDraft } from "./storage.js";

const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
/** What the planner had to say of each draft made on this visit. @type {Map<string, string[]>} */
const advice = new Map();

/** @param {{draft: string, warnings: string[]}} made */
function openMade({ draft, warnings }) {
  const key = addDraft(JSON.parse(draft));
  advice.set(key, warnings);
  location.hash = key;
}

async function propose() {
  const [trails, others] = [input("trails").files?.[0], input("others").files?.[0]];
  const count = input("count").valueAsNumber;
  if (!trails) throw problem(_("Choose the file of your trails."));
  if (!Number.isInteger(count)) throw problem(_("Say how many caches you want, such as 100."));
  const avoid = others && { file: await encoded(others) };
  openMade(
    await callTool("plan", {
      file: await encoded(trails),
      avoid,
      count,
      final: input("final").checked,
    }),
  );
}

function show() {
  const key = location.hash.slice(1);
  const draft = storedDraft(key);
  byId("start").hidden = Boolean(draft);
  byId("draft").hidden = !draft;
  byId("unknown").hidden = !key || Boolean(draft);
  fill(byId("advice"), advice.get(key)?.map((text) => h("p", { class: "note" }, text)) ?? []);
  if (!draft) return;
  fill(byId("keep-safe"), keepSafeNote());
  startEditor(new OpenDraft(key, draft));
  scrollTo(0, 0);
}

byId("propose").addEventListener("submit", action(propose, byId("propose-error")));
byId("empty").addEventListener("click", () => {
  location.hash = addDraft(emptyDraft(input("final").checked));
});
onFile(input("open"), byId("open-error"), async (file) =>
  openMade(await callTool("draft", { file: await encoded(file) })),
);
// The skip link changes the fragment too, and that is no other draft.
addEventListener("hashchange", ({ oldURL }) => {
  if (location.hash === "#main") history.replaceState(null, "", oldURL);
  else show();
});
show();
