// USART0, and a computer at 115200 8N1 on its other end.
// avr8js's own has no buffers, so it can neither overrun nor report a framing error.

import avr8js from "avr8js";

/** @import { Emit } from "./chip.js" */
/** @import { World } from "./main.js" */

const config = avr8js.usart0Config;
const { UCSRA, UCSRB, UBRRL, UBRRH, UDR } = config;
const [RXC, TXC, UDRE, FE, DOR, U2X] = [0x80, 0x40, 0x20, 0x10, 0x08, 0x02];
const [RXEN, TXEN] = [0x10, 0x08];
/** Cycles for the computer's ten bits. */
const BYTE_TIME = Math.round((16e6 * 10) / 115200);
const BAUD_TOLERANCE = 0.025;
const RECEIVE_BUFFER = 2;

/**
 * Each flag's enable bit is in the same place in UCSRB.
 * @param {number} address
 * @param {number} mask
 * @param {boolean} constant
 */
const interrupt = (address, mask, constant) => ({
  address,
  flagRegister: UCSRA,
  flagMask: mask,
  enableRegister: UCSRB,
  enableMask: mask,
  constant,
});
const RECEIVED = interrupt(config.rxCompleteInterrupt, RXC, true);
const HAS_ROOM = interrupt(config.dataRegisterEmptyInterrupt, UDRE, true);
const SENT = interrupt(config.txCompleteInterrupt, TXC, false);

export class Usart {
  /** @type {{byte: number, flags: number}[]} */
  #received = [];
  #hasOverrun = false;
  #isListening = false;
  /**
   * The shift register, then the buffer.
   * @type {number[]}
   */
  #sending = [];

  /**
   * @param {avr8js.CPU} cpu
   * @param {World} world
   * @param {Emit} emit
   */
  constructor(cpu, world, emit) {
    this.cpu = cpu;
    this.world = world;
    this.emit = emit;
    cpu.data[UCSRA] = UDRE;
    cpu.readHooks[UCSRA] = () => cpu.data[UCSRA] | (this.#received[0]?.flags ?? 0);
    cpu.writeHooks[UCSRA] = (value, old) => {
      cpu.data[UCSRA] = (old & ~U2X) | (value & U2X);
      cpu.clearInterruptByFlag(SENT, value);
      return true;
    };
    cpu.writeHooks[UCSRB] = (value) => {
      [RECEIVED, HAS_ROOM, SENT].forEach((each) => cpu.updateInterruptEnable(each, value));
    };
    cpu.readHooks[UDR] = () => {
      const byte = this.#received.shift()?.byte ?? 0;
      if (this.#received.length === 0) cpu.clearInterrupt(RECEIVED);
      return byte;
    };
    cpu.writeHooks[UDR] = (byte) => this.#send(byte);
    this.listen();
  }

  /** Starts on the typed bytes, unless it is at them already. */
  listen() {
    if (this.#isListening || this.world.typed.length === 0) return;
    this.#isListening = true;
    this.cpu.addClockEvent(() => {
      this.#isListening = false;
      this.#receive(this.world.typed.shift() ?? 0);
      this.listen();
    }, BYTE_TIME);
  }

  /** @param {number} typed */
  #receive(typed) {
    if (!(this.cpu.data[UCSRB] & RXEN)) return;
    this.#byteTime();
    if (this.#received.length === RECEIVE_BUFFER) {
      this.#hasOverrun = true;
      this.emit({ overrun: null });
      return;
    }
    const flags = (typed > 0xff ? FE : 0) | (this.#hasOverrun ? DOR : 0);
    this.#hasOverrun = false;
    this.#received.push({ byte: typed & 0xff, flags });
    this.cpu.setInterruptFlag(RECEIVED);
  }

  /** @param {number} byte */
  #send(byte) {
    const { cpu } = this;
    if (!(cpu.data[UCSRB] & TXEN) || this.#sending.length === 2) {
      return this.emit({ fault: "a byte was written to a USART that was off or full" });
    }
    if (this.#sending.push(byte) === 1) this.#shiftOut();
    else cpu.clearInterrupt(HAS_ROOM);
  }

  #shiftOut() {
    this.cpu.addClockEvent(() => {
      this.emit({ sent: this.#sending.shift() });
      this.cpu.setInterruptFlag(HAS_ROOM);
      if (this.#sending.length > 0) this.#shiftOut();
      else this.cpu.setInterruptFlag(SENT);
    }, this.#byteTime());
  }

  /** @returns {number} cycles for ten bits at the firmware's rate, which must suit the computer */
  #byteTime() {
    const { data } = this.cpu;
    const cycles = 10 * (data[UCSRA] & U2X ? 8 : 16) * (data[UBRRH] * 256 + data[UBRRL] + 1);
    if (Math.abs(cycles / BYTE_TIME - 1) > BAUD_TOLERANCE) {
      this.emit({ fault: "the USART is not at 115200 baud" });
    }
    return cycles;
  }
}
