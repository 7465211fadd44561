/** The series that is open. If it is online the server's copy counts, and else the browser's. */

import { ApiError, api } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { isStatic } from "../lib/edition.js";
import { _ } from "../lib/i18n.js";
import { toast } from "../lib/notify.js";
import { download } from "../lib/share.js";
import { randomId } from "../lib/storage.js";
import { callTool, problem, toolCall } from "./requests.js";
import {
  compare,
  hostedAt,
  storedCopies,
  storedEntry,
  storedSeries,
  storeSeries,
} from "./storage.js";

/** @typedef {import("./types.js").Described} Described */
/** @typedef {import("./storage.js").Hosted} Hosted */
/** @typedef {import("./storage.js").Entry} Entry */
/** @typedef {{version: number, checker: boolean, finishers: {key: string, name: string}[]}} State */
/** @typedef {{url: string, qr?: string, local_only?: boolean}} Link */
/** @typedef {Hosted & State & {link: Link, series: string}} Online */

const NOT_HOSTED = { hosted: undefined, link: undefined, isDetached: false, isUnsent: false };

export class OpenSeries {
  /** @type {Online | null} */
  online = null;
  /** The key of a later or an online copy in this browser. */
  laterCopy = "";
  /** How the copy that is offered stands to this. @type {"older" | "newer" | "different" | null} */
  offer = null;
  notice = "";
  #isDetached = false;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  onChange = () => {};

  /** @param {string} key @param {Described} described */
  constructor(key, described) {
    this.key = key;
    this.described = described;
    this.paper = described.paper;
  }

  /** @param {string} fragment a key in this browser's storage, or a private link's "ID.TOKEN" */
  static async open(fragment) {
    const [id = "", token] = fragment.split(".");
    const [key = randomId(), entry] =
      storedSeries().find(([key, entry]) => (token ? entry.hosted?.id : key) === id) ?? [];
    const links = [token ? { id, token } : entry?.hosted, hostedAt(entry?.link ?? "")];
    // A dead link opens this browser's copy only if it is the link that the copy came by.
    const online = await firstOnline(
      links,
      Boolean(entry && (!token || token === entry.hosted?.token)),
    );
    const series = online?.series ?? entry?.series;
    if (!series) {
      throw problem(
        _("This browser doesn't have that series. Open its series.json, under Your series."),
      );
    }
    const opened = new OpenSeries(key, await callTool("open", { series }));
    opened.online = online;
    const offered = entry?.offered ?? (online && entry?.isUnsent ? entry.series : undefined);
    const relation = offered ? await compare(offered, series) : "same";
    if (relation !== "same") opened.offer = relation === "unrelated" ? "different" : relation;
    if (!online && !entry?.hosted) {
      const copies = await storedCopies(opened.described);
      const later = copies.find((copy) => copy.entry.hosted || copy.relation === "older");
      opened.laterCopy = later?.key ?? "";
    }
    opened.#remember({ offered: opened.offer ? offered : undefined });
    return opened;
  }

  get entry() {
    return storedEntry(this.key);
  }

  get standing() {
    if (this.online) return "online";
    if (this.#isDetached) return "detached";
    return this.laterCopy ? "spare" : "device";
  }

  get isCopy() {
    return this.standing === "detached" || this.standing === "spare";
  }

  /** For listings, so only if hunters can reach it. */
  get publicLink() {
    return this.online && !this.online.link.local_only ? this.online.link.url : "";
  }

  get privateLink() {
    if (!this.online) return this.entry?.link ?? "";
    const { id, token, link } = this.online;
    return link.url.replace(/[^/]+$/, `manage#${id}.${token}`);
  }

  /** @param {string} path @param {import("../lib/api.js").Call} call */
  #call(path, call) {
    const { id, token } = this.online ?? {};
    return api(`/ui/series/hosted/${id}${path}`, { token, timeout: 70_000, ...call });
  }

  /** @param {Partial<Entry>} [changes] */
  #remember(changes = {}) {
    const hosted = this.online && { id: this.online.id, token: this.online.token };
    const rest = hosted ? { ...changes, ...NOT_HOSTED, hosted } : changes;
    this.#isDetached = !hosted && Boolean({ ...this.entry, ...rest }.hosted);
    const isKept = storeSeries(this.key, this.described, { ...rest, isDetached: this.#isDetached });
    if (!isKept && !hosted) {
      this.notice = _("This browser can't remember the series. Download it before you leave.");
    }
    // A bookmark of a hosted series must work in another browser.
    history.replaceState(null, "", `#${hosted ? `${hosted.id}.${hosted.token}` : this.key}`);
    this.onChange();
  }

  /**
   * One exchange at a time, so that a late answer never undoes a later one.
   * @param {() => Promise<void>} work
   */
  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** Take up what another tab or device has changed, so that nothing obsolete is shown. */
  catchUp() {
    return this.#inTurn(() => this.#takeLatest());
  }

  /** Whether this is now the latest. With no signal, it is not known to be. */
  async tryCatchUp() {
    try {
      await this.catchUp();
      return true;
    } catch (error) {
      if (error instanceof ApiError) return false;
      throw error;
    }
  }

  async #takeLatest() {
    const [before, entry] = [this.online, this.entry];
    // Another tab may have put it online. If this one did not find it there, it stays detached.
    const hosted = before || !this.#isDetached ? (entry?.hosted ?? before) : null;
    const online = await firstOnline([hosted], true);
    const series = online?.series ?? entry?.series ?? this.described.series;
    const isKnown = series === this.described.series || series === before?.series;
    if (!isKnown) {
      this.described = await callTool("open", { series });
      toast(_("The series was changed elsewhere. This page now shows the latest."));
    }
    this.online = online; // only now: a change that could not be opened must not count as known
    if (!isKnown || Boolean(before) !== Boolean(online)) this.#remember();
  }

