// Web Serial behind calls that never wait, as the arcade runs a frame at a time.

const BAUD_RATE = 38400;

/** The serial ports that the player has allowed this page to use. */
export class Ports {
  /** @type {SerialPort[]} */
  #allowed = [];
  /** The port opened last. @type {Cable | undefined} */
  #cable;
  /** Called when there is something new to read or to list. */
  wake = () => {};

  constructor() {
    if (this.supported()) {
      navigator.serial.addEventListener("connect", () => this.#reconnect());
      navigator.serial.addEventListener("disconnect", () => this.#refresh());
      this.#refresh();
    }
  }

  supported() {
    return "serial" in navigator;
  }

  names() {
    const kinds = this.#allowed.map(kind);
    return kinds.map((name, index) => {
      const twins = kinds.slice(0, index).filter((earlier) => earlier === name).length;
      return twins ? `${name} (${twins + 1})` : name;
    });
  }

  /** Opens the browser's own port chooser. Closing it without a choice changes nothing. */
  ask() {
    const refresh = () => this.#refresh();
    navigator.serial.requestPort().then(refresh, refresh);
  }

  /** @param {string} name */
  open(name) {
    const port = this.#named(name);
    if (!port) return undefined;
    this.#cable = new Cable(name, () => this.wake(), this.#cable?.closed);
    this.#cable.plugInto(port);
    return this.#cable;
  }

  /** @param {string} name */
  #named(name) {
    return this.#allowed.find((_, index) => this.names()[index] === name);
  }

  async #reconnect() {
    await this.#refresh();
    const port = this.#cable && this.#named(this.#cable.name);
    if (port && this.#cable?.state === "lost") this.#cable.plugInto(port);
  }

  async #refresh() {
    this.#allowed = await navigator.serial.getPorts().catch(() => []);
    this.wake();
  }
}

/**
 * Browsers hide a port's name, but not its USB identity, which stays the same across a replug.
 * @param {SerialPort} port
 */
function kind(port) {
  const { usbVendorId, usbProductId } = port.getInfo();
  const hex = (id = 0) => id.toString(16).padStart(4, "0");
  return usbVendorId === undefined ? "Serial port" : `USB ${hex(usbVendorId)}:${hex(usbProductId)}`;
}

/** A port in use. It outlives an unplugged port, and takes up the one that comes back. */
class Cable {
  /** @type {"opening" | "open" | "busy" | "lost"} */
  state = "opening";
  /** @type {number[]} */
  #received = [];
  /** @type {ReadableStreamDefaultReader<Uint8Array> | undefined} */
  #reader;
  /** @type {WritableStreamDefaultWriter<Uint8Array> | undefined} */
  #writer;
  #closing = false;

  /**
   * @param {string} name
   * @param {() => void} wake
   * @param {Promise<void>} free settles once the cable before this one has let go of its port
   */
  constructor(name, wake, free = Promise.resolve()) {
    this.name = name;
    this.wake = wake;
    this.closed = free;
  }

  /** @param {SerialPort} port */
  plugInto(port) {
    if (this.#closing) return;
    this.state = "opening";
    this.closed = this.closed.then(() => this.#serve(port)).finally(this.wake);
  }

  take() {
    return Uint8Array.from(this.#received.splice(0));
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    // The bytes are a view of the arcade's memory, so they are copied. A lost port fails the read too.
    this.#writer?.write(bytes.slice()).catch(() => {});
  }

  close() {
    this.#closing = true;
    this.#reader?.cancel().catch(() => {});
  }

  /** @param {SerialPort} port */
  async #serve(port) {
    try {
      await port.open({ baudRate: BAUD_RATE, bufferSize: 4096 });
    } catch {
      this.state = "busy";
      return;
    }
    this.#writer = port.writable?.getWriter();
    this.state = "open";
    this.wake();
    // After a framing error the port has a fresh stream; once it is unplugged it has none.
    while (port.readable && !this.#closing) {
      this.#reader = port.readable.getReader();
      await this.#read(this.#reader).catch(() => {});
      this.#reader.releaseLock();
    }
    this.state = "lost";
    this.#writer?.releaseLock();
    this.#writer = undefined;
    await port.close().catch(() => {});
  }

  /** @param {ReadableStreamDefaultReader<Uint8Array>} reader */
  async #read(reader) {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      this.#received.push(...chunk.value);
      this.wake();
    }
    this.#closing = true;
  }
}
