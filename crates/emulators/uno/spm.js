// Self-programming of the flash, which avr8js lacks and a bootloader lives by.

/** @import avr8js from "avr8js" */
/** @import { Emit } from "./chip.js" */
/** @import { World } from "./main.js" */

const SPMCSR = 0x57;
const [SPMEN, PGERS, PGWRT, RWWSRE, RWWSB] = [0x01, 0x02, 0x04, 0x10, 0x40];
const PAGE_WORDS = 64;
/** The datasheet's longest erase or write, 4.5 ms. */
const PAGE_TIME = 72_000;

/**
 * @param {avr8js.CPU} cpu
 * @param {World} world
 */
export const isInBootloader = (cpu, world) => 2 * cpu.pc >= world.bootStart;

export class SelfProgramming {
  #buffer = new Uint16Array(PAGE_WORDS).fill(0xffff);

  /**
   * @param {avr8js.CPU} cpu
   * @param {World} world
   * @param {Emit} emit
   */
  constructor(cpu, world, emit) {
    this.cpu = cpu;
    this.world = world;
    this.emit = emit;
  }

  /** Does what an SPM instruction in the boot section does. */
  execute() {
    const { data, dataView, progMem } = this.cpu;
    const word = (dataView.getUint16(30, true) >> 1) % progMem.length;
    const first = word - (word % PAGE_WORDS);
    const order = data[SPMCSR] & ~RWWSB;
    data[SPMCSR] = 0;
    if (order === SPMEN) {
      this.#buffer[word - first] &= dataView.getUint16(0, true);
    } else if (order === (SPMEN | PGERS)) {
      this.#change(first, () => 0xffff);
    } else if (order === (SPMEN | PGWRT)) {
      this.#change(first, (old, at) => old & this.#buffer[at]);
      this.#buffer.fill(0xffff);
    } else if (order === (SPMEN | RWWSRE)) {
      this.#buffer.fill(0xffff);
    }
  }

  /**
   * @param {number} first the page's first word
   * @param {(old: number, at: number) => number} change
   */
  #change(first, change) {
    const { cpu } = this;
    // An Arduino's lock bits keep the bootloader from its own section.
    if (2 * first >= this.world.bootStart) return;
    const page = cpu.progMem.subarray(first, first + PAGE_WORDS);
    page.set(page.map(change));
    this.emit({ page: [2 * first, [...new Uint8Array(page.slice().buffer)]] });
    cpu.data[SPMCSR] = SPMEN | RWWSB;
    cpu.addClockEvent(() => void (cpu.data[SPMCSR] = RWWSB), PAGE_TIME);
  }
}
