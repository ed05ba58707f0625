// Starts the arcade on the page's canvas, and gives it what only the browser has.

import init, { start } from "./breadcade.js";
import { Ports } from "./serial.js";
import { Storage } from "./storage.js";

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const query = new URLSearchParams(location.search);

const page = {
  storage: new Storage(),
  ports: new Ports(),
  /** @param {string} name */
  option: (name) => query.get(name) ?? undefined,
  randomWord: () => crypto.getRandomValues(new Uint32Array(1))[0],
  now: () => performance.now(),
  /** Tells a screen reader what the canvas shows. @param {string} text */
  describe(text) {
    element("#screen").textContent = text;
  },
  toggleFullScreen() {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen?.();
    change?.catch(() => {});
  },
};

try {
  await init();
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const arcade = await start(canvas, page);
  page.ports.wake = () => arcade.wake();

  // The arcade sees input a frame later, so it is told here when the input really happened.
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, (event) => arcade.pressed(event.timeStamp), { capture: true });
  }
  for (const type of ["keyup", "pointerup"]) {
    addEventListener(type, (event) => arcade.released(event.timeStamp), { capture: true });
  }
  addEventListener("beforeunload", (event) => arcade.has_unsaved_game() && event.preventDefault());
  addEventListener("pagehide", (event) => event.persisted || arcade.shut_down());

  element("#message").remove();
  canvas.focus();
} catch (error) {
  const cause = error instanceof Error ? error.message : error;
  element("#message").textContent = `Breadcade could not start: ${cause}`;
}
