// Keeps each board's memory in local storage, as Base64 under `breadcade/v1/NAME`.
//
// A memory writes through, so a board acknowledges only what is stored. Before a board runs, the
// arcade asks whether another tab has written, and reads the memory again if so.

import { Banner } from "./banner.js";
import { text } from "./words.js";

export const PREFIX = "breadcade/v1/";

/**
 * Storage that is switched off holds nothing, and says so at the first write.
 * @param {string} name
 */
function read(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * Throws an error whose message is for the player.
 * @param {string} name
 * @param {string} value
 */
function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new Error(isFull ? text("page-storage-full") : text("page-storage-off"));
  }
}

/** @param {string} base64 */
function decode(base64) {
  try {
    return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  } catch {
    return undefined;
  }
}

export class Storage {
  /** @type {Map<string, Banner>} */
  #banners = new Map();
  /** Called when an entry may have changed. */
  wake = () => {};

  constructor() {
    addEventListener("storage", () => this.wake());
  }

  /**
   * @param {string} name
   * @param {number} length
   */
  open(name, length) {
    const entry = new Entry(name, length);
    const banner = this.#banners.get(name) ?? new Banner();
    this.#banners.set(name, banner);
    if (entry.bytes) {
      banner.hide();
    } else {
      const problem = () => text("page-damaged-banner", { name });
      banner.show(problem, () => text("page-start-afresh"), () => {
        entry.setAside();
        banner.hide();
        this.wake();
      });
    }
    return entry;
  }

  /** @param {string} name */
  recallText(name) {
    return read(name) ?? undefined;
  }

  keepText = write;
}

/** One memory, as one board last saw it. */
class Entry {
  #name;
  #seen;

  /**
   * @param {string} name
   * @param {number} length
   */
  constructor(name, length) {
    this.#name = name;
    this.#seen = read(name);
    const bytes = this.#seen === null ? new Uint8Array(length).fill(0xff) : decode(this.#seen);
    /** What it held when it was opened, unless that is damaged. */
    this.bytes = bytes?.length === length ? bytes : undefined;
  }

  hasChanged() {
    return read(this.#name) !== this.#seen;
  }

  /** @param {Uint8Array} bytes */
  store(bytes) {
    if (this.hasChanged()) throw new Error(text("page-other-tab"));
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    write(this.#name, base64);
    this.#seen = base64;
  }

  /** Moves a damaged entry to `damaged/NAME`, unless another tab has replaced it meanwhile. */
  setAside() {
    if (this.#seen === null || this.hasChanged()) return;
    localStorage.removeItem(PREFIX + this.#name);
    try {
      write(`damaged/${this.#name}`, this.#seen);
    } catch {
      // The player has chosen to start afresh, with or without room for a copy.
    }
  }
}
