// An emulated board on a pseudo-terminal, and the cable from there to a page's Web Serial.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { constants, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { ReadStream } from "node:tty";
import { fakeSerial } from "./fake-serial.js";
import { PATIENCE_MS } from "./visitor.js";

/** @param {string} path from the `crates` folder */
export const readCrateFile = (path) => readFileSync(new URL(`../../crates/${path}`, import.meta.url));

export class Board {
  /** The settings of each opening of its port by a page. @type {SerialOptions[]} */
  openings = [];
  /** The cable is pulled once the page has sent this many more bytes. */
  bytesBeforePull = Infinity;
  #path;
  /** @type {ReadStream | undefined} */
  #line;

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
  }

  /**
   * Runs `cargo xtask emulate` until `test` ends.
   * @param {import("node:test").TestContext} test
   * @param {string} command what follows `emulate`
   * @param {Record<string, Uint8Array>} files that the command names, and what they hold at first
   */
  static async emulate(test, command, files = {}) {
    assert(process.env.XTASK, "XTASK must name the xtask program; cargo xtask web --test sets it");
    const folder = mkdtempSync(join(tmpdir(), "breadcade-"));
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    const words = ["emulate", ...command.split(" "), "--pty"];
    const emulator = spawn(process.env.XTASK, words, { cwd: folder, stdio: ["pipe", "pipe", "inherit"] });
    const ended = once(emulator, "exit").then(() => [""]);
    const [path] = await Promise.race([once(createInterface(emulator.stdout), "line"), ended]);
    const board = new Board(path);
    test.after(async () => {
      board.#close();
      emulator.kill();
      await ended;
      rmSync(folder, { recursive: true });
    });
    assert.match(path, /^\/dev\/pts\//, `the emulator named no port for: ${command}`);
    return board;
  }

  /**
   * @param {import("playwright-core").BrowserContext} profile
   * @param {import("./fake-serial.js").Adapter} adapter
   */
  async plugInto(profile, adapter) {
    await profile.exposeBinding("portOpened", ({ page }, /** @type {SerialOptions} */ options) => {
      this.openings.push(options);
      // A stream hands over all that has piled up, so a slow page is not given one packet a frame.
      const line = this.#open(options.baudRate);
      line.forEach((bytes) => page.evaluate(`fromBoard([${[...bytes]}])`)).catch(() => {});
    });
    await profile.exposeFunction("portClosed", () => this.#close());
    await profile.exposeBinding("toBoard", async ({ page }, /** @type {number[]} */ bytes) => {
      this.#line?.write(Buffer.from(bytes.slice(0, this.bytesBeforePull)));
      this.bytesBeforePull -= bytes.length;
      if (this.bytesBeforePull > 0) return;
      this.bytesBeforePull = Infinity;
      await page.evaluate("plug(false)");
    });
    await profile.addInitScript(fakeSerial, adapter);
  }

  /** Asks an LCD game's console for its status, until it has started and answers. */
  async status() {
    const line = this.#open(115200);
    let heard = "";
    line.on("data", (bytes) => (heard += bytes));
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(1500)) {
      const reply = /^(ok .*)\r?\n/m.exec(heard);
      if (reply) return reply[1];
      line.write("\nstatus\n");
    }
    assert.fail(`the game never answered; the board said:\n${heard}`);
  }

  /** @param {number} baud */
  #open(baud) {
    this.#close();
    const fd = openSync(this.#path, constants.O_RDWR | constants.O_NOCTTY);
    execFileSync("stty", [`${baud}`, "raw", "-echo"], { stdio: [fd, "ignore", "inherit"] });
    this.#line = new ReadStream(fd, { writable: true });
    // The other end hangs up when the emulator is stopped.
    return this.#line.on("error", () => {});
  }

  #close() {
    this.#line?.destroy();
    this.#line = undefined;
  }
}
