// The TWI as a master that writes, and a PCF8574 on its bus.
// avr8js's own finishes each byte at once and raises its flag after a STOP, which the chip does not.

import avr8js from "avr8js";

/** @import { Emit } from "./chip.js" */
/** @import { World } from "./main.js" */

const { TWBR, TWSR, TWDR, TWCR, twiInterrupt } = avr8js.twiConfig;
const [TWINT, TWSTA, TWSTO, TWEN, TWIE] = [0x80, 0x20, 0x10, 0x04, 0x01];
const [STARTED, ADDRESS_ACK, ADDRESS_NACK, DATA_ACK, DATA_NACK, BUS_LOST, IDLE] = [
  0x08, 0x18, 0x20, 0x28, 0x30, 0x38, 0xf8,
];
const [SDA, SCL] = [4, 5];
/** 100 kHz, the most that a PCF8574 is rated for. */
const SHORTEST_CLOCK = 160;

const INTERRUPT = {
  address: twiInterrupt,
  flagRegister: TWCR,
  flagMask: TWINT,
  enableRegister: TWCR,
  enableMask: TWIE,
  constant: true,
};

export class Twi {
  #status = IDLE;
  /** @type {(() => void) | null} */
  #underWay = null;

  /**
   * @param {avr8js.CPU} cpu
   * @param {avr8js.AVRIOPort} port
   * @param {World} world
   * @param {Emit} emit
   */
  constructor(cpu, port, world, emit) {
    this.cpu = cpu;
    this.world = world;
    this.emit = emit;
    cpu.readHooks[TWSR] = () => this.#status | (cpu.data[TWSR] & 3);
    cpu.writeHooks[TWCR] = (value, old) => {
      cpu.data[TWCR] = (value & ~TWINT) | (old & TWINT);
      cpu.clearInterruptByFlag(INTERRUPT, value);
      cpu.updateInterruptEnable(INTERRUPT, value);
      if (!(value & TWEN)) this.#disable();
      else if (value & TWINT) this.#command(value);
      return true;
    };
    this.#watchPins(port);
  }

  /**
   * While the TWI is off the firmware has the pins, and its clocks free a stuck device.
   * @param {avr8js.AVRIOPort} port
   */
  #watchPins(port) {
    let wasLow = false;
    port.addListener(() => {
      if (this.cpu.data[TWCR] & TWEN) return;
      if ([SDA, SCL].some((pin) => port.pinState(pin) === avr8js.PinState.High)) {
        this.emit({ fault: "an I2C line was driven high" });
      }
      const isLow = port.pinState(SCL) === avr8js.PinState.Low;
      if (wasLow && !isLow && this.world.sdaHeldFor > 0) this.world.sdaHeldFor -= 1;
      wasLow = isLow;
    });
  }

  #disable() {
    if (this.#underWay) this.cpu.clearClockEvent(this.#underWay);
    this.#underWay = null;
    this.#status = IDLE;
  }

  /** @param {number} value */
  #command(value) {
    if (this.#underWay) {
      this.emit({ fault: "the TWI was given a command while it was busy" });
    } else if (value & TWSTO) {
      this.#status = IDLE;
      this.#after(1, () => void (this.cpu.data[TWCR] &= ~TWSTO));
    } else if (value & TWSTA) {
      // A START waits for a free bus, for ever if need be.
      if (this.world.sdaHeldFor === 0) this.#after(1, () => this.#report(STARTED));
    } else {
      const byte = this.cpu.data[TWDR];
      this.#after(9, () => this.#report(this.#deliver(byte)));
    }
  }

  /**
   * @param {number} byte
   * @returns {number} the status that follows
   */
  #deliver(byte) {
    const { backpack, sdaHeldFor } = this.world;
    if (sdaHeldFor > 0) return BUS_LOST;
    if (this.#status === STARTED) {
      return backpack !== null && byte === backpack << 1 ? ADDRESS_ACK : ADDRESS_NACK;
    }
    if (backpack === null || ![ADDRESS_ACK, DATA_ACK].includes(this.#status)) return DATA_NACK;
    this.emit({ port: byte });
    return DATA_ACK;
  }

  /**
   * @param {number} clocks
   * @param {() => void} finish
   */
  #after(clocks, finish) {
    const { cpu } = this;
    const clock = 16 + 2 * cpu.data[TWBR] * 4 ** (cpu.data[TWSR] & 3);
    if (clock < SHORTEST_CLOCK) this.emit({ fault: "the I2C clock is over 100 kHz" });
    this.#underWay = cpu.addClockEvent(() => {
      this.#underWay = null;
      finish();
    }, clocks * clock);
  }

  /** @param {number} status */
  #report(status) {
    this.#status = status;
    this.cpu.setInterruptFlag(INTERRUPT);
  }
}
