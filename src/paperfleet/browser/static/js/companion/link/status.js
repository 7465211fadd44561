/** Above the sheet: how the game stands, what just happened, and which link is due. */

import { outcome } from "../../game/reports.js";
import { h } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { keepSafeNote } from "../../lib/keep-safe.js";
import { isolated } from "../../lib/words.js";
import { resignation, roundInWords } from "../history.js";
import { pasteForm, reachNote, sendControls } from "./links.js";

/** @typedef {import("./types.js").LinkGame} LinkGame */

/** @param {LinkGame} game @param {boolean} unsent */
export function heading({ stage, sheet, opponent, side }, unsent) {
  if (!sheet) return h("h1", null, unsent ? _("Invite a friend") : _("Waiting for your friend"));
  const player = isolated(opponent ?? "");
  if (stage === "firing") {
    const round = ngettext(
      "Round {round}, {count} shot",
      "Round {round}, {count} shots",
      sheet.allowance ?? 0,
      { round: sheet.rounds.length + 1 },
    );
    return [h("h1", null, _("Your turn")), h("p", null, round)];
  }
  if (stage === "waiting")
    return h("h1", null, unsent ? _("Now send it") : _("Waiting for {player}", { player }));
  return h("h1", null, sheet.winners.length ? outcome(sheet.winners, side.me) : _("You resigned"));
}

/** The rounds that the last link told of, or the end. @param {LinkGame} game */
export function news({ stage, sheet, side }) {
  if (!sheet || stage === "waiting") return null;
  const quitters = sheet.players.filter(({ state }) => state === "resigned");
  const lines =
    stage === "firing"
      ? sheet.rounds.slice(-2).flatMap((round) => roundInWords(round, side.me))
      : [
          ...quitters.map(({ name }) => resignation(name, side.me)),
          ...sheet.verdicts,
          ...sheet.cheats.map((name) =>
            _("So {player} loses the game.", { player: isolated(name) }),
          ),
        ].map((line) => h("p", null, line));
  const tone = sheet.cheats.length > 0 && "problem";
  return lines.length > 0 && h("div", { class: ["note small news", tone] }, lines);
}

/** @param {LinkGame} game */
function whatIsDue({ stage, opponent }) {
  const player = isolated(opponent ?? "");
  return {
    invited: {
      send: _("Send this link to one friend, in any chat. They place their ships and fire first."),
      sent: _("When your friend’s link comes, tap it, or paste it here."),
    },
    waiting: {
      send: _("Your shots are in this link. You’ll see what they hit when {player} answers.", {
        player,
      }),
      sent: _("When {player}’s link comes, tap it, or paste it here.", { player }),
    },
    unchecked: {
      send: _("Send this last link. It tells {player} the result, and shows your fleet.", {
        player,
      }),
      sent: _(
        "One more link will come from {player}, to check their fleet. Tap it, or paste it here.",
        { player },
      ),
    },
    checked: {
      send: _("Send this last link, so that {player} can check your fleet too.", { player }),
      sent: "",
    },
    firing: { send: "", sent: "" },
  }[stage];
}

/**
 * @param {LinkGame} game
 * @param {boolean} unsent
 * @param {{onSent: () => void, open: (text: string) => Promise<unknown>, mayBeLost: boolean}} options
 */
export function linkPanel(game, unsent, { onSent, open, mayBeLost }) {
  const { link, stage, side } = game;
  if (!link) return null;
  const { send, sent } = whatIsDue(game);
  const isFirst = side.links.length <= 2;
  if (unsent) {
    return h(
      "section",
      { class: "card stack tight" },
      h("p", null, send),
      sendControls(link, _("Send the link"), true, onSent),
      stage === "invited" && reachNote(),
      isFirst && keepSafeNote(),
    );
  }
  const again = h(
    "details",
    { open: mayBeLost },
    h("summary", null, _("Did your link get lost?")),
    h("div", { class: "stack tight" }, sendControls(link, _("Send it again"), false, onSent)),
  );
  return h(
    "section",
    { class: "card stack tight" },
    sent
      ? [h("p", null, sent), pasteForm(_("Paste their link"), open)]
      : h("a", { class: "button primary", href: "#new" }, _("Play again")),
    again,
  );
}
