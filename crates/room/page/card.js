// One prop's part of the page. Whatever a prop sends goes in as text, never as markup.

import { post } from "./api.js";

/** @typedef {import("./api.js").Prop} Prop */
/**
 * @typedef {object} Desk
 * @property {(question: string, verb: string) => Promise<boolean>} confirm
 * @property {(text: string) => void} notify
 */

const CODE_SHOWN_MS = 15_000;
const HIDDEN = "••••";

const GAMES = {
  decoder: {
    title: "Decoder",
    verb: "code",
    reader: "status",
    pattern: "[0-9]{3,10}",
    hint: "3 to 10 digits",
    choices: { level: ["easy", "medium", "hard", "extra"], lang: ["en", "pl"], lock: ["on", "off"] },
  },
  mastermind: {
    title: "Mastermind",
    verb: "secret",
    reader: "secret",
    pattern: "(?!.*(.).*\\1)[0-9]{4}",
    hint: "4 different digits",
    choices: { level: [], lang: ["en", "sk"], lock: ["on", "off"] },
  },
};

/** @type {Record<string, string>} */
const STATES = { setup: "In setup", ready: "Ready", countdown: "Counting down", game: "In play", won: "Solved", lost: "Lost" };
/** @type {Record<string, string>} */
const GLYPHS = { "█": "wall", "▓": "cursor" };

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} kind
 */
