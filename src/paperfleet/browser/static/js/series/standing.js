/** Telling the owner which copy of the series this is, and choosing between two. */

import { button } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";

/** @typedef {import("./state.js").OpenSeries} OpenSeries */

const WORDS = {
  online: {
    title: _("You are editing the series that is online."),
    text: _("Hunters see each change. This page's address is your private link: don't share it."),
    saved: _("Saved online. Hunters see it now."),
  },
  device: {
    title: _("This series is kept in this browser."),
    text: _("Hunters learn of a change from your listings."),
    saved: _("Saved in this browser."),
  },
  detached: {
    title: _("This is a detached copy."),
    text: _(
      "Its series was put online, but has been taken offline, has a new private link, or is on another server. This copy may be out of date, and changes here don't reach hunters.",
    ),
    saved: _("Saved in this copy only. Hunters don't see it."),
  },
  spare: {
    title: _("This is a spare copy, and may be outdated."),
    text: _("This browser has the series in a later or an online copy. Changes here reach nobody."),
    saved: _("Saved in this copy only. Hunters don't see it."),
  },
};

/** @param {OpenSeries} series */
export const savedWords = (series) => WORDS[series.standing].saved;

/** @param {OpenSeries} series */
export function standingNote(series) {
  const { standing, entry, laterCopy, isCopy } = series;
  const { title, text } = WORDS[standing];
  const adopt = async () => {
    const question = {
      title: _("Make this the main copy?"),
      text: _("Do so only if the series is no longer online, or you have lost its private link."),
      yes: _("Make it the main copy"),
    };
    if (await ask(question)) await series.makeMain();
  };
  const link = (/** @type {string} */ href, /** @type {string} */ words) =>
    h("a", { class: "button small", href, rel: "noreferrer" }, words);
  const drawing = isCopy ? "warning" : standing === "online" ? "link" : "lock";
  return h(
    "div",
    { class: ["stack tight", isCopy && "note problem"] },
    h("p", null, icon(drawing), " ", h("b", null, title), " ", text),
    standing === "spare" &&
      h("div", null, link(`/series/manage#${laterCopy}`, _("Open the current one"))),
    standing === "detached" &&
      h(
        "div",
        { class: "row" },
        entry?.link && link(entry.link, _("Try its private link")),
        button(_("Make this the main copy"), adopt, { kind: "small" }),
      ),
  );
}

const OFFERS = {
  older: _("The copy that you opened is outdated. This page shows the current series instead."),
  newer: _("You also have a copy with later changes than the series on this page."),
  different: _(
    "You also have a copy that differs from the series on this page, and each may have changes of its own. Keep the one whose cards are in the caches.",
  ),
};

/** @param {OpenSeries} series */
export function offerNote(series) {
  const { offer } = series;
  if (!offer) return null;
  const take = async () => {
    await series.takeOffer();
    toast(savedWords(series));
  };
  const drop = () => series.dropOffer();
  const choices =
    offer === "older"
      ? [button(_("OK"), drop, { kind: "small" })]
      : [
          button(_("Use that copy"), take, { kind: "small" }),
          button(_("Keep this one"), drop, { kind: "small" }),
        ];
  return h(
    "div",
    { class: "note stack tight" },
    h("p", null, OFFERS[offer]),
    h("div", { class: "row" }, choices),
  );
}
