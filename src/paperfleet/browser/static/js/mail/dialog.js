/** The dialog for mail: invite people, get your own turns, and see how each one's mail is doing. */

import { api } from "../lib/api.js";
import { button } from "../lib/buttons.js";
import { ask, openDialog } from "../lib/dialog.js";
import { field, fill, h } from "../lib/dom.js";
import { _, pgettext } from "../lib/i18n.js";
import { action, toast } from "../lib/notify.js";
import { changeDetector } from "../lib/redraw.js";
import { isolated } from "../lib/words.js";
import { languageList } from "../widgets/paper.js";

/** @typedef {import("./addon.js").Person} Person */
/** @typedef {import("./addon.js").Status} Status */
/** @typedef {(path: string, method: string, body?: object) => Promise<void>} Send */

const REFRESH_MS = 2000;
const KEYWORDS = {
  YES: pgettext("mail keyword", "YES"),
  NO: pgettext("mail keyword", "NO"),
  START: pgettext("mail keyword", "START"),
};
const STATES = {
  invited: _("Invited. Waiting for a yes; the invitation may be in a spam folder."),
  declined: _("Said no."),
  active: _("Plays by e-mail."),
  stopped: _("Stopped the mail. A reply of {START} takes it up again.", KEYWORDS),
  ended: _("Gets no more mail from this game."),
};
const PROBLEMS = {
  retrying: _("The mail server isn't taking mail. It is kept, and will be tried again."),
  refused: _("The mail server refused this address. Check its spelling."),
  rejected: _("The mail server rejected the last e-mail, perhaps as spam."),
  bounced: _("The last e-mail bounced. Check the address."),
  unclear: _(
    "Answered, but not with a yes. They were asked again for a {YES} or a {NO}.",
    KEYWORDS,
  ),
  looping: _("Sent many replies that fired nothing, so answers have paused for a day."),
};

/**
 * @param {import("../rooms/addons.js").GamePage} game
 * @param {() => Promise<Status>} load
 */
export async function openMailDialog(game, load) {
  /** @type {Send} */
  async function send(path, method, body) {
    await api(`/ui/games/${game.code}/mail${path}`, { method, body, token: game.token });
    draw(await load());
  }
  const intro = h("p");
  const warning = h("p", { class: "note" });
  const list = h("ul", { class: "ruled" });
  const inviting = inviteForm(send);
  const own = ownForm(send);
  const statusChanged = changeDetector();

  /** @param {Status} status */
  function draw(status) {
    inviting.hidden = !(status.sender && game.view.you?.host && game.view.status === "lobby");
    own.hidden =
      !status.sender ||
      game.view.status === "finished" ||
      status.people.some((person) => person.mine);
    if (!statusChanged(status)) return;
    intro.hidden = !status.sender;
    fill(warning, warningFor(status));
    list.hidden = !status.people.length;
    fill(
      list,
      status.people.map((person) => row(person, status, send)),
    );
  }

  draw(await load());
  const unpaced = game.view.you?.host && !game.view.options.days_per_turn;
  fill(intro, [
    _("Each turn comes as an e-mail, and a reply such as “C3, C8, G5” fires."),
    unpaced && [" ", _("For reminders too, set the game's pace to some days a turn.")],
  ]);
  const dialog = openDialog(_("Play by e-mail"), intro, warning, list, inviting, own);
  const timer = setInterval(() => load().then(draw, () => {}), REFRESH_MS);
  dialog.addEventListener("close", () => clearInterval(timer));
}

/** @param {Status} status */
function warningFor({ sender, reading, sending, local_links }) {
  if (!sender) return _("No mail is being sent: this server has no mailbox set up.");
  if (!reading)
    return _("Replies can't be read just now. They are safe in the mailbox, and will wait.");
  if (!sending) {
    return _(
      "The mail provider is out of reach, or near its daily limit. E-mail is kept, and will go.",
    );
  }
  return local_links
    ? _("Replying works, but links in the e-mails open only on this computer.")
    : "";
}