export function find(parent, selector, kind) {
  const found = parent.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @param {number} seconds */
function clock(seconds) {
  const two = (/** @type {number} */ count) => `${Math.floor(count) % 60}`.padStart(2, "0");
  return `${seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : ""}${two(seconds / 60)}:${two(seconds)}`;
}

export class Card {
  #desk;
  #heardAt = 0;
  #hiding = 0;
  /** A release must not overtake its press. @type {Promise<unknown>} */
  #touches = Promise.resolve();

  /**
   * @param {Prop} prop
   * @param {Desk} desk
   */
  constructor(prop, desk) {
    this.prop = prop;
    this.#desk = desk;
    const template = find(document, "template", HTMLTemplateElement);
    this.root = find(document.importNode(template.content, true), ".prop", HTMLElement);
    this.root.ariaLabel = this.#part("h2").textContent = prop.name;
    this.#part(".keys").append(...prop.buttons.map((name) => this.#key(name)));
    this.#listen();
    this.#fitToGame();
  }

  get #game() {
    return GAMES[this.prop.game ?? "decoder"];
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  #listen() {
    const { name } = this.prop;
    const input = find(this.root, "input", HTMLInputElement);
    this.#part(".start").onclick = () => this.#change("start");
    this.#part(".reset").onclick = async () => {
      if (await this.#desk.confirm(`Reset ${name}?${this.prop.solved ? " That ends its win." : ""}`, "Reset")) this.#send("reset");
    };
    this.#part(".solve").onclick = async () => {
      if (await this.#desk.confirm(`Solve ${name}? That opens its lock.`, "Solve")) this.#send("solve");
    };
    this.#part(".show").onclick = () => (this.#hiding ? this.#hideCode() : this.#showCode());
    this.#part(".random").onclick = () => this.#setCode("random");
    this.#part("form").onsubmit = async (event) => {
      event.preventDefault();
      if (await this.#setCode(input.value)) input.value = "";
    };
    for (const select of this.root.querySelectorAll("select")) {
      select.onchange = async () => {
        const line = `${select.name} ${select.value}`;
        const keepsWin = select.name === "lang" || line === "lock off";
        if (!(await (keepsWin ? this.#send(line) : this.#change(line)))) select.value = this.prop.status[select.name] ?? "";
      };
    }
  }

  /** @param {string} name */
  #key(name) {
    const key = element("button", name);
    const set = (/** @type {boolean} */ closed) => {
      if (key.classList.contains("down") === closed) return;
      key.classList.toggle("down", closed);
      this.#touches = this.#touches.then(() => post(`${this.prop.name}/buttons`, `${closed ? "down" : "up"} ${name}`));
    };
    key.onpointerdown = () => set(true);
    key.onkeydown = (event) => void ([" ", "Enter"].includes(event.key) && set(true));
    key.onpointerup = key.onpointerleave = key.onpointercancel = key.onkeyup = () => set(false);
    key.oncontextmenu = (event) => event.preventDefault();
    return key;
  }

  /**
   * Gives the reply if it is `ok`, and else shows it.
   * @param {string} line
   */
  async #send(line) {
    const reply = await post(this.prop.name, line);
    if (reply.startsWith("ok")) return reply;
    this.#desk.notify(`${this.prop.name}: ${reply.replace("error: ", "")}`);
    return undefined;
  }

  /**
   * Sends a command that starts a new round, after asking if a win stands.
   * @param {string} line
   */
  async #change(line) {
    const question = `${this.prop.name} is solved, and this ends its win. Go on?`;
    return !this.prop.solved || (await this.#desk.confirm(question, "End the win")) ? this.#send(line) : undefined;
  }

  /** @param {string} code */
  #setCode(code) {
    this.#hideCode();
    return this.#change(`${this.#game.verb} ${code}`);
  }

  async #showCode() {
    const { reader, verb } = this.#game;
    const code = (await this.#send(reader))?.match(` ${verb}=(\\d+)`)?.[1];
    if (!code) return;
    this.#part("output").textContent = code;
    this.#part(".show").textContent = "Hide";
    clearTimeout(this.#hiding);
    this.#hiding = window.setTimeout(() => this.#hideCode(), CODE_SHOWN_MS);
  }

  #hideCode() {
    clearTimeout(this.#hiding);
    this.#hiding = 0;
    this.#part("output").textContent = HIDDEN;
    this.#part(".show").textContent = "Show";
  }

  #fitToGame() {
    const { title, verb, pattern, hint, choices } = this.#game;
    this.#part(".game").textContent = this.prop.game && title;
    this.#part(".start").hidden = this.prop.game !== "decoder";
    this.#part(".code-name").textContent = verb === "code" ? "Code" : "Secret";
    Object.assign(this.#part("input"), { pattern, placeholder: hint, title: hint, ariaLabel: `New ${verb}` });
    for (const [name, values] of Object.entries(choices)) {
      this.#part(`[name=${name}]`).replaceChildren(...values.map((value) => new Option(value)));
    }
    this.#hideCode();
  }

  /** @param {Prop} prop */
  update(prop) {
    const old = this.prop;
    this.prop = prop;
    this.#heardAt = performance.now();
    const { status } = prop;
    if (prop.game !== old.game) this.#fitToGame();
    // A new round may have a new code.
    if (status.state !== old.status.state) this.#hideCode();

    this.root.classList.toggle("offline", !prop.online);
    this.root.classList.toggle("solved", prop.solved);
    const offline = prop.solved ? "Offline, was solved" : "Offline";
    this.#part(".state").textContent = prop.online ? (STATES[status.state ?? ""] ?? "Online") : offline;
    this.#part(".trouble").textContent = prop.trouble;
    const lives = status.lives && `Lives ${status.lives} of 3`;
    this.#part(".progress").textContent = lives ?? (status.try ? `Tries ${status.try} of 10` : "");
    this.#part(".lock").textContent = prop.online ? (status.lock === "on" ? "Locked" : "Not locked") : "";
    this.#part(".lock").classList.toggle("unlocked", status.lock !== "on");
    for (const select of this.root.querySelectorAll("select")) {
      const value = status[select.name];
      if (select.parentElement) select.parentElement.hidden = value === undefined;
      // Setting it shuts a list that is open, so that waits for a real change.
      if (old === prop || prop.game !== old.game || value !== old.status[select.name]) select.value = value ?? "";
    }
    this.#drawFace();
    const time = (/** @type {number} */ at) => new Date(at * 1000).toTimeString().slice(0, 8);
    this.#part(".events").replaceChildren(...prop.events.map((event) => element("li", `${time(event.time)} ${event.text}`)));
    this.tick();
  }

  #drawFace() {
    const { lcd, leds } = this.prop;
    const rows = lcd.map((text) => {
      const row = element("div", "");
      row.append(...[...text].map((letter) => element("span", letter, GLYPHS[letter])));
      return row;
    });
    this.#part(".lcd").replaceChildren(...rows);
    this.#part(".lcd").ariaLabel = `Display: ${lcd.join(" / ")}`;
    this.#part(".leds").replaceChildren(...leds.map((colour) => element("span", "", colour)));
    this.#part(".leds").ariaLabel = `LEDs: ${leds.join(" ")}`;
  }

  /** Moves the clock on. */
  tick() {
    const seconds = this.prop.seconds_since_reset;
    const since = (performance.now() - this.#heardAt) / 1000;
    this.#part(".clock").textContent = seconds === null ? "" : `${clock(seconds + since)} since reset`;
  }
}
