// The game master's page: a card for each prop, and what concerns the whole room.

import { follow, post } from "./api.js";
import { Card, find } from "./card.js";

const NOTICE_MS = 8000;
/** More names than this would push the cards off a phone's screen. */
const MOST_NAMES = 3;

const main = find(document, "main", HTMLElement);
const ready = find(document, "#ready", HTMLElement);
const resetRoom = find(document, "#reset-room", HTMLButtonElement);
const dialog = find(document, "dialog", HTMLDialogElement);
const notice = find(document, "#notice", HTMLElement);

/** @type {Map<string, Card>} */
const cards = new Map();
let noticeTimer = 0;

/** @type {import("./card.js").Desk} */
const desk = {
  confirm(question, verb) {
    find(dialog, "#question", HTMLElement).textContent = question;
    find(dialog, "#yes", HTMLElement).textContent = verb;
    dialog.returnValue = "no";
    dialog.showModal();
    return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue === "yes")));
  },
  notify(text) {
    Object.assign(notice, { textContent: text, hidden: false });
    clearTimeout(noticeTimer);
    noticeTimer = window.setTimeout(() => (notice.hidden = true), NOTICE_MS);
  },
};

/** @param {import("./api.js").Prop} prop */
function whyNotReady({ name, online, solved, status }) {
  if (!online) return [`${name} is offline`];
  if (solved) return [`${name} is solved`];
  return status.lock === "on" ? [] : [`${name} is not locked`];
}

function sayWhetherReady() {
  const reasons = [...cards.values()].flatMap((card) => whyNotReady(card.prop));
  const more = reasons.length > MOST_NAMES ? `, and ${reasons.length - MOST_NAMES} more` : "";
  const text = reasons.length
    ? `Not ready: ${reasons.slice(0, MOST_NAMES).join(", ")}${more}.`
    : "Ready: all online, locked and unsolved.";
  // A screen reader would say it again at each write.
  if (ready.textContent !== text) ready.textContent = text;
  ready.classList.toggle("ready", reasons.length === 0);
}

/** @param {boolean} isConnected */
function setConnected(isConnected) {
  document.body.classList.toggle("lost", !isConnected);
  main.inert = resetRoom.disabled = !isConnected;
}

resetRoom.onclick = async () => {
  if (!(await desk.confirm("Reset every prop for the next group? That ends their wins.", "Reset all"))) return;
  const reset = async (/** @type {string} */ name) => ((await post(name, "reset")).startsWith("ok") ? [] : [name]);
  const failed = (await Promise.all([...cards.keys()].map(reset))).flat();
  if (failed.length) desk.notify(`Not reset: ${failed.join(", ")}.`);
};

setInterval(() => cards.forEach((card) => card.tick()), 500);

follow({
  open(room) {
    document.title = find(document, "h1", HTMLElement).textContent = room;
    // The room may have restarted with another file.
    cards.clear();
  },
  change(props) {
    if (!props.length) return;
    if (!cards.size) main.replaceChildren();
    for (const prop of props) {
      const card = cards.get(prop.name) ?? new Card(prop, desk);
      if (!cards.has(prop.name)) main.append(card.root);
      cards.set(prop.name, card);
      card.update(prop);
    }
    setConnected(true);
    sayWhetherReady();
  },
  loss(why) {
    dialog.close("no");
    setConnected(false);
    ready.textContent = why;
    ready.classList.remove("ready");
  },
});
