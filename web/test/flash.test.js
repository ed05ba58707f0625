// The flashing page, against the emulated boards in their bootloaders.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Board, readCrateFile } from "./board.js";
import { CH340 } from "./fake-serial.js";
import { PATIENCE_MS, Visitor, openSite } from "./visitor.js";

const VERIFIED = /is written and verified/;
const MATCH3_SAVES = readCrateFile("sim/tests/match3/fixtures/flash-v1.bin");

const site = await openSite();
after(() => site.close());

/**
 * Opens the page with `board` plugged in, and chooses the board with this label.
 * @param {import("node:test").TestContext} t
 * @param {Board} board
 * @param {RegExp} label
 */
async function arrive(t, board, label) {
  const profile = await site.profile(t);
  await board.plugInto(profile, CH340);
  const page = await profile.newPage();
  await page.goto("flash/");
  await page.getByRole("radio", { name: label }).check();
  return page;
}

/**
 * Presses the button, and returns how that ends.
 * @param {import("playwright-core").Page} page
 */
async function flash(page) {
  await page.getByRole("button", { name: "Choose the port and flash" }).click();
  const outcome = page.locator("#stage.done, #failure:not(:empty)");
  return (await outcome.textContent({ timeout: 3 * PATIENCE_MS })) ?? "";
}

/**
 * esptool-js gives a chip as little as 0.1 s by this clock, and an emulator on a busy computer needs more.
 * @param {import("playwright-core").Page} page
 */
const slowTheClock = (page) => page.evaluate("void (Date.now = () => performance.now() / 20)");

/** @param {import("playwright-core").Page} page */
const hasLoadedEsptool = (page) => page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.endsWith("/esptool.js")));

test("an Uno shows its wiring, is flashed, and then plays with its old settings", async (t) => {
  const memory = readCrateFile("sim/tests/fixtures/mastermind-v1.mem");
  const board = await Board.emulate(t, "mastermind-uno --bootloader --flash flash --memory memory", { memory });
  const page = await arrive(t, board, /Uno/);
  await page.getByRole("row", { name: /^D2 the ENTER button/ }).waitFor();
  await page.getByText(/If a lock is wired/).waitFor();

  assert.match(await flash(page), VERIFIED);
  assert.match(await board.status(), /lang=sk/);
  assert(!(await hasLoadedEsptool(page)));
});

test("an STM32 is flashed, after a taken port and a pulled cable, and then plays with its old saves", async (t) => {
  const board = await Board.emulate(t, "match3-stm32f0 --bootloader --flash flash", { flash: MATCH3_SAVES });
  const page = await arrive(t, board, /STM32/);
  await page.evaluate("isPortTaken = true");
  assert.match(await flash(page), /busy or forbidden/);
  await page.evaluate("isPortTaken = false");
  board.bytesBeforePull = 3000;
  assert.match(await flash(page), /stopped answering half-way: check the cable, and try again/);
  assert.match(await flash(page), /No port was chosen/);
  await page.evaluate("plug(true)");

  assert.match(await flash(page), VERIFIED);
  assert.equal(board.openings.at(-1)?.parity, "even");
  await page.getByRole("link", { name: "Open Match-3" }).click();
  const visitor = new Visitor(page);
  await visitor.sees(/New game/);
  await visitor.presses("b", "r");
  await visitor.sees(/Connect USB/);
  await visitor.presses("1");
  await visitor.sees(/rank 1: Ann, 310[^]*Slot 2, Bo[^]*Board, USB/);
});

test("a read-protected STM32 is named as such", async (t) => {
  const board = await Board.emulate(t, "match3-stm32f0 --bootloader --read-protected");
  assert.match(await flash(await arrive(t, board, /STM32/)), /read-protected, and nothing was erased/);
});

for (const { name, label, otherLabel } of [
  { name: "decoder-esp32", label: /WROOM/, otherLabel: /C3/ },
  { name: "decoder-esp32c3", label: /C3/, otherLabel: /WROOM/ },
]) {
  test(`${name} is flashed, after a wrong choice and a pulled cable, and then plays with its old settings`, async (t) => {
    const memory = readCrateFile("sim/tests/fixtures/decoder-v1.mem");
    const board = await Board.emulate(t, `${name} --bootloader --memory memory`, { memory });
    const page = await arrive(t, board, otherLabel);
    await slowTheClock(page);
    assert(!(await hasLoadedEsptool(page)));
    assert.match(await flash(page), /This is an ESP32.*so nothing was written/);
    await page.getByRole("radio", { name: label }).check();
    board.bytesBeforePull = 20_000;
    assert.match(await flash(page), /The cable was pulled/);
    await page.evaluate("plug(true)");

    assert.match(await flash(page), VERIFIED);
    const restart = await page.evaluate("signals.slice(-2).map((to) => [to.dataTerminalReady, to.requestToSend])");
    assert.deepEqual(restart, [[false, true], [false, false]]);
    assert.match(await board.status(), /lock=on/);
  });

  test(`${name} with flash encryption is left alone`, async (t) => {
    const board = await Board.emulate(t, `${name} --bootloader --encrypted`);
    const page = await arrive(t, board, label);
    await slowTheClock(page);
    assert.match(await flash(page), /flash encryption.*nothing was written/);
  });
}

test("a board that is no ESP32 in its loader is told which buttons lead there", async (t) => {
  const board = await Board.emulate(t, "match3-stm32f0 --bootloader");
  assert.match(await flash(await arrive(t, board, /WROOM/)), /No bootloader answers: hold the BOOT button/);
});

test("a browser without Web Serial is told what to use, and still sees the wiring", async (t) => {
  const profile = await site.profile(t);
  await profile.addInitScript("delete Navigator.prototype.serial");
  const page = await profile.newPage();
  await page.goto("flash/?board=decoder-esp32c3");
  await page.getByRole("row", { name: /^GPIO8 RS/ }).waitFor();
  await page.getByText(/Use Chrome or Edge/).waitFor();
  assert(await page.getByRole("button").isDisabled());
});
