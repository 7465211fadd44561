/** The panel that puts a series online and manages it there. */

import { button, iconButton } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { action, toast } from "../lib/notify.js";
import { copyText } from "../lib/share.js";

/** @typedef {import("./state.js").OpenSeries} OpenSeries */
/** @typedef {import("./state.js").Online} Online */

/** @param {OpenSeries} series */
export function hostingPanel(series) {
  const { online } = series;
  if (online) {
    return [
      h("h2", null, _("It is online")),
      publicLink(online),
      privateLink(series),
      checkerSwitch(series, online),
      finishers(series, online),
      h(
        "div",
        null,
        button(_("Take it offline"), () => confirmOffline(series), { kind: "small danger" }),
      ),
    ];
  }
  const look = { icon: "link", "data-key": "link" };
  return [
    h("h2", null, _("Put it online")),
    h(
      "p",
      null,
      _(
        "Hunters get a page with the rules, a solution checker and a board of finishers. This server then keeps your secret spots, so whoever runs it could read them.",
      ),
    ),
    h(
      "div",
      null,
      button(_("Put it online"), () => series.goOnline(), look),
    ),
  ];
}

/** @param {Online} online */
function publicLink({ id, link }) {
  const copy = () => copyText(link.url, _("The public link is copied."));
  const words = h(
    "div",
    { class: "stack tight series-keep" },
    h("h3", null, _("For hunters")),
    h("a", { class: "series-link", href: `/series/${id}`, "data-key": "link" }, link.url),
    h(
      "p",
      { class: "small muted" },
      link.local_only
        ? _(
            "Only this computer can open it. For hunters on the trail, use a paperfleet on the internet.",
          )
        : _("Listings and tracking sheets that you download from now on carry this link."),
    ),
    h("div", null, button(_("Copy the public link"), copy, { icon: "copy", kind: "small" })),
  );
  const qr = h("img", { class: "series-qr", src: link.qr, alt: _("A QR code of the public link") });
  return h("div", { class: "row" }, words, link.qr && qr);
}

/** @param {OpenSeries} series */
function privateLink(series) {
  const copy = () => copyText(series.privateLink, _("The private link is copied. Keep it safe."));
  const renew = async () => {
    const text = _("The old one stops working: on every device, in bookmarks and in downloads.");
    if (!(await ask({ title: _("Make a new private link?"), text, yes: _("Make a new link") })))
      return;
    await series.renewLink();
    toast(_("The old link is dead. Copy the new one."));
  };
  return h(
    "div",
    { class: "stack tight" },
    h("h3", null, _("For you")),
    h(
      "p",
      { class: "small muted" },
      _(
        "The private link opens this page anywhere, with all its secrets. It is in your download too.",
      ),
    ),
    h(
      "div",
      { class: "row" },
      button(_("Copy the private link"), copy, { icon: "lock", kind: "small" }),
      button(_("Replace it"), renew, { kind: "small quiet", "data-key": "renew" }),
    ),
  );
}

/** @param {OpenSeries} series @param {Online} online */
function checkerSwitch(series, online) {
  const onchange = action(() => series.setChecker(box.checked));
  /** @type {HTMLInputElement} */
  const box = h("input", {
    type: "checkbox",
    checked: online.checker,
    "data-key": "checker",
    onchange,
  });
  const risk = _("A hunter who is one card short can use them on the spots that remain.");
  const help = [
    _("It allows 10 tries in 10 minutes."),
    series.described.split === "digits" && ` ${risk}`,
  ];
  const words = h("span", null, _("Offer the checker and the board"), h("small", null, help));
  return h("label", { class: "check" }, box, words);
}

/** @param {OpenSeries} series @param {Online} online */
function finishers(series, online) {
  const items = online.finishers.map(({ key, name }) => {
    const remove = async () => {
      const question = {
        title: _("Take {name} off the board?", { name }),
        yes: _("Take off"),
        danger: true,
      };
      if (await ask(question)) await series.removeFinisher(key);
    };
    const cross = iconButton("trash", _("Take {name} off the board", { name }), remove);
    return h("li", { class: "series-item" }, h("bdi", { class: "grow" }, name), cross);
  });
  const list = h("ul", { class: "ruled" }, items);
  return items.length > 0 && h("div", null, h("h3", null, _("Finishers")), list);
}

/** @param {OpenSeries} series */
async function confirmOffline(series) {
  const text = _(
    "The public page, the checker and the board are deleted for good. This browser keeps the series.",
  );
  if (await ask({ title: _("Take it offline?"), text, yes: _("Take it offline"), danger: true })) {
    await series.goOffline();
  }
}
