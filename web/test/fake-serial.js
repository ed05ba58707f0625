// Stands in for Web Serial, with one USB adapter whose far end the test provides.
//
// It is as unkind as Chromium on Linux and macOS: a replugged adapter is a new object, one without a
// serial number has to be chosen again, and every refusal by the system is the same NetworkError.

/** @typedef {{ usbVendorId: number, usbProductId: number, hasSerialNumber: boolean }} Adapter */

/** @type {Adapter} */
export const CH340 = { usbVendorId: 0x1a86, usbProductId: 0x7523, hasSerialNumber: false };
/** @type {Adapter} */
export const FT232 = { usbVendorId: 0x0403, usbProductId: 0x6001, hasSerialNumber: true };

/**
 * Runs in the page before its own scripts. The test provides `toBoard`, `portOpened` and
 * `portClosed`, calls `fromBoard` and `plug`, sets `isPortTaken`, and reads `signals`.
 * @param {Adapter} adapter
 */
export function fakeSerial({ hasSerialNumber, ...info }) {
  const outside = /** @type {any} */ (window);
  const serial = new EventTarget();
  /** @param {string} name @param {string} message */
  const error = (name, message) => new DOMException(message, name);

  class Port extends EventTarget {
    isOpen = false;
    isLost = false;
    /** @type {ReadableStream | null} */
    #readable = null;
    /** @type {WritableStream | null} */
    #writable = null;
    /** @type {ReadableStreamDefaultController | undefined} */
    #incoming;

    getInfo() {
      return info;
    }

    get readable() {
      if (!this.isOpen || this.isLost) return null;
      return (this.#readable ??= new ReadableStream({
        start: (controller) => void (this.#incoming = controller),
        cancel: () => void (this.#readable = null),
      }));
    }

    get writable() {
      if (!this.isOpen || this.isLost) return null;
      return (this.#writable ??= new WritableStream({
        write: async (bytes) => {
          if (this.isLost) throw error("NetworkError", "The device has been lost.");
          await outside.toBoard([...bytes]);
        },
      }));
    }

    /** @param {SerialOptions} options */
    async open(options) {
      if (this.isOpen) throw error("InvalidStateError", "The port is already open.");
      if (this.isLost || outside.isPortTaken) throw error("NetworkError", "Failed to open serial port.");
      await outside.portOpened(options);
      this.isOpen = true;
    }

    async close() {
      if (!this.isOpen) throw error("InvalidStateError", "The port is already closed.");
      if (this.#readable?.locked || this.#writable?.locked) throw new TypeError("Cannot cancel a locked stream");
      this.isOpen = false;
      this.#readable = this.#writable = null;
      if (!this.isLost) await outside.portClosed();
    }

    /** @param {SerialOutputSignals} signals */
    async setSignals(signals) {
      if (!this.isOpen) throw error("InvalidStateError", "The port is closed.");
      if (this.isLost) throw error("NetworkError", "Failed to set control signals.");
      outside.signals.push(signals);
    }

    /** @param {number[]} bytes */
    receive(bytes) {
      if (this.readable) this.#incoming?.enqueue(Uint8Array.from(bytes));
    }

    lose() {
      if (this.#readable) this.#incoming?.error(error("NetworkError", "The device has been lost."));
      if (this.isOpen) outside.portClosed();
      this.isLost = true;
      this.#readable = this.#writable = null;
    }
  }

  let port = new Port();
  let isAllowed = false;
  outside.signals = [];
  outside.fromBoard = (/** @type {number[]} */ bytes) => port.receive(bytes);
  outside.plug = (/** @type {boolean} */ inside) => {
    if (inside) port = new Port();
    else port.lose();
    for (const target of isAllowed ? [port, serial] : []) target.dispatchEvent(new Event(inside ? "connect" : "disconnect"));
    isAllowed &&= hasSerialNumber;
  };
  Object.assign(serial, {
    getPorts: async () => (isAllowed && !port.isLost ? [port] : []),
    async requestPort() {
      if (!navigator.userActivation.isActive) throw error("SecurityError", "Must be handling a user gesture.");
      if (port.isLost) throw error("NotFoundError", "No port selected by the user.");
      isAllowed = true;
      return port;
    },
  });
  Object.defineProperty(navigator, "serial", { value: serial });
}