/** @param {Person} person @param {Status} status @param {Send} send */
function row(person, { sender }, send) {
  const name = isolated(person.name);
  const usual = person.waiting ? _("Sending…") : STATES[person.state];
  const unsent = !sender && person.state === "invited" && _("Invitation saved, not sent.");
  const again = async () => {
    await send(`/${person.id}/again`, "POST");
    toast(_("The latest news is on its way to {player}.", { player: name }));
  };
  const remove = async () => {
    const seated = ["active", "stopped"].includes(person.state);
    const text = seated ? _("The seat stays, but its turns no longer come by e-mail.") : "";
    if (
      await ask({
        title: _("Remove {player}'s address?", { player: name }),
        text,
        yes: _("Remove"),
        danger: true,
      })
    ) {
      await send(`/${person.id}`, "DELETE");
    }
  };
  /** @param {string} key @param {string} label for screen readers */
  const small = (key, label) => ({
    kind: "small",
    "aria-label": label,
    "data-key": `${key} ${person.id}`,
  });
  const whose = { player: person.name };
  return h(
    "li",
    { class: "stack tight" },
    h("p", null, h("strong", null, name), " ", h("span", { class: "muted small" }, person.address)),
    h(
      "p",
      { class: ["small", person.problem && "red"] },
      person.problem ? PROBLEMS[person.problem] : unsent || usual,
    ),
    h(
      "div",
      { class: "row" },
      sender &&
        person.state === "active" &&
        button(_("Send again"), again, small("again", _("Send again: {player}", whose))),
      sender &&
        person.unanswered &&
        button(
          pgettext("verb", "Correct"),
          () => correct(person, send),
          small("correct", _("Correct: {player}", whose)),
        ),
      button(_("Remove"), remove, small("remove", _("Remove: {player}", whose))),
    ),
  );
}

/** @param {Send} send */
function inviteForm(send) {
  const name = h("input", { required: true, maxlength: 40, autocomplete: "off" });
  const address = h("input", { required: true, type: "email", autocomplete: "off" });
  const help = _("They get one invitation, and nothing more unless they accept.");
  const theirs = languageList();
  return form(
    _("Invite someone"),
    [
      field(_("Their name"), name),
      field(_("Their e-mail address"), address, help),
      field(_("Their language"), theirs),
    ],
    _("Send the invitation"),
    () =>
      send("/invitations", "POST", {
        name: name.value,
        address: address.value,
        language: theirs.value,
      }),
  );
}

/** @param {Person} person @param {Send} send */
function correct(person, send) {
  const name = h("input", { required: true, maxlength: 40, value: person.name });
  const address = h("input", { required: true, type: "email", value: person.address });
  const help = _("A new address gets a new invitation, and the first no longer works.");
  const theirs = languageList(person.language);
  const notAgain = _(
    "A new language is for later e-mails. If they reply with its name, they get the invitation again.",
  );
  const fields = [
    field(_("Their name"), name),
    field(_("Their e-mail address"), address, help),
    field(_("Their language"), theirs, notAgain),
  ];
  const dialog = openDialog(
    _("Correct the invitation"),
    form(null, fields, _("Save"), async () => {
      await send(`/${person.id}`, "PUT", {
        name: name.value,
        address: address.value,
        language: theirs.value,
      });
      dialog.close();
    }),
  );
}

/** @param {Send} send */
function ownForm(send) {
  const address = h("input", { required: true, type: "email", autocomplete: "email" });
  const help = _("Reply {YES} to the first e-mail. You can still play here too.", KEYWORDS);
  return form(
    _("Get your own turns by e-mail"),
    [field(_("Your e-mail address"), address, help)],
    _("Send me my turns"),
    () => send("/own", "POST", { address: address.value }),
  );
}

/** @param {string | null} title @param {HTMLElement[]} fields @param {string} label @param {() => Promise<void>} work */
function form(title, fields, label, work) {
  const error = h("p", { class: "error", role: "alert" });
  const onsubmit = action(async () => {
    await work();
    element.reset();
  }, error);
  const element = h(
    "form",
    { class: "stack", onsubmit },
    title && h("h3", null, title),
    fields,
    error,
    h("div", { class: "row" }, h("button", { class: "button" }, label)),
  );
  return element;
}
