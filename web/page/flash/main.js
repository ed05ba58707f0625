// The flashing page: choose the board, see its wiring, choose the port, watch the progress.

import { causeOf, element, make } from "../dom.js";
import { adviceFor } from "./advice.js";
import init, { boards } from "./flasher.js";

/**
 * An entry of the table of boards, from `crates/flash-page`.
 * @typedef {object} Board
 * @property {string} name
 * @property {string} title
 * @property {string} game
 * @property {string} chip
 * @property {string} version of the firmware
 * @property {"stk500" | "stm32" | "esp"} bootloader
 * @property {{ pin: string, leadsTo: string }[]} pins
 * @property {string | null} warning what to do first, for safety
 */

/**
 * How a flasher tells of its work.
 * @typedef {object} Report
 * @property {(stage: string, done?: number, total?: number) => void} progress
 * @property {(text: string) => void} warn
 */

/** @type {HTMLButtonElement} */
const button = element("#flash");
/** @type {HTMLFieldSetElement} */
const list = element("#boards");
/** @type {HTMLProgressElement} */
const bar = element("progress");

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {string} text */
const sentence = (text) => capital(text).replace(/[^.]$/, "$&.");
/** @param {(string | Node)[]} items */
const bullets = (items) => items.map((item) => make("li", item));

/** @type {Report} */
const report = {
  progress(stage, done, total) {
    // A screen reader would repeat the stage each time that it was set.
    if (element("#stage").textContent !== capital(stage)) element("#stage").textContent = capital(stage);
    bar.hidden = false;
    if (done !== undefined && total) bar.value = done / total;
    else bar.removeAttribute("value");
  },
  warn: (text) => element("#after").append(...bullets([sentence(text)])),
};

function clearOutcome() {
  for (const part of ["#stage", "#failure", "#after"]) element(part).replaceChildren();
  element("#stage").className = "";
  bar.hidden = true;
}

/** @param {Board} board */
function offer(board) {
  const input = Object.assign(make("input"), { type: "radio", name: "board", value: board.name });
  input.addEventListener("change", () => choose(board));
  const detail = make("small", `${board.chip}, firmware ${board.version}`);
  list.append(make("label", input, make("span", `${adviceFor(board).game} on the ${board.title}`, detail)));
  if (new URLSearchParams(location.search).get("board") === board.name) input.click();
}

/** @param {Board} board */
function choose(board) {
  history.replaceState(null, "", `?board=${board.name}`);
  const { power, before } = adviceFor(board);
  const rows = board.pins.map(({ pin, leadsTo }) => make("tr", Object.assign(make("th", pin), { scope: "row" }), make("td", leadsTo)));
  element("tbody").replaceChildren(...rows);
  element("#power").textContent = power;
  element("#before").replaceChildren(...bullets(board.warning ? [sentence(board.warning), ...before] : before));
  element("#chosen").hidden = false;
  clearOutcome();
  button.onclick = () => flash(board);
}

/** @param {Board} board */
async function flash(board) {
  clearOutcome();
  list.disabled = button.disabled = true;
  try {
    const port = await navigator.serial.requestPort().catch((error) => {
      if (error.name !== "NotFoundError") throw error;
      throw new Error("no port was chosen. If the board was not listed, try another cable: some carry only power");
    });
    report.progress("calling the bootloader");
    const flasher = await (board.bootloader === "esp" ? import("./esp.js") : import("./line.js"));
    await flasher.flash(board, port, report);

    bar.value = 1;
    element("#stage").textContent = `${adviceFor(board).game} ${board.version} is written and verified.`;
    element("#stage").className = "done";
    element("#after").append(...bullets(adviceFor(board).after));
  } catch (error) {
    clearOutcome();
    element("#failure").textContent = sentence(causeOf(error));
  } finally {
    list.disabled = button.disabled = false;
    button.focus();
  }
}

addEventListener("beforeunload", (event) => list.disabled && event.preventDefault());

if (!("serial" in navigator)) {
  button.disabled = true;
  element("#unable").textContent =
    "This browser has no Web Serial. Use Chrome or Edge on a computer, over HTTPS or on localhost, " +
    "or run the program: breadcade flash.";
}
try {
  await init();
  JSON.parse(boards()).forEach(offer);
} catch (error) {
  element("#unable").textContent = `The list of boards could not be loaded: ${causeOf(error)}`;
}