  /** @param {{series?: string, checker?: boolean}} changes */
  async #update(changes) {
    if (!this.online) return;
    const body = { version: this.online.version, ...changes };
    const { version } = await this.#call("", { method: "PATCH", body });
    Object.assign(this.online, changes, { version });
  }

  /** @param {Described} after @param {string} base the series that it was made from */
  async save(after, base) {
    const standing = this.standing;
    await this.#inTurn(async () => {
      await this.#takeLatest();
      if (base !== this.described.series || standing !== this.standing) {
        throw problem(_("The series was changed elsewhere meanwhile. Look at it, and try again."));
      }
      await this.#update({ series: after.series });
      this.described = after;
      this.#remember({ isUnsent: standing === "detached" });
    });
  }

  /** Call a tool on the latest series, which the answer gives as `base`. @param {string} name @param {object} body */
  async use(name, body) {
    await this.catchUp();
    const base = this.described.series;
    return { ...(await callTool(name, { series: base, ...body })), base };
  }

  /** A change that needs no second look. @param {string} name @param {object} body */
  async edit(name, body) {
    const { base, ...after } = await this.use(name, body);
    await this.save(after, base);
  }

  async takeOffer() {
    await this.save(await callTool("open", { series: this.entry?.offered }), this.described.series);
    await this.dropOffer();
  }

  dropOffer() {
    this.offer = null;
    return this.#rememberLatest({ offered: undefined });
  }

  makeMain() {
    return this.#rememberLatest(NOT_HOSTED);
  }

  /** @param {Partial<Entry>} changes */
  async #rememberLatest(changes) {
    await this.catchUp();
    this.#remember(changes);
  }

  async goOnline() {
    await this.catchUp();
    if (this.online) return;
    const body = { series: this.described.series };
    const hosted = await api("/ui/series/hosted", { body, timeout: 70_000 });
    storeSeries(this.key, this.described, { hosted });
    this.notice = "";
    await this.catchUp();
  }

  async goOffline() {
    await this.catchUp();
    await this.#inTurn(async () => {
      if (!this.online) return;
      await this.#call("", { method: "DELETE" });
      this.online = null;
      this.#remember(NOT_HOSTED);
    });
  }

  /** @param {boolean} checker */
  async setChecker(checker) {
    try {
      await this.catchUp();
      await this.#inTurn(() => this.#update({ checker }));
    } finally {
      this.onChange();
    }
  }

  renewLink() {
    return this.#inTurn(async () => {
      if (!this.online) return;
      this.online.token = (await this.#call("/link", { method: "POST" })).token;
      this.online.version += 1;
      this.#remember();
    });
  }

  /** @param {string} key */
  async removeFinisher(key) {
    if (!this.online) return;
    await this.#call(`/finishers/${key}`, { method: "DELETE" });
    this.online.finishers = this.online.finishers.filter((one) => one.key !== key);
    this.onChange();
  }

  /** @param {string} name @param {string} tool @param {object} choice */
  async #download(name, tool, choice) {
    await this.catchUp();
    const question = {
      title: _("Download from this copy?"),
      text: _("It may be out of date. Cards printed from it could send hunters to the wrong spot."),
      yes: _("Download anyway"),
    };
    if (this.isCopy && !(await ask(question))) return;
    const body = { series: this.described.series, paper: this.paper, ...choice };
    await download(name, `/ui/series/${tool}`, toolCall(body));
  }

  /** @param {string} path in the owner's folder @param {string} [name] to save it under */
  download(path, name = path.split("/").at(-1) ?? path) {
    const links = { link: this.publicLink, private_link: this.privateLink };
    return this.#download(name, "file", { path, ...links });
  }

  /** @param {string[]} caches */
  reprint(caches) {
    return this.#download("reprint.pdf", "reprint", { caches });
  }
}

/**
 * The series behind the first of these links that still works.
 * @param {(Hosted | null | undefined)[]} links
 * @param {boolean} hasOwnCopy if not, a dead link is an error
 * @returns {Promise<Online | null>}
 */
async function firstOnline(links, hasOwnCopy) {
  for (const hosted of isStatic ? [] : links) {
    if (!hosted) continue;
    const { id, token } = hosted;
    try {
      const state = await api(`/ui/series/hosted/${encodeURIComponent(id)}`, { token });
      const link = await api("/ui/link", { body: { path: `/series/${id}` } });
      return { id, token, link, ...state };
    } catch (error) {
      const code = error instanceof ApiError ? error.code : "";
      if (!hasOwnCopy || !["unknown_series", "bad_token"].includes(code)) throw error;
    }
  }
  return null;
}
