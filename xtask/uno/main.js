// Runs an ATmega328P for xtask/src/uno, which owns the parts around it.
// Each line in is a JSON list of requests. Each line out is the events that they caused.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { Chip } from "./chip.js";

/**
 * All that is outside the chip, and so outlives a reset.
 * @typedef {object} World
 * @property {Uint8Array} eeprom
 * @property {number} closedPins the pins of port D that a button holds low
 * @property {number[]} typed bytes on their way to the USART; 256 is a framing error
 * @property {number[]} noise what the ADC will read, round and round
 * @property {number | null} backpack the I2C address that answers
 * @property {number} sdaHeldFor how many clocks a device needs before it lets SDA go
 * @property {number} awake cycles not spent asleep
 * @property {number} mainStack the deepest stack outside a handler, in bytes
 * @property {number} handlerStack the most that a handler has added to it
 * @property {[number, Record<string, unknown>][]} events each with its cycle
 */

/**
 * @typedef {{op: "reset", eeprom: number[], noise: number[]}
 *   | {op: "run", until: number}
 *   | {op: "buttons", closed: number}
 *   | {op: "type", bytes: number[]}
 *   | {op: "backpack", address: number | null}
 *   | {op: "hold_sda", clocks: number}
 *   | {op: "freeze", cycles: number}} Request
 */

/** @param {string} hex the text of an Intel HEX file */
function load(hex) {
  const flash = new Uint8Array(32 * 1024).fill(0xff);
  for (const line of hex.trim().split(/\s+/)) {
    const record = Buffer.from(line.slice(1), "hex");
    const isData = record[3] === 0;
    if (isData) flash.set(record.subarray(4, -1), record.readUInt16BE(1));
  }
  return new Uint16Array(flash.buffer);
}

const program = load(readFileSync(process.argv[2], "ascii"));

/** @type {World} */
const world = {
  eeprom: new Uint8Array(1024),
  closedPins: 0,
  typed: [],
  noise: [0],
  backpack: null,
  sdaHeldFor: 0,
  awake: 0,
  mainStack: 0,
  handlerStack: 0,
  events: [],
};
let chip = new Chip(program, world, 0);

/** @param {Request} request */
function serve(request) {
  switch (request.op) {
    case "reset":
      world.eeprom.set(request.eeprom);
      world.noise = request.noise;
      world.typed = [];
      chip = new Chip(program, world, chip.cpu.cycles);
      break;
    case "run":
      while (!chip.run(request.until)) {
        world.events.push([chip.cpu.cycles, { watchdog: null }]);
        chip = new Chip(program, world, chip.cpu.cycles);
      }
      break;
    case "buttons":
      world.closedPins = request.closed;
      chip.updateButtons();
      break;
    case "type":
      world.typed = world.typed.concat(request.bytes);
      chip.usart.listen();
      break;
    case "backpack":
      world.backpack = request.address;
      break;
    case "hold_sda":
      world.sdaHeldFor = request.clocks;
      break;
    case "freeze":
      chip.frozenUntil = chip.cpu.cycles + request.cycles;
      break;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {Request[]} */
  const requests = JSON.parse(line);
  requests.forEach(serve);
  const stack = world.mainStack + world.handlerStack;
  const reply = { events: world.events.splice(0), awake: world.awake, stack };
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
