/** Reloading a page with what was typed in it. A fleet or a salvo is stored already. */

/** @typedef {HTMLInputElement} Field or a select or a text area, which are used alike */
/** @typedef {{kind: string, place: number, value: string, checked: boolean, files: File[]}} Typed */

const PATIENCE_MS = 8000;

/** From the server, or from the service worker. @param {string} address */
export const isWithinReach = (address) =>
  fetch(address, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ status }) => status < 500,
    () => false,
  );

/** With no signal, a reload would lose a page that isn't kept on the device. */
export const canReload = () => isWithinReach(location.pathname);

const fields = () =>
  /** @type {Field[]} */ ([...document.querySelectorAll("main :is(input, select, textarea)")]);
/** Its label changes with the language. @param {Field} field */
const kindOf = ({ type, id, name }) => `${type} ${id} ${name}`;
/** @param {string} kind */
const fieldsOf = (kind) => fields().filter((field) => kindOf(field) === kind);

/** Not under an open dialog, which may hold work. @param {Set<EventTarget | null>} edited */
export async function reloadWhenPossible(edited) {
  if (!(await canReload()) || document.querySelector("dialog[open]")) return;
  /** @type {Typed[]} */
  const typed = fields()
    .filter((field) => edited.has(field))
    .map((field) => {
      const [kind, { value, checked, files }] = [kindOf(field), field];
      return {
        kind,
        place: fieldsOf(kind).indexOf(field),
        value,
        checked,
        files: [...(files ?? [])],
      };
    });
  history.replaceState({ ...history.state, typed }, "");
  location.reload();
}

/** Scripts draw some fields later, so it waits for them until the person carries on. @param {Typed[]} typed */
export async function typeAgain(typed) {
  if (document.readyState !== "complete")
    await new Promise((resolve) => addEventListener("load", resolve));
  const waiting = new Set(typed);
  const drawing = new MutationObserver(fillWaiting);

  function fillWaiting() {
    for (const one of waiting) {
      const field = fieldsOf(one.kind)[one.place];
      if (field && waiting.delete(one)) fill(field, one);
    }
    if (!waiting.size) drawing.disconnect();
  }

  drawing.observe(document.body, { childList: true, subtree: true });
  for (const event of ["pointerdown", "keydown"])
    addEventListener(event, () => drawing.disconnect(), { capture: true, once: true });
  fillWaiting();
}

/** @param {Field} field @param {Typed} typed */
function fill(field, { value, checked, files }) {
  if (field.value === value && field.checked === checked) return;
  if (field.type === "file") {
    const chosen = new DataTransfer();
    for (const file of files) chosen.items.add(file);
    field.files = chosen.files;
  } else Object.assign(field, { value, checked });
  for (const event of ["input", "change"]) field.dispatchEvent(new Event(event, { bubbles: true }));
}
