/**
 * The news over the grid: what is lit, or what has happened since the player's last turn.
 * Its height is fixed, so that it never moves the grid under a finger. It is told in the fullest
 * way that fits, and all of it is one tap away.
 */

import { inBrief, inFull, summedUp } from "../game/news.js";
import { cellsByRound } from "../game/reports.js";
import { damageBoxes, hitCount, inkOf } from "../game/sheet.js";
import { boxTitle } from "../game/titles.js";
import { button } from "../lib/buttons.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext, pgettext, richText } from "../lib/i18n.js";
import { announce, toast } from "../lib/notify.js";
import { changeDetector } from "../lib/redraw.js";
import { isolated, labelled, listing } from "../lib/words.js";
import { isMyTurn } from "./alerts.js";
import { asideLine, asidesOf, openReports } from "./log.js";
import { remarksSince } from "./remarks.js";

/** @typedef {import("./state.js").RoomPage} RoomPage */
/** @typedef {import("../game/types.js").Round} Round */
/** @typedef {import("./log.js").Aside} Aside */
/** @typedef {{rounds: Round[], text: string}} Line */
/** @typedef {{lines: Line[], asides: Aside[], whole?: boolean}} Telling */

const TELEVISED_ROUNDS = 6;

/** @param {RoomPage} page */
export function newsBox(page) {
  const { session } = page;
  const lines = h("div", { class: "news-lines" });
  const element = h("div", { class: "news" }, lines);
  const all = button(pgettext("the reports", "All"), () => openReports(page), {
    ...{ icon: "down", kind: "quiet tool", "aria-label": _("All the reports") },
  });
  const hasChanged = changeDetector();
  let heard = session.view.remarks_made ?? 0;
  let explained = "";

  /** @param {Line} line */
  function drawLine({ rounds, text }) {
    const [first, last] = [rounds[0]?.round, rounds.at(-1)?.round];
    if (!first) return h("p", null, text);
    const isOne = first === last;
    const props = {
      type: "button",
      class: last === page.rounds.length ? "newest" : null,
      "data-key": first,
      "aria-pressed": isOne ? page.state.litRound === first : null,
      onclick: () => (isOne ? page.lightRound(first) : openReports(page)),
    };
    const isGrave = (/** @type {Round} */ round) =>
      isOne ? Object.keys(round.sunk).length : hitCount(round, session.reader ?? "");
    const ink = isOne ? inkOf(session.view, rounds[0]?.player ?? "") : null;
    const number = h(
      "span",
      { class: "round-number", "data-ink": ink },
      isOne ? first : `${first}–${last}`,
    );
    const label = isOne
      ? richText("Round {round}", { round: number })
      : richText("Rounds {rounds}", { rounds: number });
    return h(
      "button",
      props,
      label.map(
        (part) => part && (part === number ? part : h("span", { class: "visually-hidden" }, part)),
      ),
      " ",
      h("span", { class: ["news-text", rounds.some(isGrave) && "red"] }, text),
    );
  }

  /** @param {Telling} telling */
  function tell(telling) {
    const inOrder = [
      ...telling.lines.map((line) => ({
        at: line.rounds.at(-1)?.round ?? 0,
        node: drawLine(line),
      })),
      ...telling.asides.map((aside) => ({ at: aside.after_round, node: asideLine(aside) })),
    ].sort((a, b) => a.at - b.at);
    fill(
      lines,
      inOrder.map(({ node }) => node),
    );
    // A television has no log under the boxes.
    if (telling.whole && session.viewpoint.token) all.remove();
    else if (!all.isConnected) element.append(all);
    return lines.offsetHeight <= element.clientHeight;
  }

  /** @returns {Aside[]} those that found room */
  function fit() {
    const explanation = explain(page);
    element.classList.remove("overfull");
    const fitting = (explanation ?? tellings(page)).find(tell);
    element.classList.toggle("overfull", !fitting);
    const said = explanation ? (lines.textContent ?? "") : "";
    // A caption that comes later is said alone.
    if (said && said !== explained)
      announce(
        explained && said.startsWith(explained)
          ? said.slice(explained.length)
          : `${said} ${litCells(page)}`,
      );
    explained = said;
    return fitting?.asides ?? [];
  }

  /** A remark that found no room lies over the news for a moment, and never over the grid. @param {import("../game/types.js").Remark} remark */
  function showInPassing(remark) {
    const note = h(
      "div",
      { class: "passing", "aria-hidden": true, onclick: () => note.remove() },
      asideLine(remark),
    );
    element.parentElement?.querySelector(".passing")?.remove();
    element.after(note);
    setTimeout(() => note.remove(), 2500 + 40 * remark.text.length);
  }

  function draw() {
    const { view } = session;
    const { litRound, litBox, explaining, replayed, overlay, fading, opponent } = page.state;
    const asides = asidesOf(view);
    const lit = [litRound, litBox, explaining, replayed, overlay?.caption, fading && opponent];
    const room = [element.clientWidth, element.clientHeight, document.fonts.status];
    if (!hasChanged(view.version, asides.length, lit, room)) return;
    const shown = fit();
    const fresh = remarksSince(view, heard);
    for (const remark of fresh) {
      // A television's ending has no news for it to lie over.
      const hasPlace = element.parentElement?.offsetHeight;
      (hasPlace ? announce : toast)(labelled(isolated(remark.player), remark.text));
      if (hasPlace && !(element.offsetHeight && shown.includes(remark))) showInPassing(remark);
    }
    heard = view.remarks_made ?? 0;
  }

  // While the ending's code loads, this box must not tell the last round before it is acted out.
  const { status } = session.view;
  const refit = () => session.view.status === status && draw();
  new ResizeObserver(() => requestAnimationFrame(refit)).observe(element);
  document.fonts.addEventListener("loadingdone", draw, { signal: session.signal });
  return { element, draw };
}

