// USART0, and a computer at 8N1 on its other end.
// avr8js's own has no buffers, so it can neither overrun nor report a framing error.

import avr8js from "avr8js";

import { isInBootloader } from "./spm.js";

/** @import { Emit } from "./chip.js" */
/** @import { World } from "./main.js" */

const config = avr8js.usart0Config;
const { UCSRA, UCSRB, UBRRL, UBRRH, UDR } = config;
const [RXC, TXC, UDRE, FE, DOR, U2X] = [0x80, 0x40, 0x20, 0x10, 0x08, 0x02];
const [RXEN, TXEN] = [0x10, 0x08];
const FRAMING_ERROR = 256;
/** With this many looks at the flags and no byte moved, a bootloader is waiting. */
const WAITING_POLLS = 3;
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
  #polls = 0;
  /** The processor's registers at the latest poll. */
  #registers = "";
  #isSpinning = false;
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
    cpu.readHooks[UCSRA] = () => {
      if (isInBootloader(cpu, world)) this.#notePoll();
      return cpu.data[UCSRA] | (this.#received[0]?.flags ?? 0);
    };
    cpu.writeHooks[UCSRA] = (value, old) => {
      cpu.data[UCSRA] = (old & ~U2X) | (value & U2X);
      cpu.clearInterruptByFlag(SENT, value);
      return true;
    };
    cpu.writeHooks[UCSRB] = (value) => {
      [RECEIVED, HAS_ROOM, SENT].forEach((each) => cpu.updateInterruptEnable(each, value));
    };
    cpu.readHooks[UDR] = () => {
      this.#polls = 0;
      const byte = this.#received.shift()?.byte ?? 0;
      if (this.#received.length === 0) cpu.clearInterrupt(RECEIVED);
      return byte;
    };
    cpu.writeHooks[UDR] = (byte) => this.#send(byte);
    this.listen();
  }

  #notePoll() {
    const registers = String.fromCharCode(...this.cpu.data.subarray(0, 32));
    // A loop that counts its turns is a timeout, and has to be run unless a byte will end it.
    const isPure = registers === this.#registers;
    this.#isSpinning = ++this.#polls >= WAITING_POLLS && (isPure || !this.#isQuiet());
    this.#registers = registers;
  }

  #isQuiet() {
    return this.world.typed.length + this.#received.length + this.#sending.length === 0;
  }

  /** Whether a bootloader has just looked in vain, and would do only that until the next event. */
  takeIdleSpin() {
    if (!this.#isSpinning) return false;
    this.#isSpinning = false;
    this.#polls = this.#isQuiet() ? this.#polls : 0;
    return true;
  }

  /** Whether a bootloader has said and heard everything, and waits for more. */
  isWaitedOn() {
    return this.#polls >= WAITING_POLLS && this.#isQuiet();
  }

  /** Starts on the typed bytes, unless it is at them already. */
  listen() {
    if (this.#isListening || this.world.typed.length === 0) return;
    this.#isListening = true;
    this.cpu.addClockEvent(() => {
      this.#isListening = false;
      this.#receive(this.world.typed.shift() ?? 0);
      this.listen();
    }, this.#computerByteTime());
  }

  /** @param {number} typed */
  #receive(typed) {
    if (!(this.cpu.data[UCSRB] & RXEN)) return;
    if (!this.#isInTune()) typed = FRAMING_ERROR;
    this.#polls = 0;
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
    this.#polls = 0;
    if (!(cpu.data[UCSRB] & TXEN) || this.#sending.length === 2) {
      return this.emit({ fault: "a byte was written to a USART that was off or full" });
    }
    if (this.#sending.push(byte) === 1) this.#shiftOut();
    else cpu.clearInterrupt(HAS_ROOM);
  }

  #shiftOut() {
    this.cpu.addClockEvent(() => {
      const byte = this.#sending.shift();
      this.emit({ sent: this.#isInTune() ? byte : 0 });
      this.cpu.setInterruptFlag(HAS_ROOM);
      if (this.#sending.length > 0) this.#shiftOut();
      else this.cpu.setInterruptFlag(SENT);
    }, this.#byteTime());
  }

  /** Cycles for ten bits at the firmware's speed. */
  #byteTime() {
    const { data } = this.cpu;
    return 10 * (data[UCSRA] & U2X ? 8 : 16) * (data[UBRRH] * 256 + data[UBRRL] + 1);
  }

  #computerByteTime() {
    return Math.round((16e6 * 10) / this.world.baud);
  }

  /** Whether both ends have one speed. Only a computer in search of a bootloader may miss it. */
  #isInTune() {
    const { world } = this;
    const isInTune = Math.abs(this.#byteTime() / this.#computerByteTime() - 1) <= BAUD_TOLERANCE;
    if (!isInTune && world.bootStart === world.flash.byteLength) {
      this.emit({ fault: `the USART is not at ${world.baud} baud` });
    }
    return isInTune;
  }
}
