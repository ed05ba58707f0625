// What both pages know about a Web Serial port.

import { causeOf } from "./dom.js";

/**
 * Whether a port's `open` threw the one error that the standard gives for whatever the system refuses.
 * @param {unknown} error
 */
export const isBusyOrForbidden = (error) => error instanceof DOMException && error.name === "NetworkError";

/**
 * For the flashing page, the end of a sentence about a port whose `open` threw `error`.
 * @param {unknown} error
 */
export function whyNotOpen(error) {
  return isBusyOrForbidden(error)
    ? "is busy or forbidden, and the browser does not say which: close any serial monitor or tab that has it open, " +
        "and on Linux join the dialout group"
    : `cannot be opened (${causeOf(error)})`;
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));