/** Ways to say what is lit, if something has been since the last round. @param {RoomPage} page @returns {Telling[] | null} */
function explain(page) {
  const { litRound, litBox, explaining, overlay, fading } = page.state;
  const round = explaining && page.rounds[(litRound ?? 0) - 1];
  if (round) return latest(page, [round]);
  const filtered =
    fading &&
    _("The rounds that didn’t hit {player} are faded. Tap the name again to bring them back.", {
      player: isolated(page.opponent?.name ?? ""),
    });
  const texts = [explaining && (litBox ? boxMeaning(page, litBox) : filtered), overlay?.caption];
  const text = texts.filter(Boolean).join(" ");
  return text ? [{ lines: [{ rounds: [], text }], asides: [], whole: true }] : null;
}

/** What is lit, for someone who can't see it. @param {RoomPage} page */
function litCells({ state: { litBox, litRound }, rounds, session }) {
  if (!litBox) return rounds[(litRound ?? 0) - 1]?.shots.join(", ") ?? "";
  const { player, ship } = litBox;
  const box = damageBoxes(session.view.rules, rounds, player).find((each) => each.ship === ship);
  return cellsByRound(rounds, player, ship, box?.rounds ?? []);
}

/** Ways to tell the news, from the fullest to the shortest. @param {RoomPage} page @returns {Telling[]} */
function tellings(page) {
  const { view, reader, me } = page.session;
  const { rounds } = page;
  if (!rounds.length) {
    const asides = asidesOf(view).filter((aside) => !aside.after_round && "player" in aside);
    return withAsides([{ rounds: [], text: opening(page.session) }], asides, true);
  }
  if (!reader || me?.state !== "in" || view.status === "finished") {
    const standing = view.players.filter(({ state }) => state === "in");
    const lap = Math.max(standing.length, 2);
    const isTelevision = !page.session.viewpoint.token && view.status === "playing";
    return latest(page, rounds.slice(-Math.max(lap, isTelevision ? TELEVISED_ROUNDS : 0)));
  }
  // While the others answer, a player's own result stays in sight.
  const own = rounds.findLast(({ player }) => player === reader);
  const since = rounds.slice(own?.round ?? 0);
  const asides = asidesOf(view).filter(({ after_round }) => after_round >= (own?.round ?? 0));
  const [essential, rest] = summedUp(view, since, reader);
  /** @param {typeof inFull} say @param {Round[]} some */
  const each = (say, some) =>
    some.map((round) => ({ rounds: [round], text: say(view, round, reader) }));
  /** @param {typeof inFull} say @param {string} text */
  const summed = (say, text) => [
    ...each(say, own ? [own] : []),
    ...(since.length ? [{ rounds: since, text }] : []),
  ];
  const shorter = [
    summed(inFull, `${essential} ${rest}`),
    summed(inFull, essential),
    summed(inBrief, `${essential} ${rest}`),
    summed(inBrief, essential),
  ];
  return [
    ...withAsides(each(inFull, own ? [own, ...since] : since), asides, true),
    ...shorter.flatMap((lines) => withAsides(lines, asides, false)),
  ];
}

