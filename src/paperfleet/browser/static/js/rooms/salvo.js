/** Aiming and firing. A tap or a typed cell only aims; nothing is sent until Fire, but for One tap. */

import { readGrid } from "../game/cells.js";
import { sharesGrid, shipsByCell, usesPegs } from "../game/sheet.js";
import { shipTitle } from "../game/titles.js";
import { mayBeQuestion, readShots } from "../game/typed.js";
import { button } from "../lib/buttons.js";
import { ask } from "../lib/dialog.js";
import { fill, h, setProps } from "../lib/dom.js";
import { _, ngettext, pgettext } from "../lib/i18n.js";
import { action, announce, toast } from "../lib/notify.js";
import { isolated, listing } from "../lib/words.js";
import { isMyTurn } from "./alerts.js";
import { prefer, preferences } from "./storage.js";

/** @typedef {import("./state.js").RoomPage} RoomPage */
/** @typedef {import("../game/types.js").View} View */

/** @param {RoomPage} page */
export function salvoDock(page) {
  const { session } = page;
  const grid = readGrid(session.view.rules.grid);
  const allowance = () =>
    (isMyTurn(session.view) ? session.view.allowance : session.me?.shots) ?? 0;
  const counter = h("p", { class: "counter" });
  const typed = h("input", {
    ...{
      class: "mono",
      "aria-label": _("Your shots, such as C3 C8"),
      placeholder: _("or type C3"),
      maxlength: 2000,
    },
    ...{
      autocapitalize: "characters",
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "send",
    },
    oninput: followTyping,
    onfocus: () => {
      planned = page.state.aimed;
    },
  });
  const fireButton = h("button", { class: "button primary large" }, _("Fire"));
  const element = h(
    "form",
    { class: "salvo", onsubmit: action(fire) },
    h("div", { class: "grow" }, counter, typed),
    fireButton,
  );
  // The aim that the box's text stands for. The text is left as typed until the aim changes.
  let written = "";
  let typing = false;
  let fired = ownRounds();
  // The plan from before the typing began, which comes back if that was a question.
  let planned = page.state.aimed;
  const oneTap =
    usesPegs(session.view.rules) &&
    button(_("One tap"), switchOneTap, { icon: "target", kind: "small" });
  let stopWaiting = () => {};
  session.listen((view, before) => view.next_round !== before.next_round && stopWaiting());

  function ownRounds() {
    return session.view.rounds.filter(({ player }) => player === session.me?.name).length;
  }

  function switchOneTap() {
    prefer({ oneTap: !preferences.get().oneTap });
    draw();
    toast(
      preferences.get().oneTap
        ? _("A tap on the grid now fires at once.")
        : _("A tap aims, and Fire fires."),
    );
  }

  /** @param {string} cell */
  function pick(cell) {
    if (!(oneTap && preferences.get().oneTap && isMyTurn(session.view))) return toggle(cell);
    if (element.hasAttribute("aria-busy")) return;
    page.aim([cell]);
    typed.value = cell;
    element.requestSubmit();
  }

  /** Whether the box held a question, which has now been answered. */
  async function answerQuestion() {
    const { answer, examples } = await import("../game/questions.js");
    const opponent = page.opponent?.name ?? "";
    const reply = answer(typed.value, session.view, opponent);
    const isOnlyWords = /^\D*\p{L}{3}\D*$/u.test(typed.value);
    if (!reply && !isOnlyWords) return false;
    toast(reply ?? examples(session.view, opponent));
    page.aim(planned);
    typed.value = page.state.aimed.join(" ");
    typed.select();
    return true;
  }

  function followTyping() {
    typing = true;
    page.aim(readShots(typed.value, grid).cells);
    typing = false;
  }

  /** @param {string} cell */
  function toggle(cell) {
    const { aimed } = page.state;
    const most = allowance();
    if (!most) return;
    if (aimed.includes(cell)) page.aim(aimed.filter((other) => other !== cell));
    else if (most === 1) page.aim([cell]);
    else if (aimed.length < most) page.aim([...aimed, cell]);
    else
      return toast(
        ngettext(
          "{count} shot is aimed. Tap it to take it back.",
          "All {count} shots are aimed. Tap one to take it back.",
          most,
        ),
      );
    const blanks = { cell, aimed: page.state.aimed.length, most };
    announce(
      aimed.includes(cell)
        ? _("{cell} taken back. {aimed} of {most}.", blanks)
        : _("{cell} aimed. {aimed} of {most}.", blanks),
    );
  }

  async function fire() {
    const { view } = session;
    const { cells: shots, problem } = readShots(typed.value, grid);
    if (problem && mayBeQuestion(typed.value) && (await answerQuestion())) return;
    const refusal = problem ?? fault(view, shots, page.closed());
    if (refusal) return toast(refusal, { problem: isMyTurn(view) });
    if (!(await confirmSalvo(view, shots))) return;
    const { callingFor } = session.viewpoint;
    const route = callingFor ? `/seats/${callingFor}/rounds` : "/rounds";
    const answered = session.call("POST", route, { round: view.next_round, shots });
    // The round's event can overtake a slow answer, which must not hold up the next turn.
    const overtaken = new Promise((resolve) => {
      stopWaiting = () => resolve(null);
    });
    await Promise.race([answered, overtaken]);
  }

  function draw() {
    const { aimed } = page.state;
    const mine = isMyTurn(session.view);
    const count = h(
      "b",
      { class: aimed.length > allowance() ? "red" : null },
      _("{count} of {most}", { count: aimed.length, most: allowance() }),
    );
    fill(
      counter,
      count,
      " ",
      h(
        "small",
        null,
        mine
          ? pgettext("shots, after “2 of 7”", "aimed")
          : pgettext("shots, after “2 of 7”", "planned"),
      ),
    );
    setProps(fireButton, { "aria-disabled": !mine || !aimed.length });
    if (oneTap) setProps(oneTap, { "aria-pressed": Boolean(preferences.get().oneTap) });
    const hasFired = fired !== ownRounds();
    fired = ownRounds();
    if (hasFired) planned = [];
    if (hasFired || (written !== aimed.join(" ") && !typing && !isHalfTyped())) {
      typed.value = aimed.join(" ");
      typed.scrollLeft = typed.scrollWidth;
    }
    written = aimed.join(" ");
  }

  /** Whether the box is being typed in, and differs from the aim only by cells called since. */
  function isHalfTyped() {
    const { cells, problem } = readShots(typed.value, grid);
    const closed = page.closed();
    const open = [...new Set(cells)].filter((cell) => !closed.has(cell));
    return (
      (problem || document.activeElement === typed) && String(open) === String(page.state.aimed)
    );
  }

  return { element, draw, pick, oneTap };
}

