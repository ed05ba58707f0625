// Keeps each board's memory in local storage, as Base64 under `breadcade/v1/NAME`.

const PREFIX = "breadcade/v1/";

export class Storage {
  /** What this tab last read or wrote under each name. @type {Map<string, string | null>} */
  #known = new Map();

  /**
   * Throws if storage is switched off or the entry is not Base64.
   * @param {string} name
   * @returns {Uint8Array | undefined}
   */
  load(name) {
    const text = localStorage.getItem(PREFIX + name);
    this.#known.set(name, text);
    return text === null ? undefined : Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
  }

  /**
   * Throws if storage is full, or rather than overwrite what another tab has saved.
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  store(name, bytes) {
    if (localStorage.getItem(PREFIX + name) !== this.#known.get(name)) {
      throw new Error("another tab has saved since this one opened; reload to catch up with it");
    }
    const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    localStorage.setItem(PREFIX + name, text);
    this.#known.set(name, text);
  }
}