/** These rounds, or as many of the last of them as fit. @param {RoomPage} page @param {Round[]} rounds */
function latest({ session: { view, reader } }, rounds) {
  /** @param {Round[]} some @param {typeof inFull} say */
  const ways = (some, say) =>
    withAsides(
      some.map((round) => ({ rounds: [round], text: say(view, round, reader) })),
      asidesOf(view).filter(({ after_round }) => some.some(({ round }) => round === after_round)),
      some.length === rounds.length && say === inFull,
    );
  return [
    ...rounds
      .slice(0, -1)
      .flatMap((_round, index) => ways(rounds.slice(index), inFull).slice(0, 1)),
    ...ways(rounds.slice(-1), inFull),
    ...ways(rounds.slice(-1), inBrief),
  ];
}

/**
 * The lines with all that was said, with the last of it, and with none.
 * @param {Line[]} lines
 * @param {Aside[]} asides
 * @param {boolean} whole whether the lines leave nothing out
 * @returns {Telling[]}
 */
function withAsides(lines, asides, whole) {
  const counts = new Set([asides.length, Math.min(asides.length, 1), 0]);
  return [...counts].map((count) => ({
    lines,
    asides: asides.slice(asides.length - count),
    whole: whole && count === asides.length,
  }));
}

/** @param {import("./session.js").Session} session */
function opening({ view }) {
  if (view.status === "finished") return _("Before the first shot.");
  if (!isMyTurn(view))
    return _("No shots yet. {player} goes first.", { player: isolated(view.turn ?? "") });
  return ngettext(
    "Tap a cell to aim, then press Fire.",
    "Tap {count} cells to aim, then press Fire.",
    view.allowance ?? 0,
  );
}

/** @param {RoomPage} page @param {{player: string, ship: string}} box */
function boxMeaning({ session: { view, reader }, rounds }, { player, ship }) {
  const box = damageBoxes(view.rules, rounds, player).find((each) => each.ship === ship);
  const numbers = [...new Set(box?.rounds)];
  const blanks = {
    player: isolated(player),
    ship: boxTitle(ship),
    hits: ngettext("{count} hit", "{count} hits", box?.rounds.length ?? 0),
    rounds: listing(numbers),
  };
  if (!numbers.length)
    return player === reader
      ? _("Your {ship} hasn’t been hit yet.", blanks)
      : _("{player}’s {ship} hasn’t been hit yet.", blanks);
  return player === reader
    ? ngettext(
        "Your {ship}: {hits} among the lit cells, from round {rounds}.",
        "Your {ship}: {hits} among the lit cells, from rounds {rounds}.",
        numbers.length,
        blanks,
      )
    : ngettext(
        "{player}’s {ship}: {hits} among the lit cells, from round {rounds}.",
        "{player}’s {ship}: {hits} among the lit cells, from rounds {rounds}.",
        numbers.length,
        blanks,
      );
}
