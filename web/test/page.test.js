// Plays the built page in Chromium. Run it with `cargo xtask web --test`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { fakeSerial } from "./fake-serial.js";
import { Visitor, openSite } from "./visitor.js";

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const FLASH_KEY = "breadcade/v1/match3.flash";

const site = await openSite();
after(() => site.close());

test("Decoder takes keys and console commands, and its settings survive a reload", async (t) => {
  const visitor = await Visitor.arrive(await site.profile(t), "?seed=1");
  await visitor.presses("1");
  await visitor.sees(/EASY/);
  await visitor.presses("l");
  await visitor.sees(/Press the button/);
  await visitor.presses("Space");
  await visitor.sees(/♥♥♥/);
  await visitor.presses("c");
  await visitor.page.waitForFunction(() => document.activeElement?.tagName === "INPUT");
  await visitor.page.keyboard.type("code 0451\n");
  await visitor.sees(/CODE: 0451/);
  await visitor.page.goto("?game=decoder");
  await visitor.sees(/CODE: 0451/);
});

test("Mastermind takes keys, in the language of the address", async (t) => {
  const visitor = await Visitor.arrive(await site.profile(t), "?game=mastermind&lang=sk");
  await visitor.sees(/CISLO: +0000/);
  await visitor.presses("1", "2", "2", "Enter");
  await visitor.sees(/POKUS: 1 +[-=C]{4} +1200/);
});

test("a Match-3 save survives a reload, and so does the score of the game that was left", async (t) => {
  const visitor = await Visitor.arrive(await site.profile(t), "?game=match3&seed=7");
  await visitor.presses("e");
  await visitor.page.waitForFunction(() => document.activeElement?.tagName === "INPUT");
  await visitor.page.keyboard.type("Ola\n");
  await visitor.sees(/Name, Ola/);
  await visitor.presses("n");
  const score = await visitor.playsAHint();
  assert(score >= 30);
  await visitor.presses("s", "2");
  await visitor.sees(/Saved in slot 2/);

  await visitor.page.reload();
  await visitor.sees(new RegExp(`rank 1: Ola, ${score}[^]*Slot 2, Ola`));
  await visitor.presses("2");
  await visitor.sees(new RegExp(`Score: ${score}\n`));
});

test("a second tab does not overwrite what the first has saved", async (t) => {
  const profile = await site.profile(t);
  const [first, second] = [await Visitor.arrive(profile, "?game=match3"), await Visitor.arrive(profile, "?game=match3")];
  await first.presses("n", "s", "1");
  await first.sees(/Saved in slot 1/);
  const stored = () => second.page.evaluate((key) => localStorage.getItem(key), FLASH_KEY);
  await second.page.waitForFunction((key) => localStorage.getItem(key), FLASH_KEY);
  const before = await stored();

  await second.presses("n", "s", "3");
  await second.sees(/another tab has saved/);
  assert.equal(await stored(), before);
});

test("a flash kept in local storage under format 1 still opens", async (t) => {
  const image = await readFile(new URL("../../crates/sim/tests/match3/fixtures/flash-v1.bin", import.meta.url));
  const visitor = await Visitor.arrive(await site.profile(t), "");
  await visitor.page.evaluate(([key, text]) => localStorage.setItem(key, text), [FLASH_KEY, image.toString("base64")]);
  await visitor.presses("3");
  await visitor.sees(/rank 1: Ann, 310[^]*Slot 2, Bo/);
});

test("an entry of local storage that is no flash is reported and left alone", async (t) => {
  const visitor = await Visitor.arrive(await site.profile(t), "");
  await visitor.page.evaluate((key) => localStorage.setItem(key, "AAAA"), FLASH_KEY);
  await visitor.presses("3", "n", "s", "1", "Escape");
  await visitor.sees(/holds something else[^]*Slot 1, Player1/);
  assert.equal(await visitor.page.evaluate((key) => localStorage.getItem(key), FLASH_KEY), "AAAA");
});

test("a phone plays by touch, two fingers hold two buttons, and its keyboard types", async (t) => {
  const profile = await site.profile(t, PHONE);
  const visitor = await Visitor.arrive(profile, "?game=mastermind");
  const { page } = visitor;
  const [one, four] = [{ x: 129, y: 262 }, { x: 291, y: 262 }];
  await visitor.sees(/GUESS: +0000/);
  await page.touchscreen.tap(four.x, four.y);
  await visitor.sees(/GUESS: +0001/);

  const screen = await profile.newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [one, four] });
  await visitor.sees(/GUESS: +(?!\d*(\d)\d*\1)\d{4}/);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await page.goto("?game=match3");
  await visitor.sees(/New game/);
  await page.touchscreen.tap(200, 120);
  await page.waitForFunction(() => document.activeElement?.tagName === "INPUT");
  await page.keyboard.insertText("Ada");
  await visitor.sees(/Name, Ada/);
  await page.touchscreen.tap(200, 225);
  await visitor.sees(/Score: 0/);
  await page.touchscreen.tap(100, 555);
  const [, ...swap] = (await visitor.sees(/Hint: swap row (\d), column (\d) with row (\d), column (\d)/)).map(Number);
  for (const [row, column] of [swap.slice(0, 2), swap.slice(2)]) {
    await page.touchscreen.tap(195 + (column - 4.5) * 45, 253 + (row - 4.5) * 45);
  }
  await visitor.sees(/Score: [1-9]/);
});

test("the emulated STM32 is played over Web Serial, and the game goes on after a pulled cable", async (t) => {
  assert(process.env.XTASK, "XTASK must name the xtask program; cargo xtask web --test sets it");
  const board = spawn(process.env.XTASK, ["emulate", "match3-stm32f0", "--stdio", "--seed", "7"]);
  const profile = await site.profile(t);
  t.after(() => board.stdin.end());
  await profile.exposeFunction("toBoard", (/** @type {number[]} */ bytes) => void board.stdin.write(Buffer.from(bytes)));
  await profile.addInitScript(fakeSerial);
  const visitor = await Visitor.arrive(profile, "?game=match3");
  // A stream hands over all that has piled up, so a slow page is not given one packet a frame.
  board.stdout.forEach((bytes) => visitor.page.evaluate(`fromBoard([${[...bytes]}])`)).catch(() => {});

  await visitor.presses("b", "r");
  await visitor.sees(/Connect USB 1a86:7523/);
  await visitor.presses("1");
  await visitor.sees(/Board, USB 1a86:7523/);
  await visitor.presses("n");
  const score = await visitor.playsAHint();

  await visitor.page.evaluate("plug(false)");
  await visitor.sees(/USB 1a86:7523 was unplugged/);
  await visitor.page.evaluate("plug(true)");
  await visitor.sees(/The board is back/);
  assert((await visitor.playsAHint()) > score);
});
