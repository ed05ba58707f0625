// Stands in for Web Serial, with one port whose far end the test provides.

/**
 * Runs in the page before its own scripts. The test provides `toBoard`, and calls `fromBoard` and
 * `plug`.
 */
export function fakeSerial() {
  const outside = /** @type {any} */ (window);
  const serial = new EventTarget();
  /** @type {ReadableStreamDefaultController | undefined} */
  let incoming;
  let allowed = false;
  let plugged = true;
  const port = {
    /** @type {ReadableStream | null} */
    readable: null,
    /** @type {WritableStream | null} */
    writable: null,
    getInfo: () => ({ usbVendorId: 0x1a86, usbProductId: 0x7523 }),
    async open() {
      port.readable = new ReadableStream({ start: (controller) => void (incoming = controller) });
      port.writable = new WritableStream({ write: (bytes) => outside.toBoard([...bytes]) });
    },
    async close() {},
  };
  outside.fromBoard = (/** @type {number[]} */ bytes) => port.readable && incoming?.enqueue(Uint8Array.from(bytes));
  outside.plug = (/** @type {boolean} */ inside) => {
    plugged = inside;
    if (!plugged) {
      port.readable = null;
      incoming?.error(new DOMException("The device has been lost.", "NetworkError"));
    }
    serial.dispatchEvent(new Event(plugged ? "connect" : "disconnect"));
  };
  Object.assign(serial, {
    getPorts: async () => (allowed && plugged ? [port] : []),
    requestPort: async () => void (allowed = true),
  });
  Object.defineProperty(navigator, "serial", { value: serial });
}
