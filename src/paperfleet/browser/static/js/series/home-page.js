/** The owners' front page. */

import { iconButton } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { byId, fill, h } from "../lib/dom.js";
import { _, locale, pgettext } from "../lib/i18n.js";
import { action } from "../lib/notify.js";
import { createBoard } from "../widgets/board.js";
import { fleetShips } from "../widgets/ships.js";
import { forgetDraft, storedDrafts } from "./plan/storage.js";
import { callTool, onFile } from "./requests.js";
import { forget, storeAndOpen, storedSeries } from "./storage.js";

function drawPicture() {
  const board = createBoard({ rows: 6, cols: 6, label: _("A small fleet"), picture: true });
  board.update({
    ships: fleetShips({ battleship: "B2-B5", destroyer: "D1-F1", "patrol boat": "E4-E5" }),
  });
  byId("picture").append(board.element);
}

/**
 * @param {{title: string, savedAt: number, href: string, badge: string, isOnline?: boolean}} item
 * @param {() => void} remove
 */
function storedItem({ title, savedAt, href, badge, isOnline }, remove) {
  const date = new Date(savedAt).toLocaleDateString(locale, { dateStyle: "long" });
  const text = isOnline
    ? _("It stays online, but only your private link will let you manage it.")
    : _("Unless you have downloaded it, it will be gone for good.");
  const confirm = async () => {
    if (
      await ask({
        title: _("Forget {title} here?", { title }),
        text,
        yes: _("Forget it"),
        danger: true,
      })
    )
      remove();
    drawStoredSeries();
  };
  const link = h("a", { href }, h("b", null, title));
  return h(
    "li",
    { class: "series-item" },
    h("div", { class: "grow" }, link, h("small", null, _("Last opened {date}", { date }))),
    badge && h("span", { class: "badge" }, badge),
    iconButton("trash", _("Forget {title}", { title }), confirm),
  );
}

function drawStoredSeries() {
  const built = storedSeries().map(([key, { title, savedAt, hosted, isDetached }]) => {
    const badge = isDetached ? _("Detached") : hosted ? _("Online") : "";
    return storedItem(
      {
        title,
        savedAt,
        badge,
        isOnline: Boolean(hosted) && !isDetached,
        href: `/series/manage#${key}`,
      },
      () => forget(key),
    );
  });
  const drafts = storedDrafts().map(([key, { draft, savedAt }]) => {
    const item = {
      title: draft.title || pgettext("a series' name", "Battleship"),
      savedAt,
      badge: _("Draft"),
    };
    return storedItem({ ...item, href: `/series/plan#${key}` }, () => forgetDraft(key));
  });
  fill(byId("stored-series-list"), built, drafts);
  byId("stored-series").hidden = !built.length && !drafts.length;
}

const makeSample = async () => storeAndOpen(await callTool("sample", {}));
byId("sample").addEventListener("click", action(makeSample, byId("sample-error")));
onFile(byId("open", HTMLInputElement), byId("open-error"), async (file) =>
  storeAndOpen(await callTool("open", { series: await file.text() })),
);
drawPicture();
addEventListener("pageshow", drawStoredSeries);
drawStoredSeries();
