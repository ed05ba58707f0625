// Web Serial behind calls that never wait, as the arcade runs a frame at a time.

import { Banner } from "./banner.js";
import { causeOf } from "./dom.js";
import { isBusyOrForbidden, pause } from "./port.js";
import { text } from "./words.js";

const RETRY_MS = 1000;

/** The serial ports that the player has allowed this page to use. */
export class Ports {
  /** @type {SerialPort[]} */
  #allowed = [];
  /** The port opened last. @type {Cable | undefined} */
  #cable;
  /** Whether a port is the one of that cable, come back. @type {(port: SerialPort) => boolean} */
  #isReplugged = () => false;
  #banner = new Banner();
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
    navigator.serial.requestPort().then(
      (chosen) => this.#reconnect((port) => port === chosen),
      () => {},
    );
  }

  /**
   * @param {string} name
   * @param {number} baudRate
   */
  open(name, baudRate) {
    const port = this.#allowed[this.names().indexOf(name)];
    if (!port) return undefined;
    // A port comes back as a new object, which must not be confused with a twin that never left.
    const others = this.#allowed.filter((other) => other !== port);
    this.#isReplugged = (other) => kind(other) === kind(port) && !others.includes(other);
    this.#cable = new Cable(name, baudRate, () => this.#cableHasNews(), this.#cable?.closed);
    this.#cable.plugInto(port);
    return this.#cable;
  }

  /**
   * Outside Windows, Chromium remembers only an adapter that has a serial number, which a CH340 has
   * not. Once that is unplugged the page hears no more of it, until the player chooses it again.
   */
  #cableHasNews() {
    if (this.#cable?.state === "lost") {
      // The port may have come back while the cable was still letting go of it.
      this.#reconnect();
      this.#banner.show(() => text("page-adapter-forgotten"), () => text("page-choose-again"), () => this.ask());
    } else {
      this.#banner.hide();
    }
    this.wake();
  }

  async #reconnect(isWanted = this.#isReplugged) {
    await this.#refresh();
    const port = this.#allowed.find(isWanted);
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
  return usbVendorId === undefined ? text("page-serial-port") : `USB ${hex(usbVendorId)}:${hex(usbProductId)}`;
}

/** A port in use. It outlives an unplugged port, and takes up the one that comes back. */
class Cable {
  /** @type {"opening" | "open" | "refused" | "lost" | "closed"} */
  state = "opening";
  /** Why the port was last refused. */
  refusal = "";
  /** @type {number[]} */
  #received = [];
  /** @type {ReadableStreamDefaultReader<Uint8Array> | undefined} */
  #reader;
  /** @type {WritableStreamDefaultWriter<Uint8Array> | undefined} */
  #writer;

  /**
   * @param {string} name
   * @param {number} baudRate
   * @param {() => void} wake
   * @param {Promise<void>} free settles once the cable before this one has let go of its port
   */
  constructor(name, baudRate, wake, free = Promise.resolve()) {
    this.name = name;
    this.baudRate = baudRate;
    this.wake = wake;
    this.closed = free;
  }

  /** @param {SerialPort} port */
  plugInto(port) {
    this.#become("opening");
    this.closed = this.closed.then(() => this.#serve(port));
  }

  take() {
    return Uint8Array.from(this.#received.splice(0));
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    // A lost port fails the read too.
    this.#writer?.write(bytes).catch(() => {});
  }

  close() {
    this.#become("closed");
    this.#reader?.cancel().catch(() => {});
  }

  #isWanted() {
    return this.state !== "closed";
  }

  /** @param {Cable["state"]} state */
  #become(state) {
    if (!this.#isWanted()) return;
    this.state = state;
    this.wake();
  }

  /** @param {SerialPort} port */
  async #serve(port) {
    if (await this.#open(port)) {
      this.#writer = port.writable?.getWriter();
      this.#become("open");
      // After a framing error the port has a fresh stream; once it is unplugged it has none.
      while (port.readable && this.#isWanted()) {
        this.#reader = port.readable.getReader();
        await this.#read(this.#reader).catch(() => {});
        this.#reader.releaseLock();
      }
      this.#writer?.releaseLock();
      this.#writer = undefined;
      await port.close().catch(() => {});
    }
    this.#become("lost");
  }

  /**
   * Tries for as long as the port is there and wanted.
   * @param {SerialPort} port
   */
  async #open(port) {
    while (this.#isWanted() && (await navigator.serial.getPorts()).includes(port)) {
      try {
        await port.open({ baudRate: this.baudRate, bufferSize: 4096 });
        return true;
      } catch (error) {
        this.refusal = isBusyOrForbidden(error)
          ? text("page-port-refused", { port: this.name })
          : text("page-port-failed", { port: this.name, cause: causeOf(error) });
        this.#become("refused");
        await pause(RETRY_MS);
      }
    }
    return false;
  }

  /** @param {ReadableStreamDefaultReader<Uint8Array>} reader */
  async #read(reader) {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      this.#received.push(...chunk.value);
      this.wake();
    }
  }
}