/** Why a salvo can't be fired, if it can't. @param {View} view @param {string[]} shots @param {Map<string, number>} closed */
function fault(view, shots, closed) {
  if (!isMyTurn(view))
    return _("It’s {player}’s turn. Your plan will wait for you.", {
      player: isolated(view.turn ?? ""),
    });
  if (!shots.length) return _("Tap a cell on the grid to aim first.");
  const called = shots.find((cell) => closed.has(cell));
  if (called)
    return _("{cell} was already called in round {round}.", {
      cell: called,
      round: closed.get(called) ?? 0,
    });
  const twice = shots.find((cell, index) => shots.indexOf(cell) < index);
  if (twice) return _("{cell} is in this salvo twice.", { cell: twice });
  const extra = shots.length - (view.allowance ?? 0);
  return extra > 0
    ? ngettext(
        "You have {spelled} shot. Take back {extra}.",
        "You have {spelled} shots. Take back {extra}.",
        view.allowance ?? 0,
        { extra },
      )
    : null;
}

/** Ask once about all that looks like a slip. @param {View} view @param {string[]} shots */
function confirmSalvo({ rules, you, allowance }, shots) {
  const fleet = shipsByCell((sharesGrid(rules) && you?.fleet) || {});
  const own = shots
    .filter((cell) => fleet.has(cell))
    .map((cell) => _("{cell} is on your {ship}", { cell, ship: shipTitle(fleet.get(cell) ?? "") }));
  const spare = (allowance ?? 0) - shots.length;
  if (!own.length && !spare) return true;
  const doubts = [
    // Translators: {warnings} is a list, like "C3 is on your sub and D4 is on your cruiser".
    own.length && _("{warnings}, and your shots strike you too.", { warnings: listing(own) }),
    spare &&
      _("You have aimed {aimed} of {most}, and unused shots aren’t saved up.", {
        aimed: shots.length,
        most: allowance ?? 0,
      }),
  ];
  const title = own.length
    ? _("Fire at your own ship?")
    : ngettext("Fire with {count} shot to spare?", "Fire with {count} shots to spare?", spare);
  return ask({
    title,
    text: doubts.filter(Boolean).join(" "),
    yes: _("Fire anyway"),
    no: _("Keep aiming"),
  });
}
