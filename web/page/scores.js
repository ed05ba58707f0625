// Records the score of a Match-3 game whose tab has gone, however it went.
//
// A browser may discard a hidden tab without running any of its code. So each tab keeps a note of
// its score under `breadcade/v1/in-play/TAB`, and holds a lock of that name for as long as it lives.
// Any tab that finds a note without its owner enters the score. Tabs that close together write only
// their own notes, so none overwrites another.

import { PREFIX } from "./storage.js";

const NOTES = `${PREFIX}in-play/`;

/** @typedef {{ mode: number, name: string, score: number, closed?: boolean }} Note */

export class Scores {
  #key = NOTES + crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** @type {Note | undefined} */
  #note;

  /** Settles once other tabs can tell that this one lives. */
  claim() {
    return new Promise((claimed) => {
      const holdForEver = () => new Promise(() => claimed(undefined));
      (navigator.locks?.request(this.#key, holdForEver) ?? Promise.reject()).catch(claimed);
    });
  }

  /**
   * @param {number} mode
   * @param {string} name
   * @param {number} score
   */
  note(mode, name, score) {
    this.#write({ mode, name, score });
  }

  forget() {
    this.#write(undefined);
  }

  /** The tab is closing. Returns whether it leaves a score for another to enter. */
  leave() {
    return this.#note !== undefined && this.#write({ ...this.#note, closed: true });
  }

  /**
   * Enters the scores of the tabs that have gone.
   * @param {(note: Note) => boolean} enter says whether the note is dealt with
   */
  async collect(enter) {
    /** @param {string} key @param {boolean} isOrphan */
    const take = (key, isOrphan) => {
      const note = parse(localStorage.getItem(key));
      if (note && (isOrphan || note.closed) && enter(note)) localStorage.removeItem(key);
    };
    try {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith(NOTES) && key !== this.#key)) {
        // There are no locks over plain HTTP, so there only a tab that said so is known to be gone.
        if (navigator.locks) await navigator.locks.request(key, { ifAvailable: true }, (lock) => take(key, !!lock));
        else take(key, false);
      }
    } catch {
      // Storage that is switched off holds no notes.
    }
  }

  /** @param {Note | undefined} note */
  #write(note) {
    this.#note = note;
    try {
      if (note) localStorage.setItem(this.#key, JSON.stringify(note));
      else localStorage.removeItem(this.#key);
      return true;
    } catch {
      return false;
    }
  }
}

/**
 * @param {string | null} text
 * @returns {Note | undefined}
 */
function parse(text) {
  try {
    const note = JSON.parse(text ?? "");
    return typeof note.name === "string" && [note.mode, note.score].every(Number.isInteger) ? note : undefined;
  } catch {
    return undefined;
  }
}
