// The page takes no frames at rest, and is late for nothing. These tests move the page's clock themselves.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Visitor, openSite } from "./visitor.js";

/** Three frames. */
const AT_ONCE_MS = 48;

const site = await openSite();
after(() => site.close());

/**
 * Opens a page, stops its clock, and lets it come to rest.
 * @param {import("node:test").TestContext} t
 * @param {string} query
 */
async function resting(t, query) {
  const profile = await site.profile(t);
  await profile.clock.install({ time: 0 });
  await profile.addInitScript(`{
    const ask = requestAnimationFrame;
    window.framesTaken = 0;
    window.requestAnimationFrame = (callback) => (framesTaken++, ask(callback));
  }`);
  const { page } = await Visitor.arrive(profile, query);
  await page.waitForFunction(() => document.querySelector("#screen")?.textContent);
  await page.clock.pauseAt(600_000);
  await page.clock.runFor(12_000);
  return {
    page,
    /** What is on the screen after this time. @param {number} ms */
    async after(ms) {
      await page.clock.runFor(ms);
      return (await page.textContent("#screen")) ?? "";
    },
  };
}

for (const query of ["", "?game=decoder", "?game=mastermind", "?game=match3"]) {
  test(`at rest, /${query} takes less than a frame a second`, async (t) => {
    const { page, after } = await resting(t, query);
    await page.evaluate("framesTaken = 0");
    await after(60_000);
    const taken = await page.evaluate("framesTaken");
    assert(Number(taken) < 60, `it took ${taken} in a minute`);
  });
}

test("a key, Back and a click are each drawn at once after a rest", async (t) => {
  const { page, after } = await resting(t, "");
  await page.keyboard.press("3");
  assert.match(await after(AT_ONCE_MS), /^Match-3/);
  await after(13_000);
  await page.evaluate("framesTaken = 0");
  await page.goBack();
  await page.waitForFunction("framesTaken > 0");
  await after(13_000);
  await page.mouse.click(100, 150);
  assert.match(await after(AT_ONCE_MS), /^Decoder/);
});

test("Decoder counts down in even steps, though the page rests between them", async (t) => {
  const { page, after } = await resting(t, "?game=decoder");
  await page.keyboard.press("l");
  await after(3000);
  await page.keyboard.press("Space");
  /** @type {number[]} */
  const changes = [];
  let screen = await after(200);
  for (let ms = 0; ms < 3600; ms += 16) {
    const next = await after(16);
    if (next !== screen) changes.push(ms);
    screen = next;
  }
  const steps = changes.slice(1).map((ms, index) => ms - changes[index]);
  assert(steps.length === 2 && steps.every((ms) => Math.abs(ms - 1000) <= AT_ONCE_MS), `it changed at ${changes}`);
});
